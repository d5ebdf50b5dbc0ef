// Works out arithmetic on literals, to choose types and to find faults. The code keeps the
// arithmetic as the user wrote it.
#include "check/checker.h"

#include <math.h>

static long double apply(enum operator_kind op, long double left, long double right)
{
    switch (op) {
    case OP_NEGATE:
        return -left;
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return left / right;
    case OP_QUOTIENT:
        return (left - fmodl(left, right)) / right;
    case OP_REMAINDER:
        return fmodl(left, right);
    case OP_POWER:
        return powl(left, right);
    default:
        return NAN;
    }
}

void fold_constant(struct node *node)
{
    const struct node *left = node_at(node, 0);
    const struct node *right = node_at(node, node_count(node) - 1);
    if (!left->is_constant || !right->is_constant)
        return;
    node->value = apply(node->op, left->value, right->value);
    node->is_constant = isfinite(node->value);
}
