// The lanes of short vectors of whole numbers, such as a position in an image.
#include "compiler/analysis/range_walk.h"

#include "compiler/lang/swizzle.h"

static const struct poly **new_lanes(struct ranges *ranges)
{
    return arena_alloc(ranges->algebra.arena, MAX_FOLLOWED_LANES * sizeof(void *));
}

static struct swizzle swizzle_of(const struct node *node)
{
    struct swizzle swizzle = {0};
    swizzle_parse(node->text, type_lanes(access_base(node)->type), &swizzle);
    return swizzle;
}

const struct poly *lane_of(struct value value, int lane)
{
    return !value.lanes ? value.number : lane < MAX_FOLLOWED_LANES ? value.lanes[lane] : NULL;
}

struct value follow_vector(struct ranges *ranges, const struct node *node)
{
    const struct poly **lanes = ranges->listener.reads_intent ? new_lanes(ranges) : NULL;
    int next = 0;
    node_foreach (const struct node *part, node) {
        struct value value = ranges_follow(ranges, part);
        int count = type_lanes(node_count(node) == 1 ? node->type : part->type);
        for (int i = 0; lanes && i < count && next < MAX_FOLLOWED_LANES; i++)
            lanes[next++] = lane_of(value, i);
    }
    return (struct value){.lanes = lanes};
}

struct value follow_swizzle(struct ranges *ranges, const struct node *node)
{
    struct value vector = ranges_follow(ranges, access_base(node));
    if (!vector.lanes)
        return (struct value){0};
    struct swizzle swizzle = swizzle_of(node);
    if (swizzle.count == 1)
        return (struct value){.number = lane_of(vector, swizzle.lanes[0])};
    const struct poly **lanes = new_lanes(ranges);
    for (int i = 0; i < swizzle.count && i < MAX_FOLLOWED_LANES; i++)
        lanes[i] = lane_of(vector, swizzle.lanes[i]);
    return (struct value){.lanes = lanes};
}

struct value combine_lanes(struct ranges *ranges, enum operator_kind op, struct value left,
                           struct value right)
{
    if (!left.lanes && !right.lanes)
        return (struct value){0};
    const struct poly **lanes = new_lanes(ranges);
    for (int i = 0; i < MAX_FOLLOWED_LANES; i++)
        lanes[i] = number_exact(ranges->algebra.arena, op, lane_of(left, i), lane_of(right, i));
    return (struct value){.lanes = lanes};
}

const struct symbol *vector_set_by(const struct ranges *ranges, const struct node *assignment)
{
    const struct node *target = assign_target(assignment);
    return ranges->listener.reads_intent && target->kind == NODE_SWIZZLE &&
                   access_base(target)->kind == NODE_NAME
               ? access_base(target)->symbol
               : NULL;
}

void assign_lanes(struct ranges *ranges, const struct node *assignment, struct value value)
{
    const struct symbol *variable = vector_set_by(ranges, assignment);
    const struct value *before = variable ? path_value(ranges, variable) : NULL;
    if (!before)
        return;
    const struct poly **lanes = new_lanes(ranges);
    for (int i = 0; i < MAX_FOLLOWED_LANES; i++)
        lanes[i] = lane_of(*before, i);
    struct swizzle swizzle = swizzle_of(assign_target(assignment));
    for (int i = 0; i < swizzle.count; i++) {
        if (swizzle.lanes[i] < MAX_FOLLOWED_LANES)
            lanes[swizzle.lanes[i]] = lane_of(value, i);
    }
    path_assign(ranges, variable, (struct value){.lanes = lanes});
}

struct value follow_image_size(struct ranges *ranges, const struct node *call, struct value image)
{
    static const char *const names[] = {"get_image_width", "get_image_height", "get_image_depth"};
    const struct poly **lanes = new_lanes(ranges);
    for (int i = 0; image.extent && i < MAX_RANK; i++)
        lanes[i] = image.extent->sizes[QUERY_COLUMNS - i];
    size_t lane = text_position(names, COUNT_OF(names), call->builtin->name);
    return lane < MAX_RANK                   ? (struct value){.number = lanes[lane]}
           : call->type->kind == TYPE_VECTOR ? (struct value){.lanes = lanes}
                                             : (struct value){0};
}
