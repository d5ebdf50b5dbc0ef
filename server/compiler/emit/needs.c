#include "compiler/emit/needs.h"

#include "base/map.h"
#include "compiler/lang/raw_text.h"

#include <string.h>

struct collector {
    struct arena *arena;
    const struct dialect *dialect;
    struct needs needs;
    struct map used;   // the code names of constants and records
    struct map listed; // the prerequisites and helpers so far
};

// Takes null for `text`.
static void add_once(struct collector *collector, struct list *list, const char *text)
{
    if (!text || map_get(&collector->listed, text))
        return;
    map_set(collector->arena, &collector->listed, text, text);
    list_add(collector->arena, list, text);
}

static void need_feature(struct collector *collector, enum feature feature)
{
    add_once(collector, &collector->needs.prerequisites,
             collector->dialect->language->prerequisites[feature]);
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
    if (type == &type_double)
        need_feature(collector, FEATURE_DOUBLE);
    else if (type->kind == TYPE_IMAGE && type->rank == 3 && type->is_writable)
        need_feature(collector, FEATURE_3D_IMAGE_WRITES);
    else if (type->kind == TYPE_STRING || type->kind == TYPE_LIST)
        need_feature(collector, FEATURE_TEXTS_AND_LISTS);
    else if (type->kind == TYPE_VECTOR)
        need_feature(collector, FEATURE_VECTORS);
    else if (type->kind == TYPE_RECORD && type->record->code_name)
        map_set(collector->arena, &collector->used, type->record->code_name, type);
    if (type->element)
        need_type(collector, type->element);
}

static void need_builtin(struct collector *collector, const struct node *call)
{
    struct needs *needs = &collector->needs;
    need_version(needs, call->builtin->version, call->builtin->name);
    bool is_host = collector->dialect->side == SIDE_HOST;
    add_once(collector, &needs->prerequisites,
             is_host ? call->overload->header : call->overload->extension);
    list_foreach (const char *helper, &call->builtin->helpers)
        add_once(collector, &needs->helpers, arena_printf(collector->arena, "prelude/%s", helper));
}

static void need_printf(struct collector *collector)
{
    need_feature(collector, FEATURE_PRINTF);
    need_version(&collector->needs, collector->dialect->language->printf_version, "printf");
}

static void need_for_format(struct collector *collector, const struct node *print)
{
    need_printf(collector);
    node_foreach (const struct node *value, print) {
        if (value->type == &type_double)
            add_once(collector, &collector->needs.helpers,
                     collector->dialect->language->double_printf_helper);
    }
}

static void need_for_raw_text(struct collector *collector, const char *text)
{
    need_feature(collector, FEATURE_RAW_TEXT);
    if (raw_mentions(text, "printf") || strstr(text, "std::printf"))
        need_printf(collector);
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
    if (is_needed && !list_contains(aliased, type))
        list_add(collector->arena, aliased, type);
}

// The host names the type of a local list, though it gives only a length.
static void need_for_launch(struct collector *collector, const struct node *launch)
{
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
        const struct symbol *parameter = node_parameter(launch, i);
        if (parameter && parameter->space == SPACE_LOCAL)
            need_type(collector, parameter->type);
    }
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
        need_for_format(collector, node);
    else if (node->kind == NODE_CALL)
        need_builtin(collector, node);
    else if (node->kind == NODE_REINTERPRET ||
             (node->kind == NODE_CONVERT && node->cast.is_lanewise))
        need_feature(collector, FEATURE_VECTORS);
    else if (node->kind == NODE_REPOINT && node->type->element)
        need_alias(collector, node->type->element);
    else if (node->kind == NODE_LAUNCH)
        need_for_launch(collector, node);
    else if (node->kind == NODE_RAW)
        need_for_raw_text(collector, node->text);
    else if (node->kind == NODE_EXTENSION && collector->dialect->side == SIDE_DEVICE)
        add_once(collector, &collector->needs.prerequisites, node->text);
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
    node_foreach (struct node *definition, definitions) {
        if (is_used(collector, definition))
            node_add(collector->arena, used, definition);
    }
    return used;
}

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code,
                           const struct dialect *dialect)
{
    struct collector collector = {
        .arena = arena,
        .dialect = dialect,
        .needs = {.version = dialect->language->base_version, .version_reason = ""},
    };
    node_walk(code, collect, &collector);
    node_foreach (struct node *node, program->preamble) {
        if (node->kind != NODE_RAW || node->is_for_device == (dialect->side == SIDE_DEVICE))
            node_walk(node, collect, &collector);
    }
    collector.needs.constants = collect_used(&collector, program->constants);
    collector.needs.records = collect_used(&collector, program->records);
    return collector.needs;
}
