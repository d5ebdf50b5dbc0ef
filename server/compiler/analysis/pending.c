// What may be pending on an array. hazards.c has what must be.
#include "compiler/analysis/pending.h"

// A later command on an ordered queue starts after the earlier ones have ended.
static bool runs_after(const struct pending *pending, struct command_scope scope,
                       enum queues queues)
{
    return queues == ONE_QUEUE || (queues == ORDERED_QUEUES && pending->queue == scope.queue);
}

bool pending_conflicts(const struct pending *pending, struct command_scope scope,
                       enum queues queues, bool writes)
{
    return pending->is_busy && (writes || pending->is_being_written) &&
           !runs_after(pending, scope, queues);
}

void pending_start(struct pending *pending, struct command_scope scope, enum queues queues,
                   bool writes)
{
    bool is_idle = !pending->is_busy && !pending->is_in_transit;
    const struct symbol *event = scope.recording ? scope.recording->event : NULL;
    bool covers_all = is_idle || runs_after(pending, scope, queues) || pending->event == event;
    pending->event = covers_all ? event : NULL;
    pending->queue = is_idle || pending->queue == scope.queue ? scope.queue : NULL;
    pending->is_busy = true;
    pending->is_being_written |= writes;
}

void pending_wait(struct pending *pending, struct wait wait)
{
    const struct symbol *own = wait.kind == WAIT_QUEUE ? pending->queue : pending->event;
    if (wait.is_explicit && !wait.is_by_queue &&
        (wait.kind == WAIT_ALL || (own && own == wait.subject)))
        pending->is_busy = pending->is_being_written = pending->is_in_transit = false;
}

void pending_forget_event(struct pending *pending, const struct symbol *event)
{
    // A parameter may be another name for any event.
    if (!event || pending->event == event || event->role == ROLE_ARGUMENT)
        pending->event = NULL;
}

void pending_assume_any(struct pending *pending)
{
    pending->is_busy = pending->is_being_written = true;
    pending->queue = pending->event = NULL;
}
