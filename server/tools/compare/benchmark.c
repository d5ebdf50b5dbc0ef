// runtime/launcher/benchmark.cpp is the other end.
#include "tools/compare/benchmark.h"

#include "tools/inspect/inspect.h"

#include <math.h>
#include <stdlib.h>

bool series_is_cancelled(const struct benchmark_series *series)
{
    return descriptor_is_readable(series->model->client.cancel_descriptor);
}

// In a class, others wait for this turn to end.
bool series_is_overdue(const struct benchmark_series *series)
{
    const struct runner_options *runner = &series->model->runner->options;
    return now_seconds() - series->start_seconds >
           runner->limits.seconds * (runner->is_for_class ? 1 : 10);
}

void series_finish(struct benchmark_series *series)
{
    arena_finish(&series->standard.arena);
}

// In a class, the candidates and the kept results share the memory of one run.
static double memory_mb_of_each(const struct benchmark_series *series)
{
    const struct runner_options *runner = &series->model->runner->options;
    return floor(runner->limits.memory_mb /
                 (runner->is_for_class ? (double)series->most_at_once + 1 : 1));
}

static struct list list_copy(struct arena *arena, const struct list *list)
{
    struct list copy = {0};
    list_add_all(arena, &copy, list);
    return copy;
}

struct benchmark *benchmark_create(struct benchmark_series *series)
{
    const struct run *model = series->model;
    const struct compilation *project = model->compilation;
    struct benchmark *benchmark = require_memory(calloc(1, sizeof *benchmark));
    struct arena *arena = &benchmark->compilation.arena;
    compilation_init(&benchmark->compilation,
                     project->overlay.base ? project->overlay.base : project->catalogue);
    benchmark->compilation.diagnostics.language = project->diagnostics.language;
    benchmark->series = series;
    benchmark->run = (struct run){
        .request = model->request,
        .settings = list_copy(arena, &model->settings),
        .compilation = &benchmark->compilation,
        .runner = model->runner,
        .client.cancel_descriptor = model->client.cancel_descriptor,
    };
    struct run_request *request = &benchmark->run.request;
    request->arguments = request->files = request->variables = (struct list){0};
    request->inputs = list_copy(arena, &model->request.inputs);
    request->uploads = list_copy(arena, &model->request.uploads);
    request->sends_arrays = false;
    sem_init(&benchmark->may_work, 0, 0);
    sem_init(&benchmark->has_stopped, 0, 0);
    return benchmark;
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

// The program's other limits still hold while it waits, since it may only claim to be waiting.
static void on_event(struct run *run, void *state, const struct event *event)
{
    // No launch takes a year.
    const double longest_ms = 3e10;
    struct benchmark *benchmark = state;
    if (!text_equal(event->name, "get-turn"))
        return;
    if (!benchmark->is_dismissed) {
        benchmark->last_ms = fmin(fmax(event->number, 0), longest_ms);
        watch_allow_time(run->launcher->watch, INFINITY);
        benchmark->is_waiting = true;
        sem_post(&benchmark->has_stopped);
        await(&benchmark->may_work);
        watch_allow_time(run->launcher->watch, benchmark->seconds_left);
    }
    const char *groups = benchmark->groups ? benchmark->groups : "";
    run_answer(run, benchmark->is_dismissed ? NULL
                                            : &(struct buffer){(char *)groups, strlen(groups), 0});
}

static enum status list_fills(struct run *run, void *state)
{
    (void)state;
    struct buffer names = {0};
    node_foreach (const struct node *kernel, run->compilation->program.kernels) {
        if (kernel->symbol->fills_array)
            buffer_printf(&names, "%s\n", kernel->symbol->code_name);
    }
    run_add_file(run, "fills.txt", buffer_move(&names, &run->compilation->arena));
    return STATUS_OK;
}

static void *work(void *context)
{
    struct benchmark *benchmark = context;
    benchmark->status = run_program(&benchmark->run);
    sem_post(&benchmark->has_stopped);
    return NULL;
}

// Until it asks for its next turn, or ends. One that has ended stays so.
static void resume(struct benchmark *benchmark, const char *groups)
{
    if (!benchmark->is_waiting)
        return;
    benchmark->groups = groups;
    double start = now_seconds();
    benchmark->is_waiting = false;
    sem_post(&benchmark->may_work);
    await(&benchmark->has_stopped);
    benchmark->seconds_left = fmax(benchmark->seconds_left - (now_seconds() - start), 0);
}

static void dismiss(struct benchmark *benchmark)
{
    benchmark->is_dismissed = true;
    benchmark->seconds_left = benchmark->run.runner->options.limits.seconds;
    resume(benchmark, NULL);
}

static enum status prepare(struct benchmark *benchmark)
{
    if (!benchmark->series->model->is_unchecked)
        check_attach(&benchmark->run, CHECK_BUDGETED);
    return run_prepare(&benchmark->run);
}

static void note_failure(const struct benchmark *benchmark, struct measurement *measurement)
{
    struct diagnostics *messages = &benchmark->series->model->compilation->diagnostics;
    const struct diagnostic *error = diagnostics_first_error(&benchmark->compilation.diagnostics);
    *measurement = (struct measurement){
        .verdict = VERDICT_SKIPPED,
        .reason = error ? arena_text(messages->arena, error->message)
                        : translate(messages, "No kernel ran."),
    };
}

static void attach_modes(struct benchmark *benchmark)
{
    const struct benchmark_series *series = benchmark->series;
    struct run *run = &benchmark->run;
    run->memory_mb = memory_mb_of_each(series);
    run->request.outputs = (struct list){0};
    benchmark->verification = (struct verification){
        .options = series->options,
        .standard = series->has_standard ? &series->standard : NULL,
        .room = megabytes_to_bytes(run->memory_mb),
        .messages = &series->model->compilation->diagnostics,
        .measurement = benchmark->measurement,
    };
    verification_attach(run, &benchmark->verification);
    run_set_variable(run, "BLOCKCL_BENCHMARK", "1");
    run_attach(run, (struct run_mode){list_fills, on_event, NULL, benchmark});
}

static void run_first_time(struct benchmark *benchmark)
{
    int error = pthread_create(&benchmark->thread, NULL, work, benchmark);
    benchmark->has_thread = error == 0;
    if (benchmark->has_thread) {
        await(&benchmark->has_stopped);
        return;
    }
    report_error(&benchmark->compilation.diagnostics, NULL, "cannot-start",
                 "%s could not start: %s.", "The program", strerror(error));
    benchmark->status = STATUS_MACHINE_LACKS;
}

void benchmark_start(struct benchmark *benchmark, struct measurement *measurement, const char *name)
{
    struct benchmark_series *series = benchmark->series;
    benchmark->measurement = measurement;
    benchmark->is_first = series->count++ == 0;
    if (benchmark->status == STATUS_OK) {
        attach_modes(benchmark);
        benchmark->status = prepare(benchmark);
    }
    if (benchmark->status == STATUS_OK)
        run_first_time(benchmark);
    if (!benchmark->is_waiting || benchmark->last_ms == 0) {
        dismiss(benchmark);
        note_failure(benchmark, measurement);
        return;
    }
    measurement->device =
        arena_text(&series->model->compilation->arena, benchmark->run.result.device.bytes);
    verification_judge(&benchmark->verification);
    if (measurement->verdict == VERDICT_TIMED && !series->has_standard) {
        series->standard = benchmark->verification.own;
        series->standard.owner = name;
        series->has_standard = true;
        benchmark->verification.own = (struct results){0};
    }
    benchmark->verification.current = NULL;
}

bool benchmark_try_groups(const struct turn_taker *taker)
{
    struct benchmark *benchmark = taker->benchmark;
    benchmark->seconds_left = benchmark->run.runner->options.limits.seconds;
    resume(benchmark, taker->groups);
    if (!benchmark->is_waiting || benchmark->last_ms == 0)
        return false;
    struct measurement *measurement = taker->measurement;
    measurement->verdict = VERDICT_TIMED;
    measurement->compared = benchmark->measurement->compared;
    if (measurement->compared.count == 0)
        measurement->compared = results_names(&benchmark->series->standard,
                                              &benchmark->series->model->compilation->arena);
    return true;
}

static void take_turn(const struct turn_taker *taker)
{
    // The bare kernels may not have run yet. For a slow one, that makes no difference.
    const double slow_ms = 500;
    struct benchmark *benchmark = taker->benchmark;
    if (!benchmark->is_warm && benchmark->last_ms < slow_ms)
        resume(benchmark, taker->groups);
    benchmark->is_warm = true;
    resume(benchmark, taker->groups);
    if (benchmark->is_waiting)
        timing_add(&taker->measurement->timing, benchmark->last_ms);
    else if (taker->measurement->verdict != VERDICT_SKIPPED)
        note_failure(benchmark, taker->measurement);
}

// `seconds` is what each candidate has taken so far.
static bool needs_repeat(const struct benchmark_series *series, size_t done, size_t count,
                         double seconds)
{
    const double short_seconds = 0.25;
    const double long_seconds = 5;
    if (series->options->repeats > 0)
        return done < series->options->repeats;
    if (count == 1)
        return done < 3 || (done < 9 && seconds < short_seconds);
    return done < 3 || (done < 7 && seconds < long_seconds) ||
           (done < 15 && seconds < short_seconds);
}

void benchmarks_time(const struct turn_taker *takers, size_t count)
{
    const struct benchmark_series *series = takers[0].benchmark->series;
    for (size_t i = 0; i < count; i++) {
        takers[i].measurement->timing = (struct timing){0};
        takers[i].benchmark->seconds_left = series->model->runner->options.limits.seconds;
    }
    double start = now_seconds();
    for (size_t done = 0;
         needs_repeat(series, done, count, (now_seconds() - start) / (double)count); done++) {
        for (size_t i = 0; i < count; i++)
            take_turn(&takers[i]);
    }
}

enum status benchmark_save_outputs(struct benchmark *benchmark, struct diagnostics *errors)
{
    if (benchmark->status == STATUS_OK)
        benchmark->status = prepare(benchmark);
    if (benchmark->status == STATUS_OK)
        benchmark->status = run_program(&benchmark->run);
    if (errors)
        diagnostics_adopt_errors(errors, &benchmark->compilation.diagnostics);
    return benchmark->status;
}

void benchmark_destroy(struct benchmark *benchmark)
{
    if (!benchmark)
        return;
    dismiss(benchmark);
    if (benchmark->has_thread)
        pthread_join(benchmark->thread, NULL);
    struct run_result *result = &benchmark->run.result;
    if (benchmark->is_first) {
        json_array_clear(result->launches);
        result->launch_count = 0;
        benchmark->series->model->result = *result;
    } else {
        run_result_finish(result);
    }
    sem_destroy(&benchmark->may_work);
    sem_destroy(&benchmark->has_stopped);
    arena_finish(&benchmark->verification.own.arena);
    compilation_finish(&benchmark->compilation);
    free(benchmark);
}
