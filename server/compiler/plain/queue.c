// Commands, the moves of arrays between host and device, and the waits that keep them in order.
#include "compiler/plain/plan.h"

static struct node *command(struct plain *plain, const char *function, const struct node *arguments,
                            struct symbol *event)
{
    struct arena *arena = plain->make.arena;
    const char *pattern = arena_printf(arena, "CHECK(%s(@$, %s, 0, nullptr, %s@))", function,
                                       arguments->text, event ? "&$.emplace_back()" : "nullptr");
    struct node *node = code(plain, pattern, name_of(plain, plain->queue), NULL);
    for (size_t i = 0; i < node_count(arguments); i++)
        node_add(arena, node, node_at(arguments, i));
    return event ? node_add(arena, node, name_of(plain, event)) : node;
}

static struct symbol *innermost_event(const struct plain *plain)
{
    return plain->recordings.count > 0 ? plain->recordings.items[plain->recordings.count - 1]
                                       : NULL;
}

void enqueue(struct plain *plain, const char *function, struct node *arguments)
{
    struct symbol *event = innermost_event(plain);
    put(plain, command(plain, function, arguments, event));
    for (size_t i = 0; i + 1 < plain->recordings.count; i++) {
        put(plain, code(plain, "CHECK(clRetainEvent($.emplace_back($.back())))",
                        name_of(plain, plain->recordings.items[i]), name_of(plain, event), NULL));
    }
    // Until it is flushed, a command may never start.
    if (plain->has_queues)
        put(plain, code(plain, "CHECK(clFlush($))", name_of(plain, plain->queue), NULL));
}

static void set_idle(struct array_state *state)
{
    state->is_busy = state->is_being_written = state->is_in_transit = false;
}

static void set_all_idle(struct plain *plain)
{
    plain->steps += plain->visible.count;
    for (size_t i = 0; i < plain->visible.count; i++)
        set_idle(&((struct array *)plain->visible.items[i])->state);
}

void finish_queues(struct plain *plain)
{
    put(plain, code(plain, plain->has_queues ? "finish_queues()" : "CHECK(clFinish(queue))", NULL));
    set_all_idle(plain);
}

void await_host_copy(struct plain *plain, struct array *array)
{
    if (array->state.is_in_transit)
        finish_queues(plain);
}

void await_device_copy(struct plain *plain, struct array *array, bool writes)
{
    const struct array_state *state = &array->whole->state;
    bool is_in_line = state->queue == plain->queue && !plain->has_unordered_queues;
    if (plain->has_queues && state->is_busy && (writes || state->is_being_written) && !is_in_line)
        finish_queues(plain);
}

void mark_busy(struct plain *plain, struct array *array, bool writes)
{
    struct array_state *state = &array->whole->state;
    bool is_idle = !state->is_busy && !state->is_in_transit;
    const struct symbol *event = innermost_event(plain);
    // A later command on an ordered queue ends after the earlier ones.
    bool is_in_line =
        !plain->has_queues || (state->queue == plain->queue && !plain->has_unordered_queues);
    state->event = is_idle || is_in_line || state->event == event ? event : NULL;
    state->queue = is_idle || state->queue == plain->queue ? plain->queue : NULL;
    state->is_busy = true;
    state->is_being_written |= writes;
}

static void move(struct plain *plain, struct array *array, unsigned side)
{
    await_host_copy(plain, array);
    await_device_copy(plain, array, side == ON_DEVICE);
    struct node *outer = begin_if(plain, has_elements(plain, array));
    struct node *buffer = device_copy(plain, array);
    struct node *bytes = array_bytes(plain, array);
    if (array->state.is_zeros)
        put(plain, command(plain, "clEnqueueFillBuffer",
                           code(plain, "$, &zero_byte, 1, 0, $", buffer, bytes, NULL), NULL));
    else
        put(plain, command(plain, side == ON_HOST ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer",
                           code(plain, "$, CL_TRUE, 0, $, $", buffer, bytes,
                                host_address(plain, array), NULL),
                           NULL));
    // Any queue may use it next.
    if (side == ON_DEVICE && plain->has_queues)
        put(plain, code(plain, "CHECK(clFinish($))", name_of(plain, plain->queue), NULL));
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
    // Only a wait that is sure to happen counts.
    if (statement->kind == NODE_DECLARE && node_count(statement) > 0)
        statement = declared_value(statement);
    bool is_for_queue = is_call_of(statement, "finish_queue");
    if (is_call_of(statement, "seconds") || is_call_of(statement, "finish_all"))
        set_all_idle(plain);
    if (!is_for_queue && !is_call_of(statement, "wait_for_event"))
        return;
    const struct symbol *awaited = call_argument(statement, 0)->symbol;
    plain->steps += plain->visible.count;
    for (size_t i = 0; awaited && i < plain->visible.count; i++) {
        struct array_state *state = &((struct array *)plain->visible.items[i])->state;
        if ((is_for_queue ? state->queue : state->event) == awaited)
            set_idle(state);
    }
}

void forget_event(struct plain *plain, const struct symbol *event)
{
    if (!plain->has_events)
        return;
    plain->steps += plain->visible.count;
    for (size_t i = 0; i < plain->visible.count; i++) {
        struct array_state *state = &((struct array *)plain->visible.items[i])->state;
        // A parameter may be another name for any event.
        if (!event || state->event == event || event->role == ROLE_ARGUMENT)
            state->event = NULL;
    }
}

static void declare_queue(struct plain *plain, struct node *name, const struct node *creation)
{
    // Another device would need a context, a program and buffers of its own.
    if (!is_call_of(call_argument(creation, 0), "device_in_use"))
        refuse_block(plain, creation->origin);
    const char *order = is_call_of(creation, "queue_any_order") ? "any_order()" : NULL;
    const char *timing = plain->has_timing ? "CL_QUEUE_PROFILING_ENABLE" : NULL;
    const char *pattern = arena_printf(
        plain->make.arena,
        "cl_command_queue $ = clCreateCommandQueue(@context, device, %s%s%s, &status@)",
        order ? order : "", order && timing ? " | " : "",
        timing  ? timing
        : order ? ""
                : "0");
    put(plain, code(plain, pattern, name, NULL));
    put(plain, code(plain, "check(status, \"clCreateCommandQueue\")", NULL));
    put(plain, code(plain, "all_queues.push_back($)", name, NULL));
    list_add(plain->make.arena, &plain->cleanups, code(plain, "release_queue($)", name, NULL));
}

void declare_handle(struct plain *plain, struct node *node)
{
    struct node *name = name_of(plain, node->symbol);
    if (node->symbol->type == &type_event) {
        put(plain, code(plain, "std::vector<cl_event> $", name, NULL));
        list_add(plain->make.arena, &plain->cleanups, code(plain, "release_events($)", name, NULL));
    } else if (node_count(node) > 0 && is_call_of(declared_value(node), "queue_")) {
        declare_queue(plain, name, declared_value(node));
    }
}

void lose_commands(struct array *array)
{
    array->state.is_busy = array->state.is_being_written = true;
    array->state.queue = array->state.event = NULL;
}
