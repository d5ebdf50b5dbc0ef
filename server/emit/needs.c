#include "emit/needs.h"

#include "base/buffer.h"
#include "base/map.h"

enum { BASE_VERSION = 110, PRINTF_VERSION = 120 };

struct collector {
    struct arena *arena;
    struct needs needs;
    struct map used_constants; // by code name
};

void needs_add_once(json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (text_equal(json_string_value(json_array_get(array, i)), text))
            return;
    }
    json_array_append_new(array, json_string(text));
}

static void need_version(struct needs *needs, int version, const char *reason)
{
    if (version > needs->version) {
        needs->version = version;
        needs->version_reason = reason;
    }
}

static bool involves_double(const struct type *type)
{
    return type == &type_double || type->element == &type_double;
}

static void collect(struct node *node, void *context)
{
    struct collector *collector = context;
    struct needs *needs = &collector->needs;
    const struct type *type = node->symbol && node->symbol->type ? node->symbol->type : node->type;
    needs->uses_double |= involves_double(type);
    if (node->kind == NODE_NAME && node->symbol && node->symbol->role == ROLE_CONSTANT)
        map_set(collector->arena, &collector->used_constants, node->symbol->code_name, node);
    if (type->kind == TYPE_STRING || type->kind == TYPE_LIST)
        needs_add_once(needs->headers, "\"runtime/standard.hpp\"");
    if (node->kind == NODE_PRINT_FORMAT) {
        needs_add_once(needs->headers, "<cstdio>");
        need_version(needs, PRINTF_VERSION, "printf");
    }
    if (node->kind != NODE_CALL)
        return;
    need_version(needs, node->builtin->version, node->builtin->name);
    if (node->overload->header)
        needs_add_once(needs->headers, node->overload->header);
    for (size_t i = 0; i < node->builtin->helpers.count; i++)
        needs_add_once(needs->helpers, arena_printf(collector->arena, "prelude/%s",
                                                    (const char *)node->builtin->helpers.items[i]));
}

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code)
{
    struct collector collector = {
        .arena = arena,
        .needs = {json_array(), json_array(), node_create(arena, NODE_SEQUENCE, NULL), BASE_VERSION,
                  "", false},
    };
    node_walk(code, collect, &collector);
    // Backwards, because a constant may use those above it.
    const struct node *constants = program->constants;
    for (size_t i = node_count(constants); i-- > 0;) {
        if (map_get(&collector.used_constants, node_at(constants, i)->symbol->code_name))
            node_walk(node_at(constants, i), collect, &collector);
    }
    for (size_t i = 0; i < node_count(constants); i++) {
        if (map_get(&collector.used_constants, node_at(constants, i)->symbol->code_name))
            node_add(arena, collector.needs.constants, node_at(constants, i));
    }
    return collector.needs;
}
