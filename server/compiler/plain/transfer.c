// The writes, reads, copies, fills, swaps and maps that a program asks for itself.
#include "compiler/plain/target.h"

static void copy_whole(struct plain *plain, const struct transfer *transfer)
{
    require_same_shape(plain, transfer->from, transfer->to);
    struct node *outer = begin_if(plain, has_elements(plain, transfer->to));
    put_command(plain, plain->target->transfer(plain, transfer));
    end_block(plain, outer);
}

// A driver knows nothing of the host's sizes, or of where a buffer's rows end.
static void declare_origin(struct plain *plain, const char *name, struct node *shape,
                           struct node *const *sizes, const struct array *array)
{
    struct node *origin[MAX_RANK];
    evaluate_shape(plain, shape, name, origin);
    for (int axis = 0; axis < array->symbol->type->rank; axis++) {
        long double first = 0;
        long double count = 0;
        long double limit = 0;
        if (known_value(plain, origin[axis], &first) && known_value(plain, sizes[axis], &count) &&
            known_value(plain, array->sizes[axis], &limit) && first >= 0 && count >= 0 &&
            first + count <= limit)
            continue;
        put_code(plain, "#require_region($, $, $)", origin[axis], sizes[axis], array->sizes[axis]);
    }
    plain->target->declare_region_part(plain, name, origin, array, 0);
}

static void copy_region(struct plain *plain, const struct node *call,
                        const struct transfer *transfer)
{
    const struct array *from = transfer->from;
    const struct array *to = transfer->to;
    // The regions of an array may overlap, and some drivers crash on those of a sub-buffer.
    if (from == to && to->symbol->role != ROLE_BUFFER)
        refuse_tracking(plain, to);
    if (from->whole != from || to->whole != to)
        refuse_block(plain, call->origin);
    struct node *outer = begin_block(plain);
    struct node *sizes[MAX_RANK];
    int rank = evaluate_shape(plain, call_argument(call, 4), "region_size", sizes);
    declare_origin(plain, "from_origin", call_argument(call, 1), sizes, from);
    declare_origin(plain, "to_origin", call_argument(call, 3), sizes, to);
    plain->target->declare_region_part(plain, "region_size", sizes, to, 1);
    begin_if(plain, all_positive(plain, sizes, rank));
    put_command(plain, plain->target->transfer(plain, transfer));
    end_block(plain, outer);
}

void put_transfer(struct plain *plain, struct node *call)
{
    struct array *from = array_of(plain, call_argument(call, 0));
    struct array *to = array_of(plain, call_argument(call, transfer_target(call)));
    struct transfer transfer = {
        .from = from,
        .to = to,
        .from_side = transfer_side(plain, call, 0),
        .to_side = transfer_side(plain, call, transfer_target(call)),
        .blocks = wait_of(call).kind != WAIT_NONE,
        .is_region = transfer_is_region(call),
    };
    bool crosses = transfer.from_side != transfer.to_side;
    if (!transfer.from_side || !transfer.to_side || (from == to && !transfer.is_region))
        return;
    if (!crosses && transfer.to_side == ON_HOST) {
        require_same_shape(plain, from, to);
        put_code(plain, "$ = $", host_copy(plain, to), host_copy(plain, from));
        return;
    }
    if (transfer.from_side == ON_DEVICE)
        await_device_copy(plain, from, false);
    if (transfer.to_side == ON_DEVICE)
        await_device_copy(plain, to, true);
    if (transfer.is_region)
        copy_region(plain, call, &transfer);
    else
        copy_whole(plain, &transfer);
    // A copy within the device has no blocking form.
    if (transfer.blocks && !crosses)
        put(plain, wait_for_queue(plain));
    mark_busy(plain, from, false);
    mark_busy(plain, to, true);
    if (transfer.is_region) // it may be empty, and so have no event
        forget_event(plain, NULL);
    if (!transfer.blocks && crosses)
        pending_of(plain, transfer.from_side == ON_HOST ? from : to)->is_in_transit = true;
}

void put_fill(struct plain *plain, struct node *call)
{
    struct array *array = array_of(plain, call_argument(call, 0));
    if (!array)
        return;
    await_device_copy(plain, array, true);
    rewrite_expression(plain, call_argument(call, 1));
    struct node *outer = begin_block(plain);
    put_code(plain,
             arena_printf(plain->make.arena, "const %s fill_value = $",
                          array->symbol->type->element->host_name),
             call_argument(call, 1));
    begin_if(plain, has_elements(plain, array));
    put_command(plain, plain->target->fill(plain, array, false));
    end_block(plain, outer);
    mark_busy(plain, array, true);
}

void put_swap(struct plain *plain, struct node *call)
{
    struct array *left = array_of(plain, call_argument(call, 0));
    struct array *right = array_of(plain, call_argument(call, 1));
    unsigned side = transfer_side(plain, call, 0);
    if (!side)
        return;
    if (left->shares_memory || right->shares_memory)
        refuse_tracking(plain, left->shares_memory ? left : right);
    require_same_shape(plain, left, right);
    struct node *(*copy)(struct plain *, const struct array *) =
        side == ON_HOST ? host_copy : device_copy;
    await_host_copy(plain, left);
    await_host_copy(plain, right);
    put_code(plain, "std::#swap($, $)", copy(plain, left), copy(plain, right));
    // The commands that are under way go with the buffers.
    if (side == ON_DEVICE) {
        struct array_state state = left->state;
        left->state = right->state;
        right->state = state;
        pending_of(plain, left);
        pending_of(plain, right);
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
    struct node *fill = code(plain, "$ = {@$...@}", host_copy(plain, array));
    list_add_all(plain->make.arena, &fill->operands, &numbers->operands);
    put(plain, fill);
}

void begin_map(struct plain *plain, struct array *buffer)
{
    // An array has a copy on the host already, and an event would have to hold the map.
    if (buffer->symbol->role != ROLE_BUFFER || plain->scope.recording)
        refuse_tracking(plain, buffer);
    await_device_copy(plain, buffer, true);
    add_cleanup(plain, plain->target->map(plain, buffer));
    buffer->is_mapped = true;
    buffer->whole->mapped_count++;
}
