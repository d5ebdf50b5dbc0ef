// What a checked run, a trace, a timeline, a benchmark or a harness adds to a run.
#include "tools/run/parts.h"

#include <errno.h>

// Each repeat of a fault is a message of half a kilobyte.
static const char most_messages[] = "10000";

static enum probe_purpose purpose_of(const struct run *run)
{
    return run->compilation->probes.purpose;
}

// A harness has its own use for the probes of a trace.
static bool is_traced(const struct run *run)
{
    return purpose_of(run) == PROBES_TRACE && !run->options->harness;
}

enum status run_begin_inspection(struct run *run)
{
    struct compilation *compilation = run->compilation;
    if ((purpose_of(run) == PROBES_CHECK || run->options->harness) &&
        !(run->oclgrind = process_find_program(&compilation->arena, "oclgrind"))) {
        report_error(&compilation->diagnostics, NULL, "no-checker",
                     "A checked run needs Oclgrind. Install it: on Debian, the package oclgrind.");
        return STATUS_MACHINE_LACKS;
    }
    if (run->options->harness)
        run->options->harness->compilation = compilation;
    if (purpose_of(run) == PROBES_CHECK) {
        check_report_init(&run->check, compilation, &run->options->settings);
    } else if (is_traced(run)) {
        if (!(run->trace_options = trace_options_encode(&run->options->trace, compilation)))
            return STATUS_PROJECT_FAULT;
        trace_report_init(&run->trace, compilation, &run->options->trace);
    }
    if (run->options->wants_timeline)
        run->result->timeline = timeline_create();
    return STATUS_OK;
}

// The limits are as wide as any real device's, which a plain run holds a program to. With
// optimisation, correct kernels abort it. One thread makes its findings the same each time.
static void add_oclgrind(struct run *run)
{
    struct job *job = &run->job;
    const char *options[][2] = {
        {"--build-options", "-cl-opt-disable"}, {"--num-threads", "1"},
        {"--max-errors", most_messages},        {"--max-wgsize", "4096"},
        {"--local-mem-size", "1048576"},        {"--constant-mem-size", "1048576"},
        {"--global-mem-size", "2147483648"},
    };
    list_add(job->arena, &job->wrapper, run->oclgrind);
    for (size_t i = 0; i < 2 * COUNT_OF(options); i++)
        list_add(job->arena, &job->wrapper, options[i / 2][i % 2]);
}

static void add_checks(struct run *run)
{
    struct job *job = &run->job;
    list_add(job->arena, &job->wrapper, "--data-races");
    // It halves the speed, so it is left out where all memory starts with a value. Oclgrind 21
    // applies a copy's stride to both ends, and so loses track of what is set.
    const struct probes *probes = &run->compilation->probes;
    if (probes->strided_copy)
        report_warning(
            &run->compilation->diagnostics, probes->strided_copy, "check-incomplete",
            "The check cannot follow a copy with a stride, so it does not look for unset "
            "values in this program.");
    else if (probes->may_read_unset)
        list_add(job->arena, &job->wrapper, "--uninitialized");
    // A flag that many work-items raise would use up the messages.
    if (!probes->raises_flag)
        list_add(job->arena, &job->wrapper, "--uniform-writes");
    job_set_variable(job, "BLOCKCL_CHECK", arena_printf(job->arena, "%zu", probes->sites.count));
}

void run_prepare_inspection(struct run *run)
{
    const struct buffer *traced = &run->compilation->traced.text;
    if (run->oclgrind)
        add_oclgrind(run);
    if (purpose_of(run) == PROBES_CHECK)
        add_checks(run);
    else if (purpose_of(run) == PROBES_TRACE)
        job_add_file(&run->job, "traced.cl", buffer_text(traced), traced->length);
    job_set_variable(&run->job, "BLOCKCL_TRACE", run->trace_options);
    if (run->options->harness)
        job_set_variable(&run->job, "BLOCKCL_HARNESS",
                         run->compilation->probes.only_counts ? "1" : "marks");
    job_set_variable(&run->job, "BLOCKCL_BENCHMARK", run->options->benchmark ? "1" : NULL);
    job_set_variable(&run->job, "BLOCKCL_TIMELINE", run->result->timeline ? "1" : NULL);
}

static void hear_harness(struct run *run, const struct event *event)
{
    struct buffer answer = {0};
    // So that the latest round is the one that the findings are about.
    bool is_over = text_equal(event->name, "get-round") && purpose_of(run) == PROBES_CHECK &&
                   check_report_has_findings(&run->check);
    enum harness_reply reply =
        is_over ? HARNESS_ENDS : harness_hear(run->options->harness, event, &answer);
    if (reply == HARNESS_ANSWERS)
        job_answer(&run->job, &answer);
    else if (reply == HARNESS_ENDS)
        job_answer_end(&run->job, ECANCELED);
    buffer_finish(&answer);
}

void run_inspect_event(struct run *run, const struct event *event)
{
    enum { MAX_PROGRESS_EVENTS = 100000 };
    json_t *progress = NULL;
    if (purpose_of(run) == PROBES_CHECK)
        progress = check_report_add(&run->check, event);
    else if (is_traced(run))
        trace_report_add(&run->trace, event);
    if (progress && run->progress_count++ < MAX_PROGRESS_EVENTS)
        run_publish(run, "progress", json_incref(progress));
    json_decref(progress);
    if (run->options->harness)
        hear_harness(run, event);
    if (run->options->benchmark)
        benchmark_add(run->options->benchmark, event);
    if (run->result->timeline)
        timeline_add(run->result->timeline, &run->compilation->host, event);
}

enum status run_end_inspection(struct run *run, enum status status)
{
    // Before the host program runs, a failure says all that there is to say.
    bool has_ended = status == STATUS_OK;
    if (purpose_of(run) == PROBES_CHECK)
        check_report_finish(&run->check, has_ended || !run->has_host);
    else if (is_traced(run))
        run->result->trace = trace_report_finish(&run->trace, run->result->launches, has_ended);
    return has_ended && run->compilation->diagnostics.error_count > 0 ? STATUS_PROJECT_FAULT
                                                                      : status;
}
