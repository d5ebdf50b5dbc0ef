// POST /api/run, /api/trace, /api/tune, /api/compare, /api/grade and /api/preview. The run has a
// thread of its own and writes to a buffer, so that a client that stops reading cannot hold up its
// time limit.
#include "http/benchmarks.h"

#include "tools/grade/grade.h"
#include "tools/grade/replay.h"
#include "tools/inspect/inspect.h"
#include "tools/run/preview.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    STREAM_BLOCK_BYTES = 64 * 1024,
    // Proxies, and our own server, close a connection that stays silent for a minute.
    HEARTBEAT_MILLISECONDS = 20 * 1000,
    // Each run may hold the first unread. Past that, all of them share the second.
    OWN_LINE_BYTES = 1024 * 1024,
    SHARED_LINE_BYTES = 256 * 1024 * 1024,
};

struct stream {
    struct server *server;
    struct compilation compilation;
    struct run run;
    struct buffer project; // for tuning and grading, which compile it again and again
    struct grader *grader; // or null
    struct benchmark_request *benchmarks;                  // of a tuning or a comparison, or null
    json_t *(*work)(struct stream *stream, bool has_turn); // gives the last line
    struct list input_descriptors; // of int: they keep its stored inputs while it lasts
    bool misses_input;
    struct ticket ticket;
    bool is_admitted;
    pthread_t thread;
    int socket;
    int wake_descriptor;
    struct buffer last_resort; // the reply of a run whose lines find no room

    pthread_mutex_t lock; // guards the rest
    struct buffer lines;
    size_t sent;
    bool is_complete;
};

// With the lock held.
static void add_line(struct stream *stream, const struct buffer *text)
{
    size_t in_all = atomic_fetch_add(&stream->server->line_bytes, text->length) + text->length;
    if (in_all <= SHARED_LINE_BYTES || stream->lines.length + text->length <= OWN_LINE_BYTES) {
        buffer_add(&stream->lines, text->bytes, text->length);
        return;
    }
    stream->server->line_bytes += stream->last_resort.length - text->length;
    buffer_add(&stream->lines, stream->last_resort.bytes, stream->last_resort.length);
    stream->is_complete = true;
    eventfd_write(stream->run.client.cancel_descriptor, 1);
}

static void drop_lines(struct stream *stream)
{
    stream->server->line_bytes -= stream->lines.length;
    buffer_finish(&stream->lines);
    stream->sent = 0;
}

static void publish(struct stream *stream, json_t *line, bool is_last)
{
    struct buffer text = json_to_line(line);
    pthread_mutex_lock(&stream->lock);
    if (!stream->is_complete)
        add_line(stream, &text);
    stream->is_complete |= is_last;
    pthread_mutex_unlock(&stream->lock);
    eventfd_write(stream->wake_descriptor, 1);
    buffer_finish(&text);
}

static void on_event(void *stream, json_t *event)
{
    publish(stream, event, false);
}

static json_t *run_or_tune(struct stream *stream, bool has_turn)
{
    if (has_turn && stream->benchmarks)
        benchmark_request_run(stream->benchmarks, &stream->run, &stream->project);
    else if (has_turn)
        run_program(&stream->run);
    json_t *reply = run_reply(&stream->run);
    run_result_finish(&stream->run.result);
    return reply;
}

static json_t *grade(struct stream *stream, bool has_turn)
{
    if (has_turn)
        return grader_mark(stream->grader, buffer_text(&stream->project), stream->project.length);
    if (stream->is_admitted)
        report_error(&stream->compilation.diagnostics, NULL, "stopped", "The run was stopped.");
    return grader_failure(stream->grader);
}

static json_t *preview(struct stream *stream, bool has_turn)
{
    return has_turn ? preview_read(&stream->run)
                    : diagnostics_reply(&stream->compilation.diagnostics);
}

