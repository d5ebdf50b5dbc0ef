// What one candidate of a tuning reports: the kernel time of each round, and digests of its
// arrays. runtime/launcher/trial.cpp writes the other end.
#pragma once

#include "jobs/events.h"

enum { MAX_ROUNDS = 10 };

// A zeroed struct is a trial that has reported nothing.
struct trial {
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

// Ignores events of other kinds, and keeps a bounded amount.
void trial_add(struct trial *trial, const struct event *event);
void trial_finish(struct trial *trial);

struct timing trial_timing(const struct trial *trial);
// Null if the arrays agree. Otherwise a sentence in the diagnostics' language and arena.
const char *trial_difference(const struct trial *first, const struct trial *other,
                             struct diagnostics *diagnostics);
