// Arithmetic, comparisons and choices, with C's types.
#include "tools/import/translator.h"

#include <math.h>

// Up to here a whole number is the same as a float, so literals may take either type.
#define SMALL 0x1p24L

const char *operator_name(enum operator_kind op)
{
    return op == OP_NONE ? "NONE" : operator_info(op)->name;
}

enum operator_kind operator_for(enum operator_kind op, const struct type *type)
{
    return op == OP_DIVIDE && type_lane(type)->kind == TYPE_INTEGER ? OP_QUOTIENT : op;
}

bool is_shift(enum operator_kind op)
{
    return operator_info(op)->precedence == PRECEDENCE_SHIFT;
}

struct draft *operator_block(struct translator *t, enum operator_kind op, struct draft *left,
                             struct draft *right)
{
    static const char *const forms[] = {[FAMILY_ARITHMETIC] = "math_arithmetic OP= A B",
                                        [FAMILY_BITS] = "math_bits OP= A B",
                                        [FAMILY_COMPARISON] = "logic_compare OP= A B",
                                        [FAMILY_LOGIC] = "logic_operation OP= A B"};
    if (op == OP_REMAINDER)
        return block_of(t, "math_modulo DIVIDEND DIVISOR", left, right);
    if (op == OP_QUOTIENT)
        return block_of(t, "math_quotient DIVIDEND DIVISOR", left, right);
    return block_of(t, forms[operator_info(op)->family], operator_name(op), left, right);
}

static bool counts_work_items(struct value left, struct value right)
{
    if (!draft_is(left.block, "work_item") || !draft_is(right.block, "work_item") ||
        !text_equal(draft_field(left.block, "DIMENSION"), draft_field(right.block, "DIMENSION")))
        return false;
    return strstr(draft_field(left.block, "FUNCTION"), "group") &&
           strstr(draft_field(right.block, "FUNCTION"), "local");
}

static long double apply(enum operator_kind op, long double a, long double b)
{
    return op == OP_ADD          ? a + b
           : op == OP_SUBTRACT   ? a - b
           : op == OP_MULTIPLY   ? a * b
           : op == OP_DIVIDE     ? truncl(a / b)
           : op == OP_SHIFT_LEFT ? ldexpl(a, (int)b)
                                 : floorl(ldexpl(a, -(int)b));
}

static struct value bit_bounds(enum operator_kind op, struct value a, struct value b)
{
    struct value result = {.is_constant =
                               a.is_constant && b.is_constant && a.low >= 0 && b.low >= 0};
    if (result.is_constant) {
        uint64_t x = (uint64_t)a.low;
        uint64_t y = (uint64_t)b.low;
        result.low = result.high = op == OP_BIT_AND ? x & y : op == OP_BIT_OR ? x | y : x ^ y;
    } else if (op == OP_BIT_AND && (a.low >= 0 || b.low >= 0)) {
        result.high = fminl(a.low >= 0 ? a.high : INFINITY, b.low >= 0 ? b.high : INFINITY);
    } else {
        long double most = fmaxl(fmaxl(a.high, b.high), -fminl(a.low, b.low) - 1);
        result.high = exp2l(ceill(log2l(most + 1))) - 1;
        result.low = a.low < 0 || b.low < 0 ? -result.high - 1 : 0;
    }
    return result;
}

