// Commands, the moves of arrays between host and device, and the waits that keep them in order.
#include "compiler/plain/target.h"

struct node *current_queue(struct plain *plain)
{
    return name_of(plain, plain->scope.queue);
}

struct node *wait_for_queue(struct plain *plain)
{
    return code(plain, plain->target->finish_queue, current_queue(plain));
}

struct node *wait_for_all(struct plain *plain)
{
    const struct plain_target *target = plain->target;
    return code(plain, has_queues(plain) ? target->finish_all_queues : target->finish_only_queue);
}

void put_command(struct plain *plain, struct node *command)
{
    put(plain, command);
    plain->target->after_command(plain);
}

static void finish_queues(struct plain *plain)
{
    put(plain, wait_for_all(plain));
    note_wait(plain, (struct wait){WAIT_ALL, .is_explicit = true});
}

void await_host_copy(struct plain *plain, struct array *array)
{
    if (array->state.pending.is_in_transit)
        finish_queues(plain);
}

void await_device_copy(struct plain *plain, struct array *array, bool writes)
{
    if (pending_conflicts(&array->whole->state.pending, plain->scope, plain->queues, writes))
        finish_queues(plain);
}

void mark_busy(struct plain *plain, struct array *array, bool writes)
{
    pending_start(pending_of(plain, array->whole), plain->scope, plain->queues, writes);
}

static void move(struct plain *plain, struct array *array, unsigned side)
{
    await_host_copy(plain, array);
    await_device_copy(plain, array, side == ON_DEVICE);
    struct node *outer = begin_if(plain, has_elements(plain, array));
    struct transfer transfer = {array, array, ON_BOTH & ~side, side, .blocks = true};
    // An event stands only for the program's own commands.
    struct command_scope scope = plain->scope;
    plain->scope.recording = NULL;
    put(plain, array->state.is_zeros ? plain->target->fill(plain, array, true)
                                     : plain->target->transfer(plain, &transfer));
    plain->scope = scope;
    // Any queue may use it next.
    if (side == ON_DEVICE && has_queues(plain))
        put(plain, wait_for_queue(plain));
    end_block(plain, outer);
}

void make_fresh(struct plain *plain, struct array *array, unsigned sides)
{
    unsigned stale = sides & ~array->state.fresh;
    if (stale)
        move(plain, array, stale);
    array->state.fresh |= sides;
    if (sides & ON_HOST)
        await_host_copy(plain, array);
}

void note_waits(struct plain *plain, const struct node *statement)
{
    // Deeper in an expression, a wait is not sure to happen.
    if (statement->kind == NODE_DECLARE && node_count(statement) > 0)
        statement = declared_value(statement);
    if (wait_of(statement).is_explicit)
        note_wait(plain, wait_of(statement));
}

static void declare_queue(struct plain *plain, struct node *name, const struct node *creation)
{
    // Another device would need a context, a program and buffers of its own.
    if (!is_call_of(call_argument(creation, 0), "device_in_use"))
        refuse_block(plain, creation->origin);
    plain->target->create_queue(plain, name, makes_unordered_queue(creation));
    add_cleanup(plain, code(plain, plain->target->release_queue, name));
}

void declare_handle(struct plain *plain, struct node *node)
{
    struct node *name = name_of(plain, node->symbol);
    if (node->symbol->type == &type_event) {
        put_code(plain, plain->target->declare_event, name);
        add_cleanup(plain, code(plain, plain->target->clear_event, name));
    } else if (node_count(node) > 0 && is_call_of(declared_value(node), "queue_")) {
        declare_queue(plain, name, declared_value(node));
    }
}
