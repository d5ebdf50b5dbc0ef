// Times several projects on the same inputs, and verifies their results.
//
// Each project is a benchmark (benchmark.h), which a tuning uses too. They run once each, to be
// verified (verification.h), and are then timed in turns (measurement.h).
#pragma once

#include "tools/compare/options.h"
#include "tools/run/run.h"

// All of them hold their data at once.
enum { MAX_COMPARED = 8 };

struct compared_project {
    const char *name;
    const char *xml;
    size_t length;
    const char *folder, *shown_folder; // as a request has them
};

// Takes the place of run_program, for a run that was prepared from the first of the `projects`.
// Each takes those of the run's settings and files that it has a name for. The client gets a
// "comparing" event before each project, and before the turns. The result has the first project's
// device and logs, and the members that docs/interface.md lists.
enum status compare_projects(struct run *run, const struct list *projects,
                             const struct benchmark_options *options);
