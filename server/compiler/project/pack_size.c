// A few bytes of XML can use a pack's block that stands for megabytes, so what packs add to a
// project is measured before it is built.
#include "compiler/project/pack_reader.h"

#include <string.h>

// A block or a part costs a compile about as much as this much text.
enum { NODE_BYTES = 32 };

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

// From 1 to MAX_REPEATS, beyond which the checker refuses the block.
static size_t repeats(size_t copies, const struct pack_block *block, const char *name)
{
    size_t most = 1;
    for (size_t i = 0; block && i < block->source.holes.count; i++) {
        const struct raw_hole *hole = block->source.holes.items[i];
        for (enum side side = 0; text_equal(hole->name, name) && side < SIDE_COUNT; side++)
            most = hole->uses[side] > most ? hole->uses[side] : most;
    }
    return copies * most < MAX_REPEATS ? copies * most : MAX_REPEATS;
}

size_t pack_block_size(const struct pack_block *block, const struct list *parts)
{
    size_t host = length_of(block->source.text[SIDE_HOST]);
    size_t device = length_of(block->source.text[SIDE_DEVICE]);
    size_t size = host > device ? host : device;
    list_foreach (const struct pack_part *part, parts) {
        // A field that the XML leaves out has its default, and a menu is searched at each use.
        const json_t *options = json_object_get(part->json, "options");
        size_t text = length_of(json_text_at(part->json, "text"));
        for (size_t j = 0; j < json_array_size(options); j++)
            text += 1 + json_string_length(json_array_get(json_array_get(options, j), 1));
        size += NODE_BYTES + strlen(part->name) + repeats(1, block, part->name) * text;
    }
    return size;
}

// The stack is written `copies` times. The project's own limits cover the first of them.
static size_t growth(const struct catalogue *catalogue, const struct block *block, size_t copies)
{
    size_t size = 0;
    for (; block; block = socket_content(&block->next)) {
        if (block->is_disabled)
            continue;
        const struct block_type *type = catalogue_block_type(catalogue, block->origin.type);
        const struct pack_block *body = type ? type->from_pack : NULL;
        size += copies * (body ? body->expanded_size : 0) +
                (copies - 1) * (NODE_BYTES + length_of(block->comment));
        list_foreach (const struct field *field, &block->fields)
            size += (repeats(copies, body, field->name) - 1) * strlen(field->text);
        list_foreach (const struct socket *socket, &block->sockets)
            size += growth(catalogue, socket_content(socket), repeats(copies, body, socket->name));
    }
    return size;
}

size_t pack_growth(const struct catalogue *catalogue, const struct block *stack)
{
    return growth(catalogue, stack, 1);
}
