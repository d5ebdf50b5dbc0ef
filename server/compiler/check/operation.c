// Operators and choices: the expressions whose operands share a type.
#include "compiler/check/checker.h"

static bool require_numbers(struct checker *checker, struct node *node, size_t first, size_t count)
{
    bool ok = true;
    for (size_t i = first; i < first + count; i++) {
        if (!type_is_number(node_at(node, i)->type)) {
            refuse_type(checker, node_at(node, i), "a number");
            ok = false;
        }
    }
    return ok;
}

bool check_numbers(struct checker *checker, struct node *node, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        check_expression(checker, node_at(node, i));
    return require_numbers(checker, node, first, count);
}

// An open type is passed down later, once the expression's surroundings decide it.
void share_type(struct checker *checker, struct node *node, size_t first, const struct type *type)
{
    node->type = type;
    for (size_t i = first; !type->is_open && i < node_count(node); i++) {
        struct node *operand = node_at(node, i);
        // Only operators promote by themselves: max(uchar, int) is ambiguous.
        bool is_promoted = node->kind == NODE_OPERATION && operand->type != type &&
                           !operand->type->is_open && type_promoted(operand->type) == type;
        convert(checker, operand, type);
        operand->is_implied = is_promoted;
    }
}

static bool is_whole_power(const struct node *node, const struct type *type)
{
    return type == &type_open_integer && node->is_constant && operation_right(node)->value >= 0 &&
           type_holds(&type_long, node->value);
}

bool require_divisor(struct checker *checker, struct node *node, const struct type *lane)
{
    const struct node *divisor = node_last(node);
    bool divides = node->op == OP_QUOTIENT || node->op == OP_REMAINDER;
    if (!divides || lane->kind != TYPE_INTEGER || !divisor->is_constant || divisor->value != 0)
        return true;
    refuse(checker, node, "division-by-zero", "This divides by zero. Change the second number.");
    return false;
}

static void check_arithmetic(struct checker *checker, struct node *node)
{
    if (!require_numbers(checker, node, 0, node_count(node)))
        return;
    const struct node *right = node_last(node);
    const struct type *type = joint_type(operation_left(node), right);
    fold_constant(node);

    bool needs_reals =
        node->op == OP_DIVIDE || (node->op == OP_POWER && !is_whole_power(node, type));
    // A choice of literals may be 0, which gives NaN in Blockly and must not crash.
    needs_reals |= node->op == OP_REMAINDER && type == &type_open_integer && !right->is_constant;
    if (needs_reals && type->kind == TYPE_INTEGER)
        type = &type_open_real;
    share_type(checker, node, 0, type);

    if (node->op == OP_QUOTIENT && type->kind == TYPE_REAL)
        refuse(checker, node, "type-mismatch",
               "A quotient needs whole numbers. For fractions, use ÷ and “round down”.");
    else if (require_divisor(checker, node, type) && node->is_constant && !type->is_open &&
             !type_holds(type, node->value)) {
        // A long double holds every product of two uints exactly, but not of two ulongs.
        node->is_constant = type == &type_uint;
        if (node->is_constant)
            node->value = type_wrap(type, node->value);
        else if (type->kind == TYPE_INTEGER && type->is_signed)
            warn_about(checker, node, "overflow",
                       "The result, %.0Lf, does not fit in %s. Convert one number to a wider "
                       "type first.",
                       node->value, type_phrase(checker->diagnostics, type));
    }
}

static void check_bits(struct checker *checker, struct node *node)
{
    if (!require_numbers(checker, node, 0, node_count(node)))
        return;
    struct node *left = operation_left(node);
    struct node *right = node_last(node);
    if (left->type->kind == TYPE_REAL || right->type->kind == TYPE_REAL) {
        refuse_type(checker, left->type->kind == TYPE_REAL ? left : right, "a whole number");
        return;
    }
    const struct type *type = joint_type(left, right);
    if (operator_info(node->op)->precedence == PRECEDENCE_SHIFT) {
        // The count has no say in the type.
        type = left->type->is_open ? left->type : type_promoted(left->type);
        int bits = type->is_open ? type_long.bits : type->bits;
        if (right->is_constant && (right->value < 0 || right->value >= bits)) {
            refuse(checker, node, "out-of-range",
                   "This number has %d bits, so it can shift by 0 to %d places.", bits, bits - 1);
            return;
        }
        if (node->op == OP_SHIFT_LEFT && left->is_constant && left->value < 0)
            warn_about(checker, node, "overflow",
                       "Shifting a negative number left has no defined result. Put it in an "
                       "“as uint” block, or multiply.");
    }
    share_type(checker, node, 0, type);
    fold_constant(node);
    if (!type->is_open && !type_holds(type, node->value))
        node->is_constant = false;
}

