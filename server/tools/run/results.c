// What a program prints and reports, on its way to the reply and the client.
#include "tools/run/execution.h"

#include "base/unicode.h"
#include "tools/run/build_log.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LISTED_LAUNCHES = 10000,
    MAX_NAME_BYTES = 1024,
    MAX_MESSAGE_BYTES = 64 * 1024,
    MAX_LOG_BYTES = 1024 * 1024,
    MAX_PICTURES = 16,
    // These three grow by a third in base 64.
    MAX_PICTURE_BYTES = 12 * 1024 * 1024,
    MAX_STREAMED_PICTURE_BYTES = 48 * 1024 * 1024,
    MAX_ARRAY_BYTES = 120 * 1024 * 1024,
    BYTES_FOR_EACH_EVENT = 256,
};

static void publish(const struct execution *execution, const char *event, json_t *members)
{
    run_publish(&execution->run->client, event, members);
}

static size_t at_most(size_t length, size_t limit)
{
    return length < limit ? length : limit;
}

// In pieces that a pipe takes without waiting, so that a stop is heard while its reader stalls.
static void relay(struct execution *execution, int descriptor, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length && !execution->output_error;) {
        if (!descriptor_wait(descriptor, POLLOUT, execution->run->client.cancel_descriptor))
            return;
        ssize_t written = write(descriptor, bytes + done, at_most(length - done, PIPE_BUF));
        if (written >= 0) {
            done += (size_t)written;
        } else if (descriptor == STDERR_FILENO) {
            return;
        } else if (errno != EAGAIN && errno != EINTR) {
            execution->output_error = errno;
            watch_end(&execution->watch, (struct outcome){ENDING_SIGNALLED, SIGPIPE});
        }
    }
}

static void pass_on(struct execution *execution, enum channel channel, bool is_last)
{
    const struct buffer *output = &execution->result->output[channel];
    const char *fresh = buffer_text(output) + execution->passed_on[channel];
    size_t length = output->length - execution->passed_on[channel];
    size_t whole = is_last ? length : utf8_whole_length(fresh, length);
    if (whole > 0 && execution->run->client.on_event)
        publish(execution, channel == CHANNEL_STDOUT ? "stdout" : "stderr",
                json_pack("{so}", "text", json_from_bytes(fresh, whole)));
    execution->passed_on[channel] += whole;
}

void results_add_output(struct execution *execution, enum channel channel, const char *bytes,
                        size_t length)
{
    enum { FEW_WRITES = 100, NAP_MICROSECONDS = 500 };
    size_t room = megabytes_to_bytes(execution->runner->options.limits.output_mb) -
                  execution->output_bytes[channel];
    if (length > room)
        watch_end(&execution->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
    length = at_most(length, room);
    execution->output_bytes[channel] += length;
    if (execution->run->client.shares_output) {
        relay(execution, STDOUT_FILENO + (int)channel, bytes, length);
    } else {
        buffer_add(&execution->result->output[channel], bytes, length);
        pass_on(execution, channel, false);
    }
    // A flood of short lines then comes in large pieces.
    if (length > 0 && length < PIPE_BUF && ++execution->small_writes > FEW_WRITES)
        usleep(NAP_MICROSECONDS);
}

static const struct origin *origin_of(const struct execution *execution, const struct event *event)
{
    return writer_origin_at(&execution->run->compilation->host, event->line, 0);
}

static json_t *block_of(const struct execution *execution, const struct event *event)
{
    const struct origin *origin = origin_of(execution, event);
    return json_from_text(origin ? origin->id : NULL);
}

static void note_launch(struct execution *execution, const struct event *event)
{
    if (++execution->result->launch_count > MAX_LISTED_LAUNCHES)
        return;
    json_array_append_new(
        execution->result->launches,
        json_pack("{so so sf}", "kernel",
                  json_from_bytes(event->text, at_most(event->text_length, MAX_NAME_BYTES)),
                  "block", block_of(execution, event), "ms", event->number));
}

// The reply keeps the last picture of each block. The client gets those before it too.
static void note_picture(struct execution *execution, const struct event *event)
{
    if (event->text_length > MAX_PICTURE_BYTES)
        return;
    json_t *picture = json_pack("{so sI so}", "block", block_of(execution, event), "line",
                                (json_int_t)event->line, "png",
                                json_from_binary(event->text, event->text_length));
    execution->picture_bytes += event->text_length + BYTES_FOR_EACH_EVENT;
    if (execution->picture_bytes <= MAX_STREAMED_PICTURE_BYTES)
        publish(execution, "picture", json_incref(picture));

    json_t *pictures = execution->result->pictures;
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

static void note_error(struct execution *execution, const struct event *event)
{
    struct compilation *compilation = execution->run->compilation;
    if (execution->has_explained || event->text_length > MAX_MESSAGE_BYTES)
        return;
    const struct origin *origin = NULL;
    if (text_equal(event->code, "build-failed"))
        origin = build_log_blame(buffer_text(&execution->result->kernel_log), NULL,
                                 &compilation->kernel);
    event_report_error(&compilation->diagnostics, origin ? origin : origin_of(execution, event),
                       event);
    execution->has_explained = true;
}

// Its text is the name, a NUL, and the file.
static void note_array(struct execution *execution, const struct event *event)
{
    size_t start = strnlen(event->text, event->text_length) + 1;
    execution->array_bytes += event->text_length + BYTES_FOR_EACH_EVENT;
    if (start <= event->text_length && execution->request->sends_arrays &&
        execution->array_bytes <= MAX_ARRAY_BYTES)
        publish(execution, "array",
                json_pack("{so so}", "name", json_from_text(event->text), "npy",
                          json_from_binary(event->text + start, event->text_length - start)));
}

static void add_to_log(struct buffer *log, const struct event *event)
{
    if (log->length < MAX_LOG_BYTES)
        buffer_add(log, event->text, at_most(event->text_length, MAX_LOG_BYTES));
}

void results_add_event(struct execution *execution, const struct event *event)
{
    struct run_result *result = execution->result;
    if (text_equal(event->name, "launch")) {
        note_launch(execution, event);
    } else if (text_equal(event->name, "error")) {
        note_error(execution, event);
    } else if (text_equal(event->name, "picture")) {
        note_picture(execution, event);
    } else if (text_equal(event->name, "array")) {
        note_array(execution, event);
    } else if (text_equal(event->name, "log")) {
        add_to_log(&result->kernel_log, event);
    } else if (text_equal(event->name, "link-failed")) {
        add_to_log(&result->host_log, event);
        execution->host.outcome = (struct outcome){ENDING_EXITED, EXIT_FAILURE};
    } else if (text_equal(event->name, "device")) {
        buffer_finish(&result->device);
        buffer_add(&result->device, event->text, at_most(event->text_length, MAX_NAME_BYTES));
    }
}

void results_flush(struct execution *execution)
{
    pass_on(execution, CHANNEL_STDOUT, true);
    pass_on(execution, CHANNEL_STDERR, true);
    if (execution->files.spared)
        run_add_to_reply(execution->run,
                         json_pack("{so}", "spared_file", json_from_text(execution->files.spared)));
    list_foreach (const struct kept_file *file, &execution->files.kept)
        publish(execution, "file",
                json_pack("{so so}", "name", json_from_text(file->name), "data",
                          json_from_binary(buffer_text(&file->contents), file->contents.length)));
}
