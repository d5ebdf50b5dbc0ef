// The size of a kernel's groups, in terms of its constants. Each index that a local id is part of
// leaves that id some room, and the group is the least of those.
#include "compiler/analysis/size_inference.h"

#include <math.h>

// The most that any GPU takes.
enum { LARGEST_GROUP = 1024 };
// A smaller distance between the elements of one work-item is more likely a halo or a pixel.
enum { SMALLEST_PART = 16 };

struct room {
    const struct poly *size;
    bool is_doubtful;
};

static void narrow(struct sizing *sizing, struct room *room, const struct poly *size,
                   bool is_doubtful)
{
    size = size_cancel(sizing, size, false);
    if (!(size_value(sizing, size) >= 1) || size->count > 2)
        return;
    enum order order = room->size ? size_compare(sizing, size, room->size) : ORDER_LESS;
    if (order == ORDER_LESS)
        *room = (struct room){size, is_doubtful};
    else if (order == ORDER_EQUAL)
        *room = (struct room){poly_latest(room->size) ? room->size : size,
                              is_doubtful && room->is_doubtful};
}

// tile[16][17] has a spare column, against bank conflicts.
static const struct poly *without_padding(struct sizing *sizing, const struct poly *columns)
{
    long double count = size_value(sizing, columns);
    return count > 1 && fmodl(count, 8) == 1 ? poly_scale(sizing->arena, columns, 1, -1) : columns;
}

// How many steps of `id` make one of `other`. Null unless that is a whole number.
static const struct poly *steps_within(struct arena *arena, const struct poly *index,
                                       const struct term *id, const struct term *other)
{
    return poly_mentions(index, other)
               ? poly_divide_exactly(arena, poly_coefficient(arena, index, other),
                                     poly_coefficient(arena, index, id))
               : NULL;
}

static void read_local_index(const struct footprint *footprint, const struct use *use, int axis,
                             const struct term *id, struct room *room)
{
    struct sizing *sizing = footprint->sizing;
    struct arena *arena = sizing->arena;
    const struct poly *index = use->indices[axis];
    const struct poly *step = poly_coefficient(arena, index, id);
    const struct poly *rest = index;
    for (int d = 0; d < MAX_RANK; d++) {
        const struct term *other = footprint->dimensions[d].local_id;
        const struct poly *row = steps_within(arena, index, id, other);
        if (size_value(sizing, row) > 1) {
            narrow(sizing, room, without_padding(sizing, row), false);
            return;
        }
        rest = poly_substitute(arena, rest, other, poly_constant(arena, 0));
    }
    const struct poly *size = use->sizes[axis];
    const struct poly *reach = index_highest(sizing, rest, use->facts).value;
    if (size_value(sizing, reach) < size_value(sizing, step)) {
        narrow(sizing, room,
               size_quotient(sizing, axis > 0 ? without_padding(sizing, size) : size, step), false);
        return;
    }
    // What lies beyond the group is a halo, or more elements for each work-item.
    const struct poly *left = size_quotient_up(sizing, poly_add(arena, size, -1, reach), step);
    narrow(sizing, room, left,
           !poly_latest(left) && size_value(sizing, reach) < size_value(sizing, left));
}

// In `group_id * TILE + local_id + k * PART`, the group is PART, or without that TILE.
static void read_global_index(const struct footprint *footprint, const struct poly *index,
                              const struct dimension *dimension, struct room *room)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *tile =
        steps_within(sizing->arena, index, dimension->local_id, dimension->group_id);
    const struct size_name *scalar = size_lone_name(sizing, tile);
    if (scalar && scalar->kind == SIZE_SCALAR && !room->size)
        *room = (struct room){tile, true};
    if (isnan(size_value(sizing, tile)))
        return;
    narrow(sizing, room, tile, false);
    poly_foreach_term(term, index)
    {
        const struct poly *part = steps_within(sizing->arena, index, dimension->local_id, term);
        if (!term_is_fixed(term) &&
            (poly_latest(part) || size_value(sizing, part) >= SMALLEST_PART))
            narrow(sizing, room, part, false);
    }
    const struct poly *offset = constant_part(sizing, index);
    if (size_value(sizing, offset) >= SMALLEST_PART &&
        fmodl(size_value(sizing, tile), size_value(sizing, offset)) == 0)
        narrow(sizing, room, offset, false);
}

