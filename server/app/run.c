#include "app/run.h"

#include "app/export.h"
#include "base/files.h"
#include "base/utf8.h"
#include "run/build_log.h"
#include "run/events.h"
#include "run/toolchain.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// These bound what a run keeps in memory.
enum { MAX_OUTPUT_BYTES = 16 * 1024 * 1024, MAX_LISTED_LAUNCHES = 10000 };
enum { MAX_EVENT_BYTES = 64 * 1024 * 1024 };
enum { MAX_STREAMED_PICTURE_BYTES = 64 * 1024 * 1024, MAX_PICTURES = 16 };

struct run {
    struct compilation *compilation;
    const struct run_options *options;
    struct run_result *result;
    const char *folder;
    size_t passed_on[2]; // how much of each stream on_progress has had
    struct buffer report;
    size_t picture_bytes;
    bool has_explained; // the program said why it failed
};

static void progress(const struct run *run, const char *event, const char *bytes, size_t length)
{
    if (run->options->on_progress && length > 0)
        run->options->on_progress(run->options->context, event, bytes, length);
}

static void note_launch(struct run *run, const struct event *event)
{
    if (++run->result->launch_count > MAX_LISTED_LAUNCHES)
        return;
    const struct origin *origin = writer_origin_at(&run->compilation->host, event->line, 0);
    json_array_append_new(
        run->result->launches,
        json_pack("{so so sf}", "kernel", json_from_bytes(event->text, event->text_length), "block",
                  json_from_text(origin ? origin->id : NULL), "ms", event->number));
}

// The reply keeps the last picture of each block. A listener gets those before it too.
static void note_picture(struct run *run, const struct event *event)
{
    const struct origin *origin = writer_origin_at(&run->compilation->host, event->line, 0);
    json_t *picture =
        json_pack("{so sI so}", "block", json_from_text(origin ? origin->id : NULL), "line",
                  (json_int_t)event->line, "png", json_from_bytes(event->text, event->text_length));
    run->picture_bytes += event->text_length;
    if (run->options->on_picture && run->picture_bytes <= MAX_STREAMED_PICTURE_BYTES)
        run->options->on_picture(run->options->context, picture);

    json_t *pictures = run->result->pictures;
    size_t index = 0;
    while (index < json_array_size(pictures) &&
           json_integer_value(json_object_get(json_array_get(pictures, index), "line")) !=
               event->line)
        index++;
    if (index < json_array_size(pictures))
        json_array_set(pictures, index, picture);
    else if (index < MAX_PICTURES)
        json_array_append(pictures, picture);
    json_decref(picture);
}

static void note_error(struct run *run, const struct event *event)
{
    struct compilation *compilation = run->compilation;
    const struct origin *origin = NULL;
    if (text_equal(event->code, "build-failed"))
        origin = build_log_blame(buffer_text(&run->result->kernel_log), NULL, &compilation->kernel);
    event_report_error(&compilation->diagnostics,
                       origin ? origin : writer_origin_at(&compilation->host, event->line, 0),
                       event);
    run->has_explained = true;
}

// Its text is the file in base 64, a space, and the name.
static void note_array(struct run *run, const struct event *event)
{
    const char *space = memchr(event->text, ' ', event->text_length);
    if (!space || !run->options->on_array)
        return;
    size_t length = (size_t)(space - event->text);
    json_t *array =
        json_pack("{so so}", "name", json_from_bytes(space + 1, event->text_length - length - 1),
                  "npy", json_from_bytes(event->text, length));
    run->options->on_array(run->options->context, array);
    json_decref(array);
}

static void read_events(struct run *run)
{
    struct event event;
    size_t used = 0;
    for (size_t length = 0;
         (length = event_parse(run->report.bytes + used, run->report.length - used, &event));
         used += length) {
        if (text_equal(event.name, "launch"))
            note_launch(run, &event);
        else if (text_equal(event.name, "error"))
            note_error(run, &event);
        else if (text_equal(event.name, "picture"))
            note_picture(run, &event);
        else if (text_equal(event.name, "array"))
            note_array(run, &event);
        else if (text_equal(event.name, "log"))
            buffer_add(&run->result->kernel_log, event.text, event.text_length);
        else if (text_equal(event.name, "device"))
            run->result->device =
                arena_copy(&run->compilation->arena, event.text, event.text_length);
    }
    buffer_drop_front(&run->report, used);
}

