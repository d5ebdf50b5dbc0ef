// Closes open types, and turns every change of type into a NODE_CONVERT.
#include "compiler/check/checker.h"

#include <math.h>

// The first operand that takes the node's type: a choice's condition does not.
static size_t first_number(const struct node *node)
{
    return node->kind == NODE_CHOICE;
}

struct interval {
    long double low, high;
};

static struct interval enclose(struct interval interval, long double value)
{
    return (struct interval){fminl(interval.low, value), fmaxl(interval.high, value)};
}

// The values that a node can have, given those of its first and last number and of all of them.
static struct interval possible_values(const struct node *node, struct interval a,
                                       struct interval b, struct interval all)
{
    if (node->is_constant)
        return (struct interval){node->value, node->value};
    if (node->kind == NODE_CHOICE)
        return all;
    if (node->op == OP_ADD)
        return (struct interval){a.low + b.low, a.high + b.high};
    if (node->op == OP_SUBTRACT)
        return (struct interval){a.low - b.high, a.high - b.low};
    long double size = fmaxl(-all.low, all.high);
    if (node->op == OP_MULTIPLY || node->op == OP_SHIFT_LEFT)
        size = fmaxl(-a.low, a.high) *
               (node->op == OP_MULTIPLY ? fmaxl(-b.low, b.high) : exp2l(b.high));
    bool may_be_negative = all.low < 0 || node->op == OP_NEGATE || node->op == OP_COMPLEMENT;
    return (struct interval){may_be_negative ? -size : 0, size};
}

static bool fits_within(const struct node *node, const struct type *type, struct interval *values)
{
    // A shift by a variable has the type that its left side needs, or that it is stored in.
    if (operator_info(node->op)->precedence == PRECEDENCE_SHIFT &&
        !operation_right(node)->type->is_open && !node->is_constant)
        return fits_within(operation_left(node), type, values);
    if (!node->type->is_open) {
        *values = (struct interval){node->value, node->value};
        return true;
    }
    struct interval first = {0, 0};
    struct interval last = {0, 0};
    struct interval all = {INFINITY, -INFINITY};
    for (size_t i = first_number(node); i < node_count(node); i++) {
        if (!fits_within(node_at(node, i), type, &last))
            return false;
        first = i == first_number(node) ? last : first;
        all = enclose(enclose(all, last.low), last.high);
    }
    if (operator_info(node->op)->precedence == PRECEDENCE_SHIFT && last.high >= type->bits)
        return false;
    *values = possible_values(node, first, last, all);
    return type_holds(type, values->low) && type_holds(type, values->high);
}

// Whether every step of an open whole-number expression fits the type.
static bool fits(const struct node *node, const struct type *type)
{
    return fits_within(node, type, &(struct interval){0, 0});
}

static const struct type *smallest_fit(const struct node *node)
{
    static const struct type *const candidates[] = {&type_int, &type_long, &type_ulong};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (fits(node, candidates[i]))
            return candidates[i];
    }
    return &type_double;
}

const struct type *default_type(const struct node *node)
{
    // Even on the device: only a double holds every int, and both sides must agree.
    if (node->type == &type_open_real)
        return &type_double;
    return node->type == &type_open_integer ? smallest_fit(node) : node->type;
}

const struct type *variable_type(const struct node *value)
{
    return value->type == &type_open_real ? &type_float : default_type(value);
}

const struct type *joint_type(const struct node *left, const struct node *right)
{
    if (!left->type->is_open && !right->type->is_open)
        return type_common(left->type, right->type);
    const struct node *open = left->type->is_open ? left : right;
    const struct node *other = open == left ? right : left;
    if (other->type->kind == TYPE_REAL)
        return other->type;
    if (open->type == &type_open_real || other->type->is_open)
        return open->type;
    const struct type *type = type_promoted(other->type);
    return fits(open, type) ? type : type_common(type, smallest_fit(open));
}

