// The search: one choice at a time, with the others at their best so far.
#include "tools/tune/parts.h"

#include "tools/inspect/inspect.h"

static void publish(const struct tuning *tuning)
{
    run_publish(&tuning->run->client, "tuning", tuning_report(tuning));
}

static bool is_cancelled(const struct tuning *tuning)
{
    return descriptor_is_readable(tuning->run->client.cancel_descriptor);
}

// Without a benchmark it is a plain run, which saves the outputs. Only errors are passed on, since
// the project has its warnings already.
static enum status run_candidate(const struct tuning *tuning, const struct candidate *candidate,
                                 struct benchmark *benchmark, struct diagnostics *errors,
                                 struct run_result *result)
{
    struct compilation compilation;
    struct run run = {
        .request = tuning->run->request,
        .compilation = &compilation,
        .runner = tuning->run->runner,
        .client.cancel_descriptor = tuning->run->client.cancel_descriptor,
    };
    run.request.arguments = (struct list){0}; // the settings are compiled in
    run.request.files = run.request.variables = (struct list){0};
    run.request.sends_arrays = false;
    enum status status = tuning_check(tuning, candidate, &compilation);
    if (benchmark) {
        run.request.outputs = (struct list){0};
        benchmark_attach(&run, benchmark);
    }
    // A benchmark checks only its first round, which is not timed.
    if (!tuning->run->is_unchecked)
        check_attach(&run, CHECK_BUDGETED);
    if (status == STATUS_OK)
        status = run_prepare(&run);
    if (status == STATUS_OK)
        status = run_program(&run);
    *result = run.result;
    diagnostics_adopt_findings(errors, &compilation.diagnostics);
    compilation_finish(&compilation);
    return status;
}

// It is the project as it stands, so its failure is the project's.
static enum status try_first(struct tuning *tuning)
{
    struct run_result *result = &tuning->run->result;
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    struct candidate *first = &tuning->candidates[0];
    first->picks = arena_alloc(&tuning->project->arena, tuning->choices.count * sizeof(size_t));
    enum status status = run_candidate(tuning, first, &tuning->reference, diagnostics, result);
    json_array_clear(result->launches);
    result->launch_count = 0;
    if (status != STATUS_OK)
        return status;
    first->timing = benchmark_timing(&tuning->reference);
    if (first->timing.repeats == 0) {
        report_error(diagnostics, NULL, "nothing-to-tune",
                     "No kernel ran, so there is no time to compare. Tune with data that gives the "
                     "device work.");
        return STATUS_PROJECT_FAULT;
    }
    if (tuning->reference.digests.count == 0 || tuning->reference.is_cut)
        report_warning(diagnostics, NULL, "tune-incomplete",
                       "Not all results could be compared, so a faster choice may be wrong. Keep "
                       "the results in a few top-level arrays.");
    tuning->count = 1;
    return STATUS_OK;
}

static void measure(struct tuning *tuning, struct candidate *candidate)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    struct diagnostics errors = {.arena = diagnostics->arena, .language = diagnostics->language};
    struct benchmark benchmark = {0};
    struct run_result result = {0};
    enum status status = run_candidate(tuning, candidate, &benchmark, &errors, &result);
    candidate->timing = benchmark_timing(&benchmark);
    candidate->verdict = VERDICT_SKIPPED;
    if (status != STATUS_OK)
        candidate->reason = errors.error_count > 0 ? diagnostics_first_error(&errors)->message : "";
    else if (candidate->timing.repeats == 0)
        candidate->reason = translate(diagnostics, "No kernel ran.");
    else if ((candidate->reason =
                  benchmark_difference(&tuning->reference, &benchmark, diagnostics)))
        candidate->verdict = VERDICT_DIFFERS;
    else
        candidate->verdict = VERDICT_TIMED;
    run_result_finish(&result);
    benchmark_finish(&benchmark);
}

// Among equals one is always the quickest, and the blocks should not change for that.
static bool beats_noise(const struct timing *challenger, const struct timing *incumbent)
{
    const double least_share = 0.03;
    const double least_ms = 0.005;
    double gain = incumbent->median - challenger->median;
    return gain > least_ms && gain > least_share * incumbent->median &&
           challenger->median < incumbent->least;
}

