// Generated text, with a map from its parts back to blocks.
#pragma once

#include "base/buffer.h"
#include "compiler/lang/ast.h"

enum { INDENT_WIDTH = 4 };

// Spans nest. They are listed in order of their start, an outer one before those inside it.
struct span {
    const struct origin *origin;
    size_t start, end;       // in bytes
    const struct node *node; // that it spells, or null
};

struct writer {
    struct arena *arena;
    struct buffer text;
    struct list spans; // of struct span
    int indent;
    size_t measured, column; // a length that the text once had, and its column then
};

// Indents the line if this starts one.
void write_text(struct writer *writer, const char *text);
void write_format(struct writer *writer, const char *format, ...) PRINTF_LIKE(2);
// Line by line, so that each is indented.
void write_lines(struct writer *out, const char *text, const char *end);
// Appends another writer's text and spans.
void write_fragment(struct writer *writer, const struct writer *fragment);
// A writer for text that goes at the end of `writer` later, so that it can be measured first.
// Until writer_join, which finishes it, `writer` must open no span.
struct writer writer_fork(const struct writer *writer);
void writer_join(struct writer *writer, struct writer *fork);
// In characters.
size_t writer_column(struct writer *writer);
void writer_finish(struct writer *writer);

// Returns null for a null origin, and span_close takes that.
struct span *span_open(struct writer *writer, const struct origin *origin);
struct span *span_open_node(struct writer *writer, const struct node *node);
void span_close(struct writer *writer, struct span *span);

// The block of the smallest span that holds a position, counted from 1 as compilers do. Column 0
// means the start of the line's text. Null if there is none.
const struct origin *writer_origin_at(const struct writer *writer, long line, long column);
// The nodes whose spans hold the position, outermost first.
struct list writer_nodes_at(const struct writer *writer, long line, long column);

// [{"block", "start", "end"}], with offsets in UTF-16 code units as JavaScript counts them.
json_t *writer_map_to_json(const struct writer *writer);
