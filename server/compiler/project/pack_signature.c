// A pack block's signature: what each of its fields and inputs stands for.
#include "compiler/project/pack_reader.h"

#include <string.h>

static const char *section_path(struct pack_reader *reader, const char *section)
{
    return arena_printf(reader->arena, "%s.signature%s%s", reader->path, *section ? "." : "",
                        section);
}

static const json_t *section_of(const struct pack_reader *reader, const char *section)
{
    return json_object_get(json_object_get(reader->given, "signature"), section);
}

// A number, a vector or bool, also by its name on the host. Null if it is none.
static const struct type *value_type(const char *name)
{
    const struct type *type =
        name ? type_named(text_starts_with(name, "cl_") ? name + 3 : name) : NULL;
    return type && (type == &type_bool || type_is_numeric(type)) ? type : NULL;
}

static bool refuse_value_type(struct pack_reader *reader, const char *section, const char *key)
{
    return pack_fault(reader, section_path(reader, section), key,
                      "Give a type such as int, uchar, float4 or bool.");
}

static bool check_section(struct pack_reader *reader, const char *section, const char *part_type)
{
    const json_t *members = section_of(reader, section);
    if (members && !json_is_object(members))
        return pack_fault(reader, section_path(reader, section), NULL,
                          "Give an object, in { and }.");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach ((json_t *)members, name, value) {
        const struct pack_part *part = pack_part_named(reader, name);
        if (!part || !pack_part_is(part, part_type))
            return pack_fault(reader, section_path(reader, section), name,
                              "The block has no %s… called “%s”. Check its spelling, or remove it.",
                              part_type, name);
    }
    return true;
}

static bool read_input_type(struct pack_reader *reader, const struct pack_part *part,
                            struct raw_hole *hole)
{
    const char *text = json_text_at(section_of(reader, "inputs"), part->name);
    hole->is_changed = text && *text == '&';
    text = text ? text + hole->is_changed : "";
    size_t length = strcspn(text, "[");
    hole->type = text_equal(text, "text") && !hole->is_changed
                     ? &type_text
                     : value_type(arena_copy(reader->arena, text, length));
    int rank = 0;
    for (text += length; text_starts_with(text, "[]"); text += 2)
        rank++;
    if (!hole->type || *text || rank > MAX_RANK)
        return pack_fault(reader, section_path(reader, "inputs"), part->name,
                          "Give this input a type such as int, float4, bool, text or float[], with "
                          "& before it if the block changes it.");
    if (rank > 0)
        hole->type = type_array(reader->arena, hole->type, rank);
    if (rank > 0 || hole->is_changed || json_object_get(part->json, "default"))
        return true;
    json_object_set_new(part->json, "default",
                        hole->type == &type_bool   ? json_pack("{ss}", "type", "logic_boolean")
                        : hole->type == &type_text ? json_string("")
                                                   : json_integer(0));
    return true;
}

// The meaning of a field that stands for a value, or null after a fault.
static json_t *read_field(struct pack_reader *reader, const struct pack_part *part,
                          struct raw_hole *hole)
{
    const char *text = arena_printf(reader->arena, "$%s", part->name);
    const json_t *given = json_object_get(section_of(reader, "fields"), part->name);
    const char *use = given ? json_string_value(given) : "text";
    hole->kind = HOLE_LITERAL;
    if (pack_part_is(part, "field_checkbox"))
        return json_pack("{ss ss}", "node", "boolean", "text", text);
    if (pack_part_is(part, "field_number") || text_equal(use, "number"))
        return json_pack("{ss ss}", "node", "number", "text", text);
    if (text_equal(use, "text"))
        return json_pack("{ss ss}", "node", "text", "text", text);
    hole->kind = text_equal(use, "name") ? HOLE_NAME : HOLE_CODE;
    if (hole->kind == HOLE_NAME)
        return json_pack("{ss ss}", "node", "name", "name", part->name);
    // A menu's values come from the pack, and never from the project.
    if (text_equal(use, "code") && pack_part_is(part, "field_dropdown"))
        return json_pack("{ss ss}", "node", "raw", "text", text);
    pack_fault(reader, section_path(reader, "fields"), part->name,
               "Say what the field holds: text, number, name, or for a dropdown also code.");
    return NULL;
}

