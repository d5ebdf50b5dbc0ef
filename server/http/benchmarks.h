// What /api/tune and /api/compare take beside what a run takes.
#pragma once

#include "http/request.h"
#include "tools/compare/options.h"

// Its arena is that of the run's compilation.
struct benchmark_request {
    struct benchmark_options options;
    struct list lists;    // of a tuning: the values of `try`
    struct list projects; // of a comparison, or else empty
};

// `parts` has those of the form that are neither the project nor an input. A fault is reported to
// the run's compilation.
struct benchmark_request *benchmark_request_read(const struct request *request, struct run *run,
                                                 const struct upload *project,
                                                 const struct list *parts);
// Takes the place of run_program.
void benchmark_request_run(const struct benchmark_request *benchmarks, struct run *run,
                           const struct buffer *project);
