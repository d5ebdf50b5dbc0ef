// A launch “in groups of any size” takes its groups from the local arrays that its kernel indexes
// by local ids. A driver's own choice would overrun such an array, or leave part of it unset.
#include "compiler/check/checker.h"

#include "compiler/analysis/local_indices.h"

#include <math.h>

// The most that any GPU takes.
enum { LARGEST_GROUP_SIZE = 1024 };

// The most work-items along one dimension that the local arrays have room for.
struct room {
    const struct symbol *array;  // the one with the least; null if none limits this dimension
    double most;                 // infinite for a length that only the running program knows
    const struct node *spelling; // the size of the array, if that is the same; or null
};

struct inference {
    struct checker *checker;
    struct node *launch;
    const struct local_indices *indices;
    int rank;
    const struct node *items; // the launch's shape, with constant sizes if they are known
    struct room rooms[MAX_RANK];
    const struct symbol *array; // one that limits the group, or null
    bool is_in_doubt;           // the group may be meant to be smaller than the room
};

// `size` is null for the whole of a matrix.
struct extent {
    double length;
    const struct node *size;
};

static struct extent extent_of(const struct inference *inference, const struct local_index *index)
{
    const struct node *shape = index->array->fixed_shape;
    if (shape && index->axis == FLAT_AXIS)
        return (struct extent){(double)constant_volume(shape), NULL};
    const struct node *size = shape ? node_at(shape, (size_t)index->axis) : NULL;
    for (size_t i = LAUNCH_ARGUMENTS; !size && i < node_count(inference->launch); i++) {
        if (node_parameter(inference->launch, i) == index->array)
            size = node_at(inference->launch, i);
    }
    return (struct extent){size && size->is_constant ? (double)size->value : INFINITY, size};
}

// tile[16][17] has a spare column, against bank conflicts.
static double without_padding(double columns, double rows)
{
    return columns > 1 && fmod(columns, 8) == 1 && columns != rows ? columns - 1 : columns;
}

// How many values the id of one dimension can take before the index leaves the array, or meets the
// id of another dimension.
static double count_ids(const struct local_index *index, int dimension, double length)
{
    const struct affine *value = &index->value;
    double stride = value->ids[dimension];
    if (stride < 0)
        return floor(value->constant / -stride) + 1;
    double next_stride = INFINITY;
    for (int d = 0; d < MAX_RANK; d++)
        next_stride = value->ids[d] > stride ? fmin(next_stride, value->ids[d]) : next_stride;
    if (isfinite(next_stride))
        return without_padding(floor(next_stride / stride), length / next_stride);
    double count = floor((length - 1 - fmax(value->constant, 0) + stride) /
                         (stride + fmax(value->sizes[dimension], 0)));
    if (index->axis < 1 || index->axis != index->array->type->rank - 1)
        return count;
    const struct node *rows = node_at(index->array->fixed_shape, (size_t)index->axis - 1);
    return without_padding(count, (double)rows->value);
}

static void limit_dimension(struct inference *inference, const struct local_index *index,
                            int dimension)
{
    const struct affine *value = &index->value;
    double stride = value->ids[dimension];
    // s[n - 1 - l] goes down from a place that is not known.
    if (stride == 0 || (stride < 0 && (value->has_unknown || value->sizes[dimension] != 0)))
        return;
    struct extent extent = extent_of(inference, index);
    struct room found = {index->array, fmax(count_ids(index, dimension, extent.length), 1), NULL};
    if (affine_is_local_id(value) && found.most == extent.length)
        found.spelling = extent.size;
    bool has_halo = value->has_unknown || (stride > 0 && value->constant >= stride);
    inference->is_in_doubt |= has_halo || (isinf(found.most) && !found.spelling);
    inference->array = inference->array ? inference->array : index->array;

    struct room *room = &inference->rooms[dimension];
    if (room->array) {
        bool is_transposed = room->array == found.array && found.array->type->rank > 1;
        bool agree = isinf(room->most) && room->spelling && found.spelling
                         ? is_same_value(room->spelling, found.spelling)
                         : room->most == found.most;
        inference->is_in_doubt |= !agree && !is_transposed;
    }
    if (!room->array || found.most < room->most)
        *room = found;
}

static struct node *make_node(const struct inference *inference, enum node_kind kind,
                              const struct type *type)
{
    struct node *node = node_create(inference->checker->arena, kind, inference->launch->origin);
    node->type = type;
    node->is_value = true;
    return node;
}

static struct node *make_size(const struct inference *inference, double size)
{
    struct node *number = make_node(inference, NODE_NUMBER, &type_int);
    number->value = fmin(size, INT32_MAX);
    number->text = arena_printf(inference->checker->arena, "%.0Lf", number->value);
    number->is_constant = true;
    return number;
}

// A copy of the launch's size along a dimension.
static struct node *items_along(const struct inference *inference, int dimension)
{
    struct arena *arena = inference->checker->arena;
    int axis = inference->rank - 1 - dimension;
    if (inference->items->kind == NODE_SHAPE)
        return node_clone(arena, node_at(inference->items, (size_t)axis));
    struct node *query = node_clone(arena, inference->items);
    query->query = query_for_axis(inference->rank, axis);
    query->type = &type_int;
    return query;
}

static double count_items(const struct inference *inference, int dimension)
{
    const struct node *items = items_along(inference, dimension);
    return items->is_constant ? (double)items->value : INFINITY;
}

static struct node *whole_room(const struct inference *inference, int dimension)
{
    const struct room *room = &inference->rooms[dimension];
    return room->spelling ? node_clone(inference->checker->arena, room->spelling)
                          : make_size(inference, room->array ? room->most : 1);
}

