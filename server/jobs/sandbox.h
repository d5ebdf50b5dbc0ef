// What a job sees of the machine, as bubblewrap's arguments.
#pragma once

#include "base/buffer.h"

struct sandbox {
    const char *program;     // bubblewrap; null if jobs run without it
    struct list system;      // arguments that show the system, read-only
    struct list environment; // the few variables that a job gets
    struct buffer filter;    // of system calls
};

// `allowed` holds further paths to show, and `compilers` those of programs whose installations are
// needed. False if bubblewrap is missing.
bool sandbox_init(struct sandbox *sandbox, struct arena *arena, const struct list *allowed,
                  const struct list *compilers);
// Adds the arguments that lend a job the GPUs that are there now.
void sandbox_lend_gpus(struct arena *arena, struct list *arguments);
// Jobs then run without it.
void sandbox_finish(struct sandbox *sandbox);
