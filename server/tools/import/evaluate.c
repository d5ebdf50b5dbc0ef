// The values of C's constant expressions, which Clang's tree gives only in places.
#include "tools/import/syntax.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static uint64_t bits_of(long double value)
{
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

// NaN where C gives no value.
static long double convert_to(const struct type *type, const struct type *from, long double value)
{
    if (type == &type_bool)
        return value != 0;
    if (type->kind == TYPE_REAL)
        return type == &type_float ? (float)value : (double)value;
    if (from->kind == TYPE_REAL)
        return type_holds(type, truncl(value)) ? truncl(value) + 0 : NAN;
    return type_wrap(type, bits_of(value));
}

static bool compare(enum operator_kind op, long double a, long double b)
{
    if (a == b)
        return op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
    if (a < b)
        return op == OP_NOT_EQUAL || op == OP_LESS || op == OP_LESS_EQUAL;
    return op == OP_NOT_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL;
}

static long double fold_integers(enum operator_kind op, const struct type *type, long double a,
                                 long double b)
{
    uint64_t x = bits_of(a);
    uint64_t y = bits_of(b);
    int count = (int)(y & (unsigned)(type->bits - 1));
    switch (op) {
    case OP_ADD:
        return type_wrap(type, x + y);
    case OP_SUBTRACT:
        return type_wrap(type, x - y);
    case OP_MULTIPLY:
        return type_wrap(type, x * y);
    case OP_DIVIDE:
        return (a - fmodl(a, b)) / b + 0;
    case OP_REMAINDER:
        return fmodl(a, b) + 0;
    case OP_BIT_AND:
        return type_wrap(type, x & y);
    case OP_BIT_OR:
        return type_wrap(type, x | y);
    case OP_BIT_XOR:
        return type_wrap(type, x ^ y);
    case OP_SHIFT_LEFT:
        return type_wrap(type, x << count);
    default:
        return floorl(ldexpl(a, -count));
    }
}

static long double fold_binary(enum operator_kind op, const struct type *type, long double a,
                               long double b)
{
    if (op == OP_NONE || op == OP_COMMA)
        return NAN;
    if (op == OP_AND || op == OP_OR)
        return op == OP_AND ? a != 0 && b != 0 : a != 0 || b != 0;
    if (operator_info(op)->family == FAMILY_COMPARISON)
        return compare(op, a, b);
    if (type->kind == TYPE_INTEGER)
        return fold_integers(op, type, a, b);
    double x = (double)a;
    double y = (double)b;
    return convert_to(type, type,
                      op == OP_ADD        ? x + y
                      : op == OP_SUBTRACT ? x - y
                      : op == OP_MULTIPLY ? x * y
                                          : x / y);
}

static long double fold_unary(const struct syntax *node, const struct type *type, long double a)
{
    if (node->op == OP_NEGATE)
        return type->kind == TYPE_REAL ? -a : type_wrap(type, -bits_of(a));
    if (node->op == OP_COMPLEMENT)
        return type_wrap(type, ~bits_of(a));
    return node->op == OP_NOT ? a == 0 : text_equal(node->opcode, "+") ? a : NAN;
}

static long double fold_sizeof(const struct syntax_tree *tree, const struct syntax *node)
{
    struct c_type type =
        node->children.count > 0 ? syntax_at(node, 0)->c : c_type_at(tree, node, "argType");
    if (text_equal(node->name, "vec_step"))
        return type_lanes(type.type) == 3 ? 4 : type_lanes(type.type);
    size_t size = text_equal(node->name, "sizeof") ? type.size : type.alignment;
    return type.type == &type_error || size == 0 ? NAN : (long double)size;
}

static long double fold_name(const struct syntax_tree *tree, struct syntax *declaration)
{
    if (syntax_is(declaration, "EnumConstantDecl"))
        return declaration->is_constant ? declaration->value : NAN;
    if (!syntax_is(declaration, "VarDecl") || declaration->c.is_volatile ||
        syntax_is_written(declaration))
        return NAN;
    return syntax_value(tree, syntax_at(declaration, 0), NAN);
}

static long double fold(const struct syntax_tree *tree, struct syntax *node)
{
    const struct type *type = node->c.type;
    const json_t *written = json_object_get(node->json, "value");
    struct syntax *first = syntax_at(node, 0);
    if (type == &type_sampler && node->children.count == 1)
        return syntax_value(tree, first, NAN);
    if (!type_is_number(type) && type != &type_bool)
        return NAN;
    if (json_is_boolean(written))
        return json_is_true(written);
    if (json_is_integer(written))
        return type_wrap(type, json_integer_value(written));
    if (json_is_string(written) && (type->kind == TYPE_INTEGER || node->children.count == 0))
        return convert_to(type, type, strtold(json_string_value(written), NULL));
    if (syntax_is(node, "UnaryExprOrTypeTraitExpr"))
        return fold_sizeof(tree, node);
    if (syntax_is(node, "DeclRefExpr"))
        return fold_name(tree, node->target);
    if (syntax_is(node, "ImplicitValueInitExpr"))
        return 0;
    if (!syntax_evaluate(tree, first))
        return NAN;
    if (syntax_is(node, "ConditionalOperator"))
        return syntax_value(tree, syntax_at(node, first->value != 0 ? 1 : 2), NAN);
    if (syntax_is(node, "UnaryOperator"))
        return fold_unary(node, type, first->value);
    if (syntax_is(node, "BinaryOperator") && syntax_evaluate(tree, syntax_at(node, 1)))
        return fold_binary(node->op, type, first->value, syntax_at(node, 1)->value);
    bool passes_on = text_ends_with(node->kind, "CastExpr") || syntax_is(node, "ParenExpr") ||
                     syntax_is(node, "ConstantExpr") || syntax_is(node, "InitListExpr");
    return passes_on ? convert_to(type, first->c.type, first->value) : NAN;
}

bool syntax_evaluate(const struct syntax_tree *tree, struct syntax *node)
{
    if (!node->is_evaluated) {
        node->is_evaluated = true; // first, since `int n = n` names itself
        node->value = fold(tree, node);
        node->is_constant = isfinite(node->value);
    }
    return node->is_constant;
}

long double syntax_value(const struct syntax_tree *tree, struct syntax *node, long double otherwise)
{
    return syntax_evaluate(tree, node) ? node->value : otherwise;
}

bool syntax_is_zero(const struct syntax_tree *tree, struct syntax *node)
{
    if (syntax_evaluate(tree, node))
        return node->value == 0 && !signbit(node->value);
    bool is_zero = syntax_is(node, "InitListExpr") || syntax_is(node, "ImplicitValueInitExpr") ||
                   syntax_is(node, "CompoundLiteralExpr") || text_ends_with(node->kind, "CastExpr");
    for (size_t i = 0; is_zero && i < node->children.count; i++)
        is_zero = syntax_is_zero(tree, syntax_at(node, i));
    return is_zero;
}
