// Verifies the projects one by one, times them in turns, and names a winner if there is one.
#include "tools/compare/parts.h"

#include "base/files.h"
#include "base/unicode.h"

// ---- Verdicts

static void restart(struct comparison *comparison, struct candidate *candidate)
{
    benchmark_destroy(candidate->benchmark);
    open_project(comparison, candidate, NULL);
    candidate->measurement = (struct measurement){0};
    benchmark_start(candidate->benchmark, &candidate->measurement, candidate->project->name);
}

// Projects that fill their inputs in other ways can still be compared, on those of the standard.
static void retry_on_lent_inputs(struct comparison *comparison, struct candidate *candidate)
{
    candidate->lent_inputs = lend_inputs(comparison, candidate);
    if (candidate->lent_inputs.count == 0)
        return;
    const char *reason_on_its_own = candidate->measurement.reason;
    restart(comparison, candidate);
    const struct measurement *now = &candidate->measurement;
    if (now->verdict == VERDICT_SKIPPED) {
        candidate->lent_inputs = (struct list){0};
        restart(comparison, candidate);
    } else if (!text_equal(now->reason, reason_on_its_own)) {
        report_warning(comparison->diagnostics, NULL, "lent-inputs",
                       "“%s” fills its input arrays in another way, so it was given those of “%s”.",
                       candidate->project->name, comparison->standard->project->name);
    }
}

static void verify(struct comparison *comparison, struct candidate *candidate)
{
    struct measurement *measurement = &candidate->measurement;
    benchmark_start(candidate->benchmark, measurement, candidate->project->name);
    if (!comparison->standard && comparison->series.has_standard)
        comparison->standard = candidate;
    if (!comparison->standard || measurement->verdict != VERDICT_DIFFERS)
        return;
    retry_on_lent_inputs(comparison, candidate);
    const char *advice =
        measurement->verdict == VERDICT_DIFFERS ? find_other_input(comparison, candidate) : NULL;
    if (advice)
        measurement->reason =
            arena_printf(comparison->diagnostics->arena, "%s %s", measurement->reason, advice);
}

// Only the first project's blocks are those that a diagnostic's id stands for.
static enum status report_verdict(struct comparison *comparison, const struct candidate *candidate)
{
    struct diagnostics *diagnostics = comparison->diagnostics;
    const struct measurement *measurement = &candidate->measurement;
    const struct benchmark *benchmark = candidate->benchmark;
    const struct diagnostic *error = diagnostics_first_error(&benchmark->compilation.diagnostics);
    const char *name = candidate->project->name;
    if (error && candidate == comparison->candidates) {
        diagnostics_adopt_findings(diagnostics, &benchmark->compilation.diagnostics);
    } else if (measurement->verdict != VERDICT_TIMED) {
        const char *code = error ? arena_text(diagnostics->arena, error->code)
                           : measurement->verdict == VERDICT_DIFFERS ? "mismatch"
                                                                     : "not-compared";
        if (error && error->origin.line > 0)
            name = arena_printf(diagnostics->arena, "%s:%d", name, error->origin.line);
        report_error(diagnostics, NULL, code, "%.*s: %.*s", (int)strlen(name), name,
                     (int)strlen(measurement->reason), measurement->reason);
    } else {
        list_foreach (const char *array, &measurement->unmatched)
            report_warning(diagnostics, NULL, "not-compared",
                           "“%s” was not compared, since only one of “%s” and “%s” has it.", array,
                           comparison->standard->project->name, name);
    }
    return benchmark->status != STATUS_OK          ? benchmark->status
           : measurement->verdict != VERDICT_TIMED ? STATUS_PROJECT_FAULT
                                                   : STATUS_OK;
}

// Null unless one is clearly faster than each of the others whose results are right.
static const struct candidate *find_winner(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++) {
        const struct measurement *own = &comparison->candidates[i].measurement;
        size_t rivals = 0;
        size_t beaten = 0;
        for (size_t k = 0; own->verdict == VERDICT_TIMED && k < comparison->count; k++) {
            const struct measurement *other = &comparison->candidates[k].measurement;
            bool is_rival = k != i && other->verdict == VERDICT_TIMED;
            rivals += is_rival;
            beaten += is_rival && timing_is_faster(&own->timing, &other->timing);
        }
        if (rivals > 0 && beaten == rivals)
            return &comparison->candidates[i];
    }
    return NULL;
}

static void add_to_reply(const struct comparison *comparison, size_t count)
{
    json_t *candidates = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = &comparison->candidates[i];
        json_t *json = json_pack("{so so}", "name", json_from_text(candidate->project->name),
                                 "device", json_from_text(candidate->measurement.device));
        json_object_update_new(json, measurement_to_json(&candidate->measurement));
        json_array_append_new(candidates, json);
    }
    const struct candidate *winner = count > 0 ? find_winner(comparison) : NULL;
    run_add_to_reply(
        comparison->series.model,
        json_pack("{so so}", "candidates", candidates, "winner",
                  winner ? json_integer(winner - comparison->candidates) : json_null()));
}

// ---- The comparison

static void publish(const struct comparison *comparison, size_t done)
{
    run_publish(
        &comparison->series.model->client, "comparing",
        json_pack("{sI sI}", "done", (json_int_t)done, "total", (json_int_t)comparison->count));
}

