#include "tools/run/parts.h"

#include "compiler/settings.h"
#include "jobs/event_stream.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/utsname.h>
#include <unistd.h>

static void announce(const struct run *run, const char *stage)
{
    run_publish(run, "stage", json_pack("{ss}", "text", stage));
}

static void *compile_host(void *context)
{
    struct run *run = context;
    struct host_job *host = &run->host;
    struct job job = {
        .arena = &host->arena,
        .sandbox = &run->runner->sandbox,
        .yields = run->runner->options.is_for_class,
        .watch = &host->watch,
    };
    host->outcome = toolchain_build(&host->compiler, &run->compilation->host.text,
                                    compilation_uses_threads(run->compilation), &run->runner->cache,
                                    &job, &host->build);
    if (!outcome_is_success(host->outcome))
        watch_end(&run->watch, (struct outcome){ENDING_CANCELLED, 0});
    eventfd_write(host->done_descriptor, 1);
    return NULL;
}

// The program's own limits start here.
static void send_host(struct run *run)
{
    watch_pause(&run->watch);
    if (!descriptor_wait(run->host.done_descriptor, POLLIN, run->watch.done_descriptor) ||
        !outcome_is_success(run->host.outcome))
        return;
    run->has_host = true;
    announce(run, "running");
    watch_resume(&run->watch, run->runner->options.limits);
    job_answer(&run->job, &run->host.build.library);
}

static void on_event(void *context, const struct event *event)
{
    struct run *run = context;
    if (text_equal(event->name, "get-cache") && !run->has_host)
        run_send_driver_cache(run);
    else if (text_equal(event->name, "get-host") && !run->has_host)
        send_host(run);
    else if (text_equal(event->name, "keep-cache"))
        run_keep_driver_cache(run, event);
    file_service_handle(&run->files, event);
    run_inspect_event(run, event);
    run_note_event(run, event);
}

