// The events of a traced run, on their way to its reply.
#pragma once

#include "tools/inspect/trace.h"

struct trace_options {
    int64_t launch;     // from 1; 0 for the first of the kernel
    const char *kernel; // its name; null for the first that the user wrote, or else the first loop
    int64_t item[MAX_RANK]; // -1 for the first in that dimension
    bool wants_speed;
    bool lists_items; // the editor's form of every work-item's steps
};

// Set the first two members, and zero the rest.
struct trace_report {
    struct compilation *compilation;
    struct trace_options options;

    struct arena launch_arena;
    struct launch launch;
    size_t count;     // of traces so far
    double copy_rate; // of the device of the next one, in GB/s
    bool has_chosen;  // launch
    json_t *members;  // of the reply
};

// Reads "X[,Y[,Z]]". False if it is anything else.
bool trace_options_parse_item(struct trace_options *options, const char *text);

// Returns the choice of launch and work-item, as runtime/launcher/trace.cpp reads it. If there is
// no such kernel, it reports that and returns null, and the report needs no finishing.
const char *trace_report_begin(struct trace_report *report);
// Ignores events that are not its own.
void trace_report_add(struct trace_report *report, const struct event *event);
// Returns the reply's members. `launches` are the run's, with their times.
json_t *trace_report_finish(struct trace_report *report, const json_t *launches, bool has_ended);
