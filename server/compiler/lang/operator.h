// The one table of operators, for the catalogue, the checker and the printer.
#pragma once

#include <stdbool.h>

enum operator_kind {
    OP_NONE,
    OP_NEGATE,
    OP_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_QUOTIENT,
    OP_REMAINDER,
    OP_POWER,
    OP_COMPLEMENT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_AND,
    OP_OR,
    OP_COMMA,
};

enum operator_family {
    FAMILY_ARITHMETIC,
    FAMILY_BITS,
    FAMILY_COMPARISON,
    FAMILY_LOGIC,
    FAMILY_SEQUENCE
};

// C's levels, loosest first.
enum precedence {
    PRECEDENCE_EFFECT, // an assignment or a comma, which always gets brackets as a value
    PRECEDENCE_ANY,
    PRECEDENCE_CHOICE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BITS, // C has three levels here; the printer brackets any mix of them
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_PRIMARY,
};

struct operator_info {
    const char *name;     // in the catalogue; Blockly's dropdown value where it has one
    const char *spelling; // in C
    enum operator_family family;
    enum precedence precedence;
    const char *real_function; // the built-in that does the work on reals, where C has no operator
};

const struct operator_info *operator_info(enum operator_kind op);
// OP_NONE if there is none.
enum operator_kind operator_named(const char *name);
// The operator that C spells so, or OP_NONE. "/" gives OP_DIVIDE.
enum operator_kind operator_spelt(const char *spelling, bool is_unary);