static void set_type(struct checker *checker, struct node *node, const struct type *type)
{
    node->type = type;
    if (node->kind == NODE_CALL)
        node->overload = builtin_overload(node->builtin, type->kind);
    if (node->kind == NODE_OPERATION && node->op == OP_POWER && type->kind == TYPE_INTEGER) {
        // C has no power of whole numbers, and a device's pow is not exact.
        node->kind = NODE_NUMBER;
        node->text = arena_printf(checker->arena, "%.0Lf", node->value);
        node->operands.count = 0;
    }
    if (node->kind == NODE_NUMBER && !type_holds(type, node->value))
        refuse(checker, node, "out-of-range", "%s is too large for %s.", node->text,
               type_phrase(checker->diagnostics, type));
    else if (node->kind == NODE_NUMBER && type == &type_float &&
             node->value == floorl(node->value) && fabsl(node->value) < 1e10L &&
             (float)node->value != node->value)
        warn_about(checker, node, "lossy-conversion",
                   "A float cannot hold %s exactly: it becomes %.0f. Use int or double.",
                   node->text, (float)node->value);
    for (size_t i = first_number(node); i < node_count(node); i++) {
        // A whole-number type was chosen because every step fits it, so that is not tested again.
        if (type->kind == TYPE_INTEGER && node_at(node, i)->type == &type_open_integer)
            set_type(checker, node_at(node, i), type);
        else
            convert(checker, node_at(node, i), type);
    }
}

static bool is_integer_only(const struct node *node)
{
    return node->kind == NODE_OPERATION &&
           (node->op == OP_QUOTIENT || operator_info(node->op)->family == FAMILY_BITS);
}

// Computes an open expression in the wanted type where that gives the right value.
static void close_type(struct checker *checker, struct node *node, const struct type *wanted)
{
    bool needs_integers =
        node->type == &type_open_integer && (is_integer_only(node) || node->op == OP_REMAINDER);
    const struct type *type = NULL;
    if (wanted->kind == TYPE_REAL) {
        if (!needs_integers)
            type = wanted;
    } else if (node->type == &type_open_integer) {
        const struct type *natural = node->kind == NODE_NUMBER ? wanted : type_promoted(wanted);
        if (fits(node, natural))
            type = natural;
    }
    if (!type)
        type = default_type(node);
    if (type->kind == TYPE_REAL && is_integer_only(node))
        refuse(checker, node, "out-of-range",
               "These numbers are too large for a whole-number type.");
    else
        set_type(checker, node, type);
}

void convert(struct checker *checker, struct node *node, const struct type *type)
{
    if (node->type->is_open)
        close_type(checker, node, type);
    if (node->type == type || node->type == &type_error)
        return;
    node_wrap(checker->arena, node, NODE_CONVERT, type);
    const struct node *value = cast_value(node);
    node->value = type->kind == TYPE_INTEGER ? truncl(value->value) : value->value;
    if (type->kind == TYPE_INTEGER && value->type->kind == TYPE_INTEGER)
        node->value = type_wrap(type, node->value);
    node->is_constant = value->is_constant && type_holds(type, node->value);
}

static const char *describe_loss(const struct node *node, const struct type *type)
{
    const struct type *from = node->type;
    if (from->kind == TYPE_REAL && type->kind == TYPE_INTEGER)
        return node->is_constant && node->value == floorl(node->value)
                   ? NULL
                   : PHRASE("its fraction is dropped");
    if (node->is_constant || from->kind != type->kind || from->bits < 64 || type->bits == 64)
        return NULL;
    return type->kind == TYPE_REAL ? PHRASE("it keeps only about 7 digits")
                                   : PHRASE("large values wrap around");
}

void convert_for_storing(struct checker *checker, struct node *node, const struct type *type)
{
    if (node->is_constant && !type_holds(type, truncl(node->value))) {
        int digits = type->kind == TYPE_REAL ? 7 : 20;
        refuse(checker, node, "out-of-range",
               "%.*Lg does not fit in %s, which holds %.*Lg to %.*Lg.%s", digits, node->value,
               type_phrase(checker->diagnostics, type), digits, type_lowest(type), digits,
               type_highest(type),
               node->type->kind == TYPE_INTEGER ? " An “as” block makes it wrap around." : "");
        return;
    }
    const char *loss = describe_loss(node, type);
    if (loss)
        warn_about(
            checker, node, "lossy-conversion",
            "This value is stored as %s, so %s. If that is meant, put it in an “as %s” block.",
            type_phrase(checker->diagnostics, type), loss, type->name);
    convert(checker, node, type);
}
