// Size inference: the launch and the buffers that some kernels were written for, as formulas of
// their scalars and constants. It serves code that came without a host.
//
// The range analysis follows each kernel for what it means to do, with a term for each scalar,
// constant and id. The rest is read from the indices that it meets, in four steps:
//
// 1. The group, from the local arrays that local ids index, and from `group_id * TILE + local_id`.
// 2. The axes of each buffer, by dividing its indices by their strides: `y * w + x` has rows of
// `w`.
// 3. The number of groups, from the guards on the ids, or else from the axes that the ids run
// along.
// 4. The size of each axis, from the highest index that the guards and loops allow.
//
// It is a guess at intent and no proof, so each result that lacks evidence has a doubt.
#pragma once

#include "compiler/analysis/polynomial.h"
#include "compiler/lang/ast.h"

enum doubt {
    DOUBT_NONE,
    DOUBT_GROUP,        // the kernel seems to need a certain group, and does not tell which
    DOUBT_RANK,         // the user gives fewer dimensions than the kernel uses
    DOUBT_NOT_FOLLOWED, // raw text hides part of the kernel
    DOUBT_INDEX,        // an index comes from data, or has no limit that was found
    DOUBT_OUTSIDE,      // an index may pass an end of its axis
    DOUBT_MIXED,        // the uses of a buffer ask for different sizes
    DOUBT_AXIS_ORDER,   // a list is as long as a product, whose factors may be either way round
    DOUBT_UNTOLD,       // no input tells this scalar, although sizes depend on it
    DOUBT_TAKEN_AS,     // a scalar is taken to be a size that it is only compared with
    DOUBT_REBOUND,      // a scalar of a later kernel means something else than its namesake
};

enum size_kind {
    SIZE_CONSTANT,
    SIZE_GROUP,  // of a kernel that works with groups of any size
    SIZE_SCALAR, // a kernel's, or one that was made up where the kernel has none
    SIZE_GROUP_COUNT,
};

// A name in a formula.
struct size_name {
    const char *name;
    enum size_kind kind;
    const struct type *type;
    const struct poly *poly;
    const struct poly *value; // of a constant; otherwise the default, or null for none
    bool follows_inputs;      // it can be worked out from the size of a buffer
    bool is_made_up;
    bool is_position; // it picks a row, so it is followed as if it came from data
    bool is_taken;    // by the user's formulas or by an earlier kernel, so its meaning is settled
    enum doubt doubt;
};

// Slowest axis first for a buffer, and dimension 0 first for a launch. Rank 0 is not known.
struct size_shape {
    int rank;
    const struct poly *sizes[MAX_RANK];
};

// Kernels share a buffer by its name.
struct sized_buffer {
    const char *name;
    struct size_shape shape;
    bool is_given; // by the user
    bool is_open;  // the shape only stands in for one that is not known
    bool is_input; // the first kernel that uses it reads it
    bool follows_launch;
    enum doubt doubt;
};

struct sized_launch {
    const struct node *kernel;
    struct size_shape items, group; // the caller sets those that the user gives
    int rank;                       // that the kernel uses
    bool rounds_up;
    bool is_strided; // its work-items loop over the data, so any number of them will do
    // For each parameter, the length of a local list, or what a scalar is in place of its namesake.
    const struct poly **arguments;
    const struct poly *bounds[MAX_RANK]; // the work-items that the kernel's guards let through
    enum doubt doubt;
};

// What the host must test: that `value % limit == remainder`, or else that `value <= limit`.
struct size_condition {
    const struct poly *value, *limit;
    bool divides;
    int remainder;
};

struct sizing {
    struct arena *arena;
    struct list launches, buffers, conditions;
    struct list
        names; // after sizing_order_names, those to declare, each after those that it depends on

    // Gives a name that nothing in the source has.
    const char *(*fresh_name)(void *context, const char *wanted);
    void *context;

    // The rest is the analysis's own.
    struct ranges *ranges;
    struct map by_name, by_term, made_up;
    long steps;
};

// The program must have been checked without errors. The struct must not move afterwards.
void sizing_start(struct sizing *sizing, const struct program *program);
// In the order of running.
struct sized_launch *sizing_add_launch(struct sizing *sizing, const struct node *kernel);
// Null if no kernel that was added has it.
struct sized_buffer *sizing_buffer(const struct sizing *sizing, const char *name);
// Fills in all that the caller has left open.
void sizing_infer(struct sizing *sizing);
// Lists the names that the results use, and gives them defaults. The caller may change those
// results first.
void sizing_order_names(struct sizing *sizing);

// A scalar, a lane such as `size_x`, a constant, or a name that may be made up, such as `rows`.
// Null if there is none.
struct size_name *sizing_name(struct sizing *sizing, const char *name);
// Null for a quotient.
struct size_name *sizing_name_of(const struct sizing *sizing, const struct term *term);
// Null unless the formula is one name.
struct size_name *size_lone_name(const struct sizing *sizing, const struct poly *size);
// Rounds down.
const struct poly *size_quotient(struct sizing *sizing, const struct poly *a, const struct poly *b);
const struct poly *size_volume(struct sizing *sizing, const struct size_shape *shape);
// The shape in which an array or an image has an element for each work-item.
struct size_shape size_per_work_item(struct sizing *sizing, const struct sized_launch *launch,
                                     const struct symbol *array);
// NaN if it depends on a scalar.
long double size_value(struct sizing *sizing, const struct poly *size);
