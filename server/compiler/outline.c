#include "compiler/outline.h"

#include "base/unicode.h"

// As C would write it, which needs no translation. Null if there is nothing to tell.
static const char *spell_type(struct arena *arena, const struct type *type)
{
    if (!type || type->is_open || type->kind == TYPE_ERROR || type->kind == TYPE_VOID ||
        type->kind == TYPE_SHAPE)
        return NULL;
    if (type->kind == TYPE_POINTER)
        return arena_printf(arena, "%s %s *", space_name(type->space), type->element->name);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_LIST)
        return arena_printf(arena, "%s%.*s", type->element->name,
                            type->rank > 0 ? 2 * type->rank : 2, "[][][]");
    return type->name;
}

// A block's type is that of its outermost node, before any conversion that its socket adds.
static void add_types(struct arena *arena, json_t *types, const struct node *node)
{
    bool declares = node->kind == NODE_DECLARE || node->kind == NODE_ARRAY;
    bool is_added = node_count(node) == 1 && node_first(node)->is_value &&
                    node_first(node)->origin == node->origin;
    const char *id = node->origin ? node->origin->id : NULL;
    const char *text = declares                      ? spell_type(arena, node->symbol->type)
                       : node->is_value && !is_added ? spell_type(arena, node->type)
                                                     : NULL;
    if (id && text && !json_object_get(types, id))
        json_object_set_new(types, id, json_from_text(text));
    node_foreach (struct node *operand, node)
        add_types(arena, types, operand);
}

const char *outline_value_text(struct arena *arena, const struct node *value)
{
    if (value->kind == NODE_BOOLEAN)
        return value->value != 0 ? "true" : "false";
    if (value->kind == NODE_NUMBER)
        return value->text;
    return value->is_constant ? arena_printf(arena, "%.20Lg", value->value) : "";
}

// Empty if only the running program knows it.
static const char *default_text(struct arena *arena, const struct node *parameter)
{
    return parameter->symbol->axes.count > 0 ? ""
                                             : outline_value_text(arena, declared_value(parameter));
}

json_t *outline_of(struct compilation *compilation)
{
    struct arena *arena = &compilation->arena;
    const struct program *program = &compilation->program;
    json_t *parameters = json_array();
    json_t *arrays = json_array();
    json_t *types = json_object();
    for (size_t i = 0; program->host && i < node_count(program->host); i++) {
        const struct node *node = node_at(program->host, i);
        const struct symbol *symbol = node->symbol;
        if (node->kind == NODE_DECLARE && symbol->role == ROLE_PARAMETER)
            json_array_append_new(parameters,
                                  json_pack("{so so so}", "name", json_from_text(symbol->name),
                                            "type", json_from_text(symbol->type->name), "value",
                                            json_from_text(default_text(arena, node))));
        else if (node->kind == NODE_ARRAY)
            json_array_append_new(
                arrays, json_pack("{so so si sb}", "name", json_from_text(symbol->name), "type",
                                  json_from_text(symbol->type->element->name), "rank",
                                  symbol->type->rank, "input", symbol->role == ROLE_INPUT));
    }
    for (size_t i = 0; program->host && i < node_count(program->layouts); i++) {
        const struct symbol *symbol = node_at(program->layouts, i)->symbol;
        json_array_append_new(parameters,
                              json_pack("{so ss ss}", "name", json_from_text(symbol->name), "type",
                                        "layout", "value", layout_name(symbol->layout)));
    }
    const struct node *code[] = {program->constants, program->host, program->kernels,
                                 program->instances[SIDE_HOST], program->instances[SIDE_DEVICE]};
    for (size_t i = 0; program->host && i < COUNT_OF(code); i++)
        add_types(arena, types, code[i]);
    return json_pack("{so so so}", "parameters", parameters, "arrays", arrays, "types", types);
}