// A launch that is smaller than the array is one group. One that rounds up fills the array, if the
// kernel is ready for the extra work-items.
static struct node *filled_room(const struct inference *inference, int dimension)
{
    struct arena *arena = inference->checker->arena;
    struct node *room = whole_room(inference, dimension);
    struct node *items = items_along(inference, dimension);
    if ((inference->launch->rounds_up && inference->indices->tests_global_id) ||
        !inference->rooms[dimension].array || node_contains(items, node_has_effect) ||
        is_same_value(items, room))
        return room;
    if (items->is_constant && room->is_constant)
        return items->value > 0 && items->value < room->value ? items : room;
    struct node *is_smaller = make_node(inference, NODE_OPERATION, &type_bool);
    is_smaller->op = OP_LESS;
    node_add(arena, node_add(arena, is_smaller, items), room);
    const struct type *type = items->type == room->type ? room->type : &type_long;
    share_type(inference->checker, is_smaller, 0, type);
    is_smaller->type = &type_bool;
    struct node *choice = node_add(arena, make_node(inference, NODE_CHOICE, type), is_smaller);
    node_foreach (const struct node *size, is_smaller)
        node_add(arena, choice, node_clone(arena, size));
    return choice;
}

// Leaves room for a halo or a second half that could not be measured.
static struct node *cautious_room(const struct inference *inference, int dimension)
{
    const struct room *room = &inference->rooms[dimension];
    double most = room->array ? fmin(room->most, USUAL_GROUP_SIZE) : 1;
    return make_size(inference, exp2(floor(log2(most))));
}

static void set_group(const struct inference *inference,
                      struct node *(*size_along)(const struct inference *, int dimension))
{
    struct node *group = make_node(inference, NODE_SHAPE, type_shape(inference->rank));
    for (int dimension = inference->rank; dimension-- > 0;)
        node_add(inference->checker->arena, group, size_along(inference, dimension));
    node_set(inference->launch, LAUNCH_GROUP, group);
}

static bool fits_one_group(const struct inference *inference)
{
    double volume = 1;
    bool fits = !inference->launch->rounds_up;
    for (int d = 0; d < inference->rank; d++) {
        volume *= count_items(inference, d);
        fits &= !inference->rooms[d].array || count_items(inference, d) <= inference->rooms[d].most;
    }
    return fits && volume >= 1 && volume <= USUAL_GROUP_SIZE;
}

// “At least” has groups that are the same on every driver, and a kernel may count on those.
static bool fits_usual_groups(const struct inference *inference)
{
    double left = USUAL_GROUP_SIZE;
    bool fits = inference->launch->rounds_up;
    for (int d = 0; d < inference->rank; d++) {
        double size = fmin(left, exp2(ceil(log2(fmax(count_items(inference, d), 1)))));
        fits &= !inference->rooms[d].array || size <= inference->rooms[d].most;
        left /= size;
    }
    return fits;
}

static bool has_known_rooms(const struct inference *inference)
{
    bool are_known = true;
    for (int d = 0; d < inference->rank; d++)
        are_known &= !inference->rooms[d].array || isfinite(inference->rooms[d].most);
    return are_known;
}

// Whether the kernel seems to work in any groups that its arrays have room for.
static bool takes_smaller_groups(const struct inference *inference)
{
    double volume = 1;
    for (int d = 0; d < inference->rank; d++) {
        const struct room *room = &inference->rooms[d];
        volume *= room->array && isfinite(room->most) ? room->most : 1;
    }
    return inference->indices->reads_group_size || !inference->indices->shares_elements ||
           volume > LARGEST_GROUP_SIZE;
}

static void settle_doubt(const struct inference *inference)
{
    if (fits_usual_groups(inference))
        return;
    if (fits_one_group(inference)) {
        set_group(inference, items_along);
    } else if (!takes_smaller_groups(inference)) {
        refuse(
            inference->checker, inference->launch, "launch-size",
            "The kernel indexes the local array “%s” by its local ids, so its groups cannot have "
            "just any size, and the array does not tell which. Give the size after “in groups "
            "of”.",
            inference->array->name);
    } else if (has_known_rooms(inference)) {
        set_group(inference, cautious_room);
        inference->launch->may_shrink = true;
    }
}

static void require_whole_groups(const struct inference *inference)
{
    for (int d = 0; !inference->launch->rounds_up && d < inference->rank; d++) {
        const struct room *room = &inference->rooms[d];
        double items = count_items(inference, d);
        if (room->array && isfinite(items) && items > room->most && fmod(items, room->most) != 0)
            refuse(
                inference->checker, inference->launch, "launch-size",
                "The local array “%s” is for groups of %.0f, and %.0f work-items cannot be split "
                "into those. Give a size after “in groups of”, or choose “at least” with a test "
                "of the index in the kernel.",
                room->array->name, room->most, items);
    }
}

void infer_group(struct checker *checker, struct node *launch, const struct local_indices *indices)
{
    const struct node *items = launch_items(launch);
    struct inference inference = {checker, launch, indices, items->type->rank, .items = items};
    if (items->kind == NODE_QUERY && query_array(items)->symbol->fixed_shape)
        inference.items = query_array(items)->symbol->fixed_shape;
    for (int d = 0; d < inference.rank; d++) {
        list_foreach (const struct local_index *index, &indices->unguarded)
            limit_dimension(&inference, index, d);
        inference.is_in_doubt |= !inference.rooms[d].array && indices->dimensions & 1U << d;
    }
    if (!inference.array)
        return;
    if (inference.is_in_doubt) {
        settle_doubt(&inference);
    } else if (takes_smaller_groups(&inference)) {
        set_group(&inference, whole_room);
        launch->may_shrink = true;
    } else {
        set_group(&inference, filled_room);
        require_whole_groups(&inference);
    }
}
