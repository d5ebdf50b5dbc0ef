#include "compiler/project/block.h"

#include "base/buffer.h"

#include <stdlib.h>

const struct field *field_find(const struct list *fields, const char *name)
{
    list_foreach (const struct field *field, fields) {
        if (text_equal(field->name, name))
            return field;
    }
    return NULL;
}

const char *block_field(const struct block *block, const char *name, const char *absent)
{
    const struct field *field = field_find(&block->fields, name);
    return field ? field->text : absent;
}

bool is_disabled_by(const char *disabled, const char *reasons)
{
    return text_equal(disabled, "true") || text_equal(disabled, "disabled") ||
           (reasons && *reasons);
}

const struct block *socket_content(const struct socket *socket)
{
    if (!socket)
        return NULL;
    return socket->block ? socket->block : socket->shadow;
}

void blocks_flatten(struct arena *arena, struct list *blocks, const struct block *stack)
{
    for (const struct block *block = stack; block; block = socket_content(&block->next)) {
        if (block->is_disabled)
            continue;
        list_add(arena, blocks, block);
        list_foreach (const struct socket *socket, &block->sockets)
            blocks_flatten(arena, blocks, socket_content(socket));
    }
}

struct ranked {
    double position;
    size_t index;
    void *block;
};

static int compare_ranked(const void *left_item, const void *right_item)
{
    const struct ranked *left = left_item;
    const struct ranked *right = right_item;
    if (left->position != right->position)
        return left->position < right->position ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

void blocks_sort_by_position(struct list *blocks)
{
    // Blockly sweeps a line down the workspace that is tilted by 3 degrees.
    static const double tilt = 0.052335956242943835;
    struct ranked *ranked = require_memory(calloc(blocks->count + 1, sizeof *ranked));
    for (size_t i = 0; i < blocks->count; i++) {
        struct block *block = blocks->items[i];
        ranked[i] = (struct ranked){block->y + tilt * block->x, i, block};
    }
    qsort(ranked, blocks->count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < blocks->count; i++)
        blocks->items[i] = ranked[i].block;
    free(ranked);
}