static void on_output(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct run *run = context;
    if (channel != CHANNEL_REPORT)
        run_note_output(run, channel, bytes, length);
    else if (!event_stream_add(&run->pending_events, bytes, length, on_event, run))
        watch_end(&run->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
}

static void add_arguments(struct run *run)
{
    struct job *job = &run->job;
    const struct run_options *options = run->options;
    file_service_add_folder(&run->files);
    if (options->device && run->compilation->probes.purpose != PROBES_CHECK)
        list_add(job->arena, &job->arguments,
                 arena_printf(job->arena, "--device=%s", options->device));
    for (size_t i = 0; i < options->settings.count; i++) {
        const char *setting = options->settings.items[i];
        if (!run->compilation->has_layout_settings ||
            !setting_is_layout(&run->compilation->program, setting))
            list_add(job->arena, &job->arguments, arena_printf(job->arena, "--set=%s", setting));
    }
    for (size_t i = 0; i < options->uploads.count; i++)
        file_service_add_upload(&run->files, options->uploads.items[i]);
    for (size_t i = 0; i < options->inputs.count; i++)
        file_service_add_input(&run->files, options->inputs.items[i]);
    for (size_t i = 0; i < options->outputs.count; i++)
        file_service_add_output(&run->files, options->outputs.items[i]);
}

// Before Linux 5.14, the limit would count the user's processes outside the sandbox too.
static bool kernel_counts_processes_by_sandbox(void)
{
    struct utsname system;
    char *end = NULL;
    long major = uname(&system) == 0 ? strtol(system.release, &end, 10) : 0;
    return major > 5 || (major == 5 && strtol(end + 1, NULL, 10) >= 14);
}

// runtime/launcher/ reads them.
static void add_variables(struct run *run)
{
    // So many more may start that the watch sees the limit passed, and can name it.
    enum { PROCESS_MARGIN = 8 };
    struct job *job = &run->job;
    const struct run_options *options = run->options;
    const struct limits *limits = &run->runner->options.limits;
    const struct device_use *use = &options->device_use;
    job_set_variable(job, "BLOCKCL_DEVICE", use->has_kernels ? use->choice : NULL);
    job_set_variable(job, "BLOCKCL_BUILD_AHEAD", use->has_build_options ? NULL : "1");
    job_set_variable(job, "BLOCKCL_REPORT_ARRAYS", options->sends_arrays ? "1" : NULL);
    job_set_variable(job, "BLOCKCL_TERMINAL",
                     options->shares_output && isatty(STDOUT_FILENO) ? "1" : NULL);
    job_set_variable(job, "BLOCKCL_MEMORY_LIMIT",
                     arena_printf(job->arena, "%zu", megabytes_to_bytes(limits->memory_mb)));
    if (job->sandbox->program && kernel_counts_processes_by_sandbox())
        job_set_variable(job, "BLOCKCL_PROCESS_LIMIT",
                         arena_printf(job->arena, "%.0f", limits->processes + PROCESS_MARGIN));
    if (!job->sandbox->program && options->folder) {
        char *folder = realpath(options->folder, NULL);
        job_set_variable(job, "BLOCKCL_START_FOLDER", folder);
        free(folder);
    }
}

static struct outcome launch(struct run *run)
{
    const struct run_options *options = run->options;
    const struct buffer *kernel = &run->compilation->kernel.text;
    run->job = (struct job){
        .arena = &run->compilation->arena,
        .sandbox = &run->runner->sandbox,
        .sees_gpus = !options->hides_gpus,
        .yields = run->runner->options.is_for_class,
        .watch = &run->watch,
        .on_output = on_output,
        .context = run,
    };
    run->files = (struct file_service){
        .job = &run->job,
        .folder = options->folder,
        .shown_folder = options->shown_folder ? options->shown_folder : "",
        .limits = run->runner->options.limits,
    };
    job_add_launcher(&run->job);
    job_add_file(&run->job, "kernel.cl", buffer_text(kernel), kernel->length);
    add_arguments(run);
    add_variables(run);
    run_prepare_inspection(run);
    return job_run(&run->job);
}

static struct outcome compile_and_launch(struct run *run)
{
    struct host_job *host = &run->host;
    int error =
        host->done_descriptor < 0 ? EMFILE : pthread_create(&host->thread, NULL, compile_host, run);
    if (error)
        return (struct outcome){ENDING_NOT_STARTED, error};
    struct outcome outcome = launch(run);
    watch_end(&host->watch, (struct outcome){ENDING_CANCELLED, 0});
    pthread_join(host->thread, NULL);
    return outcome;
}

enum status run_program(struct runner *runner, struct compilation *compilation,
                        const struct run_options *options, struct run_result *result)
{
    struct run run = {
        .runner = runner, .compilation = compilation, .options = options, .result = result};
    run.host.compiler = toolchain_find(&compilation->arena);
    if (run.host.compiler.count == 0) {
        const char *wanted = getenv("CXX");
        report_error(&compilation->diagnostics, NULL, "no-compiler",
                     "There is no C++ compiler%s%s. Install one: on Debian, the package g++.",
                     wanted && *wanted ? " where CXX points, at " : "", wanted ? wanted : "");
        return STATUS_MACHINE_LACKS;
    }
    enum status status = run_begin_inspection(&run);
    if (status != STATUS_OK)
        return status;
    result->launches = json_array();
    result->pictures = json_array();
    struct limits building = limits_for_building(runner->options.limits);
    watch_init(&run.watch, building, options->cancel_descriptor);
    watch_init(&run.host.watch, building, options->cancel_descriptor);
    run.host.done_descriptor = eventfd(0, EFD_CLOEXEC);

    announce(&run, "building");
    struct outcome outcome = compile_and_launch(&run);
    buffer_add(&result->host_log, run.host.build.log.bytes, run.host.build.log.length);
    run_end_results(&run);
    status = run_end_inspection(&run, run_report_ending(&run, outcome));

    close(run.host.done_descriptor);
    watch_finish(&run.host.watch);
    watch_finish(&run.watch);
    buffer_finish(&run.host.build.library);
    buffer_finish(&run.host.build.log);
    arena_finish(&run.host.arena);
    file_service_finish(&run.files);
    buffer_finish(&run.pending_events);
    return status;
}
