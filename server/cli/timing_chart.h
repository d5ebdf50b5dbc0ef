// What `compare` and `tune` share: their flags, and the rows of their charts.
#pragma once

#include "cli/cli.h"
#include "tools/compare/options.h"

#define BENCHMARK_FLAG_HELP                                                                        \
    "  --reference NAME=PATH  verify this array against a file, in place of the first result\n"    \
    "  --result NAME      verify only the arrays so named; c=out pairs two names of one array\n"   \
    "  --tolerance X      how far reals may differ, relative to their size (default 1e-4)\n"       \
    "  --repeats N        time each candidate N times (default: 3 to 15, by how long they take)\n"

enum status benchmark_flags_parse(struct invocation *invocation, struct benchmark_options *options);

struct timing_chart {
    int label_width;
    double longest_ms;
};

// Prints the heading for a reply's candidates. `device` may be null.
struct timing_chart timing_chart_begin(const json_t *candidates, const char *device,
                                       int label_width);
void timing_chart_add(const struct timing_chart *chart, const char *label, const json_t *candidate);
