// The events of a checked run, on their way to diagnostics.
#pragma once

#include "tools/inspect/findings.h"

// Set `findings.compilation` and `settings`, and zero the rest.
struct check_report {
    struct findings findings;
    const struct list *settings; // of the run

    struct arena launch_arena;
    struct launch_facts facts;
    struct buffer log; // of this launch
    size_t log_bytes;  // of all
    bool is_in_launch;
    bool is_damaged;
    double items_started;
    size_t progress_count;
    json_t *smaller; // or null
};

// Ignores events that are not its own. Returns the members of a progress event, or null.
json_t *check_report_add(struct check_report *report, const struct event *event);
// Call it between launches.
bool check_report_has_findings(struct check_report *report);
// Reports the findings, and that the check is incomplete unless the program `has_ended` by itself.
void check_report_finish(struct check_report *report, bool has_ended);
