// What the device did in a counted round, against what the lesson allows.
#pragma once

#include "tools/grade/rubric.h"
#include "tools/inspect/launch.h"

// A zeroed struct is a run without launches. Its pointers are into the run's compile.
struct cost {
    double traffic[TRAFFIC_COUNT];
    double launches, queues;
    double smallest_group; // 0 without launches
    bool is_damaged;

    struct launch launch; // the latest
    double heaviest[TRAFFIC_COUNT];
    const struct origin *heaviest_origins[TRAFFIC_COUNT]; // the launches that did the most
    const struct origin *smallest_origin;
    struct list marks; // of struct diagnostic: those that the lesson avoids
};

// Ignores events that are not its own.
void cost_add(struct cost *cost, const struct rubric *rubric, struct compilation *compilation,
              const struct event *event);

// `limits` has the most of each kind of traffic. Of `solution`, only numbers are used.
void budget_report(const struct rubric *rubric, const struct cost *cost,
                   const struct cost *solution, const double *limits,
                   struct diagnostics *diagnostics);