// What the operation can give if nothing overflows.
static struct value bounds(enum operator_kind op, struct value a, struct value b)
{
    struct value result = {.low = -INFINITY, .high = INFINITY};
    bool may_divide_by_zero = (op == OP_DIVIDE || op == OP_REMAINDER) && b.low <= 0 && b.high >= 0;
    if (operator_info(op)->precedence == PRECEDENCE_BITS)
        return bit_bounds(op, a, b);
    if (is_shift(op) && !b.is_constant)
        return op == OP_SHIFT_LEFT
                   ? result
                   : (struct value){.low = fminl(a.low, 0), .high = fmaxl(a.high, 0)};
    result.is_constant = a.is_constant && b.is_constant && !may_divide_by_zero;
    if (op == OP_REMAINDER && result.is_constant) {
        result.low = result.high = fmodl(a.low, b.low);
    } else if (op == OP_REMAINDER || may_divide_by_zero) {
        result.high = fmaxl(-a.low, a.high);
        if (op == OP_REMAINDER)
            result.high = fminl(result.high, fmaxl(-b.low, b.high));
        result.low = a.low < 0 || (op == OP_DIVIDE && b.low < 0) ? -result.high : 0;
    } else if (op == OP_MULTIPLY && (counts_work_items(a, b) || counts_work_items(b, a))) {
        result.low = 0;
        result.high = fmaxl(a.high, b.high);
    } else {
        long double corners[] = {apply(op, a.low, b.low), apply(op, a.low, b.high),
                                 apply(op, a.high, b.low), apply(op, a.high, b.high)};
        result.low = fminl(fminl(corners[0], corners[1]), fminl(corners[2], corners[3]));
        result.high = fmaxl(fmaxl(corners[0], corners[1]), fmaxl(corners[2], corners[3]));
    }
    return result;
}

static bool is_small(struct value value)
{
    return value.is_constant && fabsl(value.low) <= SMALL;
}

struct value shift_count(struct translator *t, struct value count, const struct type *shifted)
{
    int bits = type_lane(shifted)->bits;
    if (count.type == &type_bool)
        return materialize(t, count);
    // OpenCL C uses only the low bits of a count.
    if (is_whole(count) && count.low == count.high && (count.low < 0 || count.low >= bits))
        return number_value(t, count.low - bits * floorl(count.low / bits), &type_int);
    bool is_vector = count.meant->kind == TYPE_VECTOR;
    if (count.type->kind == TYPE_VECTOR && count.type != shifted)
        return typed(block_of(t, "math_convert TYPE= VALUE", shifted->name, count.block), shifted);
    return is_vector || is_whole(count) ? count : materialize(t, count);
}

// The type in which the blocks give the right result without a conversion, or null.
static const struct type *type_as_it_is(enum operator_kind op, struct value left,
                                        struct value right, struct value result)
{
    bool shifts = is_shift(op);
    const struct type *own = !shifts              ? common_type(left, right)
                             : left.type->is_open ? left.type
                                                  : type_promoted(left.type);
    bool wraps = op != OP_DIVIDE && op != OP_REMAINDER && op != OP_SHIFT_RIGHT;
    if (!is_whole(left) || !is_whole(right) || left.meant->kind != TYPE_INTEGER ||
        !(wraps || (is_exact(left) && (shifts || is_exact(right)))))
        return NULL;
    if (own->is_open)
        return (op != OP_MULTIPLY || result.low != 0) && is_small(left) && is_small(right) &&
                       is_small(result) && right.type->is_open
                   ? own
                   : NULL;
    bool operands_fit =
        fits(left, own) && (shifts ? right.is_constant && right.low < own->bits : fits(right, own));
    return operands_fit && fits(result, own) ? own : NULL;
}

struct value operate(struct translator *t, enum operator_kind op, struct value left,
                     struct value right, const struct type *type)
{
    bool shifts = is_shift(op);
    if (!type_is_numeric(type))
        return lacks_type(t, t->current);
    if (shifts)
        right = shift_count(t, right, type);
    if (type->kind == TYPE_VECTOR)
        return typed(operator_block(t, operator_for(op, type), left.block, right.block), type);
    struct value result = bounds(op, left, right);
    const struct type *own = type_as_it_is(op, left, right, result);
    if (!own && shifts)
        left = promotes_to(left, type) ? left : materialize(t, left);
    else if (!own)
        unify(t, &left, &right);
    struct value value =
        typed(operator_block(t, operator_for(op, type), left.block, right.block), own ? own : type);
    value.meant = type;
    result = bounds(op, left, right);
    if (type->kind != TYPE_REAL &&
        (own || (is_exact(left) && (shifts || is_exact(right)) && fits(result, type)))) {
        value.low = result.low;
        value.high = result.high;
        value.is_constant = result.is_constant;
    }
    return value;
}

