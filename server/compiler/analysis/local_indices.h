// How a kernel indexes local memory by its local ids, which says what work-groups it was written
// for.
//
// It listens to the range analysis, which takes the code on trust, and reads each index as a sum of
// multiples of the local ids and sizes. The rest, such as a loop's counter, is not known.
#pragma once

#include "compiler/lang/ast.h"

// ids · get_local_id + sizes · get_local_size + constant, and perhaps a part that is not known.
struct affine {
    double ids[MAX_RANK], sizes[MAX_RANK], constant;
    bool has_unknown;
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
struct local_indices local_indices_find(struct arena *arena, const struct program *program,
                                        const struct node *kernel);

// Whether it is one local id, and nothing else.
bool affine_is_local_id(const struct affine *value);