static struct turn_taker turn_taker_of(struct candidate *candidate)
{
    return (struct turn_taker){candidate->benchmark, &candidate->measurement, NULL};
}

static bool is_narrow_win(const struct comparison *comparison, const struct candidate *winner)
{
    const double clear_factor = 3;
    const double clear_ms = 0.1;
    for (size_t i = 0; winner && i < comparison->count; i++) {
        const struct measurement *other = &comparison->candidates[i].measurement;
        if (other != &winner->measurement && other->verdict == VERDICT_TIMED &&
            other->timing.median < clear_factor * winner->measurement.timing.median + clear_ms)
            return true;
    }
    return false;
}

// Where a process happens to get its memory and its cores bears on all of its repeats. So those
// of a second process join them, and widen the spread if that was the cause.
static void time_afresh(struct comparison *comparison)
{
    struct turn_taker takers[MAX_COMPARED];
    struct timing earlier[MAX_COMPARED];
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        struct candidate *candidate = &comparison->candidates[i];
        if (candidate->measurement.verdict != VERDICT_TIMED)
            continue;
        earlier[count] = candidate->measurement.timing;
        restart(comparison, candidate);
        takers[count++] = turn_taker_of(candidate);
    }
    benchmarks_time(takers, count);
    for (size_t i = 0; i < count; i++) {
        struct timing *timing = &takers[i].measurement->timing;
        for (size_t k = 0; k < timing->repeats; k++)
            timing_add(&earlier[i], timing->times[k]);
        if (timing->repeats > 0)
            *timing = earlier[i];
    }
}

// False if it had to end early.
static bool measure(struct comparison *comparison)
{
    struct turn_taker takers[MAX_COMPARED];
    for (size_t i = 0; i < comparison->count; i++) {
        if (series_is_overdue(&comparison->series)) {
            report_error(comparison->diagnostics, NULL, "timeout",
                         "The comparison reached its time limit after %zu of %zu projects. Compare "
                         "fewer, or use less data.",
                         i, comparison->count);
            return false;
        }
        publish(comparison, i);
        if (!series_is_cancelled(&comparison->series))
            verify(comparison, &comparison->candidates[i]);
        takers[i] = turn_taker_of(&comparison->candidates[i]);
    }
    publish(comparison, comparison->count);
    if (!series_is_cancelled(&comparison->series))
        benchmarks_time(takers, comparison->count);
    if (!series_is_cancelled(&comparison->series) &&
        is_narrow_win(comparison, find_winner(comparison)))
        time_afresh(comparison);
    if (!series_is_cancelled(&comparison->series))
        return true;
    report_error(comparison->diagnostics, NULL, "stopped", "The run was stopped.");
    return false;
}

// Each array is saved by the first project that has it, in one more run.
static enum status save_outputs(struct comparison *comparison)
{
    struct arena *arena = comparison->diagnostics->arena;
    struct list left = comparison->series.model->request.outputs;
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < comparison->count; i++) {
        struct candidate *candidate = &comparison->candidates[i];
        struct list own = {0};
        struct list others = {0};
        list_foreach (const char *output, &left)
            list_add(arena, find_named(candidate, NAME_OF_ARRAY, output) ? &own : &others, output);
        left = others;
        if (own.count == 0)
            continue;
        open_project(comparison, candidate, NULL);
        candidate->benchmark->run.request.outputs = own;
        status = benchmark_save_outputs(candidate->benchmark, comparison->diagnostics);
        benchmark_destroy(candidate->benchmark);
    }
    return status;
}

enum status compare_projects(struct run *run, const struct list *projects,
                             const struct benchmark_options *options)
{
    struct diagnostics *diagnostics = &run->compilation->diagnostics;
    if (projects->count < 2 || projects->count > MAX_COMPARED) {
        report_error(diagnostics, NULL, "usage", "A comparison takes from 2 to %d projects.",
                     MAX_COMPARED);
        return STATUS_USAGE;
    }
    struct comparison comparison = {
        .series = {.model = run,
                   .options = options,
                   .most_at_once = projects->count,
                   .start_seconds = now_seconds()},
        .diagnostics = diagnostics,
        .count = projects->count,
    };
    for (size_t i = 0; i < comparison.count; i++) {
        comparison.candidates[i].project = projects->items[i];
        open_project(&comparison, &comparison.candidates[i], NULL);
    }
    enum status status = check_names(&comparison);
    bool is_measured = status == STATUS_OK && measure(&comparison);
    if (status == STATUS_OK && !is_measured)
        status = STATUS_PROJECT_FAULT;
    for (size_t i = 0; i < comparison.count; i++) {
        enum status own =
            is_measured ? report_verdict(&comparison, &comparison.candidates[i]) : STATUS_OK;
        status = own > status ? own : status;
        benchmark_destroy(comparison.candidates[i].benchmark);
    }
    if (status == STATUS_OK)
        results_warn_if_zeros(&comparison.series.standard, diagnostics);
    series_finish(&comparison.series);
    if (status == STATUS_OK)
        status = save_outputs(&comparison);
    folder_remove(comparison.lending_folder);
    add_to_reply(&comparison, is_measured ? comparison.count : 0);
    for (size_t i = 0; i < comparison.count; i++)
        json_decref(comparison.candidates[i].outline);
    return status;
}
