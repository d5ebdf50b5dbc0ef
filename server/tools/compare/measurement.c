#include "tools/compare/measurement.h"

#include "base/unicode.h"

#include <stdlib.h>

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void timing_add(struct timing *timing, double milliseconds)
{
    timing->times[timing->repeats] = milliseconds;
    size_t count = ++timing->repeats;
    double sorted[COUNT_OF(timing->times)];
    memcpy(sorted, timing->times, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_reals);
    timing->least = sorted[0];
    timing->median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    timing->spread_end = sorted[count - 1 - count / 4];
    timing->most = sorted[count - 1];
}

// Among equals one is always the quickest, and that is no win.
bool timing_seems_faster(const struct timing *timing, const struct timing *other)
{
    const double least_share = 0.03;
    const double least_ms = 0.005;
    double gain = other->median - timing->median;
    return gain > least_ms && gain > least_share * other->median && timing->median < other->least;
}

bool timing_is_faster(const struct timing *timing, const struct timing *other)
{
    return timing_seems_faster(timing, other) && timing->spread_end < other->least;
}

static json_t *timing_to_json(const struct timing *timing)
{
    json_t *times = json_array();
    for (size_t i = 0; i < timing->repeats; i++)
        json_array_append_new(times, json_real(timing->times[i]));
    return json_pack("{sf sf sf s[ff] sI so}", "ms", timing->median, "min_ms", timing->least,
                     "max_ms", timing->most, "spread_ms", timing->least, timing->spread_end,
                     "repeats", (json_int_t)timing->repeats, "times_ms", times);
}

json_t *measurement_to_json(const struct measurement *measurement)
{
    static const char *const verdicts[] = {[VERDICT_TIMED] = "timed",
                                           [VERDICT_SKIPPED] = "skipped",
                                           [VERDICT_DIFFERS] = "differs",
                                           [VERDICT_UNVERIFIED] = "unverified"};
    const struct mismatch *mismatch = &measurement->mismatch;
    json_t *json = json_pack("{ss so}", "status", verdicts[measurement->verdict], "compared",
                             json_from_texts(&measurement->compared));
    if (measurement->timing.repeats > 0)
        json_object_update_new(json, timing_to_json(&measurement->timing));
    if (measurement->verdict != VERDICT_TIMED)
        json_object_set_new(json, "reason", json_from_text(measurement->reason));
    if (mismatch->array)
        json_object_set_new(json, "mismatch",
                            json_pack("{so so so so}", "array", json_from_text(mismatch->array),
                                      "place", json_from_text(mismatch->place), "actual",
                                      json_from_text(mismatch->actual), "expected",
                                      json_from_text(mismatch->expected)));
    return json;
}
