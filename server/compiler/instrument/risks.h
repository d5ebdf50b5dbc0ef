// The operations that can fail, on either side. Unsigned numbers wrap by definition.
#pragma once

#include "compiler/lang/ast.h"

// The probe that tests the operator in this type, and then does it. Null if nothing can go wrong.
const char *probe_for_operator(enum operator_kind op, const struct type *type);
// The type in which C works out a NODE_OPERATION, or a NODE_ASSIGN with an operator.
const struct type *working_type(const struct node *node);

// Of an operation or an update.
bool divides_wholes(const struct node *node);
// Whether the node turns a real into a whole number that may not hold it.
bool may_not_fit(const struct node *node);
bool has_narrow_factors(const struct node *node);
// It overflows for the lowest number.
bool is_signed_abs(const struct node *node);
// Whether the node makes that result unsigned, as OpenCL's own is, or uses only its bits. Any
// result is right then.
bool takes_bits_of_abs(const struct node *node, const struct node *operand);