// The blocks compare an int with a uint by value, where C would wrap it around.
static void match_for_comparing(struct translator *t, struct value *left, struct value *right)
{
    const struct type *type = left->meant;
    const struct type *own = common_type(*left, *right);
    struct value *sides[] = {left, right};
    bool are_exact = is_exact(*left) && is_exact(*right);
    if (are_exact && own->kind == TYPE_INTEGER) {
        if (own->is_open || own->is_signed)
            return;
        type = fits(*left, own) && fits(*right, own) ? own : type;
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct value *side = sides[i];
        // It makes no difference in which type 0.5 is compared.
        if (are_exact && own == &type_float && side->type == &type_open_real &&
            (float)side->low == side->low)
            return;
        side->meant = type;
        if (type->kind == TYPE_INTEGER && !type->is_signed &&
            (side->is_constant ? side->low < 0 : side->type->is_signed))
            *side = materialize(t, *side);
    }
    unify(t, left, right);
}

// The blocks give true or false where C gives an int. For vectors, both give a mask.
static struct value logical(const struct syntax *node, struct draft *block)
{
    struct value value =
        typed(block, node->c.type->kind == TYPE_VECTOR ? node->c.type : &type_bool);
    value.meant = node->c.type;
    return value;
}

static struct value comparison_of(struct translator *t, struct syntax *node)
{
    struct value left = pointer_of(t, value_of(t, syntax_at(node, 0)));
    struct value right = pointer_of(t, value_of(t, syntax_at(node, 1)));
    bool compares_truth = left.type == &type_bool && right.type == &type_bool &&
                          operator_info(node->op)->precedence == PRECEDENCE_EQUALITY;
    if (type_is_number(left.meant) && !compares_truth)
        match_for_comparing(t, &left, &right);
    return logical(node, operator_block(t, node->op, left.block, right.block));
}

static struct draft *operand_of_logic(struct translator *t, const struct syntax *node, size_t index)
{
    struct value value = value_of(t, syntax_at(node, index));
    if (node->c.type->kind != TYPE_VECTOR)
        return as_condition(t, value);
    value = materialize(t, value);
    return value.type == node->c.type
               ? value.block
               : operator_block(t, OP_NOT_EQUAL, value.block, number_block(t, 0));
}

static struct value pointer_arithmetic(struct translator *t, struct syntax *node)
{
    struct draft *sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct syntax *side = syntax_at(node, i);
        if (side->c.type == &type_error)
            return lacks_type(t, side);
        struct value value = value_of(t, side);
        sides[i] = side->c.is_pointer ? pointer_of(t, value).block
                                      : scaled(t, as_index(t, value), node->c.row_length);
    }
    struct draft *block = operator_block(t, node->op, sides[0], sides[1]);
    // The difference of two pointers to rows counts rows.
    size_t row_length = node->c.is_pointer ? 0 : syntax_at(node, 0)->c.row_length;
    if (row_length > 1)
        block = operator_block(t, OP_QUOTIENT, block, number_block(t, row_length));
    return typed(block, node->c.type);
}

static struct value comma_of(struct translator *t, struct syntax *node)
{
    struct syntax *first = syntax_at(node, 0);
    if (!syntax_has_effect(first))
        return value_of(t, syntax_at(node, 1));
    if (first->c.type == &type_void)
        return give_up(t, "No block stands for this kind of expression.");
    struct draft *effect = value_of(t, first).block;
    struct value value = materialize(t, value_of(t, syntax_at(node, 1)));
    return typed(block_of(t, "comma FIRST VALUE", effect, value.block), value.type);
}

struct value binary_of(struct translator *t, struct syntax *node)
{
    enum operator_kind op = node->op;
    if (op == OP_COMMA)
        return comma_of(t, node);
    if (op == OP_AND || op == OP_OR) {
        struct draft *left = operand_of_logic(t, node, 0);
        return logical(node, operator_block(t, op, left, operand_of_logic(t, node, 1)));
    }
    if (operator_info(op)->family == FAMILY_COMPARISON)
        return comparison_of(t, node);
    if (syntax_at(node, 0)->c.is_pointer || syntax_at(node, 1)->c.is_pointer)
        return pointer_arithmetic(t, node);
    struct value left = value_of(t, syntax_at(node, 0));
    struct value right = value_of(t, syntax_at(node, 1));
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && is_whole(right) && right.is_constant &&
        right.low == 0 && type_lane(node->c.type)->kind == TYPE_INTEGER)
        return give_up(t, "No block divides a whole number by zero.");
    return operate(t, op, left, right, node->c.type);
}

