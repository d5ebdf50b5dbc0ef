#include "compiler/analysis/commands.h"

#include "compiler/analysis/effects.h"

static const struct {
    enum command_kind command;
    struct wait wait;
} queue_uses[QUEUE_USE_COUNT] = {
    [QUEUE_TRANSFER].command = COMMAND_TRANSFER,
    [QUEUE_REGION_TRANSFER].command = COMMAND_TRANSFER,
    [QUEUE_FILL].command = COMMAND_FILL,
    [QUEUE_MAP].command = COMMAND_MAP,
    [QUEUE_FINISH_ALL].wait = {WAIT_ALL, .is_explicit = true},
    [QUEUE_FINISH].wait = {WAIT_QUEUE, .is_explicit = true},
    [QUEUE_WAIT_FOR_EVENT].wait = {WAIT_EVENT, .is_explicit = true},
    [QUEUE_HOLD].wait = {WAIT_EVENT, .is_by_queue = true, .is_explicit = true},
    [QUEUE_ASK_EVENT].wait = {WAIT_EVENT, .is_explicit = false},
};

static enum queue_use queue_use_of(const struct node *node)
{
    return node->kind == NODE_CALL ? node->builtin->queue_use : QUEUE_UNUSED;
}

enum command_kind command_kind(const struct node *node)
{
    if (node->kind == NODE_LAUNCH || node->kind == NODE_PARALLEL || node->kind == NODE_PATTERN)
        return COMMAND_LAUNCH;
    return queue_uses[queue_use_of(node)].command;
}

bool transfer_is_region(const struct node *transfer)
{
    return queue_use_of(transfer) == QUEUE_REGION_TRANSFER;
}

size_t transfer_target(const struct node *transfer)
{
    return transfer_is_region(transfer) ? 2 : 1;
}

bool makes_unordered_queue(const struct node *node)
{
    return queue_use_of(node) == QUEUE_MAKE_UNORDERED;
}

static struct symbol *subject_of(const struct node *call)
{
    return call->kind == NODE_CALL && node_count(call) > 0 ? call_argument(call, 0)->symbol : NULL;
}

struct node *scoped_call(const struct node *scoped)
{
    struct node *guard = scoped_guard(scoped);
    return guard->kind == NODE_DECLARE ? declared_value(guard) : guard;
}

struct command_scope command_scope_enter(struct arena *arena, struct command_scope scope,
                                         const struct node *scoped)
{
    struct symbol *subject = subject_of(scoped_call(scoped));
    if (subject && subject->type == &type_queue)
        scope.queue = subject;
    if (!subject || subject->type != &type_event)
        return scope;
    for (const struct recording *each = scope.recording; each; each = each->outer) {
        if (each->event == subject)
            return scope;
    }
    struct recording *recording = arena_alloc(arena, sizeof *recording);
    *recording = (struct recording){subject, scope.recording};
    return (struct command_scope){scope.queue, recording};
}

struct wait wait_of(const struct node *node)
{
    struct wait wait = queue_uses[queue_use_of(node)].wait;
    enum builtin_rule rule = node->kind == NODE_CALL ? node->builtin->rule : RULE_NONE;
    if (wait.kind == WAIT_QUEUE || wait.kind == WAIT_EVENT)
        wait.subject = subject_of(node);
    else if (rule == RULE_WAITS || rule == RULE_MAPS ||
             (node->kind == NODE_INVOKE && node_uses_device(node)))
        wait.kind = WAIT_ALL;
    return wait;
}
