// A pack block's body: source text with holes, or a function built of blocks.
#include "compiler/project/pack_reader.h"

#include "compiler/project/xml_reader.h"

#include <string.h>

static bool check_holes(struct pack_reader *reader, const char *path, const char *key,
                        const char *text, const struct raw_template *source)
{
    size_t *uses = arena_alloc(reader->arena, source->holes.count * sizeof *uses);
    const char *next = raw_next_hole(text);
    for (const char *at = text; (at = strstr(at, "${")); at++) {
        // In quotes, a field's text could close them and become code.
        if (at != next)
            return pack_fault(reader, path, key,
                              "A placeholder cannot stand in quotes or in a comment. Move it out; "
                              "a text field brings its own quotes.");
        size_t index = raw_hole_index(source, at);
        if (index == source->holes.count)
            return pack_fault(reader, path, key,
                              "“%s” is no placeholder of this block. Write ${NAME}, with the name "
                              "of one of its inputs or fields.",
                              arena_copy(reader->arena, at,
                                         strcspn(at, "} \n") + (at[strcspn(at, "} \n")] == '}')));
        uses[index]++;
        next = raw_next_hole(strchr(at, '}'));
    }
    for (size_t i = 0; i < source->holes.count; i++) {
        struct raw_hole *hole = source->holes.items[i];
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            if (source->text[side] == text)
                hole->uses[side] = uses[i];
        }
        if (hole->kind >= HOLE_BOUND && uses[i] == 0)
            return pack_fault(reader, path, key,
                              "The text must declare the block’s variable, as in “int ${%s} = 0;”.",
                              hole->name);
    }
    return true;
}

static bool read_source(struct pack_reader *reader, const char *path, const json_t *body,
                        struct pack_block *block)
{
    static const char *const sides[SIDE_COUNT][2] = {
        [SIDE_HOST] = {"host", "hostTop"}, [SIDE_DEVICE] = {"device", "deviceTop"}};
    if (!pack_allow_keys(reader, path, body, "both host device hostTop deviceTop"))
        return false;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const char *text = json_text_at(body, sides[side][0]);
        block->source.text[side] = text ? text : json_text_at(body, "both");
        block->top[side] = json_text_at(body, sides[side][1]);
    }
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach ((json_t *)body, key, value) {
        const char *text = json_string_value(value);
        if (!text || !text[strspn(text, " \t\r\n")])
            return pack_fault(reader, path, key, "Give some source text.");
        if (!text_ends_with(key, "Top") && !check_holes(reader, path, key, text, &block->source))
            return false;
    }
    if (!block->source.text[SIDE_HOST] && !block->source.text[SIDE_DEVICE])
        return pack_fault(reader, path, NULL,
                          "Give the block source text for the host, the device or both, or a "
                          "function.");
    return true;
}

static bool is_definition(const struct catalogue *catalogue, const struct block *block)
{
    const struct block_type *type = catalogue_block_type(catalogue, block->origin.type);
    if (!type || text_equal(block->origin.type, "raw_pack"))
        return false;
    return type->form == FORM_DEFINITION ||
           text_equal(json_text_at(type->meaning, "role"), "constant");
}

static bool is_function_named(const struct block *block, const char *name)
{
    return text_equal(block->origin.type, "function_define") && !block->is_disabled &&
           text_equal(block_field(block, "NAME", NULL), name);
}

static size_t parameter_count(const struct block *function)
{
    size_t count = 0;
    list_foreach (const struct socket *socket, &function->sockets) {
        for (const struct block *block = socket_content(socket);
             block && text_equal(socket->name, "PARAMETERS"); block = socket_content(&block->next))
            count += !block->is_disabled;
    }
    return count;
}

static bool read_function(struct pack_reader *reader, const char *path, const json_t *body,
                          struct pack_block *block)
{
    block->xml = json_text_at(body, "xml");
    if (!pack_allow_keys(reader, path, body, "function xml"))
        return false;
    if (!block->xml)
        return pack_fault(reader, path, "xml", "Give the function’s blocks, as XML in text.");
    struct diagnostics faults = {.arena = reader->arena};
    struct list stacks = {0};
    if (!xml_read_text(reader->arena, block->xml, &stacks, &faults))
        return pack_fault(reader, path, "xml", "%s", diagnostics_first_error(&faults)->message);

    const struct block *function = NULL;
    list_foreach (const struct block *stack, &stacks) {
        for (const struct block *top = stack; top; top = socket_content(&top->next)) {
            if (!is_definition(reader->catalogue, top))
                return pack_fault(reader, path, "xml",
                                  "Only functions, kernels, records and constants can stand here. "
                                  "Remove the block of type “%s”.",
                                  top->origin.type);
            function = is_function_named(top, block->function) ? top : function;
        }
    }
    if (!function)
        return pack_fault(reader, path, "function",
                          "The XML has no function called “%s”. Name one that it has.",
                          block->function);
    list_foreach (const struct raw_hole *hole, &block->source.holes) {
        if (hole->kind == HOLE_STATEMENTS || hole->kind == HOLE_CODE)
            return pack_fault(reader, pack_part_named(reader, hole->name)->path, NULL,
                              "A function takes only values. Remove this, or give the block source "
                              "text.");
    }
    if (parameter_count(function) != block->source.holes.count)
        return pack_fault(reader, path, "function",
                          "The function’s parameters number %zu, but the block’s inputs and fields "
                          "%zu. Give the block one for each.",
                          parameter_count(function), block->source.holes.count);
    return true;
}

const char *pack_function_name(struct arena *arena, const char *type)
{
    return arena_printf(arena, "%s block", type);
}

bool pack_read_meaning(struct pack_reader *reader, struct pack_block *block)
{
    const char *path = arena_printf(reader->arena, "%s.body", reader->path);
    const json_t *body = json_object_get(reader->given, "body");
    block->function = json_text_at(body, "function");
    json_t *operands = json_array();
    json_t *meaning =
        json_pack("{ss so}", "node", block->function ? "invoke" : "raw", "operands", operands);
    if (block->function)
        json_array_append_new(
            operands,
            json_pack("{ss ss}", "node", "name", "text",
                      pack_function_name(reader->arena, json_text_at(reader->entry, "type"))));
    json_object_set_new(reader->entry, "meaning", meaning);
    return pack_read_signature(reader, block, operands) &&
           (block->function ? read_function : read_source)(reader, path, body, block);
}
