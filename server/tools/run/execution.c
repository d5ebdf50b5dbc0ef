// Starts the two jobs of a run, and answers the launcher's questions.
#include "tools/run/execution.h"

#include "base/files.h"
#include "runtime/common/checks.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/utsname.h>
#include <unistd.h>

static void announce(const struct execution *execution, const char *stage)
{
    run_publish(&execution->run->client, "stage", json_pack("{ss}", "text", stage));
}

static void *compile_host(void *context)
{
    struct execution *execution = context;
    struct host_job *host = &execution->host;
    struct job job = {
        .arena = &host->arena,
        .sandbox = &execution->runner->sandbox,
        .yields = execution->runner->options.is_for_class,
        .watch = &host->watch,
    };
    const struct run_request *request = execution->request;
    struct host_source source = {request->host_source, request->uses_threads,
                                 request->includes_own_header};
    host->outcome =
        toolchain_build(&host->compiler, source, &execution->runner->cache, &job, &host->build);
    if (!outcome_is_success(host->outcome))
        watch_end(&execution->watch, (struct outcome){ENDING_CANCELLED, 0});
    eventfd_write(host->done_descriptor, 1);
    return NULL;
}

// The program's own limits start here.
static void send_host(struct execution *execution)
{
    watch_pause(&execution->watch);
    if (!descriptor_wait(execution->host.done_descriptor, POLLIN,
                         execution->watch.done_descriptor) ||
        !outcome_is_success(execution->host.outcome))
        return;
    execution->result->has_started = true;
    announce(execution, "running");
    watch_resume(&execution->watch, execution->limits);
    job_answer(&execution->job, &execution->host.build.library);
}

static void on_event(void *context, const struct event *event)
{
    struct execution *execution = context;
    if (text_equal(event->name, "get-cache") && !execution->result->has_started)
        driver_cache_send(execution);
    else if (text_equal(event->name, "get-host") && !execution->result->has_started)
        send_host(execution);
    else if (text_equal(event->name, "keep-cache"))
        driver_cache_keep(execution, event);
    file_service_handle(&execution->files, event);
    list_foreach (const struct run_mode *mode, &execution->run->modes)
        mode->on_event(execution->run, mode->state, event);
    results_add_event(execution, event);
}

