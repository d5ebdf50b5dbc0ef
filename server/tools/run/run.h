// Builds a compiled project and runs it. Every tool that runs a program does so through this one.
//
// run_prepare emits the code and puts it into a request, which is plain data. run_program then
// executes the request as two sandboxed jobs, side by side: the C++ compiler makes a library of
// host.cpp, while the launcher (runtime/launcher/) opens the device and builds the kernels. The
// launcher then calls the library's main. The program reports events, such as a launch or an error
// at a line of host.cpp, and the compilation's source map turns each line back into a block.
//
// A check, a trace, a timeline, a benchmark and grading are modes, of which the run knows nothing.
// Each is attached by its own tool, adds what it needs to the request, and listens to the events.
#pragma once

#include "compiler/compile.h"
#include "jobs/runner.h"
#include "tools/run/request.h"

// Whoever waits for the run.
struct run_client {
    int cancel_descriptor; // readable to stop the run; -1 for none
    bool shares_output;    // the program's output goes to our stdout and stderr, and is not kept
    // Takes over an object with an "event", as docs/interface.md lists them. May be null.
    void (*on_event)(void *context, json_t *event);
    void *context;
};

// A zeroed struct is the result of a run that never started.
struct run_result {
    bool has_stopped_at_fault; // a check has found one, and will say which
    bool has_started;          // the host program was called
    bool lost_reader;          // what read our stdout stopped, as `head` does, and so ended it
    struct buffer output[2];   // stdout, stderr
    struct buffer host_log;
    struct buffer kernel_log;
    struct buffer device;
    json_t *pictures;
    json_t *launches;
    size_t launch_count; // more than `launches` holds, in a very long run
    json_t *members;     // from run_add_to_reply, or null
};

struct run {
    struct run_request request;
    struct list settings;            // the values of --set
    struct compilation *compilation; // has the source map and the arena, and gets the diagnostics
    struct runner *runner;
    struct run_client client;
    bool is_unchecked; // the user asks for bare kernels
    double memory_mb;  // in place of the runner's limit, unless it is 0

    struct list modes;
    const struct job *launcher; // while it runs
    struct run_result result;
};

struct run_mode {
    // Adds to the request once the code is there. If it fails, the program does not run, and its
    // `end` is not called. May be null.
    enum status (*begin)(struct run *run, void *state);
    // Gets every event, and ignores those that are not its own.
    void (*on_event)(struct run *run, void *state, const struct event *event);
    // `has_ended` if the program came to its end without a fault. May be null.
    void (*end)(struct run *run, void *state, bool has_ended);
    void *state;
};

// Call these in this order. Modes are called in the order in which they were attached.
void run_attach(struct run *run, struct run_mode mode);
// The compilation must have been checked without errors.
enum status run_prepare(struct run *run);
enum status run_program(struct run *run);
json_t *run_reply(const struct run *run);
void run_result_finish(struct run_result *result);

// For modes. Those that take `members` take them over.
void run_set_variable(struct run *run, const char *name, const char *value);
// The text must last as long as the run.
void run_add_file(struct run *run, const char *name, const char *text);
// The program waits for this after an event that is a question. A null answer refuses.
void run_answer(const struct run *run, const struct buffer *answer);
void run_publish(const struct run_client *client, const char *event, json_t *members);
void run_add_to_reply(struct run *run, json_t *members);
