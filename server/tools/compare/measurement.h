// What is known of one candidate: whether its results are right, and how long its kernels take.
#pragma once

#include "tools/compare/options.h"

enum verdict {
    VERDICT_TIMED,
    VERDICT_SKIPPED,    // it did not run to its end, or has no kernel to time
    VERDICT_DIFFERS,    // from a reference file, or from the first candidate
    VERDICT_UNVERIFIED, // none of its results could be compared
};

// In milliseconds. A zeroed struct has no repeats.
struct timing {
    double times[2 * MAX_REPEATS]; // in the order of the turns; a narrow win is timed twice
    size_t repeats;
    double median, least, most;
    // The spread goes from `least` to this. It leaves out the slowest quarter, since other programs
    // only ever add time.
    double spread_end;
};

struct mismatch {
    const char *array; // null if there is none
    const char *place; // null if the sizes differ
    const char *actual, *expected;
    bool is_input;
};

struct measurement {
    enum verdict verdict;
    const char *reason; // unless it is VERDICT_TIMED
    struct mismatch mismatch;
    struct timing timing;
    const char *device;
    struct list compared;  // the names of the results that were found right
    struct list unmatched; // those that only it has, or only the first candidate
};

void timing_add(struct timing *timing, double milliseconds);
// Enough to be worth timing the two in turns.
bool timing_seems_faster(const struct timing *timing, const struct timing *other);
// By more than the spread of either.
bool timing_is_faster(const struct timing *timing, const struct timing *other);

// A candidate of a reply, as docs/interface.md describes it.
json_t *measurement_to_json(const struct measurement *measurement);