static struct room find_room(const struct footprint *footprint, int d)
{
    const struct dimension *dimension = &footprint->dimensions[d];
    struct sizing *sizing = footprint->sizing;
    struct room room = {0};
    list_foreach (const struct use *use, &footprint->uses) {
        for (int axis = 0; axis < use->rank; axis++) {
            const struct poly *index = use->indices[axis];
            const struct poly *step = poly_coefficient(sizing->arena, index, dimension->local_id);
            if (size_sign(sizing, step) != ORDER_MORE || varying_term(step))
                continue;
            if (use->array->space != SPACE_LOCAL)
                read_global_index(footprint, index, dimension, &room);
            else if (!use->tests_local_id)
                read_local_index(footprint, use, axis, dimension->local_id, &room);
        }
    }
    bool is_scalar = room.size && isnan(size_value(sizing, room.size));
    return is_scalar && footprint_asks(footprint, GRID_LOCAL_SIZE, d) ? (struct room){0} : room;
}

static bool uses_groups(const struct footprint *footprint, int d)
{
    return footprint_asks(footprint, GRID_LOCAL_ID, d) ||
           footprint_asks(footprint, GRID_LOCAL_SIZE, d);
}

static bool has_one_group(const struct footprint *footprint, int d)
{
    return !footprint_asks(footprint, GRID_GLOBAL_ID, d) &&
           !footprint_asks(footprint, GRID_GROUP_ID, d);
}

// Whether a buffer has an element for each local id, and no test limits those.
static bool fills_buffer(const struct footprint *footprint, int d)
{
    list_foreach (const struct use *use, &footprint->uses) {
        if (use->array->space != SPACE_LOCAL && !use->facts &&
            poly_mentions(use->indices[0], footprint->dimensions[d].local_id))
            return true;
    }
    return false;
}

// Of one dimension, where no index tells it.
static struct room usual_room(const struct footprint *footprint, int d)
{
    struct sizing *sizing = footprint->sizing;
    int rank = footprint->launch->rank;
    if (!uses_groups(footprint, d) && !footprint_asks(footprint, GRID_GLOBAL_ID, d))
        return (struct room){poly_constant(sizing->arena, 1), false};
    if (has_one_group(footprint, d) && fills_buffer(footprint, d))
        return (struct room){size_name_for_items(sizing, rank, d)->poly, false};
    bool takes_any = footprint_asks(footprint, GRID_LOCAL_SIZE, d) &&
                     !(has_one_group(footprint, d) && rank == 1);
    return (struct room){size_name_for_group(sizing, rank, d)->poly,
                         uses_groups(footprint, d) && !takes_any};
}

static bool take_required_group(struct sizing *sizing, struct sized_launch *launch)
{
    const struct node *hint = node_hint(launch->kernel, HINT_REQUIRED_GROUP);
    const struct poly *sizes[MAX_RANK] = {0};
    int rank = hint ? ranges_follow_shape(sizing->ranges, hint_group(hint), sizes) : 0;
    for (int d = 0; d < rank; d++)
        launch->group.sizes[d] = sizes[rank - 1 - d];
    launch->group.rank = rank;
    return hint;
}

void infer_group_size(const struct footprint *any_groups)
{
    struct sizing *sizing = any_groups->sizing;
    struct sized_launch *launch = any_groups->launch;
    if (launch->group.rank > 0 || take_required_group(sizing, launch))
        return;
    struct room rooms[MAX_RANK] = {0};
    bool needs_group = any_groups->has_local_memory;
    long double volume = 1;
    for (int d = 0; d < launch->rank; d++) {
        needs_group |= uses_groups(any_groups, d) || footprint_asks(any_groups, GRID_GROUP_ID, d) ||
                       footprint_asks(any_groups, GRID_GROUP_COUNT, d);
        rooms[d] = find_room(any_groups, d);
        volume *= fmaxl(size_value(sizing, rooms[d].size), 1);
    }
    launch->group.rank = needs_group ? launch->rank : 0;
    for (int d = 0; d < launch->group.rank; d++) {
        struct room room =
            rooms[d].size && volume <= LARGEST_GROUP ? rooms[d] : usual_room(any_groups, d);
        launch->group.sizes[d] = room.size;
        launch->doubt = room.is_doubtful ? DOUBT_GROUP : launch->doubt;
    }
}

const struct poly *local_list_length(const struct footprint *footprint, const struct symbol *list)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *length = size_volume(sizing, &footprint->launch->group);
    list_foreach (const struct use *use, &footprint->uses) {
        if (use->array != list || use->tests_local_id)
            continue;
        const struct poly *last = index_highest(sizing, use->indices[0], use->facts).value;
        const struct poly *end = with_counts(footprint, poly_scale(sizing->arena, last, 1, 1));
        if (size_compare(sizing, end, length) == ORDER_MORE)
            length = end;
    }
    return length;
}
