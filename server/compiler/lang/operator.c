#include "compiler/lang/operator.h"

#include "base/buffer.h"

static const struct operator_info operators[] = {
    [OP_NONE] = {NULL, "", FAMILY_ARITHMETIC, PRECEDENCE_PRIMARY, NULL},
    [OP_NEGATE] = {"NEG", "-", FAMILY_ARITHMETIC, PRECEDENCE_UNARY, NULL},
    [OP_NOT] = {"NOT", "!", FAMILY_LOGIC, PRECEDENCE_UNARY, NULL},
    [OP_ADD] = {"ADD", "+", FAMILY_ARITHMETIC, PRECEDENCE_SUM, NULL},
    [OP_SUBTRACT] = {"MINUS", "-", FAMILY_ARITHMETIC, PRECEDENCE_SUM, NULL},
    [OP_MULTIPLY] = {"MULTIPLY", "*", FAMILY_ARITHMETIC, PRECEDENCE_PRODUCT, NULL},
    [OP_DIVIDE] = {"DIVIDE", "/", FAMILY_ARITHMETIC, PRECEDENCE_PRODUCT, NULL},
    [OP_QUOTIENT] = {"QUOTIENT", "/", FAMILY_ARITHMETIC, PRECEDENCE_PRODUCT, NULL},
    [OP_REMAINDER] = {"REMAINDER", "%", FAMILY_ARITHMETIC, PRECEDENCE_PRODUCT, "fmod"},
    [OP_POWER] = {"POWER", "", FAMILY_ARITHMETIC, PRECEDENCE_PRIMARY, "pow"},
    [OP_COMPLEMENT] = {"COMPLEMENT", "~", FAMILY_BITS, PRECEDENCE_UNARY, NULL},
    [OP_BIT_AND] = {"BIT_AND", "&", FAMILY_BITS, PRECEDENCE_BITS, NULL},
    [OP_BIT_OR] = {"BIT_OR", "|", FAMILY_BITS, PRECEDENCE_BITS, NULL},
    [OP_BIT_XOR] = {"BIT_XOR", "^", FAMILY_BITS, PRECEDENCE_BITS, NULL},
    [OP_SHIFT_LEFT] = {"SHIFT_LEFT", "<<", FAMILY_BITS, PRECEDENCE_SHIFT, NULL},
    [OP_SHIFT_RIGHT] = {"SHIFT_RIGHT", ">>", FAMILY_BITS, PRECEDENCE_SHIFT, NULL},
    [OP_EQUAL] = {"EQ", "==", FAMILY_COMPARISON, PRECEDENCE_EQUALITY, NULL},
    [OP_NOT_EQUAL] = {"NEQ", "!=", FAMILY_COMPARISON, PRECEDENCE_EQUALITY, NULL},
    [OP_LESS] = {"LT", "<", FAMILY_COMPARISON, PRECEDENCE_ORDER, NULL},
    [OP_LESS_EQUAL] = {"LTE", "<=", FAMILY_COMPARISON, PRECEDENCE_ORDER, NULL},
    [OP_GREATER] = {"GT", ">", FAMILY_COMPARISON, PRECEDENCE_ORDER, NULL},
    [OP_GREATER_EQUAL] = {"GTE", ">=", FAMILY_COMPARISON, PRECEDENCE_ORDER, NULL},
    [OP_AND] = {"AND", "&&", FAMILY_LOGIC, PRECEDENCE_AND, NULL},
    [OP_OR] = {"OR", "||", FAMILY_LOGIC, PRECEDENCE_OR, NULL},
    [OP_COMMA] = {"COMMA", ",", FAMILY_SEQUENCE, PRECEDENCE_EFFECT, NULL},
};

const struct operator_info *operator_info(enum operator_kind op)
{
    return &operators[op];
}

enum operator_kind operator_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(operators); i++) {
        if (text_equal(operators[i].name, name))
            return (enum operator_kind)i;
    }
    return OP_NONE;
}

enum operator_kind operator_spelt(const char *spelling, bool is_unary)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (text_equal(operators[i].spelling, spelling) &&
            (operators[i].precedence == PRECEDENCE_UNARY) == is_unary)
            return (enum operator_kind)i;
    }
    return OP_NONE;
}
