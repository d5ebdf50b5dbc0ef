// Whether each work-item of a launch uses its own elements of an array.
//
// It does if an element's indices give away the ids of the work-item that uses it, in the same way
// at every use. An index `id + offset` gives away that id, and so does `id * width + rest` with
// 0 <= rest < width. The offset and the width must be the same all through the launch.
#pragma once

#include "compiler/analysis/ranges.h"

// The uses of one array so far. A zeroed struct has none.
struct own_places {
    size_t access_count;
    struct own_axis {
        const struct poly *head; // the part of each index that has the ids, or null if it differs
        unsigned dimensions;     // a bit for each of those ids
        const char *condition;   // for every rest to be within its width
    } axes[MAX_RANK];
};

void own_places_add(struct ranges *ranges, struct own_places *places, const struct access *access);

// The condition on a launch, as prover.h writes it, or null if there is none. The whole kernel must
// have been followed.
const char *own_places_condition(struct ranges *ranges, const struct own_places *places);
