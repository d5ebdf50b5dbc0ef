// A disabled block, a hint or raw text that does nothing has no statement in the code by which an
// edit could move it. So it stays above the block that it was above.
#include "tools/import/edit_merge.h"

// Raw text that only closes a brace is part of a statement that has become blocks.
static bool is_still_there(const struct edit *edit, const struct span *span)
{
    const char *text =
        arena_copy(edit->arena, buffer_text(&edit->before->kernel.text) + span->start,
                   span->end - span->start);
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; at++)
        depth += (*at == '{') - (*at == '}');
    return depth == 0 && strstr(edit->source, text);
}

static bool is_idle(const struct merge *merge, const struct old_block *block)
{
    if (block->is_disabled || block->is_anchored)
        return block->is_disabled || block->result;
    if (block->result || !block->id || !block->is_in_stack || block->is_member || block->stack ||
        is_distrusted(merge->patch->edit, block->id))
        return false;
    return block->spans.count == 0 || is_still_there(merge->patch->edit, block->spans.items[0]);
}

static bool is_in_same_stack(const struct old_block *block, const struct old_block *other)
{
    return block->is_in_stack && text_equal(block->socket, other->socket);
}

// The block of the socket's stack that `inner` is, or has been put into. Null if there is none.
static xmlNode *statement_in(const xmlNode *socket, xmlNode *inner)
{
    xmlNode *statement = inner;
    for (xmlNode *node = inner; node && node->parent; node = node->parent->parent) {
        if (node->parent == socket)
            return statement;
        if (xmlStrcasecmp(node->parent->name, BAD_CAST "next") != 0)
            statement = node->parent->parent;
    }
    return NULL;
}

// The block that the stack's block at `index` is to go above, or null for the end of the stack.
static xmlNode *block_below(const struct list *blocks, size_t index, const xmlNode *socket)
{
    const struct old_block *block = blocks->items[index];
    xmlNode *below = NULL;
    while (!below && ++index < blocks->count && is_in_same_stack(block, blocks->items[index])) {
        xmlNode *result = ((const struct old_block *)blocks->items[index])->result;
        below = socket ? statement_in(socket, result) : result;
    }
    return below;
}

// If its socket is gone, the block follows the rest of its stack.
static xmlNode *socket_of_rest(const struct old_block *block)
{
    list_foreach (const struct old_block *other, &block->parent->children) {
        if (other->result && !other->is_anchored && is_in_same_stack(block, other))
            return other->result->parent;
    }
    return NULL;
}

static void put_back(struct merge *merge, const struct old_block *parent, size_t index)
{
    struct document *document = &merge->patch->document;
    struct old_block *block = parent->children.items[index];
    xmlNode *socket =
        block->is_in_stack && parent->result ? document_part(parent->result, block->socket) : NULL;
    xmlNode *below = block_below(&parent->children, index, socket);
    socket = socket || below ? socket : socket_of_rest(block);
    if (below)
        put_above(document, block->xml, below);
    else if (socket)
        put_at_end(document, block->xml, socket);
    else if (block->is_disabled)
        place_loose(merge->patch, block->xml, STACK_GAP);
    block->result = below || socket ? block->xml : NULL;
}

void restore_idle_blocks(struct merge *merge, struct old_block *block)
{
    for (size_t i = block->children.count; i-- > 0;) {
        struct old_block *child = block->children.items[i];
        if (!child->is_in_place && is_idle(merge, child))
            put_back(merge, block, i);
        else
            restore_idle_blocks(merge, child);
    }
}
