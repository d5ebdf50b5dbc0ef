// What the files of size inference share. sizes.h is its entrance.
#pragma once

#include "compiler/analysis/ranges.h"
#include "compiler/analysis/sizes.h"

// ---- size_algebra.c. A size is a polynomial of names and their quotients, which a launch fixes.

enum order { ORDER_LESS = -1, ORDER_EQUAL, ORDER_MORE, ORDER_UNKNOWN };

bool term_is_fixed(const struct term *term);
// The latest term that is not, or null.
const struct term *varying_term(const struct poly *poly);
// The monomials that have no varying term.
const struct poly *fixed_part(struct sizing *sizing, const struct poly *poly);
// The monomials that have only constants.
const struct poly *constant_part(struct sizing *sizing, const struct poly *poly);
const struct poly *poly_of_monomial(struct arena *arena, const struct monomial *monomial);
// These look inside quotients too.
bool size_mentions(const struct poly *poly, const struct term *term);
bool size_has(const struct sizing *sizing, const struct poly *poly, enum size_kind kind);
bool size_has_divisor(const struct sizing *sizing, const struct poly *size, enum size_kind kind);
const struct poly *size_substitute(struct sizing *sizing, const struct poly *poly,
                                   const struct term *term, const struct poly *value);
// For large scalars.
enum order size_compare(struct sizing *sizing, const struct poly *a, const struct poly *b);
enum order size_sign(struct sizing *sizing, const struct poly *poly);

struct division {
    const struct poly *quotient, *rest;
};

struct division poly_divide(struct arena *arena, const struct poly *a, const struct poly *b);
// Null if something is left over.
const struct poly *poly_divide_exactly(struct arena *arena, const struct poly *a,
                                       const struct poly *b);
const struct poly *size_quotient_up(struct sizing *sizing, const struct poly *a,
                                    const struct poly *b);
// Turns `d * (n / d)` into `n`. With `requires`, the host is to test that `d` divides `n`.
const struct poly *size_cancel(struct sizing *sizing, const struct poly *poly, bool requires);
void size_require(struct sizing *sizing, struct size_condition condition);

// ---- size_names.c

struct size_name *size_name_add(struct sizing *sizing, const char *name, enum size_kind kind);
// The same name each time that it is wanted.
struct size_name *size_name_make_up(struct sizing *sizing, const char *wanted, enum size_kind kind);
// Of one dimension of a launch that no scalar measures.
struct size_name *size_name_for_items(struct sizing *sizing, int rank, int dimension);
// Of one dimension of groups whose size is free.
struct size_name *size_name_for_group(struct sizing *sizing, int rank, int dimension);
// For the number of groups among which a kernel divides its data.
struct size_name *size_name_for_shares(struct sizing *sizing);
// For an axis that only its own array can tell, as in `picture_rows`.
const struct poly *axis_name(struct sizing *sizing, const char *array, int rank, int axis);
// If `value` is a scalar with no default yet, it gets `size` for one. Returns that scalar, or null.
struct size_name *size_take_as(struct sizing *sizing, const struct poly *value,
                               const struct poly *size);
// The same for one that must not be more than `size`.
struct size_name *size_equate(struct sizing *sizing, const struct poly *value,
                              const struct poly *size);

// ---- size_accesses.c

// A use of a buffer, an image or a local array.
struct use {
    const struct symbol *array;
    int rank;                                               // 1 for a buffer
    const struct poly *indices[MAX_RANK], *sizes[MAX_RANK]; // null where they are not known
    const struct fact *facts;
    bool is_read;
    bool tests_local_id;
};

struct dimension {
    const struct term *group_id, *local_id, *group_count;
    const struct poly *group_size;
    bool fills_step;          // of a loop, whose test therefore does not limit the ids
    const struct poly *count; // of groups, once it is known
};

// All that was seen in following one kernel.
struct footprint {
    struct sizing *sizing;
    struct sized_launch *launch;
    struct dimension dimensions[MAX_RANK];
    struct list uses;
    struct list comparisons; // the differences of the two sides
    struct list measured_images;
    unsigned queries;
    bool has_local_memory;
    bool has_guard;  // on an id, which lets the launch round up
    bool is_partial; // raw text or a limit has hidden some of the kernel
};

// Makes names for a kernel's scalars and buffers.
void declare_parameters(struct sizing *sizing, const struct node *kernel);
// Marks the scalars that pick a row, as `k` does in `a[k * n + j]`. Returns whether there are any.
bool mark_positions(const struct footprint *footprint);
// For groups of this size, of which a dimension may be null.
struct footprint footprint_find(struct sizing *sizing, struct sized_launch *launch,
                                const struct poly *const group[MAX_RANK]);
bool footprint_asks(const struct footprint *footprint, enum grid_query query, int dimension);
// The one dimension whose group id it has; -1 if it has none, and MAX_RANK if it has several.
int dimension_of(const struct footprint *footprint, const struct poly *poly);

// ---- size_bounds.c

struct limit {
    const struct poly *value; // null if none was found
    // Of a guard that is tested only once for a run of indices: its bound, and the run's length.
    const struct poly *bound, *run;
    bool may_be_loose; // for some values of the scalars, the index stays below it
};

struct limit index_highest(struct sizing *sizing, const struct poly *index,
                           const struct fact *facts);
const struct poly *index_lowest(struct sizing *sizing, const struct poly *index,
                                const struct fact *facts);
// One past the highest index that a scalar's guard on a local id allows, as `l < n` does, however
// large the group is. Null if there is no such guard, or the group is not what limits the index.
const struct poly *end_within_group(const struct footprint *footprint, const struct poly *index,
                                    const struct fact *facts);
// Of `i < min(first + TILE, n)` or `k < min(TILE, n - first)`, it keeps the test against `n`.
const struct poly *without_minimum(struct sizing *sizing, const struct poly *guard);

// ---- size_groups.c

// Sets the launch's group, unless it has one or the kernel needs none.
void infer_group_size(const struct footprint *any_groups);
const struct poly *local_list_length(const struct footprint *footprint, const struct symbol *list);

// ---- size_axes.c

// The indices of all the uses of one array, axis by axis.
struct layout_of_uses {
    const struct symbol *array;
    struct list uses;                     // copies, with an index for each axis
    int rank;                             // 0 if it has no use
    const struct poly *strides[MAX_RANK]; // the size of an axis, if a stride tells it
    const struct poly *spacing;           // of the elements of a list that are used, or null
};

// With the axes that the array is declared with.
struct layout_of_uses uses_of(const struct footprint *footprint, const struct symbol *array);
struct layout_of_uses split_axes(const struct footprint *footprint, const struct symbol *array);
// With the numbers of groups that are known put in.
const struct poly *with_counts(const struct footprint *footprint, const struct poly *poly);
// One past the highest index. With `requires`, the host is to test what that counts on.
const struct poly *index_end(const struct footprint *footprint, const struct use *use,
                             const struct poly *index, bool requires);
// The first index of a use, as a row and a column.
struct division split_index(const struct footprint *footprint, const struct use *use,
                            const struct poly *stride);

// ---- size_shapes.c

// Gives the buffer its shape, or compares the kernel's needs with the one that it has. Returns
// whether a guard keeps spare work-items from it.
bool infer_shape(const struct footprint *footprint, const struct symbol *array);

// ---- size_launches.c

// Sets the count of each dimension, and the launch's work-items.
void infer_items(struct footprint *footprint);
// The bound of a guard, without the border that it leaves on both sides.
const struct poly *without_border(struct sizing *sizing, const struct poly *bound,
                                  const struct poly *lowest);
