// The events of a checked run, on their way to diagnostics.
#pragma once

#include "tools/inspect/coverage.h"
#include "tools/inspect/findings.h"

enum check_depth {
    CHECK_BUDGETED, // it tests every launch, shadows some, and stops at the first fault
    CHECK_COMPLETE, // it shadows all of every launch, and goes on to the end
    CHECK_TIMED,    // as the first, but each launch is tested beforehand, and then runs bare
};

enum check_ending {
    CHECK_ENDED,
    CHECK_NEVER_BEGAN,
    CHECK_STOPPED_AT_FAULT,
    CHECK_LOST_READER,
    CHECK_CUT_OFF
};

struct check_report {
    enum check_depth depth;
    const struct list *settings; // of the run
    struct findings findings;
    struct coverage coverage;
    bool is_damaged;

    // The launch that the last events were about, and its faults so far.
    struct arena launch_arena;
    struct launch launch;
    struct list faults;
    bool is_shadowing;
    double share_done;

    size_t progress_count;
    json_t *smaller;    // or null
    double shadowed_ms; // on the device, for all launches of a complete check
};

void check_report_init(struct check_report *report, struct compilation *compilation,
                       enum check_depth depth, const struct list *settings);
// Ignores events that are not its own. Returns the members of a progress event, or null.
json_t *check_report_add(struct check_report *report, const struct event *event);
// Call it between launches.
bool check_report_has_findings(struct check_report *report);
// Reports the findings, and returns the reply's `check`.
json_t *check_report_finish(struct check_report *report, enum check_ending ending);
