#include "compiler/emit/needs.h"

#include "base/buffer.h"
#include "base/map.h"
#include "compiler/lang/raw_text.h"

#include <string.h>

enum { BASE_VERSION = 110, PRINTF_VERSION = 120 };

static const char vectors_header[] = "\"runtime/vectors.hpp\"";

struct collector {
    struct arena *arena;
    struct needs needs;
    struct map used; // the code names of constants and records
    struct map extensions;
};

static void add_once(json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (text_equal(json_string_value(json_array_get(array, i)), text))
            return;
    }
    json_array_append_new(array, json_string(text));
}

// A project may name any number of them.
static void need_extension(struct collector *collector, const char *name)
{
    if (map_get(&collector->extensions, name))
        return;
    map_set(collector->arena, &collector->extensions, name, name);
    json_array_append_new(collector->needs.extensions, json_string(name));
}

static void need_version(struct needs *needs, int version, const char *reason)
{
    if (version > needs->version) {
        needs->version = version;
        needs->version_reason = reason;
    }
}

static void need_type(struct collector *collector, const struct type *type)
{
    struct needs *needs = &collector->needs;
    if (type == &type_double)
        need_extension(collector, "cl_khr_fp64");
    else if (type->kind == TYPE_IMAGE && type->rank == 3 && type->is_writable)
        need_extension(collector, "cl_khr_3d_image_writes");
    else if (type->kind == TYPE_STRING || type->kind == TYPE_LIST)
        add_once(needs->headers, "\"runtime/standard.hpp\"");
    else if (type->kind == TYPE_VECTOR)
        add_once(needs->headers, vectors_header);
    else if (type->kind == TYPE_RECORD && type->record->code_name)
        map_set(collector->arena, &collector->used, type->record->code_name, type);
    if (type->element)
        need_type(collector, type->element);
}

static void need_builtin(struct collector *collector, const struct node *call)
{
    struct needs *needs = &collector->needs;
    need_version(needs, call->builtin->version, call->builtin->name);
    if (call->overload->header)
        add_once(needs->headers, call->overload->header);
    if (call->overload->extension)
        need_extension(collector, call->overload->extension);
    for (size_t i = 0; i < call->builtin->helpers.count; i++)
        add_once(needs->helpers, arena_printf(collector->arena, "prelude/%s",
                                              (const char *)call->builtin->helpers.items[i]));
}

static void need_printf(struct needs *needs)
{
    add_once(needs->headers, "<cstdio>");
    need_version(needs, PRINTF_VERSION, "printf");
}

static void need_for_raw_text(struct collector *collector, const char *text)
{
    add_once(collector->needs.headers, "<cmath>");
    if (raw_mentions(text, "printf") || strstr(text, "std::printf"))
        need_printf(&collector->needs);
    if (raw_mentions(text, "double"))
        need_type(collector, &type_double);
    for (size_t length = 0; (text = raw_next_word(text, &length)); text += length)
        map_set(collector->arena, &collector->used, arena_copy(collector->arena, text, length),
                text);
}

// Compilers already take bytes and vectors to overlap anything.
static void need_alias(struct collector *collector, const struct type *type)
{
    struct list *aliased = &collector->needs.aliased;
    bool is_needed =
        type->kind == TYPE_RECORD || (type_is_number(type) && type->bits > type_char.bits);
    for (size_t i = 0; i < aliased->count; i++)
        is_needed &= aliased->items[i] != type;
    if (is_needed)
        list_add(collector->arena, aliased, type);
}

static void collect(struct node *node, void *context)
{
    struct collector *collector = context;
    need_type(collector, node->symbol && node->symbol->type ? node->symbol->type : node->type);
    if (node->named_type)
        need_type(collector, node->named_type);
    if (node->kind == NODE_NAME && node->symbol && node->symbol->role == ROLE_CONSTANT)
        map_set(collector->arena, &collector->used, node->symbol->code_name, node);
    else if (node->kind == NODE_PRINT_FORMAT)
        need_printf(&collector->needs);
    else if (node->kind == NODE_CALL)
        need_builtin(collector, node);
    else if (node->kind == NODE_REINTERPRET ||
             (node->kind == NODE_CONVERT && node->cast.is_lanewise))
        add_once(collector->needs.headers, vectors_header);
    else if (node->kind == NODE_REPOINT && node->type->element)
        need_alias(collector, node->type->element);
    else if (node->kind == NODE_RAW)
        need_for_raw_text(collector, node->text);
    else if (node->kind == NODE_EXTENSION)
        need_extension(collector, node->text);
}

static bool is_used(const struct collector *collector, const struct node *definition)
{
    return definition->symbol && map_get(&collector->used, definition->symbol->code_name);
}

static struct node *collect_used(struct collector *collector, const struct node *definitions)
{
    // Backwards, because a definition may use those above it.
    for (size_t i = node_count(definitions); i-- > 0;) {
        if (is_used(collector, node_at(definitions, i)))
            node_walk(node_at(definitions, i), collect, collector);
    }
    struct node *used = node_create(collector->arena, NODE_SEQUENCE, NULL);
    for (size_t i = 0; i < node_count(definitions); i++) {
        if (is_used(collector, node_at(definitions, i)))
            node_add(collector->arena, used, node_at(definitions, i));
    }
    return used;
}

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code,
                           enum side side)
{
    struct collector collector = {
        .arena = arena,
        .needs = {.headers = json_array(),
                  .helpers = json_array(),
                  .extensions = json_array(),
                  .version = BASE_VERSION,
                  .version_reason = ""},
    };
    node_walk(code, collect, &collector);
    for (size_t i = 0; i < node_count(program->preamble); i++) {
        struct node *node = node_at(program->preamble, i);
        if (node->kind != NODE_RAW || node->is_for_device == (side == SIDE_DEVICE))
            node_walk(node, collect, &collector);
    }
    collector.needs.constants = collect_used(&collector, program->constants);
    collector.needs.records = collect_used(&collector, program->records);
    return collector.needs;
}

void needs_finish(struct needs *needs)
{
    json_decref(needs->headers);
    json_decref(needs->helpers);
    json_decref(needs->extensions);
}