static void *run_in_background(void *context)
{
    struct stream *stream = context;
    struct scheduler *scheduler = stream->server->scheduler;
    bool has_turn = stream->is_admitted &&
                    scheduler_await_turn(scheduler, &stream->run.client, &stream->ticket);
    json_t *reply = stream->work(stream, has_turn);
    if (stream->is_admitted)
        queue_leave(&scheduler->queue, &stream->ticket);
    publish(stream, reply, true);
    return NULL;
}

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room)
{
    (void)position;
    struct stream *stream = context;
    for (;;) {
        pthread_mutex_lock(&stream->lock);
        size_t waiting = stream->lines.length - stream->sent;
        size_t length = waiting < room ? waiting : room;
        memcpy(out, buffer_text(&stream->lines) + stream->sent, length);
        stream->sent += length;
        if (length == waiting)
            drop_lines(stream);
        bool is_complete = stream->is_complete;
        pthread_mutex_unlock(&stream->lock);
        if (length > 0)
            return (ssize_t)length;
        if (is_complete)
            return MHD_CONTENT_READER_END_OF_STREAM;

        // A write would notice a closed tab only later, and a silent program writes nothing.
        struct pollfd watched[] = {{stream->wake_descriptor, POLLIN, 0},
                                   {stream->socket, POLLRDHUP, 0}};
        int ready = poll(watched, COUNT_OF(watched), HEARTBEAT_MILLISECONDS);
        if ((ready < 0 && errno != EINTR) || watched[1].revents)
            return MHD_CONTENT_READER_END_WITH_ERROR;
        if (ready == 0)
            on_event(stream, json_pack("{ss}", "event", "alive"));
        eventfd_read(stream->wake_descriptor, &(eventfd_t){0});
    }
}

static void stream_destroy(struct stream *stream)
{
    close(stream->run.client.cancel_descriptor);
    close(stream->wake_descriptor);
    list_foreach (const int *descriptor, &stream->input_descriptors)
        close(*descriptor);
    drop_lines(stream);
    buffer_finish(&stream->last_resort);
    buffer_finish(&stream->project);
    compilation_finish(&stream->compilation);
    free(stream);
}

static void close_stream(void *context)
{
    struct stream *stream = context;
    eventfd_write(stream->run.client.cancel_descriptor, 1);
    pthread_join(stream->thread, NULL);
    stream_destroy(stream);
    malloc_trim(0);
}

// The value is NAME=ID, and the name may hold "=" too.
static void add_stored_input(struct stream *stream, const char *value)
{
    struct arena *arena = &stream->compilation.arena;
    const char *equals = strrchr(value, '=');
    struct upload *upload = arena_alloc(arena, sizeof *upload);
    int *descriptor = arena_alloc(arena, sizeof *descriptor);
    *descriptor = equals ? stored_input_lend(stream->server, equals + 1, arena, upload) : -1;
    stream->misses_input |= *descriptor < 0;
    if (*descriptor < 0)
        return;
    upload->name = arena_copy(arena, value, (size_t)(equals - value));
    list_add(arena, &stream->input_descriptors, descriptor);
    list_add(arena, &stream->run.request.uploads, upload);
}

// There is no --in or --out with a path, which would reach the server's files.
static enum MHD_Result add_flag(void *context, enum MHD_ValueKind kind, const char *key,
                                const char *value)
{
    (void)kind;
    struct stream *stream = context;
    struct arena *arena = &stream->compilation.arena;
    if (value && text_equal(key, "device"))
        stream->run.request.device = arena_text(arena, value);
    else if (value && text_equal(key, "set"))
        list_add(arena, &stream->run.settings, arena_text(arena, value));
    else if (value && text_equal(key, "columns"))
        list_add(arena, &stream->run.request.columns, arena_text(arena, value));
    else if (value && text_equal(key, "replace"))
        list_add(arena, &stream->run.request.replaceable, arena_text(arena, value));
    else if (value && text_equal(key, "stored"))
        add_stored_input(stream, value);
    return MHD_YES;
}

static void write_last_resort(struct stream *stream, const struct request *request)
{
    struct compilation refused;
    request_begin_compilation(request, &refused);
    report_error(&refused.diagnostics, NULL, "busy",
                 "The server holds too many results that are not yet read. Try again in a moment.");
    stream->last_resort = json_to_line(run_reply(&(struct run){.compilation = &refused}));
    compilation_finish(&refused);
}

static struct stream *stream_create(const struct request *request)
{
    struct stream *stream = require_memory(calloc(1, sizeof *stream));
    stream->server = request->server;
    stream->run = (struct run){
        .request.folder = request->server->folder,
        .request.sends_arrays = request_argument(request, "arrays") != NULL,
        .request.replaces_any = text_equal(request_argument(request, "force"), "1"),
        .compilation = &stream->compilation,
        .runner = request->server->runner,
        .client = {.cancel_descriptor = eventfd(0, EFD_CLOEXEC),
                   .on_event = on_event,
                   .context = stream},
    };
    stream->wake_descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    stream->socket = request_socket(request);
    pthread_mutex_init(&stream->lock, NULL);
    request_begin_compilation(request, &stream->compilation);
    write_last_resort(stream, request);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_flag, stream);
    return stream;
}

