// What a job sees of the machine, as bubblewrap's arguments.
#pragma once

#include "base/buffer.h"

struct sandbox {
    const char *program;     // bubblewrap; null if jobs run without it
    struct list system;      // arguments that show the system, read-only
    struct list gpus;        // arguments that lend the GPUs
    struct list environment; // the few variables that a job gets
    struct buffer filter;    // of system calls
};

// `allowed` holds further paths to show, and `compiler` may be null. False if bubblewrap is
// missing.
bool sandbox_init(struct sandbox *sandbox, struct arena *arena, const struct list *allowed,
                  const char *compiler);
// Jobs then run without it.
void sandbox_finish(struct sandbox *sandbox);
