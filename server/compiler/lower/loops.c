// Counting and repeating loops become C's for.
#include "compiler/lower/lowering.h"

static bool may_change(const struct symbol *symbol)
{
    return symbol->role == ROLE_VARIABLE || symbol->is_written;
}

static struct node *lower_repeat(struct lowering *lowering, struct node *times, struct node *body)
{
    const struct type *type = times->type;
    // Blockly reads one of its own variables anew in each round.
    bool counts_up = times->is_constant ||
                     (times->symbol && (!may_change(times->symbol) || times->symbol->is_standard));
    struct symbol *counter = make_symbol(lowering, ROLE_INDEX, counts_up ? "count" : "left", type);
    struct node *zero = make_number(lowering, 0, type);
    struct node *one = make_number(lowering, 1, type);
    // Anything else is read once, even if the body changes what it came from.
    return counts_up ? make_for(lowering, counter, zero, OP_LESS, times, one, body)
                     : make_for(lowering, counter, times, OP_GREATER, zero, one, body);
}

void lower_loop(struct node *node, void *context)
{
    struct lowering *lowering = context;
    lowering->origin = node->origin;
    if (node->kind == NODE_REPEAT)
        node_replace(node, lower_repeat(lowering, repeat_times(node), loop_body(node)));
    else if (node->kind == NODE_COUNT)
        node_replace(node,
                     make_for(lowering, count_counter(node)->symbol, count_first(node), node->op,
                              count_limit(node), count_step(node), loop_body(node)));
}