// A busy machine slows one candidate and spares the next, so a win counts only if it repeats.
static void confirm_winner(struct tuning *tuning, size_t incumbent)
{
    struct candidate rivals[] = {tuning->candidates[incumbent], tuning->candidates[tuning->winner]};
    measure(tuning, &rivals[0]);
    measure(tuning, &rivals[1]);
    bool are_timed = rivals[0].verdict == VERDICT_TIMED && rivals[1].verdict == VERDICT_TIMED;
    if (is_cancelled(tuning) || (are_timed && beats_noise(&rivals[1].timing, &rivals[0].timing)))
        return;
    if (rivals[0].verdict == VERDICT_TIMED)
        tuning->candidates[incumbent] = rivals[0];
    tuning->candidates[tuning->winner] = rivals[1];
    tuning->winner = incumbent;
}

// False if it must end early.
static bool try_choice(struct tuning *tuning, size_t index, double deadline)
{
    const struct choice *choice = tuning->choices.items[index];
    const struct candidate *incumbent = &tuning->candidates[tuning->winner];
    size_t picks_size = tuning->choices.count * sizeof(size_t);
    for (size_t pick = 1; pick < choice->values.count; pick++) {
        if (tuning->count == MAX_CANDIDATES || now_seconds() > deadline)
            return false;
        struct candidate *candidate = &tuning->candidates[tuning->count];
        candidate->picks = arena_alloc(&tuning->project->arena, picks_size);
        memcpy(candidate->picks, incumbent->picks, picks_size);
        candidate->picks[index] = pick;
        candidate->varied = index;
        measure(tuning, candidate);
        if (is_cancelled(tuning))
            return false;
        if (candidate->verdict == VERDICT_TIMED &&
            beats_noise(&candidate->timing, &incumbent->timing) &&
            candidate->timing.median < tuning->candidates[tuning->winner].timing.median)
            tuning->winner = tuning->count;
        tuning->count++;
        publish(tuning);
    }
    return true;
}

static enum status search(struct tuning *tuning)
{
    struct diagnostics *diagnostics = &tuning->project->diagnostics;
    // In a class, others wait for this turn to end.
    const struct runner_options *runner = &tuning->run->runner->options;
    double deadline = now_seconds() + runner->limits.seconds * (runner->is_for_class ? 1 : 10);
    size_t wanted = 1;
    list_foreach (const struct choice *choice, &tuning->choices)
        wanted += choice->values.count - 1;
    tuning->total = wanted < MAX_CANDIDATES ? wanted : MAX_CANDIDATES;
    publish(tuning);
    enum status status = try_first(tuning);
    if (status != STATUS_OK)
        return status;
    publish(tuning);
    for (size_t i = 0; i < tuning->choices.count; i++) {
        size_t incumbent = tuning->winner;
        if (!try_choice(tuning, i, deadline))
            break;
        if (tuning->winner != incumbent && now_seconds() < deadline)
            confirm_winner(tuning, incumbent);
    }
    if (is_cancelled(tuning)) {
        report_error(diagnostics, NULL, "stopped", "The run was stopped.");
        return STATUS_PROJECT_FAULT;
    }
    if (tuning->count < wanted)
        report_warning(diagnostics, NULL, "tune-incomplete",
                       "Tuning reached its limit after %zu of %zu candidates. Leave fewer choices "
                       "open, or tune with less data.",
                       tuning->count, wanted);
    return STATUS_OK;
}

static enum status save_outputs(struct tuning *tuning)
{
    struct run_result result = {0};
    enum status status = run_candidate(tuning, &tuning->candidates[tuning->winner], NULL,
                                       &tuning->project->diagnostics, &result);
    run_result_finish(&result);
    return status;
}

enum status tune_project(struct run *run, const struct buffer *xml)
{
    struct tuning tuning = {.run = run, .project = run->compilation, .xml = xml};
    struct compilation searched;
    enum status status = tuning_find_choices(&tuning, &searched);
    diagnostics_adopt_errors(&run->compilation->diagnostics, &searched.diagnostics);
    compilation_finish(&searched);
    if (status == STATUS_OK && tuning.choices.count == 0)
        report_warning(
            &run->compilation->diagnostics, NULL, "nothing-to-tune",
            "This project leaves nothing open. Tuning needs a parallel loop, a launch in "
            "groups of any size, a layout parameter, or a “tuned among” number.");
    else if (status == STATUS_OK)
        status = search(&tuning);
    if (status == STATUS_OK && run->request.outputs.count > 0)
        status = save_outputs(&tuning);
    run_add_to_reply(run, tuning_report(&tuning));
    benchmark_finish(&tuning.reference);
    return status;
}
