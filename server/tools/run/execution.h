// Shared by the files of a run.
#pragma once

#include "jobs/toolchain.h"
#include "tools/inspect/check_report.h"
#include "tools/inspect/timeline.h"
#include "tools/run/run.h"

// The host program is compiled on a thread of its own, while the launcher gets ready.
struct host_job {
    struct arena arena;
    struct list compiler;
    struct watch watch;
    struct host_build build;
    struct outcome outcome;
    pthread_t thread;
    int done_descriptor;
};

struct run {
    struct runner *runner;
    struct compilation *compilation;
    const struct run_options *options;
    struct run_result *result;

    struct job job; // the launcher
    struct watch watch;
    struct host_job host;
    struct file_service files;
    struct buffer pending_events;
    bool has_host;      // from here on, nothing that the launcher says can be trusted
    bool has_own_cache; // it started from what an earlier program left
    unsigned caches_kept;

    size_t output_bytes[2];
    size_t passed_on[2]; // how much of each stream on_event has had
    unsigned small_writes;
    int output_error; // errno of a write to our own stdout
    size_t picture_bytes;
    size_t array_bytes;
    bool has_explained; // the program said why it failed

    const char *oclgrind;
    struct check_report check;
    size_t progress_count;
    const char *trace_options;
    struct trace_report trace;
};

// run_results.c. Whatever a program sends, these keep a bounded amount.
void run_publish(const struct run *run, const char *event, json_t *members);
void run_note_output(struct run *run, enum channel channel, const char *bytes, size_t length);
// Ignores events that are not results.
void run_note_event(struct run *run, const struct event *event);
// Passes on what was held back.
void run_end_results(struct run *run);

// run_caches.c: the driver's cache, for the launcher.
void run_send_driver_cache(struct run *run);
void run_keep_driver_cache(struct run *run, const struct event *event);

// run_inspection.c, in this order. Unless the first fails, the last must follow.
enum status run_begin_inspection(struct run *run);
void run_prepare_inspection(struct run *run);
void run_inspect_event(struct run *run, const struct event *event);
// Returns the run's status with the findings counted.
enum status run_end_inspection(struct run *run, enum status status);

// run_endings.c
enum status run_report_ending(struct run *run, struct outcome outcome);
