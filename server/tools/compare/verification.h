// Verifies a candidate's results, as a mode of its run. The first candidate's results are kept
// here, and later ones fetch the parts that are not bit for bit their own. The launcher does the
// comparing (runtime/launcher/verification.cpp), so nothing here reads a number.
#pragma once

#include "tools/compare/measurement.h"
#include "tools/run/run.h"

// A zeroed struct has no results.
struct results {
    struct arena arena;
    const char *owner; // the project that messages name; null for a tuning's first candidate
    struct list outputs;
    struct map by_key;
};

// Set the first group of members, and zero the rest.
struct verification {
    const struct benchmark_options *options;
    const struct results *standard; // null if this candidate's results are to be kept
    size_t room;                    // in bytes, for those
    struct diagnostics *messages;   // whose language and arena the measurement gets
    struct measurement *measurement;

    struct results own;
    struct output *current;
    struct map written_arrays;
    struct list references;
    size_t output_count, kept_bytes;
};

// Call it once the project has been checked.
void verification_attach(struct run *run, struct verification *verification);
// Gives the measurement its verdict, once the program has run.
void verification_judge(struct verification *verification);

struct list results_names(const struct results *results, struct arena *arena);
// Whether the program has computed any of them.
bool results_hold_work(const struct results *results);
// Inputs that were left at zero let almost any kernel pass.
void results_warn_if_zeros(const struct results *results, struct diagnostics *diagnostics);
// Whether the options name the results to verify, and leave the rest out.
bool names_results(const struct benchmark_options *options);
