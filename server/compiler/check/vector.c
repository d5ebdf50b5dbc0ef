// Vectors: making them, picking their lanes, and operators on them.
#include "compiler/check/checker.h"

#include "compiler/lang/swizzle.h"

void check_vector(struct checker *checker, struct node *node)
{
    const struct type *type = node->named_type;
    int lanes = 0;
    bool ok = type != &type_error;
    node_foreach (struct node *part, node) {
        check_expression(checker, part);
        lanes += type_lanes(part->type);
        if (type->kind == TYPE_VECTOR)
            fit_value(checker, part, type_vector(type->element, type_lanes(part->type)));
        ok &= part->type != &type_error;
    }
    if (ok && type->kind != TYPE_VECTOR)
        refuse(checker, node, "type-mismatch", "Choose a vector type, such as float4.");
    else if (ok && lanes != 1 && lanes != type->lanes)
        refuse(
            checker, node, "argument-count",
            "%s has %d lanes, but these parts fill %d. Press + or − to match, or give one number "
            "for all.",
            type->name, type->lanes, lanes);
    else if (ok)
        node->type = type;
}

// False after a report.
static bool pick_lanes(struct checker *checker, struct node *node, struct swizzle *swizzle)
{
    const struct type *vector = access_base(node)->type;
    if (!swizzle_parse(node->text, vector->lanes, swizzle)) {
        refuse(
            checker, node, "bad-lanes",
            "“%s” names no lanes. Write letters of xyzw, or s and digits from 0 to f, or lo, hi, "
            "even or odd.",
            node->text);
        return false;
    }
    for (int i = 0; i < swizzle->count; i++) {
        if (swizzle->lanes[i] >= vector->lanes) {
            refuse(checker, node, "bad-lanes", "“%s” asks for lane %d, but %s has lanes 0 to %d.",
                   node->text, swizzle->lanes[i], type_phrase(checker->diagnostics, vector),
                   vector->lanes - 1);
            return false;
        }
    }
    if (!type_vector(vector->element, swizzle->count))
        refuse(checker, node, "bad-lanes", "“%s” picks %d lanes. Pick 1, 2, 3, 4, 8 or 16.",
               node->text, swizzle->count);
    return type_vector(vector->element, swizzle->count) != NULL;
}

void check_swizzle(struct checker *checker, struct node *node)
{
    struct node *vector = access_base(node);
    check_expression(checker, vector);
    struct swizzle swizzle;
    if (vector->type->kind != TYPE_VECTOR) {
        refuse_type(checker, vector, "a vector");
        return;
    }
    if (!pick_lanes(checker, node, &swizzle))
        return;
    node->type = type_vector(vector->type->element, swizzle.count);

    // The lanes of some lanes are lanes of the first vector, so the host needs only one step.
    bool is_nested = vector->kind == NODE_SWIZZLE;
    if (is_nested) {
        struct swizzle inner;
        node_set(node, ACCESS_BASE, access_base(vector));
        swizzle_parse(vector->text, access_base(vector)->type->lanes, &inner);
        for (int i = 0; i < swizzle.count; i++)
            swizzle.lanes[i] = inner.lanes[swizzle.lanes[i]];
    }
    // OpenCL has letters for short vectors only, and no halves for three lanes.
    int lanes = access_base(node)->type->lanes;
    bool has_letters = *node->text >= 'w';
    if (is_nested || lanes == 3 || (has_letters && lanes > 4))
        node->text = swizzle_spell(checker->arena, &swizzle, lanes);
}

const struct type *first_vector(const struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++) {
        if (node_at(node, i)->type->kind == TYPE_VECTOR)
            return node_at(node, i)->type;
    }
    return NULL;
}

static const char *describe_misuse(enum operator_kind op, const struct type *vector)
{
    enum operator_family family = operator_info(op)->family;
    if (vector->element->kind == TYPE_INTEGER)
        return op == OP_DIVIDE || op == OP_POWER
                   ? "Convert it to a vector of reals first, or use “quotient”."
                   : NULL;
    if (op == OP_QUOTIENT)
        return "For fractions, use ÷ and “round down”.";
    return family == FAMILY_BITS || family == FAMILY_LOGIC ? "It needs whole numbers." : NULL;
}

void type_vector_operation(struct checker *checker, struct node *node, const struct type *vector)
{
    const struct operator_info *info = operator_info(node->op);
    const char *misuse = describe_misuse(node->op, vector);
    if (misuse) {
        refuse(checker, node, "type-mismatch", "This block does not work on %s. %s",
               type_phrase(checker->diagnostics, vector), misuse);
        return;
    }
    if (!require_divisor(checker, node, vector->element))
        return;
    // OpenCL spreads a number over the lanes by itself, but takes a narrow one for an int.
    bool is_implied = vector->element->bits >= type_int.bits && info->family != FAMILY_LOGIC &&
                      info->precedence != PRECEDENCE_SHIFT &&
                      !(info->real_function && vector->element->kind == TYPE_REAL);
    node_foreach (struct node *operand, node) {
        bool is_number = type_is_number(operand->type);
        fit_value(checker, operand, vector);
        if (operand->type == &type_error)
            return;
        operand->is_implied = is_number && is_implied;
    }
    bool gives_mask = info->family == FAMILY_COMPARISON || info->family == FAMILY_LOGIC;
    node->type = gives_mask ? type_mask(vector) : vector;
}

void type_vector_choice(struct checker *checker, struct node *node)
{
    struct node *condition = choice_condition(node);
    const struct type *vector = first_vector(node, CHOICE_THEN);
    if (!vector && type_is_number(choice_then(node)->type) &&
        type_is_number(choice_else(node)->type)) {
        const struct type *lane = joint_type(choice_then(node), choice_else(node));
        if (lane->is_open)
            lane = type_number(lane->kind, condition->type->element->bits, true);
        vector = type_vector(lane ? lane : &type_float, condition->type->lanes);
    }
    if (!vector)
        vector = condition->type;
    fit_value(checker, choice_then(node), vector);
    fit_value(checker, choice_else(node), vector);
    if (condition->type->kind == TYPE_VECTOR)
        fit_value(checker, condition, type_mask(vector));
    if (choice_then(node)->type == vector && choice_else(node)->type == vector)
        node->type = vector;
}
