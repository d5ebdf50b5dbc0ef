#include "compiler/project/block.h"

#include "base/buffer.h"

#include <stdlib.h>

const struct field *field_find(const struct list *fields, const char *name)
{
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        if (text_equal(field->name, name))
            return field;
    }
    return NULL;
}

const struct block *socket_content(const struct socket *socket)
{
    if (!socket)
        return NULL;
    return socket->block ? socket->block : socket->shadow;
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
