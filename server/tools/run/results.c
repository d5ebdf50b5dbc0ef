// What a program prints and reports, on its way to the reply and the listener.
#include "tools/run/parts.h"

#include "base/unicode.h"
#include "tools/run/build_log.h"

#include <errno.h>
#include <limits.h>
#include <nettle/base64.h>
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
    MAX_PICTURE_BYTES = 16 * 1024 * 1024,
    MAX_STREAMED_PICTURE_BYTES = 64 * 1024 * 1024,
    MAX_ARRAY_BYTES = 160 * 1024 * 1024,
    BYTES_FOR_EACH_EVENT = 256,
};

void run_publish(const struct run *run, const char *event, json_t *members)
{
    if (run->options->on_event) {
        json_t *line = json_pack("{ss}", "event", event);
        json_object_update(line, members);
        run->options->on_event(run->options->context, line);
    }
    json_decref(members);
}

static size_t at_most(size_t length, size_t limit)
{
    return length < limit ? length : limit;
}

// In pieces that a pipe takes without waiting, so that a stop is heard while its reader stalls.
static void relay(struct run *run, int descriptor, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length && !run->output_error;) {
        if (!descriptor_wait(descriptor, POLLOUT, run->options->cancel_descriptor))
            return;
        ssize_t written = write(descriptor, bytes + done, at_most(length - done, PIPE_BUF));
        if (written >= 0) {
            done += (size_t)written;
        } else if (descriptor == STDERR_FILENO) {
            return;
        } else if (errno != EAGAIN && errno != EINTR) {
            run->output_error = errno;
            watch_end(&run->watch, (struct outcome){ENDING_SIGNALLED, SIGPIPE});
        }
    }
}

static void pass_on(struct run *run, enum channel channel, bool is_last)
{
    const struct buffer *output = &run->result->output[channel];
    const char *fresh = buffer_text(output) + run->passed_on[channel];
    size_t length = output->length - run->passed_on[channel];
    size_t whole = is_last ? length : utf8_whole_length(fresh, length);
    if (whole > 0 && run->options->on_event)
        run_publish(run, channel == CHANNEL_STDOUT ? "stdout" : "stderr",
                    json_pack("{so}", "text", json_from_bytes(fresh, whole)));
    run->passed_on[channel] += whole;
}

