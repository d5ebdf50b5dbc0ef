#include "run/events.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *take_word(const char *at, char *word, size_t size)
{
    size_t length = strcspn(at, " \n");
    snprintf(word, size, "%.*s", (int)length, at);
    return at + length + (at[length] == ' ');
}

size_t event_parse(const char *bytes, size_t length, struct event *event)
{
    const char *newline = memchr(bytes, '\n', length);
    if (!newline)
        return 0;
    const char *at = take_word(bytes, event->name, sizeof event->name);
    at = take_word(at, event->code, sizeof event->code);
    char *end = NULL;
    event->line = strtol(at, &end, 10);
    event->number = strtod(end, &end);
    event->text_length = strtoul(end, NULL, 10);
    event->text = newline + 1;
    size_t header_length = (size_t)(event->text - bytes);
    return event->text_length <= length - header_length ? header_length + event->text_length : 0;
}

// Reads the phrase at `*at`, as templates/runtime/phrase.hpp encodes it. Null if it is damaged.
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
    const char *at = event->text;
    const char *message = take_phrase(diagnostics, &at, at + event->text_length, 0);
    // With a length, the text is not taken for a phrase again: it may be the user's own.
    report_error(diagnostics, origin, arena_printf(diagnostics->arena, "%s", event->code), "%.*s",
                 (int)(message ? strlen(message) : event->text_length),
                 message ? message : event->text);
}
