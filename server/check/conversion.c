// Closes open types, and turns every change of type into a NODE_CONVERT.
#include "check/checker.h"

#include <math.h>

// The first operand that takes the node's type: a choice's condition does not.
static size_t first_number(const struct node *node)
{
    return node->kind == NODE_CHOICE;
}

// Whether every step of an open whole-number expression fits the type.
static bool fits(const struct node *node, const struct type *type)
{
    bool is_shift =
        node->kind == NODE_OPERATION && operator_info(node->op)->precedence == PRECEDENCE_SHIFT;
    if (is_shift && node_at(node, 1)->is_constant && node_at(node, 1)->value >= type->bits)
        return false;
    if (node->is_constant && !type_holds(type, node->value))
        return false;
    for (size_t i = first_number(node); i < node_count(node); i++) {
        if (!fits(node_at(node, i), type))
            return false;
    }
    return true;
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

const struct type *default_type(const struct checker *checker, const struct node *node)
{
    // Devices may lack double, and are slow at it.
    if (node->type == &type_open_real)
        return checker->here.place == PLACE_HOST ? &type_double : &type_float;
    return node->type == &type_open_integer ? smallest_fit(node) : node->type;
}

const struct type *variable_type(const struct node *value)
{
    if (value->type == &type_open_real)
        return &type_float;
    return value->type == &type_open_integer ? smallest_fit(value) : value->type;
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
    if (node->kind == NODE_OPERATION && node->op == OP_POWER && type->kind == TYPE_INTEGER) {
        // C has no power of whole numbers, and a device's pow is not exact.
        node->kind = NODE_NUMBER;
        node->text = arena_printf(checker->arena, "%.0Lf", node->value);
        node->operands.count = 0;
    }
    if (node->kind == NODE_NUMBER && !type_holds(type, node->value))
        refuse(checker, node, "out-of-range", "%s is too large for %s.", node->text,
               type_describe(checker->arena, type));
    else if (node->kind == NODE_NUMBER && type == &type_float &&
             node->value == floorl(node->value) && fabsl(node->value) < 1e10L &&
             (float)node->value != node->value)
        report_warning(checker->diagnostics, node->origin, "lossy-conversion",
                       "A float cannot hold %s exactly: it becomes %.0f. Use int or double.",
                       node->text, (float)node->value);
    for (size_t i = first_number(node); i < node_count(node); i++)
        convert(checker, node_at(node, i), type);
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
    const struct type *type = default_type(checker, node);
    if (wanted->kind == TYPE_REAL) {
        if (!needs_integers)
            type = wanted;
    } else if (node->type == &type_open_integer) {
        const struct type *natural = node->kind == NODE_NUMBER ? wanted : type_promoted(wanted);
        if (fits(node, natural))
            type = natural;
    }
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
    const struct node *value = node_at(node, 0);
    node->value = type->kind == TYPE_INTEGER ? truncl(value->value) : value->value;
    node->is_constant = value->is_constant && type_holds(type, node->value);
}

static const char *describe_loss(const struct node *node, const struct type *type)
{
    const struct type *from = node->type;
    if (from->kind == TYPE_REAL && type->kind == TYPE_INTEGER)
        return node->is_constant && node->value == floorl(node->value) ? NULL
                                                                       : "its fraction is dropped";
    if (node->is_constant || from->kind != type->kind || from->bits < 64 || type->bits == 64)
        return NULL;
    return type->kind == TYPE_REAL ? "it keeps only about 7 digits" : "large values wrap around";
}

void convert_for_storing(struct checker *checker, struct node *node, const struct type *type)
{
    if (node->is_constant && !type_holds(type, truncl(node->value))) {
        int digits = type->kind == TYPE_REAL ? 7 : 20;
        refuse(checker, node, "out-of-range",
               "%.*Lg does not fit in %s, which holds %.*Lg to %.*Lg.", digits, node->value,
               type_describe(checker->arena, type), digits, type_lowest(type), digits,
               type_highest(type));
        return;
    }
    const char *loss = describe_loss(node, type);
    if (loss)
        report_warning(checker->diagnostics, node->origin, "lossy-conversion",
                       "This value is stored as %s, so %s. If that is meant, put it in an “as %s” "
                       "block.",
                       type_describe(checker->arena, type), loss, type->name);
    convert(checker, node, type);
}
