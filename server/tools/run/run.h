// Builds an emitted program and runs it.
#pragma once

#include "jobs/file_service.h"
#include "jobs/runner.h"
#include "tools/grade/harness.h"
#include "tools/inspect/trace_report.h"
#include "tools/run/device_use.h"
#include "tools/tune/benchmark.h"

struct run_options {
    const char *device; // --device, or null
    struct device_use device_use;
    struct list settings, inputs, outputs; // the values of --set, --in and --out
    struct list uploads;                   // of struct upload
    const char *folder;       // where the files that blocks name are; null if there is none
    const char *shown_folder; // what messages put before their names; may be null
    // Runs with one owner share what their programs leave in the driver's cache. Null for none.
    const char *owner;
    bool hides_gpus;
    bool is_on_cpu;        // the builder's work will be of use
    int cancel_descriptor; // readable to stop the run; -1 for none
    bool shares_output;    // the program's output goes to our stdout and stderr, and is not kept
    bool sends_arrays;
    bool wants_timeline;
    struct trace_options trace; // if the compilation has the probes of one
    struct benchmark
        *benchmark; // if set, the program is repeated, and this gets its times and results
    struct harness
        *harness; // if set, the program is graded on Oclgrind, and this gives it its data
    // Takes over an object with an "event", as docs/interface.md lists them. May be null.
    void (*on_event)(void *context, json_t *event);
    void *context;
};

// A zeroed struct is the result of a run that never started.
struct run_result {
    struct buffer output[2]; // stdout, stderr
    struct buffer host_log;
    struct buffer kernel_log;
    struct buffer device;
    json_t *pictures;
    json_t *timeline; // or null
    json_t *trace;    // further members of the reply, or null
    json_t *launches;
    size_t launch_count; // more than `launches` holds, in a very long run
};

// Problems go to the compilation's diagnostics.
enum status run_program(struct runner *runner, struct compilation *compilation,
                        const struct run_options *options, struct run_result *result);
json_t *run_reply(const struct compilation *compilation, const struct run_result *result);
void run_result_finish(struct run_result *result);
