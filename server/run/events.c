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
