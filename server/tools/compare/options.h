// How the candidates of a comparison or a tuning are verified and timed.
#pragma once

#include "base/diagnostics.h"
#include "base/status.h"

enum { MAX_REPEATS = 100 };

// The lists hold the values of the flags as they were given.
struct benchmark_options {
    struct list references;        // NAME=PATH
    struct list reference_uploads; // of struct upload
    struct list results;           // NAME, or several names of one array, joined by "="
    double tolerance;
    size_t repeats; // 0 for as many as fit in a short time
};

// Both texts may be null, for the default. Reports one that is faulty.
enum status benchmark_options_parse(struct benchmark_options *options, const char *tolerance,
                                    const char *repeats, struct diagnostics *diagnostics);