bool may_be_negative(const struct node *node)
{
    return node->is_constant ? node->value < 0 : node->type->is_signed;
}

static const struct type *comparison_type(struct checker *checker, const struct node *node)
{
    const struct node *left = operation_left(node);
    const struct node *right = operation_right(node);
    const struct type *type = joint_type(left, right);
    if (type == &type_open_integer)
        type = type_common(default_type(left), default_type(right));
    else if (type == &type_open_real)
        type = &type_double;

    // C would compare -1 with a uint as 4294967295.
    if (type->is_signed || (!may_be_negative(left) && !may_be_negative(right)))
        return type;
    if (type == &type_uint)
        return &type_long;
    warn_about(checker, node, "lossy-conversion",
               "Beside a ulong, a negative number counts as a huge one. Convert one side so "
               "that both have the same type.");
    return type;
}

// Whether a whole number's type alone decides how it compares with a constant.
static bool is_decided_by_range(const struct node *value, enum operator_kind op,
                                const struct node *limit, bool is_mirrored)
{
    if (value->is_constant || value->type->kind != TYPE_INTEGER || value->type->is_open ||
        !limit->is_constant)
        return false;
    if (!type_holds(value->type, limit->value))
        return true;
    bool asks_if_below = (op == OP_LESS || op == OP_GREATER_EQUAL) != is_mirrored;
    return op != OP_EQUAL && op != OP_NOT_EQUAL &&
           limit->value == (asks_if_below ? type_lowest(value->type) : type_highest(value->type));
}

static bool is_narrow_unsigned(const struct type *type)
{
    return type->kind == TYPE_INTEGER && !type->is_signed && type->bits < type_int.bits;
}

// A uchar or ushort becomes an int before its bits are flipped, so the result is below 0.
static bool is_decided_by_sign(const struct node *flipped, const struct node *other)
{
    const struct node *bits = flipped->op == OP_COMPLEMENT ? operation_left(flipped) : NULL;
    return bits && bits->kind == NODE_CONVERT && is_narrow_unsigned(cast_value(bits)->type) &&
           other->type->kind == TYPE_INTEGER && !may_be_negative(other);
}

static void warn_if_decided(struct checker *checker, const struct node *node)
{
    const struct node *left = operation_left(node);
    const struct node *right = operation_right(node);
    // A real differs from itself when it is NaN, so that test is meant.
    if (!left->is_constant && left->type != &type_error &&
        type_lane(left->type)->kind != TYPE_REAL && is_same_value(left, right))
        warn_about(
            checker, node, "fixed-comparison",
            "This compares a value with itself, so the answer never changes. Change one side.");
    else if (is_decided_by_sign(left, right) || is_decided_by_sign(right, left))
        warn_about(checker, node, "fixed-comparison",
                   "Flipping the bits of a narrow number gives an int below 0, so the answer "
                   "never changes. Put it in an “as” block of the narrow type.");
    else if (is_decided_by_range(left, node->op, right, false) ||
             is_decided_by_range(right, node->op, left, true))
        warn_about(checker, node, "fixed-comparison",
                   "The answer is the same for every value that %s can hold. Use another type, "
                   "or another limit.",
                   type_phrase(checker->diagnostics, left->is_constant ? right->type : left->type));
}

// If both are text, makes sure that one is a string: C would compare two literals by their address.
static bool share_text(struct checker *checker, struct node *left, struct node *right)
{
    if (!type_is_textual(left->type) || !type_is_textual(right->type) ||
        checker->here.side == SIDE_DEVICE)
        return false;
    if (left->type == &type_text && right->type == &type_text)
        node_wrap(checker->arena, left, NODE_JOIN, &type_string);
    return true;
}

