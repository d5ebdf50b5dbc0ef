// Goes once through the host's blocks. What it cannot follow is trusted to wait, so that no right
// program fails.
#include "tools/grade/waits.h"

#include "base/buffer.h"
#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

#include <stdint.h>

enum { MAX_LAUNCHES = 64 };

typedef uint64_t launch_set; // a bit for each, by its place in the program

// Of a queue, an event or an array.
struct history {
    launch_set ended;   // once it has been waited for
    launch_set ahead;   // of a queue's next launch
    launch_set users;   // of an array
    launch_set writers; // among those
    bool is_unordered;  // a queue that runs in any order
};

struct recording {
    struct history *event;
    const struct recording *outer;
};

struct walk {
    struct diagnostics *diagnostics;
    struct map histories; // by symbol
    struct history *queue;
    const struct recording *recording; // or null
    launch_set begun;
    launch_set ended;     // as the host knows
    launch_set elsewhere; // in the other branches of an `if`
    int launch_count;
};

struct launch_in_hand {
    const struct node *node;
    launch_set self, ahead;
};

static struct history *history_of(struct walk *walk, const struct symbol *symbol)
{
    struct history *history = map_get_at(&walk->histories, symbol);
    if (!history) {
        history = arena_alloc(walk->diagnostics->arena, sizeof *history);
        map_set_at(walk->diagnostics->arena, &walk->histories, symbol, history);
    }
    return history;
}

static bool is_array(const struct symbol *symbol)
{
    return symbol && symbol->type && symbol->type->kind == TYPE_ARRAY;
}

static void note_use(struct walk *walk, const struct launch_in_hand *launch,
                     const struct symbol *array, bool writes)
{
    struct history *history = history_of(walk, array);
    launch_set rivals = (writes ? history->users : history->writers) &
                        ~(launch->ahead | launch->self | walk->elsewhere);
    if (rivals && walk->diagnostics->error_count == 0)
        report_error(walk->diagnostics, launch->node->origin, "race",
                     "In plain OpenCL this launch could use “%s” before an earlier launch is done "
                     "with it. Record that launch in an event, and wait for the event between the "
                     "two, on this queue.",
                     array->name);
    history->users |= launch->self;
    history->writers |= writes ? launch->self : 0;
    history->ended |= launch->self | launch->ahead;
}

static bool changes(const struct node *node, size_t operand)
{
    return node->kind == NODE_LAUNCH && operand >= LAUNCH_ARGUMENTS
               ? node_parameter(node, operand)->is_written
               : node_changes(node, operand);
}

static void note_uses(struct walk *walk, const struct launch_in_hand *launch,
                      const struct node *node)
{
    if (node->kind == NODE_NAME && is_array(node->symbol))
        note_use(walk, launch, node->symbol, false);
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        if (changes(node, i) && is_array(place_root(operand)))
            note_use(walk, launch, place_root(operand), true);
        note_uses(walk, launch, operand);
    }
}

static void follow_launch(struct walk *walk, const struct node *node)
{
    if (walk->launch_count == MAX_LAUNCHES)
        return;
    struct launch_in_hand launch = {node, (launch_set)1 << walk->launch_count++,
                                    walk->ended | walk->queue->ahead};
    note_uses(walk, &launch, node);
    launch_set ended = launch.self | launch.ahead;
    walk->begun |= launch.self;
    walk->queue->ended |= ended;
    walk->queue->ahead |= walk->queue->is_unordered ? 0 : ended;
    for (const struct recording *each = walk->recording; each; each = each->outer)
        each->event->ended |= ended;
}

static bool is_call_of(const struct node *node, const char *name)
{
    return node->kind == NODE_CALL && text_equal(node->builtin->name, name);
}

// The queue or event that a call is about, or null.
static struct history *subject_of(struct walk *walk, const struct node *call)
{
    const struct symbol *symbol = node_count(call) > 0 ? call_argument(call, 0)->symbol : NULL;
    return symbol && symbol->role == ROLE_HANDLE ? history_of(walk, symbol) : NULL;
}

static void follow(struct walk *walk, const struct node *node);

static void follow_scope(struct walk *walk, const struct node *node)
{
    const struct node *guard = scoped_guard(node);
    struct history *outer_queue = walk->queue;
    struct recording recording = {subject_of(walk, guard), walk->recording};
    if (is_call_of(guard, "use_queue") && recording.event)
        walk->queue = recording.event;
    else if (is_call_of(guard, "record_event") && recording.event)
        walk->recording = &recording;
    else
        follow(walk, guard);
    follow(walk, scoped_body(node));
    walk->queue = outer_queue;
    walk->recording = recording.outer;
}

static void note_wait(struct walk *walk, const struct node *call)
{
    const struct history *compilation = subject_of(walk, call);
    launch_set awaited = compilation ? compilation->ended : walk->begun;
    if (is_call_of(call, "hold_queue")) {
        walk->queue->ahead |= awaited;
        walk->queue->ended |= awaited;
    } else if (call->builtin->rule == RULE_WAITS || call->builtin->rule == RULE_MAPS) {
        walk->ended |= awaited;
    }
}

static void follow(struct walk *walk, const struct node *node)
{
    if (node->kind == NODE_LAUNCH || node->kind == NODE_PARALLEL || node->kind == NODE_PATTERN) {
        follow_launch(walk, node);
        return;
    }
    if (node->kind == NODE_SCOPED) {
        follow_scope(walk, node);
        return;
    }
    launch_set before = walk->begun;
    launch_set elsewhere = walk->elsewhere;
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++) {
        walk->elsewhere |= node->kind == NODE_IF ? walk->begun & ~before : 0;
        follow(walk, node_at(node, i));
    }
    walk->elsewhere = elsewhere;
    if (node->kind == NODE_CALL)
        note_wait(walk, node);
    else if (node->kind == NODE_INVOKE && node_uses_device(node))
        walk->ended = walk->begun;
    else if (node->kind == NODE_NAME && is_array(node->symbol)) // the host's use of it waits
        walk->ended |= history_of(walk, node->symbol)->ended;
    else if (node->kind == NODE_DECLARE && node_count(node) > 0 &&
             is_call_of(declared_value(node), "queue_any_order"))
        history_of(walk, node->symbol)->is_unordered = true;
}

void waits_report(const struct program *program, struct diagnostics *diagnostics)
{
    struct history first_queue = {0};
    follow(&(struct walk){.diagnostics = diagnostics, .queue = &first_queue}, program->host);
}
