// How a kernel indexes local memory by its local ids, which says what work-groups it was written
// for.
//
// The analysis runs through the kernel once, in order, and into the functions that it calls. It
// keeps each value as a sum of multiples of the local ids and sizes. A variable that a loop or a
// branch changes has no such form there, or afterwards.
#pragma once

#include "compiler/lang/ast.h"

// ids · get_local_id + sizes · get_local_size + constant, and perhaps a part that is not known.
struct affine {
    double ids[MAX_RANK], sizes[MAX_RANK], constant;
    bool has_unknown;
    bool uses_local_id, uses_global_id; // in any part
    const struct symbol *array;         // the local array that it is an address in, or null
};

enum { FLAT_AXIS = -1 };

struct local_index {
    const struct symbol *array;
    int axis; // FLAT_AXIS through a pointer
    struct affine value;
};

struct local_indices {
    // Of struct local_index: those with a multiple of a local id, and with no test of one around
    // them. Every work-item of a group uses them, so they must fit their arrays.
    struct list unguarded;
    bool shares_elements; // a work-item may use an element that is not at its own local id
    bool reads_group_size;
    bool tests_global_id;
    unsigned dimensions; // a bit for each local id that it reads
};

// The program must have been checked without errors.
struct local_indices local_indices_find(struct arena *arena, const struct node *kernel);

// Whether it is one local id, and nothing else.
bool affine_is_local_id(const struct affine *value);
