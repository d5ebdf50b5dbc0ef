// Proofs: which tests a checked kernel can do without. They follow from the ranges of its whole
// numbers, and often rest on assumptions about a launch, such as that it has no more work-items
// than an array has elements. The launcher tests those once for each launch. If one fails, it takes
// the form of the kernel that relies on none of them.
//
// The proofs count on how checked code goes on after a fault. A read or a store that is not made
// gives 0, and so does a conversion that fails. A sum, difference, product or negation that
// overflows gives its first operand, as do a quotient and a remainder that cannot be worked out; an
// update such as += then leaves its target as it was. Once its work-item has had many faults, a
// loop may end without making its test. A statement or a test that holds a barrier is left out if
// only some of the group come to it.
#pragma once

#include "compiler/lang/ast.h"

enum proof { PROOF_NONE, PROOF_ASSUMED, PROOF_CERTAIN };

struct proofs;

// The program must have been lowered. A node in a function is proven only if it is at every call.
// The arguments of a pattern's formulas may have any value, and a pattern has no assumptions.
struct proofs *prove_kernels(struct arena *arena, const struct program *program);

// That a NODE_OPERATION, or a NODE_ASSIGN with an operator, neither overflows nor divides by zero;
// that the whole type of a NODE_CONVERT holds its real; that mul24 or mad24 stays within range.
enum proof proof_of_operation(const struct proofs *proofs, const struct node *node);
// That an index of a NODE_ELEMENT or a NODE_MEMBER lies within its axis.
enum proof proof_of_index(const struct proofs *proofs, const struct node *place, int axis);
// That no two work-items use the same element of a kernel's array parameter in global memory,
// given that no other parameter shares its memory.
enum proof proof_of_own_places(const struct proofs *proofs, const struct symbol *parameter);
// False if the private variable, which is declared without a value, is always set before it is
// read.
bool may_be_read_unset(const struct proofs *proofs, const struct symbol *variable);

// One line, in the form that runtime/launcher/assumptions.cpp reads. Null if there are none.
const char *assumptions_of(const struct proofs *proofs, const struct symbol *kernel);
