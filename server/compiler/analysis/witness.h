// Witnesses: values of the ids and counters for which some code is sure to be reached, with a
// polynomial at 0 or above. The prover shows that a thing never happens, and this that it does.
//
// It tries each counter at the ends that the facts give it, and then tests every fact. So it finds
// none if a fact is about data, or was not understood. A fact about inputs passes if it holds once
// they are large enough, as "the loop has a round" does. The goal itself must hold for all inputs.
#pragma once

#include "compiler/analysis/ranges.h"

// The ids of one dimension depend on each other. If the facts or the polynomial mention two kinds,
// this adds facts that keep to the first group, where that is simple.
const struct fact *witness_relate_ids(const struct ranges *ranges, const struct poly *poly,
                                      const struct fact *facts, const struct fact *next);

// The facts, and the bounds of each counter that they or the polynomial mention.
const struct fact *witness_add_bounds(struct arena *arena, const struct poly *poly,
                                      const struct fact *facts);

// The facts must have their bounds.
bool witness_exists(struct algebra *algebra, const struct poly *goal, const struct fact *facts);

// Puts the value in the place of the term, in each fact.
const struct fact *facts_substitute(struct arena *arena, const struct fact *facts,
                                    const struct term *term, const struct poly *value);
