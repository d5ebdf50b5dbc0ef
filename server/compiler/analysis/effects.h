// What a node does beside giving a value. A pass asks this before it writes an expression twice,
// compares two, or lets C choose their order.
//
// The answer for a built-in function comes from its entry in the catalogue. That for a call of the
// user's own function comes from a summary of its body, which the checker makes once every call is
// bound. Until then, such a call may do anything.
#pragma once

#include "compiler/lang/ast.h"

enum effect {
    EFFECT_WRITES = 1 << 0,         // it changes an operand; node_changes says which
    EFFECT_PRINTS = 1 << 1,         //
    EFFECT_BARRIER = 1 << 2,        // the work-items of a group wait for each other
    EFFECT_USES_DEVICE = 1 << 3,    // the host gives work to a device, or waits for it
    EFFECT_CHANGES_SHARED = 1 << 4, // what functions share: a global variable or a growing list
    EFFECT_RANDOM = 1 << 5,         // it gives another value each time
    EFFECT_OTHER = 1 << 6,          // it saves a file, say, or is raw text, which may do anything

    // These two change nothing, but tell what the effects of others can reach.
    EFFECT_READS_SHARED = 1 << 7,
    EFFECT_TAKES_WHOLE_ARRAY = 1 << 8, // as swap, save and compare do
};

// A set of enum effect, for the node itself without its operands.
unsigned node_effects(const struct node *node);

// Whether working the node out twice may differ from working it out once. Its operands do not
// count: use node_contains for a whole expression.
bool node_has_effect(const struct node *node);

// Whether two expressions are written alike, and have no effect.
bool is_same_value(const struct node *a, const struct node *b);

bool node_has_barrier(const struct node *node);
bool node_uses_device(const struct node *node);

// Adds what the function's body does to its symbol. Summarise its callees first.
void summarise_function(struct symbol *function);
