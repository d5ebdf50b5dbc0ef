// Elements and fields, and the pointers that lead to them.
#include "compiler/analysis/range_walk.h"

#include "compiler/lang/place.h"

const struct fact *fact_add_in_bounds(struct arena *arena, const struct access *access, int axis,
                                      const struct fact *next)
{
    const struct poly *index = access->indices[axis];
    const struct poly *last = poly_scale(arena, access->sizes[axis], 1, -1);
    return fact_add(arena, poly_add(arena, last, -1, index), fact_add(arena, index, next));
}

struct value local_list_of(struct arena *arena, const struct symbol *parameter,
                           const struct poly *length)
{
    struct extent *list = arena_alloc(arena, sizeof *list);
    *list = (struct extent){parameter, {[QUERY_LENGTH] = length}};
    return (struct value){.extent = list};
}

static struct value follow_part(struct ranges *ranges, const struct node *node, bool is_in_address)
{
    bool was_in_address = ranges->is_in_address;
    ranges->is_in_address = is_in_address;
    struct value value = ranges_follow(ranges, node);
    ranges->is_in_address = was_in_address;
    return value;
}

struct value follow_address(struct ranges *ranges, const struct node *node)
{
    struct value place = follow_part(ranges, address_place(node), true);
    if (!place.extent)
        return (struct value){
            .pointee = place.pointee, .offset = place.offset, .recast = place.recast};
    return (struct value){.pointee = place.extent->array,
                          .offset = poly_constant(ranges->algebra.arena, 0)};
}

static const struct poly *offset_of(struct ranges *ranges, struct value pointer)
{
    return pointer.offset ? pointer.offset : number_unknown(&ranges->algebra, &type_long);
}

static long double step_of(struct value pointer)
{
    return pointer.recast.width > 0 ? (long double)pointer.recast.width : 1;
}

struct value follow_repoint(struct ranges *ranges, const struct node *node)
{
    struct value pointer = ranges_follow(ranges, cast_value(node));
    if (!ranges->listener.reads_intent || !pointer.pointee)
        return (struct value){0};
    const struct type *array = pointer.pointee->type;
    size_t element = type_size(array->kind == TYPE_ARRAY ? array->element : array);
    size_t target = type_size(node->type->element);
    bool is_known = element > 0 && target > 0 && pointer.recast.parts == 0 &&
                    (target % element == 0 || element % target == 0);
    pointer.recast =
        (struct recast){is_known && target > element ? (long long)(target / element) : 0,
                        is_known && target < element ? (long long)(element / target) : 0};
    if (!is_known || pointer.recast.parts > 0)
        pointer.offset =
            is_known ? poly_scale(ranges->algebra.arena, pointer.offset, pointer.recast.parts, 0)
                     : NULL;
    return pointer;
}

struct value move_pointer(struct ranges *ranges, enum operator_kind op, struct value left,
                          struct value right)
{
    struct value pointer = left.number ? right : left;
    pointer.offset = poly_add(ranges->algebra.arena, offset_of(ranges, pointer),
                              (op == OP_ADD ? 1 : -1) * step_of(pointer),
                              left.number ? left.number : right.number);
    return pointer;
}

static const struct poly *flatten_indices(struct arena *arena, const struct access *access)
{
    const struct poly *flat = access->rank > 0 ? access->indices[0] : poly_constant(arena, 0);
    for (int axis = 1; axis < access->rank; axis++)
        flat = poly_add(arena, poly_multiply(arena, flat, access->sizes[axis]), 1,
                        access->indices[axis]);
    return flat;
}

struct value follow_access(struct ranges *ranges, const struct node *place,
                           const struct node *assignment)
{
    struct arena *arena = ranges->algebra.arena;
    bool has_pointer = access_base(place)->type->kind == TYPE_POINTER;
    struct value base =
        follow_part(ranges, access_base(place), ranges->is_in_address && !has_pointer);
    if (base.fields && place->kind == NODE_MEMBER && place_index_count(place) == 0)
        return (struct value){.number = map_get_at(base.fields, place->member)};
    struct access access = {.place = place,
                            .assignment = assignment,
                            .array = base.extent ? base.extent->array : NULL,
                            .rank = place_index_count(place),
                            .is_in_address = ranges->is_in_address};
    for (int axis = 0; axis < access.rank; axis++) {
        access.indices[axis] = follow_part(ranges, place_index(place, axis), false).number;
        if (place->kind == NODE_MEMBER)
            access.sizes[axis] = poly_constant(arena, field_items(place->member).sizes[axis]);
        else if (base.extent)
            access.sizes[axis] = base.extent->sizes[query_for_axis(access.rank, axis)];
    }
    if (has_pointer) {
        access.array = base.pointee;
        access.recast = base.recast;
        access.offset = poly_add(arena, offset_of(ranges, base), step_of(base),
                                 flatten_indices(arena, &access));
    }
    access.facts = ranges->path.facts;
    access.guarding_queries = ranges->path.guarding_queries | ranges->jump_queries;
    access.barriers = ranges->barriers;
    if (ranges->listener.access && (access.rank > 0 || has_pointer))
        ranges->listener.access(ranges->listener.context, &access);
    if (!access.is_in_address)
        return (struct value){0};
    return (struct value){.pointee = access.array,
                          .recast = access.recast,
                          .offset = has_pointer ? access.offset : flatten_indices(arena, &access)};
}
