// What the operations on whole numbers give, in symbolic form. Where that is no polynomial it is a
// term, with the bounds that the operation has. Equal operations give the same term, so a guard
// on `i % 3` tells of a later `i % 3`.
#pragma once

#include "compiler/analysis/polynomial.h"
#include "compiler/lang/operator.h"
#include "compiler/lang/type.h"

struct range range_of_type(const struct type *type);

// A new term, which may be any number of the type.
const struct poly *number_unknown(struct algebra *algebra, const struct type *type);
// A new term, which is one of the alternatives.
const struct poly *number_among(struct algebra *algebra, const struct alternative *alternatives);
const struct alternative *alternative_add(struct arena *arena, struct alternative alternative);

// The value, wrapped around into the type's range. The guards may show that it is there already.
const struct poly *number_wrap(struct algebra *algebra, const struct type *type,
                               const struct poly *value, const struct fact *guards);
// The result before it is wrapped into a type, if that is a polynomial. Otherwise null.
const struct poly *number_exact(struct arena *arena, enum operator_kind op, const struct poly *a,
                                const struct poly *b);
// The result of a quotient, a remainder, >>, &, | or ^. Null for any other operator.
const struct poly *number_bounded(struct algebra *algebra, const struct type *type,
                                  enum operator_kind op, const struct poly *a,
                                  const struct poly *b);
// The smaller of the two if `side` is -1, and the larger if it is 1.
const struct poly *number_extreme(struct algebra *algebra, int side, const struct poly *a,
                                  const struct poly *b);
const struct poly *number_clamp(struct algebra *algebra, const struct type *type,
                                const struct poly *low, const struct poly *high);
