#include "compiler/emit/writer.h"

#include "base/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_ROOM = 256, // what fits is formatted without taking memory
    MAX_INDENT = 32, // deeper code gains nothing from it, and its size would grow quadratically
};

static void indent_line(struct writer *writer)
{
    if (writer->text.length > 0 && writer->text.bytes[writer->text.length - 1] != '\n')
        return;
    for (int i = 0; i < writer->indent && i < MAX_INDENT; i++)
        buffer_add(&writer->text, "        ", INDENT_WIDTH);
}

void write_text(struct writer *writer, const char *text)
{
    if (!*text)
        return;
    if (*text != '\n')
        indent_line(writer);
    buffer_add_text(&writer->text, text);
}

void write_format(struct writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char short_text[LINE_ROOM];
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    write_text(writer, (size_t)length < sizeof short_text
                           ? short_text
                           : arena_vprintf(writer->arena, format, arguments));
    va_end(arguments);
}

void write_lines(struct writer *out, const char *text, const char *end)
{
    while (text < end) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *next = newline ? newline + 1 : end;
        write_format(out, "%.*s", (int)(next - text), text);
        text = next;
    }
}

void write_fragment(struct writer *writer, const struct writer *fragment)
{
    write_text(writer, buffer_text(&fragment->text));
    size_t offset = writer->text.length - fragment->text.length;
    list_foreach (const struct span *source, &fragment->spans) {
        struct span *span = arena_alloc(writer->arena, sizeof *span);
        *span = (struct span){source->origin, source->start + offset, source->end + offset,
                              source->node};
        list_add(writer->arena, &writer->spans, span);
    }
}

// It adds to the same list of spans, so that nested forks copy none.
struct writer writer_fork(const struct writer *writer)
{
    return (struct writer){.arena = writer->arena, .spans = writer->spans};
}

void writer_join(struct writer *writer, struct writer *fork)
{
    write_text(writer, buffer_text(&fork->text));
    size_t offset = writer->text.length - fork->text.length;
    for (size_t i = writer->spans.count; i < fork->spans.count; i++) {
        struct span *span = fork->spans.items[i];
        span->start += offset;
        span->end += offset;
    }
    writer->spans = fork->spans;
    writer_finish(fork);
}

size_t writer_column(struct writer *writer)
{
    const char *added = buffer_text(&writer->text) + writer->measured;
    const char *end = buffer_text(&writer->text) + writer->text.length;
    const char *newline = memrchr(added, '\n', (size_t)(end - added));
    const char *start = newline ? newline + 1 : added;
    writer->column = (newline ? 0 : writer->column) + utf16_length(start, (size_t)(end - start));
    writer->measured = writer->text.length;
    return writer->column;
}

void writer_finish(struct writer *writer)
{
    buffer_finish(&writer->text);
    writer->measured = writer->column = 0;
}

struct span *span_open(struct writer *writer, const struct origin *origin)
{
    if (!origin)
        return NULL;
    indent_line(writer);
    struct span *span = arena_alloc(writer->arena, sizeof *span);
    *span = (struct span){origin, writer->text.length, writer->text.length, NULL};
    list_add(writer->arena, &writer->spans, span);
    return span;
}

struct span *span_open_node(struct writer *writer, const struct node *node)
{
    struct span *span = span_open(writer, node->origin);
    if (span)
        span->node = node;
    return span;
}

void span_close(struct writer *writer, struct span *span)
{
    if (span)
        span->end = writer->text.length;
}

// SIZE_MAX, which no span holds, if there is no such line.
static size_t offset_at(const struct writer *writer, long line, long column)
{
    const char *text = buffer_text(&writer->text);
    const char *at = line > 0 ? text : NULL;
    for (; at && line > 1; line--) {
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    if (!at)
        return SIZE_MAX;
    bool is_on_line = column > 0 && (size_t)column <= strcspn(at, "\n");
    return (size_t)(at - text) + (is_on_line ? (size_t)column - 1 : strspn(at, " "));
}

struct list writer_nodes_at(const struct writer *writer, long line, long column)
{
    size_t offset = offset_at(writer, line, column);
    struct list nodes = {0};
    list_foreach (const struct span *span, &writer->spans) {
        if (span->node && span->start <= offset && offset < span->end)
            list_add(writer->arena, &nodes, span->node);
    }
    return nodes;
}

const struct origin *writer_origin_at(const struct writer *writer, long line, long column)
{
    size_t offset = offset_at(writer, line, column);
    const struct origin *origin = NULL;
    list_foreach (const struct span *span, &writer->spans) {
        if (span->start > offset)
            break;
        if (offset < span->end)
            origin = span->origin;
    }
    return origin;
}

json_t *writer_map_to_json(const struct writer *writer)
{
    uint32_t *units = require_memory(calloc(writer->text.length + 1, sizeof *units));
    for (size_t i = 0; i < writer->text.length; i++)
        units[i + 1] = units[i] + (uint32_t)utf16_length(writer->text.bytes + i, 1);

    json_t *map = json_array();
    list_foreach (const struct span *span, &writer->spans) {
        if (span->origin->id)
            json_array_append_new(map,
                                  json_pack("{so sI sI}", "block", json_from_text(span->origin->id),
                                            "start", (json_int_t)units[span->start], "end",
                                            (json_int_t)units[span->end]));
    }
    free(units);
    return map;
}
