#include "compiler/instrument/risks.h"

#include "base/buffer.h"

static bool is_division(enum operator_kind op)
{
    return op == OP_QUOTIENT || op == OP_DIVIDE || op == OP_REMAINDER;
}

const char *probe_for_operator(enum operator_kind op, const struct type *type)
{
    static const char *const probes[] = {[OP_NEGATE] = "negate",
                                         [OP_ADD] = "add",
                                         [OP_SUBTRACT] = "subtract",
                                         [OP_MULTIPLY] = "multiply"};
    if (type_lane(type)->kind != TYPE_INTEGER || type->is_open)
        return NULL;
    if (is_division(op))
        return op == OP_REMAINDER ? "remainder" : "divide";
    return type_lane(type)->is_signed && op < COUNT_OF(probes) ? probes[op] : NULL;
}

const struct type *working_type(const struct node *node)
{
    const struct type *first = node_first(node)->type;
    const struct type *last = node_last(node)->type;
    if (first->kind == TYPE_POINTER)
        return first;
    if (node->kind == NODE_ASSIGN)
        return type_is_number(first) && type_is_number(last) ? type_common(first, last) : first;
    return type_is_number(node->type) && !node->type->is_open ? type_promoted(node->type)
                                                              : node->type;
}

bool divides_wholes(const struct node *node)
{
    return is_division(node->op) && probe_for_operator(node->op, working_type(node));
}

bool may_not_fit(const struct node *node)
{
    if (node->kind == NODE_ASSIGN)
        return node->op != OP_NONE && assign_target(node)->type->kind == TYPE_INTEGER &&
               assign_value(node)->type->kind == TYPE_REAL;
    return node->kind == NODE_CONVERT && !node->cast.saturates &&
           type_lane(node->type)->kind == TYPE_INTEGER &&
           type_lane(cast_value(node)->type)->kind == TYPE_REAL && !cast_value(node)->type->is_open;
}

bool has_narrow_factors(const struct node *node)
{
    return node->kind == NODE_CALL &&
           (text_equal(node->builtin->name, "mul24") || text_equal(node->builtin->name, "mad24"));
}

bool is_signed_abs(const struct node *node)
{
    return node->kind == NODE_CALL && text_equal(node->builtin->name, "abs") &&
           type_lane(node->type)->kind == TYPE_INTEGER && type_lane(node->type)->is_signed;
}

bool takes_bits_of_abs(const struct node *node, const struct node *operand)
{
    if (!is_signed_abs(operand))
        return false;
    if (node->kind == NODE_REINTERPRET || node->op == OP_BIT_AND || node->op == OP_BIT_OR ||
        node->op == OP_BIT_XOR)
        return true;
    const struct type *lane = type_lane(node->type);
    return node->kind == NODE_CONVERT && !node->cast.saturates && lane->kind == TYPE_INTEGER &&
           !lane->is_signed && lane->bits <= type_lane(operand->type)->bits;
}
