// The writes, reads, copies, fills, swaps and maps that a program asks for itself.
#include "compiler/plain/plan.h"

struct end {
    struct array *array;
    unsigned side;
};

static struct end end_of(const struct plain *plain, const struct node *call, size_t operand)
{
    return (struct end){array_of(plain, node_at(call, operand)),
                        transfer_side(plain, call, operand)};
}

static const char *command_name(struct end from, struct end to)
{
    return from.side == ON_HOST ? "clEnqueueWriteBuffer"
           : to.side == ON_HOST ? "clEnqueueReadBuffer"
                                : "clEnqueueCopyBuffer";
}

static void copy_whole(struct plain *plain, struct end from, struct end to, const char *blocking)
{
    require_same_shape(plain, from.array, to.array);
    struct node *bytes = array_bytes(plain, to.array);
    struct node *outer = begin_if(plain, has_elements(plain, to.array));
    const struct array *on_device = from.side == ON_DEVICE ? from.array : to.array;
    const struct array *other = from.side == ON_DEVICE ? to.array : from.array;
    enqueue(plain, command_name(from, to),
            from.side == to.side
                ? code(plain, "$, $, 0, 0, $", device_copy(plain, on_device),
                       device_copy(plain, other), bytes, NULL)
                : code(plain, arena_printf(plain->make.arena, "$, %s, 0, $, $", blocking),
                       device_copy(plain, on_device), bytes, host_address(plain, other), NULL));
    end_block(plain, outer);
}

// OpenCL counts bytes along a row, then rows, then layers.
static void declare_triple(struct plain *plain, const char *name, struct node *const *sizes,
                           const struct array *array, int unused_axis)
{
    int rank = array->symbol->type->rank;
    struct node *triple =
        code(plain, arena_printf(plain->make.arena, "const size_t %s[] = {$, $, $}", name), NULL);
    for (int axis = rank - 1; axis >= rank - MAX_RANK; axis--)
        node_add(plain->make.arena, triple,
                 axis < 0           ? make_number(&plain->make, unused_axis, &type_int)
                 : axis == rank - 1 ? times_size(plain, sizes[axis], element_spelling(array))
                                    : code(plain, "size_t($)", sizes[axis], NULL));
    put(plain, triple);
}

// OpenCL knows nothing of the host's sizes, or of where a buffer's rows end.
static void declare_origin(struct plain *plain, const char *name, struct node *shape,
                           struct node *const *sizes, const struct array *array)
{
    struct node *origin[MAX_RANK];
    settle_shape(plain, shape, name, origin);
    for (int axis = 0; axis < array->symbol->type->rank; axis++) {
        long double first = 0;
        long double count = 0;
        long double limit = 0;
        if (known_value(plain, origin[axis], &first) && known_value(plain, sizes[axis], &count) &&
            known_value(plain, array->sizes[axis], &limit) && first >= 0 && count >= 0 &&
            first + count <= limit)
            continue;
        put(plain, code(plain, "require_region($, $, $)", origin[axis], sizes[axis],
                        array->sizes[axis], NULL));
    }
    declare_triple(plain, name, origin, array, 0);
}

// The bytes of a row and of a layer. OpenCL works out a 0 for itself.
static struct node *pitches(struct plain *plain, const struct array *array)
{
    int rank = array->symbol->type->rank;
    struct node *row = array->sizes[rank - 1];
    const char *element = element_spelling(array);
    if (rank < MAX_RANK)
        return code(plain, "$, 0", times_size(plain, row, element), NULL);
    struct node *layer = make_operation(&plain->make, OP_MULTIPLY, array->sizes[1], row);
    return code(plain, "$, $", times_size(plain, row, element), times_size(plain, layer, element),
                NULL);
}

static void copy_region(struct plain *plain, const struct node *call, struct end from,
                        struct end to, const char *blocking)
{
    struct arena *arena = plain->make.arena;
    // The regions of an array may overlap, and PoCL crashes on those of a sub-buffer.
    if (from.array == to.array && to.array->symbol->role != ROLE_BUFFER)
        refuse_tracking(plain, to.array);
    if (from.array->whole != from.array || to.array->whole != to.array)
        refuse_block(plain, call->origin);
    struct node *outer = begin_block(plain);
    struct node *sizes[MAX_RANK];
    int rank = settle_shape(plain, call_argument(call, 4), "region_size", sizes);
    declare_origin(plain, "from_origin", call_argument(call, 1), sizes, from.array);
    declare_origin(plain, "to_origin", call_argument(call, 3), sizes, to.array);
    declare_triple(plain, "region_size", sizes, to.array, 1);
    begin_if(plain, all_positive(plain, sizes, rank));
    bool writes = from.side == ON_HOST;
    const struct array *on_device = writes ? to.array : from.array;
    const struct array *other = writes ? from.array : to.array;
    const char *origins = writes ? "to_origin, from_origin" : "from_origin, to_origin";
    enqueue(plain, arena_printf(arena, "%sRect", command_name(from, to)),
            from.side == to.side
                ? code(plain, arena_printf(arena, "$, $, %s, region_size, $, $", origins),
                       device_copy(plain, on_device), device_copy(plain, other),
                       pitches(plain, on_device), pitches(plain, other), NULL)
                : code(plain,
                       arena_printf(arena, "$, %s, %s, region_size, $, $, $", blocking, origins),
                       device_copy(plain, on_device), pitches(plain, on_device),
                       pitches(plain, other), host_address(plain, other), NULL));
    end_block(plain, outer);
}

