// POST /api/run. The run has a thread of its own and writes to a buffer, so that a client that
// stops reading cannot hold up its time limit.
#include "http/request.h"

#include "app/run.h"
#include "base/utf8.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { STREAM_BLOCK_BYTES = 64 * 1024 };

struct stream {
    struct compilation compilation;
    struct run_options options;
    pthread_t thread;
    int socket;
    int wake_descriptor;

    pthread_mutex_t lock; // guards the rest
    struct buffer lines;
    size_t sent;
    bool is_complete;
};

static void publish(struct stream *stream, json_t *line, bool is_last)
{
    pthread_mutex_lock(&stream->lock);
    buffer_add_json(&stream->lines, line);
    stream->is_complete = is_last;
    pthread_mutex_unlock(&stream->lock);
    eventfd_write(stream->wake_descriptor, 1);
    json_decref(line);
}

static void on_progress(void *stream, const char *event, const char *bytes, size_t length)
{
    publish(stream, json_pack("{ss so}", "event", event, "text", json_from_bytes(bytes, length)),
            false);
}

static void on_picture(void *stream, json_t *picture)
{
    json_t *line = json_pack("{ss}", "event", "picture");
    json_object_update(line, picture);
    publish(stream, line, false);
}

static void on_array(void *stream, json_t *array)
{
    json_object_set_new(array, "event", json_string("array"));
    publish(stream, json_incref(array), false);
}

static void *run_in_background(void *context)
{
    struct stream *stream = context;
    struct run_result result = {0};
    if (stream->compilation.diagnostics.error_count == 0)
        run_program(&stream->compilation, &stream->options, &result);
    publish(stream, run_reply(&stream->compilation, &result), true);
    run_result_finish(&result);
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
        if (length == waiting) {
            buffer_drop_front(&stream->lines, stream->sent);
            stream->sent = 0;
        }
        bool is_complete = stream->is_complete;
        pthread_mutex_unlock(&stream->lock);
        if (length > 0)
            return (ssize_t)length;
        if (is_complete)
            return MHD_CONTENT_READER_END_OF_STREAM;

        // A write would notice a closed tab only later, and a silent program writes nothing.
        struct pollfd watched[] = {{stream->wake_descriptor, POLLIN, 0},
                                   {stream->socket, POLLRDHUP, 0}};
        if ((poll(watched, COUNT_OF(watched), -1) < 0 && errno != EINTR) || watched[1].revents)
            return MHD_CONTENT_READER_END_WITH_ERROR;
        eventfd_read(stream->wake_descriptor, &(eventfd_t){0});
    }
}

static void stream_destroy(struct stream *stream)
{
    close(stream->options.cancel_descriptor);
    close(stream->wake_descriptor);
    pthread_mutex_destroy(&stream->lock);
    buffer_finish(&stream->lines);
    compilation_finish(&stream->compilation);
    free(stream);
}

static void close_stream(void *context)
{
    struct stream *stream = context;
    eventfd_write(stream->options.cancel_descriptor, 1);
    pthread_join(stream->thread, NULL);
    stream_destroy(stream);
}

// Only these two flags: --in and --out would reach the server's files.
static enum MHD_Result add_flag(void *context, enum MHD_ValueKind kind, const char *key,
                                const char *value)
{
    (void)kind;
    struct stream *stream = context;
    struct arena *arena = &stream->compilation.arena;
    if (value && (text_equal(key, "device") || text_equal(key, "set")))
        list_add(arena, &stream->options.flags, arena_printf(arena, "--%s=%s", key, value));
    return MHD_YES;
}

enum MHD_Result serve_run(struct request *request, const char *name)
{
    (void)name;
    struct stream *stream = require_memory(calloc(1, sizeof *stream));
    stream->options = (struct run_options){
        .timeout_seconds = request->server->timeout_seconds,
        .cancel_descriptor = eventfd(0, EFD_CLOEXEC),
        .folder = request->server->folder,
        .on_progress = on_progress,
        .on_picture = on_picture,
        .on_array = request_argument(request, "arrays") ? on_array : NULL,
        .context = stream,
    };
    stream->wake_descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    stream->socket =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    pthread_mutex_init(&stream->lock, NULL);
    request_begin_compilation(request, &stream->compilation);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_flag, stream);
    const struct upload *project =
        run_form_read(request, &stream->compilation.arena, &stream->options.inputs);
    if (compilation_check(&stream->compilation, project->bytes, project->length) == STATUS_OK)
        compilation_emit(&stream->compilation);

    if (stream->options.cancel_descriptor < 0 || stream->wake_descriptor < 0 ||
        pthread_create(&stream->thread, NULL, run_in_background, stream) != 0) {
        stream_destroy(stream);
        return reply_refusal(
            request, (struct refusal){MHD_HTTP_SERVICE_UNAVAILABLE, "busy",
                                      "The server cannot start another run now. Try again."});
    }
    return reply_with(request, MHD_HTTP_OK, "application/x-ndjson",
                      MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                        read_stream, stream, close_stream));
}
