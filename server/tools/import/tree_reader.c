#include "tools/import/tree_reader.h"

#include "compiler/project/catalogue.h"

// Both count the text without its indents. Jansson needs about ten times as much for a declaration.
enum { MAX_DECLARATION_BYTES = 48 * 1024 * 1024, MAX_TOTAL_BYTES = 192 * 1024 * 1024 };
// Of the braces around a top-level declaration.
enum { TOP_INDENT = 4 };

struct text_range text_range_of(json_int_t packed)
{
    return (struct text_range){(size_t)(packed >> 32), (size_t)(packed & UINT32_MAX) >> 1,
                               packed & 1};
}

// Null outside the user's text.
static const json_t *own_location(const json_t *location)
{
    const json_t *expansion = json_object_get(location, "expansionLoc");
    location = expansion ? expansion : location;
    return json_object_get(location, "includedFrom") || !json_object_get(location, "offset")
               ? NULL
               : location;
}

static json_t *pack_range(const json_t *range)
{
    const json_t *first = own_location(json_object_get(range, "begin"));
    const json_t *last = own_location(json_object_get(range, "end"));
    if (!first || !last)
        return NULL;
    return json_integer(json_integer_value(json_object_get(first, "offset")) << 32 |
                        json_integer_value(json_object_get(last, "offset")) << 1 |
                        (json_integer_value(json_object_get(last, "tokLen")) == 2));
}

// One copy serves for all the members that have this key and this identity.
static json_t *share(struct tree_reader *reader, const char *key, const char *identity,
                     json_t *value)
{
    json_t *known = json_object_get(reader->shared, key);
    if (!known)
        json_object_set_new(reader->shared, key, known = json_object());
    if (!json_object_get(known, identity))
        json_object_set(known, identity, value);
    return json_incref(json_object_get(known, identity));
}

static json_t *compact(struct tree_reader *reader, json_t *node);

// Null for a member that is dropped.
static json_t *compact_member(struct tree_reader *reader, const char *kind, const char *key,
                              json_t *value)
{
    bool is_tag = text_equal(kind, "RecordDecl") || text_equal(kind, "EnumDecl");
    if ((text_equal(key, "loc") && !is_tag) ||
        (text_equal(key, "id") && !text_ends_with(kind, "Decl")))
        return NULL;
    if (text_equal(key, "range"))
        return pack_range(value);
    if (json_is_string(value))
        return share(reader, key, json_string_value(value), value);
    if (json_is_object(value) && json_object_size(value) == 1 && json_text_at(value, "qualType"))
        return share(reader, key, json_text_at(value, "qualType"), value);
    if (text_equal(key, "referencedDecl") && json_text_at(value, "id"))
        return share(reader, key, json_text_at(value, "id"), value);
    if (!text_equal(key, "inner") && !text_equal(key, "array_filler"))
        return json_incref(value);
    json_t *nodes = json_array();
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_append_new(nodes, compact(reader, json_array_get(value, i)));
    return nodes;
}

static json_t *compact(struct tree_reader *reader, json_t *node)
{
    const char *kind = json_text_at(node, "kind");
    json_t *copy = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (node, key, value) {
        json_t *kept = compact_member(reader, kind ? kind : "", key, value);
        if (kept)
            json_object_set_new(copy, key, kept);
    }
    return copy;
}

static void end_declaration(struct tree_reader *reader)
{
    struct buffer *text = &reader->declaration;
    json_t *declaration = json_loadb(text->bytes, text->length, JSON_DISABLE_EOF_CHECK, NULL);
    buffer_finish(text);
    reader->is_too_deep |= !declaration;
    if (!reader->declarations) {
        reader->declarations = json_array();
        reader->shared = json_object();
    }
    json_array_append_new(reader->declarations, compact(reader, declaration));
    json_decref(declaration);
    reader->is_in_declaration = false;
}

static void end_line(struct tree_reader *reader)
{
    struct buffer *line = &reader->line;
    bool is_at_top = reader->indent == TOP_INDENT;
    reader->is_in_declaration |= is_at_top && *line->bytes == '{';
    if (reader->is_in_declaration)
        buffer_add(&reader->declaration, line->bytes, line->length);
    if (reader->is_in_declaration && is_at_top && *line->bytes == '}')
        end_declaration(reader);
    reader->total_bytes += line->length;
    reader->indent = line->length = 0;
}

void tree_reader_add(struct tree_reader *reader, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end && !reader->is_too_large;) {
        if (reader->line.length == 0 && *bytes == ' ') {
            reader->indent++;
            bytes++;
            continue;
        }
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline ? newline + 1 : end;
        buffer_add(&reader->line, bytes, (size_t)(next - bytes));
        if (newline)
            end_line(reader);
        bytes = next;
        reader->is_too_large =
            reader->total_bytes > MAX_TOTAL_BYTES ||
            reader->declaration.length + reader->line.length > MAX_DECLARATION_BYTES;
    }
}

json_t *tree_reader_finish(struct tree_reader *reader)
{
    json_t *unit = reader->is_too_large || reader->is_too_deep
                       ? NULL
                       : json_pack("{ss ss sO*}", "id", "unit", "kind", "TranslationUnitDecl",
                                   "inner", reader->declarations);
    json_decref(reader->declarations);
    json_decref(reader->shared);
    buffer_finish(&reader->line);
    buffer_finish(&reader->declaration);
    return unit;
}