static const char *statement_inputs(struct pack_reader *reader)
{
    struct buffer names = {0};
    list_foreach (const struct pack_part *part, &reader->parts) {
        if (pack_part_is(part, "input_statement"))
            buffer_printf(&names, "%s%s", names.length ? " " : "", part->name);
    }
    return buffer_move(&names, reader->arena);
}

// Makes the field one that the editor's name menus list. Null after a fault.
static json_t *read_declaration(struct pack_reader *reader, const struct pack_part *part,
                                const char *section)
{
    const struct type *type = value_type(json_text_at(section_of(reader, section), part->name));
    if (!type) {
        refuse_value_type(reader, section, part->name);
        return NULL;
    }
    bool is_inside = text_equal(section, "binds");
    json_object_update_new(part->json, json_pack("{ss ss ss}", "type", "field_declaration",
                                                 "declares", "variable", "scope",
                                                 is_inside ? statement_inputs(reader) : "after"));
    return json_pack("{ss ss ss ss}", "node", "declare", "role", is_inside ? "index" : "variable",
                     "name", part->name, "type", type->name);
}

static json_t *read_operand(struct pack_reader *reader, const struct pack_block *block,
                            const struct pack_part *part, struct raw_hole *hole)
{
    if (json_object_get(section_of(reader, "binds"), part->name)) {
        hole->kind = HOLE_BOUND;
        return read_declaration(reader, part, "binds");
    }
    if (json_object_get(section_of(reader, "declares"), part->name)) {
        hole->kind = HOLE_DECLARED;
        return read_declaration(reader, part, "declares");
    }
    if (pack_part_is(part, "field_"))
        return read_field(reader, part, hole);
    hole->kind = pack_part_is(part, "input_value") ? HOLE_VALUE : HOLE_STATEMENTS;
    // A function's parameters give the types.
    if (hole->kind == HOLE_VALUE && !block->function && !read_input_type(reader, part, hole))
        return NULL;
    return json_string(part->name);
}

static bool read_result(struct pack_reader *reader, struct pack_block *block)
{
    bool is_value = json_object_get(reader->entry, "output") != NULL;
    if (is_value && json_object_size(section_of(reader, "declares")) > 0)
        return pack_fault(reader, section_path(reader, "declares"), NULL,
                          "A value cannot declare a variable. Make the block a statement.");
    if (json_object_size(section_of(reader, "binds")) > 0 && !*statement_inputs(reader))
        return pack_fault(reader, section_path(reader, "binds"), NULL,
                          "Only the statements inside a block see this variable. Give the block a "
                          "statement input.");
    for (size_t i = 0; is_value && i < reader->parts.count; i++) {
        const struct pack_part *part = reader->parts.items[i];
        if (pack_part_is(part, "input_statement"))
            return pack_fault(reader, part->path, NULL,
                              "A value cannot hold statements. Make the block a statement.");
    }
    if (!is_value && section_of(reader, "result"))
        return pack_fault(reader, section_path(reader, "result"), NULL,
                          "A statement has no result. Remove this, or give the block an output.");
    if (!is_value || block->function)
        return true;
    block->source.result = value_type(json_string_value(section_of(reader, "result")));
    return block->source.result || refuse_value_type(reader, "", "result");
}

bool pack_read_signature(struct pack_reader *reader, struct pack_block *block, json_t *operands)
{
    const json_t *signature = json_object_get(reader->given, "signature");
    if (signature && !json_is_object(signature))
        return pack_fault(reader, reader->path, "signature", "Give an object, in { and }.");
    if (!pack_allow_keys(reader, section_path(reader, ""), signature,
                         block->function ? "fields" : "inputs fields declares binds result") ||
        !check_section(reader, "inputs", "input_value") ||
        !check_section(reader, "fields", "field_") ||
        !check_section(reader, "declares", "field_input") ||
        !check_section(reader, "binds", "field_input") || !read_result(reader, block))
        return false;

    list_foreach (const struct pack_part *part, &reader->parts) {
        struct raw_hole *hole = arena_alloc(reader->arena, sizeof *hole);
        hole->name = part->name;
        json_t *operand = read_operand(reader, block, part, hole);
        if (!operand)
            return false;
        json_array_append_new(operands, operand);
        list_add(reader->arena, &block->source.holes, hole);
    }
    return true;
}
