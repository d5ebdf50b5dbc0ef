// The names of a vector's lanes: "xy", "s03", "lo", "hi", "even" and "odd".
#pragma once

#include "compiler/lang/type.h"

struct swizzle {
    int count;
    int lanes[MAX_LANES];
};

// False if the text names no lanes. A lane that the vector lacks is listed like any other.
bool swizzle_parse(const char *text, int vector_lanes, struct swizzle *swizzle);
const char *swizzle_spell(struct arena *arena, const struct swizzle *swizzle, int vector_lanes);
bool swizzle_repeats(const struct swizzle *swizzle);