static bool on_output(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct run *run = context;
    if (channel == CHANNEL_REPORT) {
        buffer_add(&run->report, bytes, length);
        read_events(run);
        return run->report.length <= MAX_EVENT_BYTES;
    }
    struct buffer *output = &run->result->output[channel];
    size_t room = MAX_OUTPUT_BYTES - output->length;
    buffer_add(output, bytes, length < room ? length : room);

    const char *fresh = output->bytes + run->passed_on[channel];
    size_t whole = utf8_whole_length(fresh, output->length - run->passed_on[channel]);
    progress(run, channel == CHANNEL_STDOUT ? "stdout" : "stderr", fresh, whole);
    run->passed_on[channel] += whole;
    return length <= room;
}

static const char *explain_signal(int signal_number)
{
    switch (signal_number) {
    case SIGFPE:
    case SIGILL:
        return "The usual cause is a quotient or remainder by zero.";
    case SIGKILL:
        return "The usual cause is that the computer ran out of memory.";
    case SIGPIPE:
        return "Whatever was reading its output stopped.";
    default:
        return "The usual causes are a kernel that uses an index outside its array, and a function "
               "that calls itself without end.";
    }
}

// Reports an ending that the process could not explain itself.
static enum status report_ending(struct run *run, const char *subject, struct outcome outcome)
{
    struct diagnostics *diagnostics = &run->compilation->diagnostics;
    switch (outcome.ending) {
    case ENDING_NOT_STARTED:
        report_error(diagnostics, NULL, "cannot-start", "%s could not start: %s.", subject,
                     strerror(outcome.code));
        return STATUS_MACHINE_LACKS;
    case ENDING_EXITED:
        report_error(diagnostics, NULL, "crash", "%s ended with status %d.", subject, outcome.code);
        break;
    case ENDING_SIGNALLED:
        report_error(diagnostics, NULL, "crash", "%s crashed (%s). %s", subject,
                     strsignal(outcome.code), explain_signal(outcome.code));
        break;
    case ENDING_TIMED_OUT:
        report_error(diagnostics, NULL, "timeout",
                     "%s was stopped at its time limit of %g s. Look for a loop that never ends, "
                     "or start blockcl with a higher --timeout.",
                     subject, run->options->timeout_seconds);
        break;
    case ENDING_CANCELLED:
        report_error(diagnostics, NULL, "stopped", "The run was stopped.");
        break;
    case ENDING_OUTPUT_REFUSED:
        report_error(diagnostics, NULL, "output-limit",
                     "%s was stopped after printing %d MB. Print less, or save large arrays with "
                     "`blockcl run --out`.",
                     subject, MAX_OUTPUT_BYTES >> 20);
        break;
    }
    return STATUS_PROJECT_FAULT;
}

static enum status report_build_failure(struct run *run, struct outcome outcome, bool is_runtime)
{
    struct diagnostics *diagnostics = &run->compilation->diagnostics;
    const char *log = buffer_text(&run->result->host_log);
    if (outcome.ending == ENDING_NOT_STARTED || outcome.ending == ENDING_CANCELLED)
        return report_ending(run, "The C++ compiler", outcome);
    if (is_runtime || strstr(log, "-lOpenCL") || strstr(log, "-lpng")) {
        report_error(diagnostics, NULL, "no-compiler",
                     "The C++ compiler cannot build OpenCL programs; the host build log says why. "
                     "It needs C++17, and the headers and libraries of OpenCL and libpng: on "
                     "Debian, the packages g++, ocl-icd-opencl-dev and libpng-dev.");
        return STATUS_MACHINE_LACKS;
    }
    report_error(diagnostics, build_log_blame(log, "host.cpp", &run->compilation->host),
                 "build-failed", "The host program did not build. %s",
                 outcome.ending == ENDING_EXITED ? "Its build log says why."
                                                 : "The compiler crashed or ran out of time.");
    return STATUS_PROJECT_FAULT;
}

static enum status build(struct run *run)
{
    struct compilation *compilation = run->compilation;
    struct toolchain toolchain;
    if (!toolchain_init(&toolchain, &compilation->arena, run->options->cancel_descriptor)) {
        const char *wanted = getenv("CXX");
        report_error(&compilation->diagnostics, NULL, "no-compiler",
                     "There is no C++ compiler%s%s. Install one: on Debian, the package g++.",
                     wanted && *wanted ? " where CXX points, at " : "", wanted ? wanted : "");
        return STATUS_MACHINE_LACKS;
    }
    progress(run, "stage", "building", strlen("building"));
    const char *runtime = NULL;
    struct buffer *log = &run->result->host_log;
    struct outcome outcome = toolchain_build_runtime(&toolchain, run->folder, &runtime, log);
    if (!outcome_is_success(outcome))
        return report_build_failure(run, outcome, true);
    outcome = toolchain_build_host(&toolchain, run->folder, runtime,
                                   compilation_uses_threads(compilation), log);
    return outcome_is_success(outcome) ? STATUS_OK : report_build_failure(run, outcome, false);
}

