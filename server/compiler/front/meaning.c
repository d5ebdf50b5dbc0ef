// Interprets a block's "meaning" in the catalogue. docs/architecture.md describes the notation.
#include "compiler/front/builder.h"

#include "compiler/project/pack.h"

#include <stdlib.h>
#include <string.h>

static const char *const role_names[] = {
    [ROLE_VARIABLE] = "variable", [ROLE_PARAMETER] = "parameter", [ROLE_INDEX] = "index",
    [ROLE_ARRAY] = "array",       [ROLE_INPUT] = "input",         [ROLE_ARGUMENT] = "argument",
    [ROLE_KERNEL] = "kernel",     [ROLE_CONSTANT] = "constant",   [ROLE_FUNCTION] = "function",
    [ROLE_BUFFER] = "buffer",     [ROLE_HANDLE] = "handle",       [ROLE_FIELD] = "field",
    [ROLE_LAYOUT] = "layout",
};

static const char *mutation_text(const struct instance *instance, const char *attribute)
{
    const struct field *field = field_find(&instance->block->mutation, attribute);
    return field ? field->text : "";
}

// "$NAME" stands for the text of the field NAME.
static const char *resolve(const struct instance *instance, const char *text)
{
    return text && *text == '$' ? instance_field(instance, text + 1) : text;
}

const char *meaning_property(const struct instance *instance, const json_t *meaning,
                             const char *key)
{
    return resolve(instance, json_text_at(meaning, key));
}

// A parameter's type: what its block names, or an array, an image or a pointer of that.
static const struct type *build_symbol_type(struct builder *builder,
                                            const struct instance *instance, const json_t *meaning)
{
    const struct type *type = build_type(builder, instance, json_text_at(meaning, "type"));
    const char *rank_text = meaning_property(instance, meaning, "rank");
    int rank = rank_text ? (int)strtol(rank_text, NULL, 10) : 0;
    const char *access = meaning_property(instance, meaning, "image");
    if (type == &type_error)
        return type;
    if (access)
        return type_image(builder->arena, type, rank, text_equal(access, "WRITE"));
    if (json_object_get(meaning, "pointer"))
        return type_pointer(builder->arena, type, SPACE_GLOBAL);
    return rank > 0 ? type_array(builder->arena, type, rank) : type;
}

// Null for aos, or if the block has no such menu.
static struct node *build_layout_choice(struct builder *builder, const struct instance *instance,
                                        const char *menu)
{
    const struct field *field = menu ? field_find(&instance->block->fields, menu) : NULL;
    if (!field || (!field->id && layout_named(field->text) == LAYOUT_AOS))
        return NULL;
    struct node *name = node_create(builder->arena, NODE_NAME, &instance->block->origin);
    name->text = trimmed_text(builder, field->text);
    name->reference = field->id;
    return name;
}

static struct symbol *build_symbol(struct builder *builder, const struct instance *instance,
                                   const json_t *meaning)
{
    const char *field = json_text_at(meaning, "name");
    struct symbol *symbol = arena_alloc(builder->arena, sizeof *symbol);
    const char *role = meaning_property(instance, meaning, "role");
    symbol->is_flat = text_equal(role, "flat_input");
    symbol->is_sized = text_equal(role, "sized_input");
    symbol->follows_inputs = json_is_true(json_object_get(meaning, "followsInputs"));
    symbol->role = symbol->is_flat || symbol->is_sized
                       ? ROLE_INPUT
                       : index_of(role_names, COUNT_OF(role_names), role);
    symbol->name =
        declared_name(builder, &instance->block->origin, instance_field(instance, field));
    symbol->origin = &instance->block->origin;
    symbol->id = symbol->origin->id;
    if (symbol->id && !text_equal(field, "NAME"))
        symbol->id = arena_printf(builder->arena, "%s:%s", symbol->id, field);

    symbol->type = build_symbol_type(builder, instance, meaning);
    symbol->layout_choice = build_layout_choice(builder, instance, json_text_at(meaning, "layout"));
    symbol->space = space_named(json_text_at(meaning, "space"));
    return symbol;
}

