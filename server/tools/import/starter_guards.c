// Finds the parameters that the inference of sizes passes over, and whose defaults would spoil a
// result without a sign: a real `n` or a `*count` that picks work-items, or the `n` of `i / n`.
#include "tools/import/starter.h"

enum { MOST_VARIABLES = 4 }; // between an id and its use

static bool reads_memory(const struct syntax *node)
{
    return syntax_is(node, "ArraySubscriptExpr") ||
           (syntax_is(node, "UnaryOperator") && text_equal(node->opcode, "*"));
}

static bool follows_id(const struct syntax *node, int variables_left)
{
    const struct syntax *target = node->target;
    if (target && syntax_is(target, "VarDecl"))
        return variables_left > 0 && follows_id(target, variables_left - 1);
    if (syntax_is(node, "DeclRefExpr"))
        return text_equal(node->name, "get_global_id") || text_equal(node->name, "get_local_id") ||
               text_equal(node->name, "get_group_id");
    list_foreach (const struct syntax *child, &node->children) {
        if (!reads_memory(node) && follows_id(child, variables_left))
            return true;
    }
    return false;
}

// The side of a comparison that it is in, or null. An element that an id picks is data.
static const struct syntax *side_around(const struct syntax *use)
{
    for (const struct syntax *side = use; side->parent; side = side->parent) {
        if (operator_info(side->parent->op)->precedence == PRECEDENCE_ORDER)
            return side;
        if (reads_memory(side->parent) && follows_id(syntax_last(side->parent), MOST_VARIABLES))
            return NULL;
    }
    return NULL;
}

bool picks_work_items(const struct syntax *parameter)
{
    list_foreach (const struct syntax *use, &parameter->uses) {
        const struct syntax *side = side_around(use);
        if (side &&
            follows_id(syntax_at(side->parent, side == syntax_at(side->parent, 0)), MOST_VARIABLES))
            return true;
    }
    return false;
}

bool is_in_divisor(const struct syntax *parameter)
{
    list_foreach (const struct syntax *use, &parameter->uses) {
        for (const struct syntax *part = use; part->parent; part = part->parent) {
            enum operator_kind op = part->parent->op;
            if ((op == OP_DIVIDE || op == OP_REMAINDER) && part == syntax_last(part->parent))
                return true;
        }
    }
    return false;
}
