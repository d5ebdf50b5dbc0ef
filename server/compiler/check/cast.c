// The conversions that the user asks for: "as", OpenCL's convert_, and its as_.
#include "compiler/check/checker.h"

static void cast_number(struct checker *checker, struct node *node, const struct type *type)
{
    struct node *value = cast_value(node);
    // Whole numbers wrap around, but a real that does not fit has no defined result.
    if (value->is_constant && value->type->kind == TYPE_REAL &&
        (value->value <= type_lowest(type) - 1 || value->value >= type_highest(type) + 1))
        convert_for_storing(checker, value, type);
    else
        convert(checker, value, type);

    // The block's place in the source map goes to whatever now gives the value.
    const struct origin *origin = node->origin;
    node_replace(node, value);
    if (node->kind == NODE_CONVERT)
        node->origin = origin;
}

static void convert_lanes(struct checker *checker, struct node *node, const struct type *type)
{
    struct node *value = cast_value(node);
    if (value->type->is_open)
        convert(checker, value, variable_type(value));
    if (type_lanes(value->type) != type_lanes(type)) {
        refuse(checker, node, "type-mismatch",
               "This is %s, which cannot become %s: they differ in their number of lanes.",
               type_phrase(checker->diagnostics, value->type),
               type_phrase(checker->diagnostics, type));
    } else if (node->cast.saturates && type_lane(type)->kind == TYPE_REAL) {
        refuse(checker, node, "type-mismatch",
               "Only whole numbers saturate: a real that is too large becomes infinity.");
    } else {
        node->type = type;
        node->cast.is_lanewise = true;
    }
}

// False, after a report, unless a number or a vector is to become one.
static bool check_cast(struct checker *checker, struct node *node, bool takes_truth)
{
    struct node *value = cast_value(node);
    check_expression(checker, value);
    if (!type_is_numeric(value->type) && !(takes_truth && value->type == &type_bool))
        refuse_type(checker, value, "a number");
    else if (node->named_type->kind == TYPE_RECORD)
        refuse(checker, node, "type-mismatch", "Nothing converts to a record. Use a “new” block.");
    else
        return node->named_type != &type_error;
    return false;
}

void check_conversion(struct checker *checker, struct node *node)
{
    const struct type *type = node->named_type;
    if (!check_cast(checker, node, !node->cast.is_lanewise))
        return;
    if (node->cast.is_lanewise || cast_value(node)->type->kind == TYPE_VECTOR) {
        convert_lanes(checker, node, type);
        return;
    }
    cast_number(checker, node, type_lane(type));
    fit_value(checker, node, type);
}

void check_reinterpretation(struct checker *checker, struct node *node)
{
    if (!check_cast(checker, node, false))
        return;
    struct node *value = cast_value(node);
    const struct type *type = node->named_type;
    // A whole literal is a pattern of bits, so it takes the width that is asked for.
    const struct type *bits = type_number(TYPE_INTEGER, (int)type_size(type) * 8, value->value < 0);
    if (value->type == &type_open_integer && bits)
        convert_for_storing(checker, value, bits);
    else if (value->type->is_open)
        convert(checker, value, type_size(type) == 8 ? &type_double : variable_type(value));
    if (value->type == &type_error)
        return;
    if (type_size(value->type) == type_size(type))
        node->type = type;
    else
        refuse(checker, node, "type-mismatch",
               "This is %s of %zu bytes, but %s has %zu. Choose a type of the same size.",
               type_phrase(checker->diagnostics, value->type), type_size(value->type),
               type_phrase(checker->diagnostics, type), type_size(type));
}
