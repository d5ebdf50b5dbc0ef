// What the files of the range analysis share. ranges.h is its entrance.
#pragma once

#include "compiler/analysis/arithmetic.h"
#include "compiler/analysis/ranges.h"

// ---- range_paths.c

// Counts one step of work. False if the analysis has given up.
bool path_step(struct ranges *ranges);

// Null if the variable is not followed.
const struct value *path_value(const struct ranges *ranges, const struct symbol *symbol);
void path_assign(struct ranges *ranges, const struct symbol *symbol, struct value value);
// Goes back to an earlier point of the path.
void path_rewind(struct ranges *ranges, struct path earlier);
// Goes on where the test has this outcome.
void path_assume(struct ranges *ranges, struct value test, bool outcome);
// Notes that not every run comes this way, for a reason that is not understood.
void path_obscure(struct ranges *ranges);

// A test, and the two ways on from it.
struct fork {
    struct value test;
    struct path start, ends[2];
    size_t jumps;
};

// Takes the way on which the test is true, then the other, and then goes on from where they meet.
struct fork path_fork(struct ranges *ranges, struct value test);
void path_turn(struct ranges *ranges, struct fork *fork);
void path_join(struct ranges *ranges, struct fork *fork);
// After the join: what has one value on each of the ways.
struct value path_merge(struct ranges *ranges, const struct fork *fork, struct value if_true,
                        struct value if_false);

// ---- range_expressions.c

struct value follow_operation(struct ranges *ranges, const struct node *node);
struct value follow_choice(struct ranges *ranges, const struct node *node);
struct value follow_conversion(struct ranges *ranges, const struct node *node);
struct value follow_builtin(struct ranges *ranges, const struct node *call);
struct value follow_assignment(struct ranges *ranges, const struct node *node);
struct value compare_numbers(struct ranges *ranges, enum operator_kind op, const struct poly *left,
                             const struct poly *right);

// ---- range_places.c

struct value follow_address(struct ranges *ranges, const struct node *node);
// In an address, it gives a pointer to the place.
struct value follow_access(struct ranges *ranges, const struct node *place,
                           const struct node *assignment);
// The sum or the difference of a pointer and a number, in either order.
struct value move_pointer(struct ranges *ranges, enum operator_kind op, struct value left,
                          struct value right);

struct value follow_repoint(struct ranges *ranges, const struct node *node);

// ---- range_lanes.c. They find nothing unless the listener reads intent.

struct value follow_vector(struct ranges *ranges, const struct node *node);
struct value follow_swizzle(struct ranges *ranges, const struct node *node);
// A number stands for all lanes. Null if it is not known.
const struct poly *lane_of(struct value value, int lane);
struct value combine_lanes(struct ranges *ranges, enum operator_kind op, struct value left,
                           struct value right);
// The vector variable whose lanes an assignment sets, or null.
const struct symbol *vector_set_by(const struct ranges *ranges, const struct node *assignment);
void assign_lanes(struct ranges *ranges, const struct node *assignment, struct value value);
struct value follow_image_size(struct ranges *ranges, const struct node *call, struct value image);

// ---- range_reals.c. Each gives null if nothing is known.

const struct range *reals_around(struct ranges *ranges, struct range range);
const struct range *reals_of_call(struct ranges *ranges, const struct node *call,
                                  const struct value arguments[3]);

// ---- range_loops.c

// Gives each variable that the code sets a value that it may have at any time during that code.
void forget_changes(struct ranges *ranges, const struct node *code);
void follow_loop(struct ranges *ranges, const struct node *loop);
void follow_switch(struct ranges *ranges, const struct node *node);
