// Shows that polynomials are at least 0 wherever some guards hold, or finds a condition on a
// launch's inputs under which they are.
//
// It removes the goal's latest term, as Fourier and Motzkin would: if `goal - k * fact` is at least
// 0 for a true fact and k >= 0, then so is the goal. Each guard and bound that removes the term is
// one way on. A way ends where the terms' ranges settle the goal, or where only inputs are left.
// What is left is then a comparison for the launcher to make.
//
// A condition is text in postfix form: a polynomial and "?" ask whether it is at least 0, and "&"
// and "|" join two answers. The empty condition always holds, and a null one never does.
#pragma once

#include "compiler/analysis/polynomial.h"

// A condition under which all the goals hold. Without `may_assume`, it is empty or null.
const char *condition_for(struct algebra *algebra, const struct fact *goals,
                          const struct fact *guards, bool may_assume);

bool always_holds(struct algebra *algebra, const struct fact *goals, const struct fact *guards);

// That a polynomial of inputs is at least 0.
const char *condition_that(struct arena *arena, const struct poly *poly);
const char *condition_and(struct arena *arena, const char *a, const char *b);
