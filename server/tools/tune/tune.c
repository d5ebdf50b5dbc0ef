// The search: one choice at a time, with the others at their best so far.
#include "tools/tune/parts.h"

static void publish(const struct tuning *tuning)
{
    run_publish(&tuning->series.model->client, "tuning", tuning_report(tuning));
}

// It is the project as it stands, so its failure is the project's. If it only differs from a
// reference, another candidate may still be right.
static enum status try_first(struct tuning *tuning)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    struct candidate *first = &tuning->candidates[0];
    const struct measurement *measurement = &first->measurement;
    first->picks = arena_alloc(&tuning->project->arena, tuning->choices.count * sizeof(size_t));
    enum status status = tuning_try(tuning, first, diagnostics);
    if (status == STATUS_OK && measurement->verdict == VERDICT_SKIPPED)
        report_error(diagnostics, NULL, "nothing-to-tune",
                     "No kernel ran, so there is no time to compare. Tune with data that gives the "
                     "device work.");
    else if (measurement->verdict == VERDICT_UNVERIFIED)
        report_error(diagnostics, NULL, "not-compared", "%.*s", (int)strlen(measurement->reason),
                     measurement->reason);
    else if (status == STATUS_OK)
        tuning->count = 1;
    return status == STATUS_OK && tuning->count == 0 ? STATUS_PROJECT_FAULT : status;
}

// False if it must end early.
static bool try_choice(struct tuning *tuning, size_t index)
{
    const struct choice *choice = tuning->choices.items[index];
    const struct candidate *start = tuning->winner ? tuning->winner : &tuning->candidates[0];
    size_t picks_size = tuning->choices.count * sizeof(size_t);
    for (size_t pick = 1; pick < choice->values.count; pick++) {
        if (tuning->count == MAX_CANDIDATES || series_is_overdue(&tuning->series) ||
            series_is_cancelled(&tuning->series))
            return false;
        struct candidate *candidate = &tuning->candidates[tuning->count];
        candidate->picks = arena_alloc(&tuning->project->arena, picks_size);
        memcpy(candidate->picks, start->picks, picks_size);
        candidate->picks[index] = pick;
        candidate->varied = index;
        tuning_try(tuning, candidate, NULL);
        if (tuning->winner != candidate && series_is_cancelled(&tuning->series))
            return false;
        tuning->count++;
        publish(tuning);
    }
    return true;
}

static size_t count_verdicts(const struct tuning *tuning, size_t choice, enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 1; i < tuning->count; i++) {
        const struct candidate *candidate = &tuning->candidates[i];
        count += candidate->varied == choice && candidate->measurement.verdict == verdict;
    }
    return count;
}

// Says what the failures of a choice's values show about the project. False if its own results
// cannot be trusted.
static bool explain_failures(struct tuning *tuning, size_t index)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    const struct choice *choice = tuning->choices.items[index];
    const struct benchmark_options *options = tuning->series.options;
    size_t differing = count_verdicts(tuning, index, VERDICT_DIFFERS);
    if (differing + count_verdicts(tuning, index, VERDICT_SKIPPED) == 0)
        return true;
    list_foreach (const struct follower *fixed, &choice->fixed_groups)
        report_warning(
            diagnostics, &fixed->origin, "fixed-group",
            "The local memory of “%s” depends on “%s”, but this launch has a fixed group "
            "size, which cannot follow. Use that name after “in groups of”, or choose "
            "“any size”.",
            fixed->kernel, choice->name);
    if (!choice->is_of_kernel || differing == 0 ||
        options->references.count + options->reference_uploads.count > 0)
        return true;
    report_error(
        diagnostics, &choice->origin, "group-dependent",
        "The results of “%s” change with its group size, which this launch leaves open, so "
        "the project’s own results may be wrong. Give the size that the kernel needs after "
        "“in groups of”, or tune against a reference file.",
        choice->name);
    return false;
}