static void check_comparison(struct checker *checker, struct node *node)
{
    if ((node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) &&
        share_text(checker, operation_left(node), operation_right(node))) {
        node->type = &type_bool;
        return;
    }
    warn_if_decided(checker, node);
    bool compares_truth = (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) &&
                          operation_left(node)->type == &type_bool;
    if (compares_truth && operation_right(node)->type != &type_bool)
        refuse_type(checker, operation_right(node), "true or false, like the other side");
    else if (!compares_truth && require_numbers(checker, node, 0, 2))
        share_type(checker, node, 0, comparison_type(checker, node));
    node->type = &type_bool;
}

static void require_truth(struct checker *checker, struct node *node)
{
    if (node->type != &type_bool)
        refuse_type(checker, node, "true or false, such as a comparison gives");
}

void check_condition(struct checker *checker, struct node *node)
{
    check_expression(checker, node);
    if (node->type->kind == TYPE_VECTOR)
        refuse(checker, node, "type-mismatch",
               "This gives an answer for each lane, but its socket needs one. Put it in an “any "
               "lane” or “all lanes” block.");
    require_truth(checker, node);
}

static void check_comma(struct checker *checker, struct node *node)
{
    struct node *first = operation_left(node);
    struct node *result = operation_right(node);
    if (!node_has_effect(first) && first->op != OP_COMMA && first->type != &type_error)
        refuse(checker, first, "type-mismatch",
               "This value would be thrown away. Put a block here that changes something.");
    if (type_is_number(result->type))
        convert(checker, result, default_type(result));
    else if (!type_is_storable(result->type))
        refuse_type(checker, result, "a number, a vector, a record, true or false");
    node->type = result->type;
}

void type_operation(struct checker *checker, struct node *node)
{
    enum operator_family family = operator_info(node->op)->family;
    const struct type *vector = first_vector(node, 0);
    bool has_pointer = operation_left(node)->type->kind == TYPE_POINTER ||
                       node_last(node)->type->kind == TYPE_POINTER;
    if (family == FAMILY_SEQUENCE) {
        check_comma(checker, node);
    } else if (has_pointer) {
        type_pointer_operation(checker, node);
    } else if (vector) {
        if (family == FAMILY_COMPARISON)
            warn_if_decided(checker, node);
        type_vector_operation(checker, node, vector);
    } else if (family == FAMILY_ARITHMETIC) {
        check_arithmetic(checker, node);
    } else if (family == FAMILY_BITS) {
        check_bits(checker, node);
    } else if (family == FAMILY_COMPARISON) {
        check_comparison(checker, node);
    } else {
        node_foreach (struct node *operand, node)
            require_truth(checker, operand);
        node->type = &type_bool;
    }
}

void check_operation(struct checker *checker, struct node *node)
{
    node_foreach (struct node *operand, node)
        check_expression(checker, operand);
    type_operation(checker, node);
}

void check_choice(struct checker *checker, struct node *node)
{
    struct node *condition = choice_condition(node);
    struct node *first = choice_then(node);
    struct node *second = choice_else(node);
    node_foreach (struct node *operand, node)
        check_expression(checker, operand);
    if (condition->type->kind != TYPE_VECTOR)
        require_truth(checker, condition);
    bool is_whole = first->type == &type_bool || type_is_textual(first->type) ||
                    first->type->kind == TYPE_LIST || first->type->kind == TYPE_RECORD ||
                    first->type->kind == TYPE_POINTER;
    if (first_vector(node, 0)) {
        type_vector_choice(checker, node);
    } else if (first->type != second->type && share_text(checker, first, second)) {
        node->type = &type_string;
    } else if (!is_whole) {
        if (require_numbers(checker, node, CHOICE_THEN, 2))
            share_type(checker, node, CHOICE_THEN, joint_type(first, second));
    } else if (type_equal(second->type, first->type)) {
        node->type = first->type;
    } else {
        refuse_type(checker, second, type_phrase(checker->diagnostics, first->type));
    }
}
