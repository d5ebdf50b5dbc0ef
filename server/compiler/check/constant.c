// Works out arithmetic on literals, to choose types and to find faults. The code keeps the
// arithmetic as the user wrote it.
#include "compiler/check/checker.h"

#include <math.h>

// Two's complement, as wide as the operands need.
static long double apply_bitwise(enum operator_kind op, long double left, long double right)
{
    if (!type_holds(left < 0 ? &type_long : &type_ulong, left) ||
        !type_holds(right < 0 ? &type_long : &type_ulong, right))
        return NAN;
    uint64_t a = left < 0 ? (uint64_t)(int64_t)left : (uint64_t)left;
    uint64_t b = right < 0 ? (uint64_t)(int64_t)right : (uint64_t)right;
    uint64_t bits = op == OP_BIT_AND ? a & b : op == OP_BIT_OR ? a | b : a ^ b;
    int negatives = (left < 0) + (right < 0);
    bool is_negative = op == OP_BIT_AND  ? negatives == 2
                       : op == OP_BIT_OR ? negatives > 0
                                         : negatives == 1;
    return is_negative ? (long double)bits - ldexpl(1, 64) : (long double)bits;
}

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
    case OP_COMPLEMENT:
        return -left - 1;
    case OP_SHIFT_LEFT:
        return left * exp2l(right);
    case OP_SHIFT_RIGHT:
        return floorl(left / exp2l(right));
    default:
        return apply_bitwise(op, left, right);
    }
}

void fold_constant(struct node *node)
{
    const struct node *left = operation_left(node);
    const struct node *right = node_last(node);
    if (!left->is_constant || !right->is_constant)
        return;
    bool is_real = left->type->kind == TYPE_REAL || right->type->kind == TYPE_REAL;
    node->value = is_real ? (double)apply(node->op, (double)left->value, (double)right->value)
                          : apply(node->op, left->value, right->value);
    node->is_constant = isfinite(node->value);
}

static bool holds(enum operator_kind op, long double left, long double right)
{
    switch (op) {
    case OP_NOT:
        return left == 0;
    case OP_AND:
        return left != 0 && right != 0;
    case OP_OR:
        return left != 0 || right != 0;
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return (left == right) == (op == OP_EQUAL);
    case OP_LESS:
    case OP_GREATER_EQUAL:
        return (left < right) == (op == OP_LESS);
    default:
        return (left > right) == (op == OP_GREATER);
    }
}

static bool is_known(const struct node *node)
{
    return node->is_constant || node->kind == NODE_BOOLEAN;
}

static void fold_choice(struct node *node, void *context)
{
    (void)context;
    if (node->kind == NODE_NAME && node->type == &type_bool && is_fixed_value(node))
        node_replace(node, declared_value(node->symbol->definition));
    if (node->is_constant || node->type == &type_error || node_count(node) == 0 ||
        !is_known(node_first(node)))
        return;
    const struct node *first = node_first(node);
    const struct node *last = node_last(node);
    const char *function = node->kind == NODE_CALL ? node->builtin->name : "";
    if (node->kind == NODE_CHOICE) {
        node_replace(node, first->value != 0 ? choice_then(node) : choice_else(node));
    } else if (!is_known(last)) {
        return;
    } else if (text_equal(function, "min") || text_equal(function, "max")) {
        node_replace(node,
                     (first->value < last->value) == text_equal(function, "min") ? first : last);
    } else if (node->kind == NODE_OPERATION && node->type == &type_bool) {
        node->value = holds(node->op, first->value, last->value);
        node->kind = NODE_BOOLEAN;
        node->op = OP_NONE;
        node->operands.count = 0;
    } else if (node->kind == NODE_OPERATION && node->op != OP_COMMA) {
        fold_constant(node);
        node->is_constant &= type_holds(node->type, node->value);
    } else if (node->kind == NODE_CONVERT && !node->cast.is_lanewise) {
        node->value = node->type->kind == TYPE_INTEGER ? truncl(first->value) : first->value;
        node->is_constant = type_holds(node->type, node->value);
    }
}

void fold_choices(struct node *node)
{
    node_walk(node, fold_choice, NULL);
}

static bool is_real_valued(const struct node *node)
{
    return node->type->kind == TYPE_REAL;
}

void make_integer_constant(struct checker *checker, struct node *node)
{
    if (!node->is_constant || node->type->kind != TYPE_INTEGER ||
        !node_contains(node, is_real_valued))
        return;
    node->kind = NODE_NUMBER;
    node->op = OP_NONE;
    node->text = arena_printf(checker->arena, "%.0Lf", node->value);
    node->operands.count = 0;
}

bool is_fixed_value(const struct node *node)
{
    if (node->kind == NODE_NAME)
        return node->symbol && node->symbol->role == ROLE_CONSTANT && node->type != &type_error &&
               node->type->kind != TYPE_ARRAY;
    bool is_fixed = node->type != &type_error &&
                    (node->kind == NODE_VECTOR || node->kind == NODE_SWIZZLE ||
                     (node->kind == NODE_CALL && node->builtin->is_constant) ||
                     (node->kind == NODE_OPERATION && node->type->kind == TYPE_VECTOR));
    for (size_t i = 0; is_fixed && i < node_count(node); i++)
        is_fixed = is_fixed_value(node_at(node, i));
    return is_fixed || is_known(node);
}