static void report_outcome(struct tuning *tuning, size_t wanted)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    const struct measurement *first = &tuning->candidates[0].measurement;
    if (first->verdict != VERDICT_TIMED)
        (tuning->winner ? report_warning : report_error)(diagnostics, NULL, "mismatch",
                                                         "The project as it is has a fault. %.*s",
                                                         (int)strlen(first->reason), first->reason);
    else if (!tuning->winner)
        report_error(
            diagnostics, NULL, "crash",
            "The fastest candidate failed when it was timed again, so there is no winner.");
    results_warn_if_zeros(&tuning->series.standard, diagnostics);
    if (tuning->count < wanted)
        report_warning(diagnostics, NULL, "tune-incomplete",
                       "Tuning reached its limit after %zu of %zu candidates. Leave fewer choices "
                       "open, or tune with less data.",
                       tuning->count, wanted);
    if (tuning->winner && tuning->winner != tuning->candidates &&
        !names_results(tuning->series.options) && !results_hold_work(&tuning->series.standard))
        report_warning(diagnostics, NULL, "tune-incomplete",
                       "Not all results could be compared, so a faster choice may be wrong. Keep "
                       "the results in a few top-level arrays.");
}

static enum status search(struct tuning *tuning)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    size_t wanted = 1;
    list_foreach (const struct choice *choice, &tuning->choices)
        wanted += choice->values.count - 1;
    tuning->total = wanted < MAX_CANDIDATES ? wanted : MAX_CANDIDATES;
    publish(tuning);
    enum status status = try_first(tuning);
    if (status != STATUS_OK)
        return status;
    publish(tuning);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < tuning->choices.count; i++) {
        goes_on = try_choice(tuning, i);
        if (!explain_failures(tuning, i)) {
            tuning_drop_winner(tuning);
            return STATUS_PROJECT_FAULT;
        }
    }
    if (series_is_cancelled(&tuning->series))
        report_error(diagnostics, NULL, "stopped", "The run was stopped.");
    else
        report_outcome(tuning, wanted);
    return diagnostics->error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
}

static enum status find_choices(struct tuning *tuning, const struct list *lists)
{
    struct benchmark *unstarted = benchmark_create(&tuning->series);
    enum status status = tuning_find_choices(tuning, &unstarted->compilation, lists);
    diagnostics_adopt_errors(&tuning->project->diagnostics, &unstarted->compilation.diagnostics);
    benchmark_destroy(unstarted);
    return status;
}

static enum status save_outputs(struct tuning *tuning)
{
    struct benchmark *benchmark =
        tuning_create_benchmark(tuning, tuning->winner ? tuning->winner : tuning->candidates);
    enum status status = benchmark_save_outputs(benchmark, &tuning->project->diagnostics);
    benchmark_destroy(benchmark);
    return status;
}

enum status tune_project(struct run *run, const struct buffer *xml, const struct list *lists,
                         const struct benchmark_options *options)
{
    enum { LEADER_AND_CHALLENGER = 2 };
    struct tuning *tuning = arena_alloc(&run->compilation->arena, sizeof *tuning);
    tuning->series = (struct benchmark_series){.model = run,
                                               .options = options,
                                               .most_at_once = LEADER_AND_CHALLENGER,
                                               .start_seconds = now_seconds()};
    tuning->project = run->compilation;
    tuning->xml = xml;
    enum status status = find_choices(tuning, lists);
    if (status == STATUS_OK && tuning->choices.count == 0)
        report_warning(
            &run->compilation->diagnostics, NULL, "nothing-to-tune",
            "There is nothing to try. List other values for a constant or a parameter, "
            "or use a parallel loop, a launch in groups of any size, a layout parameter, "
            "or a “tuned among” number.");
    else if (status == STATUS_OK)
        status = search(tuning);
    benchmark_destroy(tuning->leader.benchmark);
    series_finish(&tuning->series);
    if (status == STATUS_OK && run->request.outputs.count > 0)
        status = save_outputs(tuning);
    run_add_to_reply(run, tuning_report(tuning));
    return status;
}
