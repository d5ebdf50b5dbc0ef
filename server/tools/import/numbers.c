// Where C converts a number, the blocks often do the same by themselves. This finds the places
// where they would not, and only there adds an “as” block.
#include "tools/import/translator.h"

#include <math.h>
#include <stdlib.h>

struct value typed(struct draft *block, const struct type *type)
{
    bool is_integer = type->kind == TYPE_INTEGER && !type->is_open;
    block->gives = type;
    return (struct value){block,
                          type,
                          type,
                          is_integer ? type_lowest(type) : 0,
                          is_integer ? type_highest(type) : type == &type_bool,
                          false};
}

// With the fewest digits that give the same number.
const char *spell_number(struct translator *t, long double number, const struct type *type)
{
    if (type->kind != TYPE_REAL)
        return arena_printf(t->arena, "%.0Lf", number == 0 ? 0 : number);
    const char *text = "";
    for (int digits = 6; digits <= 17; digits++) {
        text = arena_printf(t->arena, "%.*Lg", digits, number);
        if ((type == &type_float ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    return strpbrk(text, ".e") ? text : arena_printf(t->arena, "%s.0", text);
}

struct value number_value(struct translator *t, long double number, const struct type *type)
{
    const char *text = spell_number(t, number, type);
    if (type == &type_bool)
        return typed(block_of(t, "logic_boolean BOOL=", number != 0 ? "TRUE" : "FALSE"), type);
    struct value value =
        typed(block_of(t, "math_number NUM=",
                       type == &type_float ? arena_printf(t->arena, "%sf", text) : text),
              type == &type_float       ? type
              : type->kind == TYPE_REAL ? &type_open_real
                                        : &type_open_integer);
    return (struct value){value.block, value.type, type, number, number, true};
}

struct draft *number_block(struct translator *t, long double whole)
{
    return number_value(t, whole, &type_long).block;
}

bool is_whole(struct value value)
{
    return value.type->kind == TYPE_INTEGER;
}

bool fits(struct value value, const struct type *type)
{
    return type_holds(type, value.low) && type_holds(type, value.high);
}

bool promotes_to(struct value value, const struct type *type)
{
    return is_whole(value) && !value.type->is_open && type_promoted(value.type) == type;
}

bool is_exact(struct value value)
{
    const struct type *meant = value.meant;
    if (value.type == meant || value.type == &type_bool || !type_is_number(meant))
        return meant->kind != TYPE_VECTOR || value.type == meant;
    if (value.type->kind == TYPE_REAL)
        return meant == &type_double;
    if (meant->kind == TYPE_INTEGER)
        return is_whole(value) && fits(value, meant);
    return fmaxl(-value.low, value.high) <= (meant == &type_float ? 0x1p24L : 0x1p53L);
}

struct value implicit_cast(struct translator *t, struct value value, const struct type *type)
{
    // Wrapping twice is the same as wrapping to the narrower type.
    bool wraps_anyway = is_whole(value) && value.meant->kind == TYPE_INTEGER &&
                        type->kind == TYPE_INTEGER && type->bits <= value.meant->bits;
    if (type == value.meant)
        return value;
    if (type == &type_bool)
        return typed(as_condition(t, value), type);
    if (type->kind == TYPE_VECTOR) {
        value = implicit_cast(t, value, type->element);
        struct draft *block = as_stored(t, value);
        value = block == value.block ? value : typed(block, type->element);
    } else if (!wraps_anyway && !is_exact(value)) {
        value = materialize(t, value);
    }
    value.meant = type;
    return value;
}

struct value materialize(struct translator *t, struct value value)
{
    const struct type *type = value.meant;
    if (value.type == type || !(type_is_numeric(value.type) || value.type == &type_bool))
        return value;
    if (type->kind == TYPE_VECTOR) {
        struct draft *vector = block_of(t, "vector_make TYPE= PART0", type->name, value.block);
        vector->mutation = "items=\"1\"";
        return typed(vector, type);
    }
    if (type == &type_float && draft_is(value.block, "math_number") && isfinite((float)value.low))
        return number_value(t, (float)value.low, type);
    struct value result =
        typed(block_of(t, "math_convert TYPE= VALUE", type_field(t, type), value.block), type);
    if (value.is_constant) {
        result.is_constant = true;
        result.low = result.high = type->kind == TYPE_REAL ? value.low
                                   : is_whole(value)       ? type_wrap(type, value.low)
                                                           : truncl(value.low);
    } else if (value.type->kind != TYPE_REAL && is_exact(value)) {
        result.low = value.low;
        result.high = value.high;
    }
    return result;
}

struct draft *as_stored(struct translator *t, struct value value)
{
    const struct type *from = value.type;
    const struct type *to = value.meant;
    if (!type_is_number(to))
        return value.block;
    // The checker asks for an “as” block wherever digits are lost.
    bool is_silent = from == &type_bool ? false
                     : value.is_constant || from->is_open
                         ? fits(value, to) && (from->kind == TYPE_INTEGER || to->kind == TYPE_REAL)
                     : from->kind != to->kind ? from->kind == TYPE_INTEGER
                                              : from->bits < 64 || to->bits == 64;
    return is_silent ? value.block : materialize(t, value).block;
}

struct draft *as_condition(struct translator *t, struct value value)
{
    if (value.type == &type_bool)
        return value.block;
    value = is_exact(value) ? pointer_of(t, value) : materialize(t, value);
    if (draft_is(value.block, "math_number"))
        return number_value(t, value.low != 0, &type_bool).block;
    struct draft *zero =
        value.type->kind == TYPE_POINTER ? null_pointer(t, value.type).block : number_block(t, 0);
    return operator_block(t, OP_NOT_EQUAL, value.block, zero);
}

struct draft *as_index(struct translator *t, struct value value)
{
    // An address wraps around as a number of 64 bits does.
    bool is_plain = is_whole(value) && (is_exact(value) || value.meant->bits == 64);
    return is_plain ? value.block : materialize(t, value).block;
}

static const struct type *smallest_fit(struct value value)
{
    return fits(value, &type_int) ? &type_int : fits(value, &type_long) ? &type_long : &type_ulong;
}

const struct type *common_type(struct value left, struct value right)
{
    if (!type_is_number(left.type) || !type_is_number(right.type))
        return &type_error;
    if (!left.type->is_open && !right.type->is_open)
        return type_common(left.type, right.type);
    struct value open = left.type->is_open ? left : right;
    struct value other = left.type->is_open ? right : left;
    if (other.type->kind == TYPE_REAL)
        return other.type;
    if (open.type == &type_open_real || other.type->is_open)
        return open.type;
    const struct type *type = type_promoted(other.type);
    return fits(open, type) ? type : type_common(type, smallest_fit(open));
}

void unify(struct translator *t, struct value *left, struct value *right)
{
    const struct type *type = left->meant;
    // A literal is converted first, since it prints without a cast.
    bool starts_right =
        left->type != &type_bool &&
        (right->type == &type_bool || (right->type->is_open && !left->type->is_open));
    struct value *order[] = {starts_right ? right : left, starts_right ? left : right};
    for (size_t i = 0; i < COUNT_OF(order) && common_type(*left, *right) != type; i++)
        *order[i] = materialize(t, *order[i]);
}

struct value reinterpreted(struct translator *t, struct value value, const struct type *type)
{
    value = materialize(t, value);
    if (draft_is(value.block, "math_reinterpret")) {
        struct draft *inner = draft_socket(value.block, "VALUE");
        value = typed(inner, inner->gives);
    }
    if (value.type == type)
        return value;
    return typed(block_of(t, "math_reinterpret TYPE= VALUE", type_field(t, type), value.block),
                 type);
}