static void on_output(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct execution *execution = context;
    if (channel != CHANNEL_REPORT)
        results_add_output(execution, channel, bytes, length);
    else if (!event_stream_add(&execution->pending_events, bytes, length, on_event, execution))
        watch_end(&execution->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
}

static void add_arguments(struct execution *execution)
{
    struct job *job = &execution->job;
    const struct run_request *request = execution->request;
    if (request->device)
        list_add(job->arena, &job->arguments,
                 arena_printf(job->arena, "--device=%s", request->device));
    list_add_all(job->arena, &job->arguments, &request->arguments);
    file_service_add_flags(&execution->files, &request->uploads);
}

// Before Linux 5.14, the limit would count the user's processes outside the sandbox too.
static bool kernel_counts_processes_by_sandbox(void)
{
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

// runtime/launcher/ reads them.
static void add_variables(struct execution *execution)
{
    // So many more may start that the watch sees the limit passed, and can name it.
    enum { PROCESS_MARGIN = 8 };
    struct job *job = &execution->job;
    const struct run_request *request = execution->request;
    const struct limits *limits = &execution->limits;
    const struct device_use *use = &request->device_use;
    list_add_all(job->arena, &job->variables, &request->variables);
    job_set_variable(job, "BLOCKCL_DEVICE", use->has_kernels ? use->choice : NULL);
    job_set_variable(job, "BLOCKCL_BUILD_AHEAD", use->has_build_options ? NULL : "1");
    job_set_variable(job, "BLOCKCL_REPORT_ARRAYS", request->sends_arrays ? "1" : NULL);
    job_set_variable(job, "BLOCKCL_TERMINAL",
                     execution->run->client.shares_output && isatty(STDOUT_FILENO) ? "1" : NULL);
    job_set_variable(job, "BLOCKCL_MEMORY_LIMIT",
                     arena_printf(job->arena, "%zu", megabytes_to_bytes(limits->memory_mb)));
    if (job->sandbox->program && kernel_counts_processes_by_sandbox())
        job_set_variable(job, "BLOCKCL_PROCESS_LIMIT",
                         arena_printf(job->arena, "%.0f", limits->processes + PROCESS_MARGIN));
    if (!job->sandbox->program)
        job_set_variable(job, "BLOCKCL_START_FOLDER", path_resolve(job->arena, request->folder));
}

static struct outcome launch(struct execution *execution)
{
    const struct run_request *request = execution->request;
    execution->job = (struct job){
        .arena = &execution->run->compilation->arena,
        .sandbox = &execution->runner->sandbox,
        .sees_gpus = !request->hides_gpus,
        .yields = execution->runner->options.is_for_class,
        .watch = &execution->watch,
        .on_output = on_output,
        .context = execution,
    };
    execution->files = (struct file_service){
        .job = &execution->job,
        .folder = request->folder,
        .shown_folder = request->shown_folder ? request->shown_folder : "",
        .inputs = request->inputs,
        .outputs = request->outputs,
        .columns = request->columns,
        .replaceable = request->replaceable,
        .replaces_any = request->replaces_any,
        .limits = execution->limits,
    };
    job_add_launcher(&execution->job);
    job_add_file(&execution->job, "kernel.cl", request->kernel_source,
                 strlen(request->kernel_source));
    if (request->checked_source)
        job_add_file(&execution->job, CHECKED_FILE, request->checked_source,
                     strlen(request->checked_source));
    list_foreach (const struct upload *file, &request->files)
        job_add_file(&execution->job, file->file_name, file->bytes, file->length);
    add_arguments(execution);
    add_variables(execution);
    return job_run(&execution->job);
}

static struct outcome compile_and_launch(struct execution *execution)
{
    struct host_job *host = &execution->host;
    int error = host->done_descriptor < 0
                    ? EMFILE
                    : pthread_create(&host->thread, NULL, compile_host, execution);
    if (error)
        return (struct outcome){ENDING_NOT_STARTED, error};
    struct outcome outcome = launch(execution);
    watch_end(&host->watch, (struct outcome){ENDING_CANCELLED, 0});
    pthread_join(host->thread, NULL);
    return outcome;
}

static void execution_finish(struct execution *execution)
{
    struct host_job *host = &execution->host;
    close(host->done_descriptor);
    watch_finish(&host->watch);
    buffer_finish(&host->build.library);
    buffer_finish(&host->build.log);
    arena_finish(&host->arena);
    watch_finish(&execution->watch);
    file_service_finish(&execution->files);
    buffer_finish(&execution->pending_events);
}

enum status execute_request(struct run *run)
{
    struct run_result *result = &run->result;
    struct execution execution = {
        .run = run, .request = &run->request, .runner = run->runner, .result = result};
    execution.limits = run->runner->options.limits;
    if (run->memory_mb > 0)
        execution.limits.memory_mb = run->memory_mb;
    struct host_job *host = &execution.host;
    host->compiler = toolchain_find(&run->compilation->arena);
    if (host->compiler.count == 0) {
        const char *wanted = getenv("CXX");
        report_error(&run->compilation->diagnostics, NULL, "no-compiler",
                     "There is no C++ compiler%s%s. Install one: on Debian, the package g++.",
                     wanted && *wanted ? " where CXX points, at " : "", wanted ? wanted : "");
        return STATUS_MACHINE_LACKS;
    }
    result->launches = json_array();
    result->pictures = json_array();
    struct limits building = limits_for_building(run->runner->options.limits);
    watch_init(&execution.watch, building, run->client.cancel_descriptor);
    watch_init(&host->watch, building, run->client.cancel_descriptor);
    host->done_descriptor = eventfd(0, EFD_CLOEXEC);

    announce(&execution, "building");
    run->launcher = &execution.job;
    struct outcome outcome = compile_and_launch(&execution);
    run->launcher = NULL;
    buffer_add(&result->host_log, host->build.log.bytes, host->build.log.length);
    results_flush(&execution);
    enum status status = ending_report(&execution, outcome);
    execution_finish(&execution);
    return status;
}
