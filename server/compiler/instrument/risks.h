// The operations that can fail, on either side. Lanes and unsigned numbers wrap by definition.
#pragma once

#include "compiler/lang/ast.h"

// The probe that tests the operator in this type, or null if nothing can go wrong. "divisor" takes
// and gives only the second operand, and the others do the whole operation.
const char *probe_for_operator(enum operator_kind op, const struct type *type);
// The type in which C works out a NODE_OPERATION, or a NODE_ASSIGN with an operator.
const struct type *working_type(const struct node *node);

// Whether the node turns a real into a whole number that may not hold it.
bool may_not_fit(const struct node *node);
bool has_narrow_factors(const struct node *node);