// Each gets a folder of its own, so that it can keep its name for messages.
static bool add_inputs(struct run *run, struct list *arguments)
{
    struct arena *arena = &run->compilation->arena;
    for (size_t i = 0; i < run->options->inputs.count; i++) {
        const struct upload *input = run->options->inputs.items[i];
        const char *slash = strrchr(input->file_name, '/');
        const char *path = arena_printf(arena, "%s/input%zu/./%s", run->folder, i,
                                        slash ? slash + 1 : input->file_name);
        if (!file_write(path, input->bytes, input->length)) {
            report_error(&run->compilation->diagnostics, NULL, "write-failed",
                         "Cannot write %s: %s.", path, strerror(errno));
            return false;
        }
        list_add(arena, arguments, arena_printf(arena, "--in=%s=%s", input->name, path));
    }
    return true;
}

static enum status execute(struct run *run)
{
    struct arena *arena = &run->compilation->arena;
    struct list arguments = {0};
    list_add(arena, &arguments, arena_printf(arena, "%s/program", run->folder));
    if (!add_inputs(run, &arguments))
        return STATUS_PROJECT_FAULT;
    for (size_t i = 0; i < run->options->flags.count; i++)
        list_add(arena, &arguments, run->options->flags.items[i]);

    progress(run, "stage", "running", strlen("running"));
    struct outcome outcome = process_run(&(struct process){
        .arguments = &arguments,
        .folder = run->options->folder,
        .variables = {arena_printf(arena, "BLOCKCL_REPORT_FD=%d", REPORT_DESCRIPTOR),
                      run->options->on_array ? "BLOCKCL_REPORT_ARRAYS=1" : NULL},
        .timeout_seconds = run->options->timeout_seconds,
        .cancel_descriptor = run->options->cancel_descriptor,
        .shares_output = run->options->shares_output,
        .on_output = on_output,
        .context = run,
    });
    if (outcome_is_success(outcome))
        return STATUS_OK;
    if (outcome.ending == ENDING_EXITED && run->has_explained &&
        outcome.code <= STATUS_MACHINE_LACKS)
        return (enum status)outcome.code;
    return report_ending(run, "The program", outcome);
}

enum status run_program(struct compilation *compilation, const struct run_options *options,
                        struct run_result *result)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/')
        parent = "/tmp";
    struct run run = {.compilation = compilation, .options = options, .result = result};
    run.folder = folder_make_unique(&compilation->arena, parent);
    if (!run.folder) {
        report_error(&compilation->diagnostics, NULL, "write-failed",
                     "Cannot make a folder in %s: %s. Set TMPDIR to one that can be written.",
                     parent, strerror(errno));
        return STATUS_MACHINE_LACKS;
    }
    result->launches = json_array();
    result->pictures = json_array();
    enum status status =
        export_program(compilation, run.folder) == STATUS_OK ? build(&run) : STATUS_MACHINE_LACKS;
    if (status == STATUS_OK)
        status = execute(&run);
    folder_remove(run.folder);
    buffer_finish(&run.report);
    return status;
}

static json_t *json_from_buffer(const struct buffer *buffer)
{
    return json_from_bytes(buffer_text(buffer), buffer->length);
}

json_t *run_reply(const struct compilation *compilation, const struct run_result *result)
{
    json_t *reply = diagnostics_reply(&compilation->diagnostics);
    json_object_update_new(
        reply,
        json_pack("{so so s{so so} so sI so}", "stdout", json_from_buffer(&result->output[0]),
                  "stderr", json_from_buffer(&result->output[1]), "build_log", "host",
                  json_from_buffer(&result->host_log), "kernel",
                  json_from_buffer(&result->kernel_log), "launches",
                  result->launches ? json_incref(result->launches) : json_array(), "launch_count",
                  (json_int_t)result->launch_count, "device", json_from_text(result->device)));
    json_object_set_new(reply, "pictures",
                        result->pictures ? json_incref(result->pictures) : json_array());
    return reply;
}

void run_result_finish(struct run_result *result)
{
    buffer_finish(&result->output[0]);
    buffer_finish(&result->output[1]);
    buffer_finish(&result->host_log);
    buffer_finish(&result->kernel_log);
    json_decref(result->launches);
    json_decref(result->pictures);
}