void put_transfer(struct plain *plain, struct node *call)
{
    struct end from = end_of(plain, call, 0);
    struct end to = end_of(plain, call, transfer_target(call));
    bool is_region = is_call_of(call, "copy_region");
    if (!from.side || !to.side || (from.array == to.array && !is_region))
        return;
    if (from.side == ON_HOST && to.side == ON_HOST) {
        require_same_shape(plain, from.array, to.array);
        put(plain,
            code(plain, "$ = $", host_copy(plain, to.array), host_copy(plain, from.array), NULL));
        return;
    }
    if (from.side == ON_DEVICE)
        await_device_copy(plain, from.array, false);
    if (to.side == ON_DEVICE)
        await_device_copy(plain, to.array, true);
    bool waits = call->builtin->rule == RULE_WAITS;
    if (is_region)
        copy_region(plain, call, from, to, waits ? "CL_TRUE" : "CL_FALSE");
    else
        copy_whole(plain, from, to, waits ? "CL_TRUE" : "CL_FALSE");
    // A copy has no blocking form.
    if (waits && from.side == to.side)
        put(plain, code(plain, "CHECK(clFinish($))", name_of(plain, plain->queue), NULL));
    mark_busy(plain, from.array, false);
    mark_busy(plain, to.array, true);
    if (is_region) // it may be empty, and so have no event
        forget_event(plain, NULL);
    if (!waits && from.side != to.side)
        (from.side == ON_HOST ? from : to).array->state.is_in_transit = true;
}

void put_fill(struct plain *plain, struct node *call)
{
    struct array *array = array_of(plain, call_argument(call, 0));
    if (!array)
        return;
    await_device_copy(plain, array, true);
    rewrite_expression(plain, call_argument(call, 1));
    struct node *outer = begin_block(plain);
    put(plain, code(plain,
                    arena_printf(plain->make.arena, "const %s fill_value = $",
                                 array->symbol->type->element->host_name),
                    call_argument(call, 1), NULL));
    begin_if(plain, has_elements(plain, array));
    enqueue(plain, "clEnqueueFillBuffer",
            code(plain, "$, &fill_value, sizeof fill_value, 0, $", device_copy(plain, array),
                 array_bytes(plain, array), NULL));
    end_block(plain, outer);
    mark_busy(plain, array, true);
}

void put_swap(struct plain *plain, struct node *call)
{
    struct end left = end_of(plain, call, 0);
    struct end right = end_of(plain, call, 1);
    if (!left.side)
        return;
    if (left.array->shares_memory || right.array->shares_memory)
        refuse_tracking(plain, left.array->shares_memory ? left.array : right.array);
    require_same_shape(plain, left.array, right.array);
    struct node *(*copy)(struct plain *, const struct array *) =
        left.side == ON_HOST ? host_copy : device_copy;
    await_host_copy(plain, left.array);
    await_host_copy(plain, right.array);
    put(plain,
        code(plain, "std::swap($, $)", copy(plain, left.array), copy(plain, right.array), NULL));
    // The commands that are under way go with the buffers.
    if (left.side == ON_DEVICE) {
        struct array_state state = left.array->state;
        left.array->state = right.array->state;
        right.array->state = state;
    }
}

void put_list(struct plain *plain, struct node *assignment)
{
    const struct array *array = array_of(plain, assign_target(assignment));
    const struct node *numbers = assign_value(assignment);
    if (!array)
        return;
    require_same_size(plain, array_length(plain, array),
                      make_number(&plain->make, (int)node_count(numbers), &type_int),
                      arena_printf(plain->make.arena, "The list of numbers does not fit %s.",
                                   array->symbol->name));
    struct node *fill =
        code(plain,
             arena_printf(plain->make.arena, "$ = {@%s@}", code_slots(plain, node_count(numbers))),
             host_copy(plain, array), NULL);
    for (size_t i = 0; i < node_count(numbers); i++)
        node_add(plain->make.arena, fill, node_at(numbers, i));
    put(plain, fill);
}

void begin_map(struct plain *plain, struct array *buffer)
{
    struct arena *arena = plain->make.arena;
    // An array has a copy on the host already, and an event would have to hold the map.
    if (buffer->symbol->role != ROLE_BUFFER || plain->recordings.count > 0)
        refuse_tracking(plain, buffer);
    await_device_copy(plain, buffer, true);
    const char *element = element_spelling(buffer);
    struct node *queue = name_of(plain, plain->queue);
    struct node *handle = device_copy(plain, buffer);
    struct node *address = name_of(plain, buffer->host);
    struct node *length = array_length(plain, buffer);
    if (has_elements(plain, buffer))
        length = code(plain, "std::max($, 1)", length, NULL);
    put(plain, code(plain,
                    arena_printf(arena,
                                 "%s *$ = (%s *)clEnqueueMapBuffer(@$, $, CL_TRUE, CL_MAP_READ | "
                                 "CL_MAP_WRITE, 0, $, 0, nullptr, nullptr, &status@)",
                                 element, element),
                    address, queue, handle, times_size(plain, length, element), NULL));
    put(plain, code(plain, "check(status, \"clEnqueueMapBuffer\")", NULL));
    list_add(arena, &plain->cleanups,
             code(plain, "CHECK(clEnqueueUnmapMemObject(@$, $, $, 0, nullptr, nullptr@))", queue,
                  handle, address, NULL));
    buffer->is_mapped = true;
}