static struct refusal admit(struct stream *stream, const struct request *request)
{
    struct arena *arena = &stream->compilation.arena;
    request_sign_ticket(request, arena, &stream->ticket);
    bool may_be_anyone = server_is_for_class(stream->server) && !stream->ticket.is_one_person;
    stream->run.request.owner = may_be_anyone ? NULL : stream->ticket.student;
    struct scheduler *scheduler = stream->server->scheduler;
    // A preview uses no device.
    switch (stream->work == preview
                ? queue_join(&scheduler->queue, &stream->ticket)
                : scheduler_admit(scheduler, &stream->run.request, arena, &stream->ticket)) {
    case REFUSED_QUEUE_FULL:
        return queue_is_full;
    case REFUSED_TOO_MANY_OF_YOURS:
        return (struct refusal){MHD_HTTP_TOO_MANY_REQUESTS, "queue-full",
                                "You have several runs waiting already. Let them finish, or stop "
                                "them."};
    case ADMITTED:
        break;
    }
    stream->is_admitted = true;
    runner_warn_of_sandbox(stream->server->runner, &stream->compilation.diagnostics);
    return (struct refusal){0};
}

// False if the query is faulty.
static bool attach_trace(struct run *run, const struct request *request)
{
    const char *launch = request_argument(request, "launch");
    char *end = "";
    struct trace_options options = {
        .launch = launch ? strtoll(launch, &end, 10) : 0,
        .kernel = arena_text(&run->compilation->arena, request_argument(request, "kernel")),
        .wants_speed = request_argument(request, "speed") != NULL,
        .lists_items = request_argument(request, "window") != NULL,
    };
    if (!trace_options_parse_item(&options, request_argument(request, "item")) || *end ||
        (launch && options.launch <= 0))
        return false;
    trace_attach(run, options);
    return true;
}

// Reads `lesson`, and `seed` if the query has one.
static struct refusal find_lesson(struct stream *stream, const struct request *request,
                                  struct lesson **lesson, uint32_t *seed)
{
    const char *seed_text = request_argument(request, "seed");
    if (seed_text && !grader_parse_seed(seed_text, seed))
        return (struct refusal){MHD_HTTP_BAD_REQUEST, "usage",
                                "A seed is a whole number from 0 to 4294967295."};
    // A fault of the folder is for the list of lessons to tell.
    struct list lessons = lessons_find(stream->server->lessons,
                                       &(struct diagnostics){.arena = &stream->compilation.arena});
    *lesson = lessons_pick(&lessons, request_argument(request, "lesson"));
    if (!*lesson)
        return (struct refusal){MHD_HTTP_NOT_FOUND, "no-lesson", "There is no such lesson."};
    return (struct refusal){0};
}

// A faulty lesson or round leaves an error in the compilation.
static struct refusal attach_replay(struct stream *stream, const struct request *request)
{
    struct lesson *lesson = NULL;
    uint32_t seed = 0;
    struct refusal refusal = find_lesson(stream, request, &lesson, &seed);
    if (!refusal.status)
        replay_attach(&stream->run, lesson, seed, request_argument(request, "round"));
    return refusal;
}

static struct refusal prepare_grading(struct stream *stream, const struct request *request)
{
    struct compilation *compilation = &stream->compilation;
    struct lesson *lesson = NULL;
    uint32_t seed = grader_fresh_seed();
    struct refusal refusal = find_lesson(stream, request, &lesson, &seed);
    if (refusal.status)
        return refusal;
    stream->grader = arena_alloc(&compilation->arena, sizeof *stream->grader);
    if (!grader_init(stream->grader, lesson, seed, compilation))
        return (struct refusal){0};
    stream->grader->runner = stream->server->runner;
    stream->grader->cancel_descriptor = stream->run.client.cancel_descriptor;
    buffer_add(&stream->project, buffer_text(&request->body), request->body.length);
    json_t *devices = scheduler_devices(stream->server->scheduler, false);
    stream->run.request.device_use = grader_choose_device(stream->grader, devices);
    json_decref(devices);
    return admit(stream, request);
}

