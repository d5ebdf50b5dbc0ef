// Child processes: started without a shell, and killed with all their children at a limit.
#pragma once

#include "base/buffer.h"

enum channel { CHANNEL_STDOUT, CHANNEL_STDERR, CHANNEL_REPORT, CHANNEL_COUNT };

// The child finds the report channel at this descriptor.
enum { REPORT_DESCRIPTOR = 3 };

struct process {
    const struct list *arguments; // the first is the program's path
    const char *folder;           // null for ours
    const char *variables[2];     // NAME=VALUE to add to the environment, or null
    double timeout_seconds;
    int cancel_descriptor; // the child is killed when this becomes readable; -1 for none
    bool shares_output;    // it writes to our own stdout and stderr
    // Returns false to have the child killed.
    bool (*on_output)(void *context, enum channel channel, const char *bytes, size_t length);
    void *context;
};

enum ending {
    ENDING_EXITED,      // `code` is the status
    ENDING_SIGNALLED,   // `code` is the signal
    ENDING_NOT_STARTED, // `code` is errno
    ENDING_TIMED_OUT,
    ENDING_CANCELLED,
    ENDING_OUTPUT_REFUSED,
};

struct outcome {
    enum ending ending;
    int code;
};

// Blocks until the child is gone. The child dies with the calling thread.
struct outcome process_run(const struct process *process);
bool outcome_is_success(struct outcome outcome);

// An on_output that collects both streams in the struct buffer given as context, up to 1 MB.
bool process_collect(void *buffer, enum channel channel, const char *bytes, size_t length);

// The absolute path of a program, looked up on PATH unless `name` has a slash. Null if absent.
const char *process_find_program(struct arena *arena, const char *name);
