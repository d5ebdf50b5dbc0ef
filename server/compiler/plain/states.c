// Keeps the arrays' states across bodies and waits. A program may have thousands of arrays, so a
// body saves only those that it can change, and a wait visits only those that it can bear on.
#include "compiler/plain/plan.h"

struct saved_state {
    struct array *array;
    struct array_state state;
};

struct pending *pending_of(struct plain *plain, struct array *array)
{
    list_add(plain->make.arena, &plain->watched.for_waits, array);
    if (plain->has_events)
        list_add(plain->make.arena, &plain->watched.for_events, array);
    return &array->state.pending;
}

// Whether the array is new to the current sweep through a list.
static bool visit_once(struct plain *plain, struct array *array)
{
    bool is_new = array->last_sweep != plain->sweeps;
    array->last_sweep = plain->sweeps;
    plain->steps++;
    return is_new;
}

void note_wait(struct plain *plain, struct wait wait)
{
    struct list *arrays = &plain->watched.for_waits;
    size_t kept = 0;
    plain->sweeps++;
    list_foreach (struct array *array, arrays) {
        struct pending *pending = &array->state.pending;
        pending_wait(pending, wait);
        if (visit_once(plain, array) && (pending->is_busy || pending->is_in_transit))
            arrays->items[kept++] = array;
    }
    arrays->count = kept;
}

void forget_event(struct plain *plain, const struct symbol *event)
{
    struct list *arrays = &plain->watched.for_events;
    size_t kept = 0;
    plain->sweeps++;
    list_foreach (struct array *array, arrays) {
        pending_forget_event(&array->state.pending, event);
        if (visit_once(plain, array) && array->state.pending.event)
            arrays->items[kept++] = array;
    }
    arrays->count = kept;
}

static void save_state(struct plain *plain, struct saved_states *saved, struct array *array)
{
    if (!visit_once(plain, array))
        return;
    struct saved_state state = {array, array->state};
    buffer_add(&saved->states, (const char *)&state, sizeof state);
    pending_of(plain, array);
}

// The outermost frame that the body can leave, or one around that.
static const struct frame *reach_of(const struct frame *frame, const struct node *body)
{
    bool jumps = frame->outer && node_contains(body, node_is_jump);
    bool returns = jumps && node_contains_kind(body, NODE_RETURN);
    while (frame->outer && (returns || (jumps && !node_is_loop(frame->node))))
        frame = frame->outer;
    return frame;
}

struct saved_states save_states(struct plain *plain, const struct node *body)
{
    const struct frame *last = reach_of(plain->frame, body);
    struct saved_states saved = {.watched = plain->watched};
    plain->watched = (struct watched){0};
    plain->sweeps++;
    list_foreach (const struct use *use, &last->uses)
        save_state(plain, &saved, use->array);

    // A jump waits for the transfers of what it releases.
    for (size_t i = last->visible_count; i < plain->visible.count; i++)
        save_state(plain, &saved, plain->visible.items[i]);
    return saved;
}

void restore_states(struct plain *plain, struct saved_states *saved)
{
    const struct saved_state *states = (const void *)saved->states.bytes;
    for (size_t i = 0; i < saved->states.length / sizeof *states; i++)
        states[i].array->state = states[i].state;
    plain->watched = saved->watched;
    buffer_finish(&saved->states);
}
