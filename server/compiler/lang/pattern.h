// The patterns: whole algorithms whose kernels come from templates/patterns/.
#pragma once

#include "compiler/lang/ast.h"

enum algorithm {
    ALGORITHM_MAP,
    ALGORITHM_REDUCE,
    ALGORITHM_SCAN,
    ALGORITHM_FILTER,
    ALGORITHM_HISTOGRAM,
    ALGORITHM_SORT,
    ALGORITHM_TRANSPOSE,
    ALGORITHM_STENCIL,
    ALGORITHM_PRODUCT,
};

// How elements are joined, unless the pattern has a formula for that.
enum reduction { REDUCTION_ADD, REDUCTION_MULTIPLY, REDUCTION_MIN, REDUCTION_MAX };

enum pattern_variant {
    VARIANT_INCLUSIVE,
    VARIANT_EXCLUSIVE, // of a scan
    VARIANT_ASCENDING,
    VARIANT_DESCENDING, // of a sort
    VARIANT_NEAREST,
    VARIANT_WRAP,
    VARIANT_ZERO, // what a stencil finds past the edge
};

// What a pattern's block and its menus choose.
struct pattern_mode {
    enum algorithm algorithm;
    const char *name; // of the algorithm's template, and of its function in the runtime
    enum reduction reduction;
    enum pattern_variant variant;
};

// The operands of NODE_PATTERN. One that a pattern lacks is an empty sequence.
OPERAND(pattern_target, PATTERN_TARGET, 0);
OPERAND(pattern_source, PATTERN_SOURCE, 1);
OPERAND(pattern_formula, PATTERN_FORMULA, 2); // a NODE_RULE
OPERAND(pattern_start, PATTERN_START, 3);
OPERAND(pattern_second_target, PATTERN_SECOND_TARGET, 4);
OPERAND(pattern_second_source, PATTERN_SECOND_SOURCE, 5);

OPERAND(rule_value, RULE_VALUE, 0);
enum { RULE_NAMES = 1 };
OPERAND(map_rule, MAP_RULE, 0);
enum { MAP_SOURCES = 1 };
// Of NODE_NEIGHBOUR, and of the declaration that the checker makes of it.
OPERAND(neighbour_rows, NEIGHBOUR_ROWS, 0);
OPERAND(neighbour_columns, NEIGHBOUR_COLUMNS, 1);

// What stands for one tag of a template: a formula, a type, a parameter or a word.
struct pattern_part {
    const char *name;
    const struct node *formula; // a macro, whose arguments are named "{{1}}", "{{2}}" and so on
    const struct type *type;
    const struct symbol *symbol;
    const char *word;
};

// A lowered pattern. It belongs to a kernel that has its parameters, and its formulas for a body.
struct pattern {
    const struct pattern_mode *mode;
    size_t target_count, source_count; // the first parameters
    size_t own_count;                  // those and any others that the template names
    struct list parts;
    bool is_custom;         // the user gave a formula in place of an operator
    const struct type *key; // of a sort
    // In a checked form, each of its kernels ends its parameters and starts its body with these.
    struct node *last_parameters;
    const struct node *prologue;
    const struct node *stencil; // its rule, whose names hold their row and column offsets
};

static inline bool pattern_has(const struct node *pattern, size_t operand)
{
    return node_at(pattern, operand)->kind != NODE_SEQUENCE;
}

// Of an array's elements, or of a variable or a map.
static inline const struct type *element_type(const struct node *node)
{
    return node->type->kind == TYPE_ARRAY ? node->type->element : node->type;
}
