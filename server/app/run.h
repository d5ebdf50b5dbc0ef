// Builds an emitted program and runs it.
#pragma once

#include "app/compile.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60 };

// A file that came with a request.
struct upload {
    const char *name; // of the input array
    const char *file_name;
    const char *bytes;
    size_t length;
};

struct run_options {
    struct list inputs; // of struct upload
    struct list flags;  // for the program
    const char *folder; // where the files that blocks name are; null for ours
    double timeout_seconds;
    int cancel_descriptor; // readable to stop the run; -1 for none
    bool shares_output;    // the program writes to our stdout and stderr, and nothing is kept
    // Called as things happen, with "stage", "stdout" or "stderr". May be null.
    void (*on_progress)(void *context, const char *event, const char *bytes, size_t length);
    // Called with {"block", "line", "png"}. May be null.
    void (*on_picture)(void *context, json_t *picture);
    // Called with {"name", "npy"} for each top-level array, at the end. May be null.
    void (*on_array)(void *context, json_t *array);
    void *context;
};

// A zeroed struct is the result of a run that never started.
struct run_result {
    struct buffer output[2]; // stdout, stderr
    struct buffer host_log;
    struct buffer kernel_log;
    const char *device;
    json_t *pictures;
    json_t *launches;
    size_t launch_count; // more than `launches` holds, in a very long run
};

// Problems go to the compilation's diagnostics.
enum status run_program(struct compilation *compilation, const struct run_options *options,
                        struct run_result *result);
json_t *run_reply(const struct compilation *compilation, const struct run_result *result);
void run_result_finish(struct run_result *result);
