#include "jobs/events.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The program is its author's, and may send anything.
enum { MAX_HEADER_BYTES = 256, MAX_MESSAGE_BYTES = 64 * 1024, MAX_EVENT_BYTES = 64 * 1024 * 1024 };

static const char *take_word(const char *at, char *word, size_t size)
{
    size_t length = strcspn(at, " ");
    snprintf(word, size, "%.*s", (int)length, at);
    return at + length + (at[length] == ' ');
}

static bool parse_header(const char *bytes, size_t length, struct event *event)
{
    // A copy, since strtol would look for a number beyond the end of the line.
    char header[MAX_HEADER_BYTES] = {0};
    memcpy(header, bytes, length);
    const char *at = take_word(header, event->name, sizeof event->name);
    at = take_word(at, event->code, sizeof event->code);
    char *end = NULL;
    event->line = strtol(at, &end, 10);
    event->number = strtod(end, &end);
    at = end;
    long text_length = strtol(at, &end, 10);
    event->text_length = (size_t)text_length;
    return end > at && end == header + length && text_length >= 0 && isfinite(event->number);
}

size_t event_parse(const char *bytes, size_t length, struct event *event)
{
    const char *newline =
        memchr(bytes, '\n', length < MAX_HEADER_BYTES ? length : MAX_HEADER_BYTES);
    if (!newline && length < MAX_HEADER_BYTES)
        return 0;
    size_t header_length = newline ? (size_t)(newline + 1 - bytes) : MAX_HEADER_BYTES;
    if (!newline || !parse_header(bytes, header_length - 1, event))
        *event = (struct event){0};
    event->text = bytes + header_length;
    return event->text_length <= length - header_length ? header_length + event->text_length : 0;
}

bool event_stream_add(struct buffer *pending, const char *bytes, size_t length,
                      event_handler *on_event, void *context)
{
    buffer_add(pending, bytes, length);
    struct event event;
    size_t used = 0;
    for (size_t taken = 0;
         (taken = event_parse(pending->bytes + used, pending->length - used, &event));
         used += taken)
        on_event(context, &event);
    if (used > 0)
        buffer_drop_front(pending, used);
    return pending->length <= MAX_EVENT_BYTES;
}

// Reads the phrase at `*at`, as runtime/core/phrase.hpp encodes it. Null if it is damaged.
static const char *take_phrase(struct diagnostics *diagnostics, const char **at, const char *end,
                               int depth)
{
    enum { MAX_DEPTH = 8 };
    char *next = NULL;
    long count = strtol(*at, &next, 10);
    size_t length = strtoul(next, &next, 10);
    if (depth > MAX_DEPTH || next >= end || *next++ != ':' || length > (size_t)(end - next))
        return NULL;
    const char *text = arena_copy(diagnostics->arena, next, length);
    *at = next + length;
    if (count < 0)
        return text;
    struct list arguments = {0};
    for (long i = 0; i < count; i++) {
        const char *argument = take_phrase(diagnostics, at, end, depth + 1);
        if (!argument)
            return NULL;
        list_add(diagnostics->arena, &arguments, argument);
    }
    return translate_filled(diagnostics, text, &arguments);
}

void event_report_error(struct diagnostics *diagnostics, const struct origin *origin,
                        const struct event *event)
{
    size_t length = event->text_length < MAX_MESSAGE_BYTES ? event->text_length : MAX_MESSAGE_BYTES;
    const char *text = arena_copy(diagnostics->arena, event->text, length);
    const char *at = text;
    const char *message = take_phrase(diagnostics, &at, text + length, 0);
    message = message ? message : text;
    // With a length, the text is not taken for a phrase again: it may be the user's own.
    report_error(diagnostics, origin, arena_text(diagnostics->arena, event->code), "%.*s",
                 (int)strlen(message), message);
}
