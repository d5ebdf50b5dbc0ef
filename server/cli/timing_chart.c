#include "cli/timing_chart.h"

#include <math.h>

enum status benchmark_flags_parse(struct invocation *invocation, struct benchmark_options *options)
{
    *options = (struct benchmark_options){.references = flag_values(invocation, "--reference"),
                                          .results = flag_values(invocation, "--result")};
    return benchmark_options_parse(options, flag_value(invocation, "--tolerance"),
                                   flag_value(invocation, "--repeats"),
                                   &invocation->compilation.diagnostics);
}

static double spread_at(const json_t *candidate, size_t end)
{
    return json_number_value(json_array_get(json_object_get(candidate, "spread_ms"), end));
}

struct timing_chart timing_chart_begin(const json_t *candidates, const char *device,
                                       int label_width)
{
    struct timing_chart chart = {.label_width = label_width};
    for (size_t i = 0; i < json_array_size(candidates); i++)
        chart.longest_ms = fmax(chart.longest_ms, spread_at(json_array_get(candidates, i), 1));
    print_line(stdout, "Median kernel time%s%s, with its spread and repeats", device ? " on " : "",
               device ? device : "");
    return chart;
}

// The bar is # up to the median, and - from there to the end of the spread.
static const char *draw_bar(struct arena *arena, const struct timing_chart *chart,
                            const json_t *candidate)
{
    enum { BAR_WIDTH = 30 };
    double step_ms = chart->longest_ms / BAR_WIDTH;
    char *bar = arena_alloc(arena, BAR_WIDTH + 1);
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = (char)(i * step_ms < json_number_at(candidate, "ms")   ? '#'
                        : (i + 0.5) * step_ms < spread_at(candidate, 1) ? '-'
                                                                        : ' ');
    return bar;
}

void timing_chart_add(const struct timing_chart *chart, const char *label, const json_t *candidate)
{
    struct arena arena = {0};
    const char *status = json_text_at(candidate, "status");
    const char *reason = json_text_at(candidate, "reason");
    if (json_object_get(candidate, "ms"))
        print_line(stdout, "  %-*s %10.4f ms  %s  %.4g to %.4g (%.0f)%s%s", chart->label_width,
                   label, json_number_at(candidate, "ms"), draw_bar(&arena, chart, candidate),
                   spread_at(candidate, 0), spread_at(candidate, 1),
                   json_number_at(candidate, "repeats"), reason ? "  " : "", reason ? status : "");
    else
        print_line(stdout, "  %-*s %s: %s", chart->label_width, label, status, reason);
    arena_finish(&arena);
}