static struct value negated(struct translator *t, struct value value, bool flips_bits)
{
    const struct type *type = value.meant;
    const char *digits = draft_field(value.block, "NUM");
    // Literals may be worked out as reals, which have a zero with a sign.
    if (!flips_bits && value.type == &type_open_integer && value.low <= 0 && value.high >= 0)
        value = materialize(t, value);
    if (!flips_bits && digits && *digits != '-' &&
        type_holds(&type_long, is_whole(value) ? -value.low : 0) &&
        (value.low != 0 || !is_whole(value))) {
        value.block = block_of(t, "math_number NUM=", arena_printf(t->arena, "-%s", digits));
        value.block->gives = value.type;
        value.low = value.high = -value.low;
        return value;
    }
    bool stays = is_whole(value) && type->kind == TYPE_INTEGER &&
                 (value.type->is_open ? is_small(value) : type_promoted(value.type) == type);
    value = stays ? value : materialize(t, value);
    struct value result =
        typed(block_of(t, flips_bits ? "math_complement VALUE" : "math_negate VALUE", value.block),
              value.type->is_open ? value.type : type);
    struct value range = {.low = -value.high - flips_bits, .high = -value.low - flips_bits};
    if (is_whole(value) && (value.type->is_open || fits(range, type)))
        result = (struct value){result.block, result.type, type,
                                range.low,    range.high,  value.is_constant};
    return result;
}

struct value unary_of(struct translator *t, struct syntax *node)
{
    if (node->c.type == &type_error)
        return lacks_type(t, node);
    if (node->op == OP_NOT) {
        struct draft *test = operand_of_logic(t, node, 0);
        // The test that stands for C's truth of a number.
        if (!draft_is(test, "logic_compare") || test->gives)
            return logical(node, block_of(t, "logic_negate BOOL", test));
        draft_set_field(test, "OP", "EQ");
        return logical(node, test);
    }
    struct value value = value_of(t, syntax_at(node, 0));
    // An array and a row are their own addresses.
    if (node->c.type->kind == TYPE_ARRAY || syntax_at(node, 0)->c.type->kind == TYPE_ARRAY)
        return pointer_of(t, value);
    if (text_equal(node->opcode, "*"))
        return typed(pointee_of(t, value), node->c.type);
    if (text_equal(node->opcode, "&"))
        return address_of(t, value, node->c.type);
    return node->op == OP_NONE ? value : negated(t, value, node->op == OP_COMPLEMENT);
}

struct value conditional_of(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    struct value test = value_of(t, syntax_at(node, 0));
    struct value first = pointer_of(t, value_of(t, syntax_at(node, 1)));
    struct value second = pointer_of(t, value_of(t, syntax_at(node, 2)));
    const struct type *own = common_type(first, second);
    struct value range = {.low = fminl(first.low, second.low),
                          .high = fmaxl(first.high, second.high)};
    bool stays = type->kind == TYPE_INTEGER && own->kind == TYPE_INTEGER &&
                 (own->is_open ? fmaxl(-range.low, range.high) <= SMALL : fits(range, own));
    if (first.type == &type_bool && second.type == &type_bool) {
        own = &type_bool;
        stays = true;
    } else if (type_is_number(type) && !stays) {
        unify(t, &first, &second);
    } else if (!stays) {
        first = materialize(t, first);
        second = materialize(t, second);
    }
    struct draft *condition = test.meant->kind != TYPE_VECTOR
                                  ? as_condition(t, test)
                                  : reinterpreted(t, test, type_mask(test.meant)).block;
    struct value value =
        typed(block_of(t, "logic_ternary IF THEN ELSE", condition, first.block, second.block),
              stays ? own : type);
    return stays ? (struct value){value.block, own, type, range.low, range.high, false} : value;
}
