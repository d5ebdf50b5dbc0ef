// One candidate against the best so far.
#include "tools/tune/parts.h"

static struct benchmark *start(struct tuning *tuning, const struct candidate *candidate,
                               struct measurement *measurement)
{
    struct benchmark *benchmark = tuning_create_benchmark(tuning, candidate);
    benchmark_start(benchmark, measurement, NULL);
    // With no results, there is a warning if it wins.
    if (measurement->verdict == VERDICT_UNVERIFIED && !names_results(tuning->series.options) &&
        measurement->unmatched.count == 0)
        measurement->verdict = VERDICT_TIMED;
    return benchmark;
}

void tuning_drop_winner(struct tuning *tuning)
{
    benchmark_destroy(tuning->leader.benchmark);
    tuning->leader = (struct turn_taker){0};
    tuning->winner = NULL;
}

// What turns the leader's launches into the candidate's. Null if more than group sizes differ.
static const char *groups_for(const struct tuning *tuning, const struct candidate *candidate)
{
    const char *text = "";
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        const struct choice_value *group = choice->values.items[candidate->picks[i]];
        if (candidate->picks[i] == tuning->running->picks[i])
            continue;
        if (!choice->is_only_launch || group->rank == 0)
            return NULL;
        int sizes[MAX_RANK] = {1, 1, 1};
        for (int axis = 0; axis < group->rank; axis++)
            sizes[group->rank - 1 - axis] = group->sizes[axis];
        text = arena_printf(&tuning->project->arena, "%s%s %d %d %d %d\n", text, choice->name,
                            !choice->is_of_kernel, sizes[0], sizes[1], sizes[2]);
    }
    return text;
}

// A group size that its driver crashes on takes the leader's process with it.
static void revive_leader(struct tuning *tuning)
{
    if (!tuning->winner || tuning->leader.benchmark->is_waiting ||
        series_is_cancelled(&tuning->series))
        return;
    struct measurement *again = arena_alloc(&tuning->project->arena, sizeof *again);
    benchmark_destroy(tuning->leader.benchmark);
    tuning->leader.benchmark = start(tuning, tuning->winner, again);
    tuning->leader.groups = NULL;
    tuning->running = tuning->winner;
    if (again->verdict != VERDICT_TIMED)
        tuning_drop_winner(tuning);
}

// In the leader's own process if that can be, since its data is on the device already.
static struct turn_taker enter(struct tuning *tuning, struct candidate *candidate)
{
    struct turn_taker taker = {tuning->leader.benchmark, &candidate->measurement,
                               tuning->winner ? groups_for(tuning, candidate) : NULL};
    if (taker.groups && benchmark_try_groups(&taker))
        return taker;
    revive_leader(tuning);
    return (struct turn_taker){start(tuning, candidate, taker.measurement), taker.measurement,
                               NULL};
}

// A busy machine slows one candidate and spares the next, so a win counts only in turns.
static bool beats_leader(struct tuning *tuning, const struct turn_taker *challenger)
{
    struct measurement *leader = tuning->leader.measurement;
    const struct measurement *own = challenger->measurement;
    if (!timing_seems_faster(&own->timing, &leader->timing))
        return false;
    const struct measurement before = *leader;
    benchmarks_time((struct turn_taker[]){tuning->leader, *challenger}, 2);
    if (leader->verdict != VERDICT_TIMED || own->verdict != VERDICT_TIMED) {
        *leader = before;
        return false;
    }
    return timing_is_faster(&own->timing, &leader->timing);
}

enum status tuning_try(struct tuning *tuning, struct candidate *candidate,
                       struct diagnostics *errors)
{
    const struct measurement *measurement = &candidate->measurement;
    struct turn_taker taker = enter(tuning, candidate);
    if (measurement->verdict == VERDICT_TIMED)
        benchmarks_time(&taker, 1);
    enum status status = taker.benchmark->status;
    if (errors)
        diagnostics_adopt_findings(errors, &taker.benchmark->compilation.diagnostics);
    bool has_own_process = !taker.groups;
    if (measurement->verdict == VERDICT_TIMED &&
        (!tuning->winner || beats_leader(tuning, &taker))) {
        if (has_own_process) {
            tuning_drop_winner(tuning);
            tuning->running = candidate;
        }
        tuning->leader = taker;
        tuning->winner = candidate;
    } else if (has_own_process) {
        benchmark_destroy(taker.benchmark);
    }
    revive_leader(tuning);
    return status;
}
