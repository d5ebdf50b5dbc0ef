// One execution of a request on this machine, shared by the files that carry it out.
#pragma once

#include "jobs/toolchain.h"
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

struct execution {
    struct run *run;
    const struct run_request *request;
    struct runner *runner;
    struct limits limits; // of the program
    // Once it `has_started`, nothing that the launcher says can be trusted.
    struct run_result *result;

    struct job job; // the launcher
    struct watch watch;
    struct host_job host;
    struct file_service files;
    struct buffer pending_events;
    bool has_own_cache; // it started from what an earlier program left
    unsigned caches_kept;

    size_t output_bytes[2];
    size_t passed_on[2]; // how much of each stream the client has had
    unsigned small_writes;
    int output_error; // errno of a write to our own stdout
    size_t picture_bytes;
    size_t array_bytes;
    bool has_explained; // the program said why it failed
};

// execution.c. It fills the run's result, and gives each event to the modes.
enum status execute_request(struct run *run);

// results.c. Whatever a program sends, these keep a bounded amount.
void results_add_output(struct execution *execution, enum channel channel, const char *bytes,
                        size_t length);
// Ignores events that are not results.
void results_add_event(struct execution *execution, const struct event *event);
// Passes on what was held back.
void results_flush(struct execution *execution);

// caches.c: the driver's cache, for the launcher.
void driver_cache_send(struct execution *execution);
void driver_cache_keep(struct execution *execution, const struct event *event);

// endings.c
enum status ending_report(struct execution *execution, struct outcome outcome);
