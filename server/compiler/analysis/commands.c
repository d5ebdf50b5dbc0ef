#include "compiler/analysis/commands.h"

#include "base/buffer.h"
#include "compiler/analysis/effects.h"

// By the start of the function's name, so a transfer's entry also covers its "_async" form.
static const struct queue_call {
    const char *prefix;
    enum command_kind command;
    struct wait wait;
} queue_calls[] = {
    {"write_buffer", .command = COMMAND_TRANSFER},
    {"read_buffer", .command = COMMAND_TRANSFER},
    {"copy_", .command = COMMAND_TRANSFER},
    {"fill_memory", .command = COMMAND_FILL},
    {"map_buffer", .command = COMMAND_MAP},
    {"finish_all", .wait = {WAIT_ALL, .is_explicit = true}},
    {"seconds", .wait = {WAIT_ALL, .is_explicit = true}},
    {"finish_queue", .wait = {WAIT_QUEUE, .is_explicit = true}},
    {"wait_for_event", .wait = {WAIT_EVENT, .is_explicit = true}},
    {"hold_queue", .wait = {WAIT_EVENT, .is_by_queue = true, .is_explicit = true}},
    {"event_", .wait = {WAIT_EVENT, .is_explicit = false}},
};

static struct queue_call find_queue_call(const struct node *node)
{
    bool may_match = node->kind == NODE_CALL && node_uses_device(node);
    for (size_t i = 0; may_match && i < COUNT_OF(queue_calls); i++) {
        if (text_starts_with(node->builtin->name, queue_calls[i].prefix))
            return queue_calls[i];
    }
    return (struct queue_call){0};
}

enum command_kind command_kind(const struct node *node)
{
    if (node->kind == NODE_LAUNCH || node->kind == NODE_PARALLEL || node->kind == NODE_PATTERN)
        return COMMAND_LAUNCH;
    return find_queue_call(node).command;
}

bool transfer_is_region(const struct node *transfer)
{
    return text_starts_with(transfer->builtin->name, "copy_region");
}

size_t transfer_target(const struct node *transfer)
{
    return transfer_is_region(transfer) ? 2 : 1;
}

bool makes_unordered_queue(const struct node *node)
{
    return node->kind == NODE_CALL && text_equal(node->builtin->name, "queue_any_order");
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
    struct wait wait = find_queue_call(node).wait;
    enum builtin_rule rule = node->kind == NODE_CALL ? node->builtin->rule : RULE_NONE;
    if (wait.kind == WAIT_QUEUE || wait.kind == WAIT_EVENT)
        wait.subject = subject_of(node);
    else if (rule == RULE_WAITS || rule == RULE_MAPS ||
             (node->kind == NODE_INVOKE && node_uses_device(node)))
        wait.kind = WAIT_ALL;
    return wait;
}