static void set_properties(struct builder *builder, const struct instance *instance,
                           const struct recipe *recipe, struct node *node)
{
    const json_t *meaning = recipe->json;
    node->text = resolve(instance, recipe->text);
    node->op = operator_named(resolve(instance, recipe->op));
    node->is_standard = recipe->is_standard;
    if (recipe->choices)
        node->choices = build_choices(builder, node->origin, resolve(instance, recipe->choices));
    if (recipe->role) {
        node->symbol = build_symbol(builder, instance, meaning);
        node->symbol->is_standard = node->is_standard;
    } else {
        node->named_type = build_type(builder, instance, recipe->type);
    }

    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_SWIZZLE:
    case NODE_EXTENSION:
    case NODE_FILL_FILE:
        node->text = trimmed_text(builder, node->text);
        break;
    case NODE_BOOLEAN:
        node->value = text_equal(node->text, "TRUE");
        break;
    case NODE_NAME:
    case NODE_MEMBER: {
        const char *name = recipe->name;
        if (!name) // a pack's function, which `text` names
            break;
        const struct field *field = field_find(&instance->block->fields, name);
        node->text = trimmed_text(builder, *name == '@' ? mutation_text(instance, name + 1)
                                                        : instance_field(instance, name));
        node->reference = field ? field->id : NULL;
        node->is_row_by_row = recipe->is_row_by_row;
        break;
    }
    case NODE_RAW:
        node->is_for_device = text_equal(meaning_property(instance, meaning, "side"), "DEVICE");
        if (!node->text) {
            node->source = &instance->type->from_pack->source;
            node->named_type = node->source->result;
            node->text = "";
        }
        break;
    case NODE_RECORD:
        node->symbol = record_symbol(builder, instance);
        if (node->symbol)
            node->symbol->definition = node;
        else
            node->kind = NODE_ERROR;
        break;
    case NODE_CALL:
        node->builtin =
            catalogue_builtin(builder->catalogue, meaning_property(instance, meaning, "function"));
        break;
    default:
        set_facts(builder->arena, instance, meaning, node);
        break;
    }
}

static void add_body(struct builder *builder, struct node *node, const struct socket *socket,
                     enum block_form form)
{
    node_add(builder->arena, node, build_stack(builder, socket_content(socket), form));
}

static void add_branches(struct builder *builder, const struct instance *instance,
                         struct node *node)
{
    const json_t *condition = map_get(&instance->type->parts, "IF0");
    for (size_t i = 0; i < instance->values.count; i++) {
        node_add(builder->arena, node,
                 build_value(builder, instance->block, instance->values.sockets[i], condition));
        add_body(builder, node, instance->bodies.sockets[i], FORM_STATEMENT);
    }
    if (instance->has_else)
        add_body(builder, node, instance_socket(instance, "ELSE"), FORM_STATEMENT);
}

static void add_standard_parameters(struct builder *builder, const struct block *block,
                                    struct node *node)
{
    struct node *parameters = node_create(builder->arena, NODE_SEQUENCE, NULL);
    list_foreach (struct field *field, &block->arguments) {
        struct node *parameter = node_create(builder->arena, NODE_DECLARE, &block->origin);
        parameter->symbol = symbol_create(
            builder->arena,
            (struct symbol){.name = declared_name(builder, &block->origin, field->text),
                            .origin = &block->origin,
                            .is_standard = true});
        node_add(builder->arena, parameters, parameter);
    }
    node_add(builder->arena, node, parameters);
}

static void add_socket(struct builder *builder, const struct instance *instance, struct node *node,
                       const char *name)
{
    if (text_equal(name, "@arguments")) {
        add_standard_parameters(builder, instance->block, node);
        return;
    }
    if (text_ends_with(name, "*")) {
        for (size_t i = 0; i < instance->values.count; i++)
            node_add(builder->arena, node,
                     build_value(builder, instance->block, instance->values.sockets[i],
                                 instance->type->repeat));
        return;
    }
    const json_t *part = map_get(&instance->type->parts, name);
    const struct socket *socket = instance_socket(instance, name);
    if (text_equal(json_text_at(part, "type"), "input_statement"))
        add_body(builder, node, socket, socket_form(part));
    else
        node_add(builder->arena, node, build_value(builder, instance->block, socket, part));
}

struct node *build_meaning(struct builder *builder, const struct instance *instance,
                           const json_t *meaning)
{
    const struct recipe *recipe = recipe_of(builder, meaning);
    while (recipe->cases) {
        const char *field = recipe->field;
        meaning = json_object_get(recipe->cases, *field == '@' ? mutation_text(instance, field + 1)
                                                               : instance_field(instance, field));
        recipe =
            recipe_of(builder, meaning ? meaning : json_object_get(recipe->cases, "otherwise"));
    }

    struct node *node = node_create(builder->arena, recipe->kind, &instance->block->origin);
    set_properties(builder, instance, recipe, node);
    if (instance->bodies.prefix)
        add_branches(builder, instance, node);

    size_t index = 0;
    const json_t *operand = NULL;
    json_array_foreach (recipe->operands, index, operand) {
        if (json_is_string(operand))
            add_socket(builder, instance, node, json_string_value(operand));
        else
            node_add(builder->arena, node, build_meaning(builder, instance, operand));
    }
    return node;
}
