#include "tools/grade/budget.h"

#include "tools/inspect/speed.h"

#include <math.h>

// runtime/launcher/trace.cpp writes it.
struct counts {
    int64_t traffic[TRAFFIC_COUNT];
    int64_t queues;
};

static void add_counts(struct cost *cost, const struct event *event)
{
    const struct launch *launch = &cost->launch;
    struct counts counts;
    if (event->text_length != sizeof counts || !launch->kernel) {
        cost->is_damaged = true;
        return;
    }
    memcpy(&counts, event->text, sizeof counts);
    cost->launches++;
    cost->queues = (double)counts.queues;
    for (int i = 0; i < TRAFFIC_COUNT; i++) {
        cost->traffic[i] += (double)counts.traffic[i];
        if ((double)counts.traffic[i] > cost->heaviest[i]) {
            cost->heaviest[i] = (double)counts.traffic[i];
            cost->heaviest_origins[i] = launch->origin;
        }
    }
    // A launch that is small in itself has no room for larger groups.
    double group = (double)launch->group[0] * (double)launch->group[1] * (double)launch->group[2];
    if (group < launch_item_count(launch) &&
        (cost->smallest_group == 0 || group < cost->smallest_group)) {
        cost->smallest_group = group;
        cost->smallest_origin = launch->origin;
    }
}

// A block that is marked in many launches is reported once.
static bool is_new_and_avoided(const struct cost *cost, const struct rubric *rubric,
                               const struct diagnostic *mark)
{
    bool is_wanted = false;
    for (size_t i = 0; i < rubric->avoided.count; i++)
        is_wanted |= text_equal(rubric->avoided.items[i], mark->code);
    list_foreach (const struct diagnostic *diagnostic, &cost->marks) {
        const char *marked = diagnostic->origin.id;
        is_wanted &= mark->origin.id != marked && !text_equal(mark->origin.id, marked);
    }
    return is_wanted;
}

static void add_marks(struct cost *cost, const struct rubric *rubric,
                      struct compilation *compilation, const struct event *event)
{
    struct arena scratch = {0};
    struct trace trace = {.launch = cost->launch};
    bool ok = trace.launch.kernel && trace_parse(&trace, &scratch, &compilation->probes, event);
    cost->is_damaged |= !ok;
    struct list marks = ok ? speed_marks(&trace, compilation) : (struct list){0};
    for (size_t i = 0; i < marks.count; i++) {
        if (is_new_and_avoided(cost, rubric, marks.items[i]))
            list_add(compilation->diagnostics.arena, &cost->marks, marks.items[i]);
    }
    arena_finish(&scratch);
}

void cost_add(struct cost *cost, const struct rubric *rubric, struct compilation *compilation,
              const struct event *event)
{
    if (text_equal(event->name, "probed"))
        launch_parse(&cost->launch, compilation->diagnostics.arena, compilation, event);
    else if (text_equal(event->name, "counts"))
        add_counts(cost, event);
    else if (text_equal(event->name, "trace"))
        add_marks(cost, rubric, compilation, event);
}

static void report_traffic(const struct cost *cost, enum traffic kind, double limit,
                           struct diagnostics *diagnostics)
{
    const struct origin *origin = cost->heaviest_origins[kind];
    double count = cost->traffic[kind];
    if (kind == TRAFFIC_READS)
        report_error(diagnostics, origin, "over-budget",
                     "The results are right, but the kernels read global memory %.0f times, and "
                     "the lesson allows %.0f. Keep what is used again in a variable or in local "
                     "memory.",
                     count, limit);
    else if (kind == TRAFFIC_WRITES)
        report_error(diagnostics, origin, "over-budget",
                     "The results are right, but the kernels write global memory %.0f times, and "
                     "the lesson allows %.0f. Work in a variable or in local memory, and store "
                     "once.",
                     count, limit);
    else
        report_error(diagnostics, origin, "over-budget",
                     "The results are right, but the busiest work-items use memory %.0f times in "
                     "turn, and the lesson allows %.0f. Share the work among more work-items.",
                     count, limit);
}

static void report_marks(const struct rubric *rubric, const struct cost *cost,
                         const struct cost *solution, struct diagnostics *diagnostics)
{
    list_foreach (const struct diagnostic *mark, &cost->marks)
        report_error(diagnostics, &mark->origin, mark->code, "%.*s", (int)strlen(mark->message),
                     mark->message);
    // Work-items without neighbours get no mark, and are slower than any that do.
    double least = solution->smallest_group > 0 ? fmin(solution->smallest_group, WARP_SIZE) : 1;
    if (rubric->avoided.count > 0 && cost->marks.count == 0 && cost->smallest_group > 0 &&
        cost->smallest_group < least)
        report_error(diagnostics, cost->smallest_origin, rubric->avoided.items[0],
                     "A GPU runs 32 neighbours in step, so groups of %.0f leave much of it idle. "
                     "Use groups of at least %.0f.",
                     cost->smallest_group, least);
}

void budget_report(const struct rubric *rubric, const struct cost *cost,
                   const struct cost *solution, const double *limits,
                   struct diagnostics *diagnostics)
{
    // Too much traffic makes work-items busy, so the first excess is the one to mend.
    for (int kind = 0; kind < TRAFFIC_COUNT; kind++) {
        if (cost->traffic[kind] > limits[kind]) {
            report_traffic(cost, kind, floor(limits[kind]), diagnostics);
            break;
        }
    }
    if (cost->launches > rubric->most_launches)
        report_error(diagnostics, cost->launch.origin, "over-budget",
                     "The number of launches is %.0f, and the lesson allows %.0f.", cost->launches,
                     rubric->most_launches);
    if (cost->queues < rubric->least_queues)
        report_error(diagnostics, NULL, "lesson-rule",
                     "The number of queues with launches is %.0f, and the lesson needs %.0f.",
                     cost->queues, rubric->least_queues);
    report_marks(rubric, cost, solution, diagnostics);
}