void run_note_output(struct run *run, enum channel channel, const char *bytes, size_t length)
{
    enum { FEW_WRITES = 100, NAP_MICROSECONDS = 500 };
    size_t room =
        megabytes_to_bytes(run->runner->options.limits.output_mb) - run->output_bytes[channel];
    if (length > room)
        watch_end(&run->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
    length = at_most(length, room);
    run->output_bytes[channel] += length;
    if (run->options->shares_output) {
        relay(run, STDOUT_FILENO + (int)channel, bytes, length);
    } else {
        buffer_add(&run->result->output[channel], bytes, length);
        pass_on(run, channel, false);
    }
    // A flood of short lines then comes in large pieces.
    if (length > 0 && length < PIPE_BUF && ++run->small_writes > FEW_WRITES)
        usleep(NAP_MICROSECONDS);
}

static const struct origin *origin_of(const struct run *run, const struct event *event)
{
    return writer_origin_at(&run->compilation->host, event->line, 0);
}

static json_t *block_of(const struct run *run, const struct event *event)
{
    const struct origin *origin = origin_of(run, event);
    return json_from_text(origin ? origin->id : NULL);
}

static void note_launch(struct run *run, const struct event *event)
{
    if (++run->result->launch_count > MAX_LISTED_LAUNCHES)
        return;
    json_array_append_new(
        run->result->launches,
        json_pack("{so so sf}", "kernel",
                  json_from_bytes(event->text, at_most(event->text_length, MAX_NAME_BYTES)),
                  "block", block_of(run, event), "ms", event->number));
}

// The reply keeps the last picture of each block. A listener gets those before it too.
static void note_picture(struct run *run, const struct event *event)
{
    if (event->text_length > MAX_PICTURE_BYTES)
        return;
    json_t *picture =
        json_pack("{so sI so}", "block", block_of(run, event), "line", (json_int_t)event->line,
                  "png", json_from_bytes(event->text, event->text_length));
    run->picture_bytes += event->text_length + BYTES_FOR_EACH_EVENT;
    if (run->picture_bytes <= MAX_STREAMED_PICTURE_BYTES)
        run_publish(run, "picture", json_incref(picture));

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
    if (run->has_explained || event->text_length > MAX_MESSAGE_BYTES)
        return;
    const struct origin *origin = NULL;
    if (text_equal(event->code, "build-failed"))
        origin = build_log_blame(buffer_text(&run->result->kernel_log), NULL, &compilation->kernel);
    event_report_error(&compilation->diagnostics, origin ? origin : origin_of(run, event), event);
    run->has_explained = true;
}

// Its text is the file in base 64, a space, and the name.
static void note_array(struct run *run, const struct event *event)
{
    const char *space = memchr(event->text, ' ', event->text_length);
    run->array_bytes += event->text_length + BYTES_FOR_EACH_EVENT;
    if (!space || !run->options->sends_arrays || run->array_bytes > MAX_ARRAY_BYTES)
        return;
    size_t length = (size_t)(space - event->text);
    run_publish(run, "array",
                json_pack("{so so}", "name",
                          json_from_bytes(space + 1, event->text_length - length - 1), "npy",
                          json_from_bytes(event->text, length)));
}

static void add_to_log(struct buffer *log, const struct event *event)
{
    if (log->length < MAX_LOG_BYTES)
        buffer_add(log, event->text, at_most(event->text_length, MAX_LOG_BYTES));
}

void run_note_event(struct run *run, const struct event *event)
{
    struct run_result *result = run->result;
    if (text_equal(event->name, "launch")) {
        note_launch(run, event);
    } else if (text_equal(event->name, "error")) {
        note_error(run, event);
    } else if (text_equal(event->name, "picture")) {
        note_picture(run, event);
    } else if (text_equal(event->name, "array")) {
        note_array(run, event);
    } else if (text_equal(event->name, "log")) {
        add_to_log(&result->kernel_log, event);
    } else if (text_equal(event->name, "link-failed")) {
        add_to_log(&result->host_log, event);
        run->host.outcome = (struct outcome){ENDING_EXITED, EXIT_FAILURE};
    } else if (text_equal(event->name, "device")) {
        buffer_finish(&result->device);
        buffer_add(&result->device, event->text, at_most(event->text_length, MAX_NAME_BYTES));
    }
}

static void publish_file(const struct run *run, const struct kept_file *file)
{
    size_t length = BASE64_ENCODE_RAW_LENGTH(file->contents.length);
    char *text = require_memory(malloc(length + 1));
    base64_encode_raw(text, file->contents.length, (const uint8_t *)buffer_text(&file->contents));
    run_publish(run, "file",
                json_pack("{so so}", "name", json_from_text(file->name), "data",
                          json_stringn_nocheck(text, length)));
    free(text);
}

void run_end_results(struct run *run)
{
    pass_on(run, CHANNEL_STDOUT, true);
    pass_on(run, CHANNEL_STDERR, true);
    for (size_t i = 0; i < run->files.kept.count; i++)
        publish_file(run, run->files.kept.items[i]);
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
                  (json_int_t)result->launch_count, "device",
                  json_from_text(result->device.bytes)));
    json_object_set_new(reply, "pictures",
                        result->pictures ? json_incref(result->pictures) : json_array());
    if (result->timeline)
        json_object_set(reply, "timeline", result->timeline);
    if (result->trace)
        json_object_update(reply, result->trace);
    return reply;
}

void run_result_finish(struct run_result *result)
{
    buffer_finish(&result->output[0]);
    buffer_finish(&result->output[1]);
    buffer_finish(&result->host_log);
    buffer_finish(&result->kernel_log);
    buffer_finish(&result->device);
    json_decref(result->launches);
    json_decref(result->pictures);
    json_decref(result->timeline);
    json_decref(result->trace);
}
