// What one candidate of a tuning reports: the kernel time of each round, and digests of its
// arrays. runtime/launcher/benchmark.cpp writes the other end.
#pragma once

#include "tools/run/run.h"

enum { MAX_ROUNDS = 10 };

// A zeroed struct is a benchmark that has reported nothing.
struct benchmark {
    struct arena arena;
    double round_ms[MAX_ROUNDS]; // the first is the warm-up
    size_t round_count;
    struct list digests;
    size_t digest_bytes;
    bool is_cut; // it sent more digests than are kept
};

struct timing {
    double median, least, most; // in milliseconds
    size_t repeats;             // 0 if there is no time to tell
};

// Has the launcher repeat the program. The benchmark keeps a bounded amount of what it reports.
void benchmark_attach(struct run *run, struct benchmark *benchmark);
void benchmark_finish(struct benchmark *benchmark);

struct timing benchmark_timing(const struct benchmark *benchmark);
// Null if the arrays agree. Otherwise a sentence in the diagnostics' language and arena.
const char *benchmark_difference(const struct benchmark *first, const struct benchmark *other,
                                 struct diagnostics *diagnostics);