static struct refusal prepare_run(struct stream *stream, const struct request *request)
{
    struct run *run = &stream->run;
    if (text_ends_with(request->path, "/trace") && !attach_trace(run, request))
        return (struct refusal){MHD_HTTP_BAD_REQUEST, "usage",
                                "A work-item is one to three whole numbers, such as 5 or 3,1, and "
                                "a launch is a whole number from 1."};
    bool is_complete =
        text_ends_with(request->path, "/run") && request_argument(request, "checked");
    run->is_unchecked = request_argument(request, "unchecked");
    if (is_complete && run->is_unchecked)
        return (struct refusal){MHD_HTTP_BAD_REQUEST, "usage",
                                "A run cannot be both checked and unchecked."};
    // These make runs of their own.
    bool compares = text_ends_with(request->path, "/compare");
    bool has_candidates = compares || text_ends_with(request->path, "/tune");
    if (!run->is_unchecked && !has_candidates)
        check_attach(run, is_complete                          ? CHECK_COMPLETE
                          : request_argument(request, "speed") ? CHECK_TIMED
                                                               : CHECK_BUDGETED);
    if (text_ends_with(request->path, "/trace") && request_argument(request, "lesson")) {
        struct refusal refusal = attach_replay(stream, request);
        if (refusal.status)
            return refusal;
    }
    if (request_argument(request, "timeline"))
        timeline_attach(run);
    struct list parts = {0};
    const struct upload *project =
        run_form_read(request, &stream->compilation.arena, &run->request.uploads, &parts);
    if (has_candidates) {
        buffer_add(&stream->project, project->bytes, project->length);
        stream->benchmarks = benchmark_request_read(request, run, project, &parts);
    }
    if (compilation_check(&stream->compilation, project->bytes, project->length) != STATUS_OK ||
        run_prepare(run) != STATUS_OK)
        return (struct refusal){0};
    // The other projects may choose other devices.
    run->request.device_use.may_use_others |= compares && !run->request.device;
    return admit(stream, request);
}

static struct refusal prepare_preview(struct stream *stream, const struct request *request)
{
    struct list *uploads = &stream->run.request.uploads;
    const struct upload *xml =
        run_form_read(request, &stream->compilation.arena, uploads, &(struct list){0});
    // Its errors are no fault of the file's.
    struct compilation *project = request->compilation;
    compilation_check(project, xml->bytes, xml->length);
    if (uploads->count != 1 ||
        !preview_prepare(&stream->run, project, ((const struct upload *)uploads->items[0])->name))
        return (struct refusal){
            MHD_HTTP_BAD_REQUEST, "usage",
            "A preview needs one file, for an input array whose type is known."};
    return admit(stream, request);
}

static struct refusal prepare(struct stream *stream, const struct request *request)
{
    if (stream->misses_input)
        return input_is_gone;
    stream->work = text_ends_with(request->path, "/grade")     ? grade
                   : text_ends_with(request->path, "/preview") ? preview
                                                               : run_or_tune;
    return (stream->work == grade     ? prepare_grading
            : stream->work == preview ? prepare_preview
                                      : prepare_run)(stream, request);
}

static struct refusal start(struct stream *stream, const struct request *request)
{
    const struct refusal busy = {MHD_HTTP_SERVICE_UNAVAILABLE, "busy",
                                 "The server cannot start another run now. Try again."};
    if (stream->run.client.cancel_descriptor < 0 || stream->wake_descriptor < 0)
        return busy;
    struct refusal refusal = prepare(stream, request);
    if (refusal.status || pthread_create(&stream->thread, NULL, run_in_background, stream) == 0)
        return refusal;
    if (stream->is_admitted)
        queue_leave(&stream->server->scheduler->queue, &stream->ticket);
    return busy;
}

enum MHD_Result serve_run(struct request *request)
{
    struct stream *stream = stream_create(request);
    struct refusal refusal = start(stream, request);
    if (refusal.status) {
        stream_destroy(stream);
        return reply_refusal(request, refusal);
    }
    struct MHD_Response *response = require_memory(MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream, stream, close_stream));
    // nginx would hold the lines back.
    MHD_add_response_header(response, "X-Accel-Buffering", "no");
    return reply_with(request, MHD_HTTP_OK, "application/x-ndjson", response);
}
