// What must be pending. One walk in the program's order gives each command a bit, and keeps for
// each queue, event and array the set of commands that a wait for it ends. A set is one word, so
// the time is linear in the program's size.
#include "base/map.h"
#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"
#include "compiler/analysis/pending.h"
#include "compiler/lang/place.h"

enum { WINDOW = 64 };

#define EVERY_COMMAND UINT64_MAX

// Bit 0 is the last command to have started when the set was stored, and bit 1 the one before it.
struct command_set {
    uint64_t bits;
    size_t command_count;
};

// Of a queue, an event or an array.
struct history {
    struct command_set ended;   // once it has been waited for
    struct command_set ahead;   // of a queue's next command
    struct command_set users;   // of an array
    struct command_set writers; // among those
    bool is_unordered;          // a queue that runs in any order
};

struct walk {
    const struct hazard_search *search;
    struct diagnostics *diagnostics;
    struct map histories;     // by symbol
    struct history own_queue; // the one that the code starts on
    struct command_scope scope;
    size_t command_count;
    struct command_set ended;     // as the host knows
    struct command_set elsewhere; // in the other branches of an `if`
    bool is_in_loop;
};

// The set, with bit 0 for the last command so far.
static uint64_t bits_of(const struct walk *walk, struct command_set set)
{
    size_t age = walk->command_count - set.command_count;
    return age < WINDOW ? set.bits << age : 0;
}

static void add(const struct walk *walk, struct command_set *set, uint64_t bits)
{
    *set = (struct command_set){bits_of(walk, *set) | bits, walk->command_count};
}

static struct history *history_of(struct walk *walk, const struct symbol *symbol)
{
    struct history *history = map_get_at(&walk->histories, symbol);
    if (!history) {
        history = arena_alloc(walk->diagnostics->arena, sizeof *history);
        map_set_at(walk->diagnostics->arena, &walk->histories, symbol, history);
    }
    return history;
}

// A function's parameter may be another name for any queue or event.
static bool is_known(const struct symbol *handle)
{
    return handle && handle->role == ROLE_HANDLE;
}

static struct history *current_queue(struct walk *walk)
{
    return is_known(walk->scope.queue) ? history_of(walk, walk->scope.queue) : &walk->own_queue;
}

static bool is_array(const struct symbol *symbol)
{
    return symbol && symbol->type && symbol->type->kind == TYPE_ARRAY;
}

// `ahead` has the commands that end before the use.
static bool find_hazard(struct walk *walk, struct hazard hazard, uint64_t ahead)
{
    const struct history *array = history_of(walk, hazard.array);
    uint64_t rivals = bits_of(walk, hazard.use_writes ? array->users : array->writers) &
                      ~(ahead | bits_of(walk, walk->elsewhere));
    uint64_t latest = rivals & -rivals;
    hazard.command_writes = (latest & bits_of(walk, array->writers)) != 0;
    if (rivals)
        walk->search->report(&hazard, walk->diagnostics);
    return rivals != 0;
}

// `done` has the command, as bit 0, and those that end before it starts.
static void add_user(struct walk *walk, const struct node *command, const struct symbol *array,
                     bool writes, uint64_t done)
{
    if (walk->search->pending_kind == COMMAND_LAUNCH)
        find_hazard(walk, (struct hazard){command, array, .use_writes = writes}, done);
    struct history *history = history_of(walk, array);
    add(walk, &history->users, 1);
    add(walk, &history->writers, writes);
    add(walk, &history->ended, done);
}

static void add_launch_arrays(struct walk *walk, const struct node *launch, const struct node *node,
                              uint64_t done)
{
    if (node->kind == NODE_NAME && is_array(node->symbol))
        add_user(walk, launch, node->symbol, false, done);
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        if (node_changes(node, i) && is_array(place_root(operand)))
            add_user(walk, launch, place_root(operand), true, done);
        add_launch_arrays(walk, launch, operand, done);
    }
}

// Only those that the host could touch.
static void add_transfer_arrays(struct walk *walk, const struct node *transfer, uint64_t done)
{
    for (size_t i = 0; transfer->type != &type_error && i < node_count(transfer); i++) {
        const struct symbol *array = call_argument(transfer, i)->symbol;
        if (is_array(array) && array->role != ROLE_BUFFER &&
            transfer->overload->parameters[i].kind != SLOT_BUFFER)
            add_user(walk, transfer, array, node_changes(transfer, i), done);
    }
}

// A command of another kind needs no bit, but a wait for it still ends those ahead of it.
static void start_command(struct walk *walk, const struct node *command, enum command_kind kind)
{
    bool has_bit = kind == walk->search->pending_kind;
    walk->command_count += has_bit;
    struct history *queue = current_queue(walk);
    uint64_t done = bits_of(walk, walk->ended) | bits_of(walk, queue->ahead) | has_bit;
    if (has_bit && kind == COMMAND_LAUNCH)
        add_launch_arrays(walk, command, command, done);
    else if (has_bit)
        add_transfer_arrays(walk, command, done);
    add(walk, &queue->ended, done);
    add(walk, &queue->ahead, queue->is_unordered ? 0 : done);
    for (const struct recording *each = walk->scope.recording; each; each = each->outer)
        add(walk, &history_of(walk, each->event)->ended, done);
}

static void follow_wait(struct walk *walk, struct wait wait)
{
    if (wait.kind == WAIT_NONE)
        return;
    uint64_t awaited = is_known(wait.subject) ? bits_of(walk, history_of(walk, wait.subject)->ended)
                                              : EVERY_COMMAND;
    add(walk, wait.is_by_queue ? &current_queue(walk)->ahead : &walk->ended, awaited);
    if (wait.is_by_queue)
        add(walk, &current_queue(walk)->ended, awaited);
}

static bool reads_arrays(const struct node *node)
{
    return node->kind == NODE_PRINT || node->kind == NODE_PRINT_ARRAYS ||
           node->kind == NODE_ELEMENT || (node->kind == NODE_CALL && !node_uses_device(node));
}

static void follow_host_use(struct walk *walk, const struct node *node, size_t operand)
{
    const struct node *use = node_at(node, operand);
    const struct symbol *array = place_root(use);
    if (!is_array(array) || node->kind == NODE_QUERY)
        return;
    // An array comes back to the host only after its launches.
    if (walk->search->pending_kind == COMMAND_LAUNCH) {
        if (use->kind == NODE_NAME && node->kind != NODE_LAUNCH)
            add(walk, &walk->ended, bits_of(walk, history_of(walk, array)->ended));
        return;
    }
    bool writes = node->kind == NODE_ASSIGN && operand == ASSIGN_TARGET;
    bool reads =
        reads_arrays(node) && use->type->kind == TYPE_ARRAY && !node_changes(node, operand);
    struct hazard hazard = {use, array, .use_writes = writes};
    // One report is enough, since the wait that mends it may mend the others.
    if ((reads || writes) && find_hazard(walk, hazard, bits_of(walk, walk->ended)))
        add(walk, &walk->ended, EVERY_COMMAND);
}

static void follow(struct walk *walk, const struct node *node);

static void follow_operands(struct walk *walk, const struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        follow_host_use(walk, node, i);
        follow(walk, node_at(node, i));
    }
}

static void follow_branches(struct walk *walk, const struct node *node)
{
    struct command_set outer_elsewhere = walk->elsewhere;
    struct command_set ended_in_any = {0};
    node_foreach (struct node *operand, node) {
        struct command_set before = walk->ended;
        size_t first = walk->command_count;
        follow(walk, operand);
        if (walk->search->separates_branches) {
            add(walk, &ended_in_any, bits_of(walk, walk->ended) & ~bits_of(walk, walk->elsewhere));
            walk->ended = before;
        }
        uint64_t older = bits_of(walk, (struct command_set){EVERY_COMMAND, first});
        add(walk, &walk->elsewhere, ~older);
    }
    add(walk, &walk->ended, bits_of(walk, ended_in_any));
    walk->elsewhere = outer_elsewhere;
}

// Only the outermost loop is repeated, or the time would double with each level.
static void follow_rounds(struct walk *walk, const struct node *loop)
{
    walk->is_in_loop = true;
    follow_operands(walk, loop);
    follow_operands(walk, loop);
    walk->is_in_loop = false;
}

static void follow(struct walk *walk, const struct node *node)
{
    struct command_scope outer = walk->scope;
    if (node->kind == NODE_SCOPED)
        walk->scope = command_scope_enter(walk->diagnostics->arena, outer, node);
    if (node->kind == NODE_IF)
        follow_branches(walk, node);
    else if (node_is_loop(node) && walk->search->follows_rounds && !walk->is_in_loop)
        follow_rounds(walk, node);
    else if (node->kind != NODE_PARALLEL && node->kind != NODE_PATTERN)
        follow_operands(walk, node);
    walk->scope = outer;

    if (command_kind(node) != COMMAND_NONE)
        start_command(walk, node, command_kind(node));
    follow_wait(walk, wait_of(node));
    if (node->kind == NODE_FUNCTION)
        add(walk, &walk->ended, EVERY_COMMAND);
    else if (node->kind == NODE_DECLARE && node_count(node) > 0 &&
             makes_unordered_queue(declared_value(node)))
        history_of(walk, node->symbol)->is_unordered = true;
}

void pending_find_hazards(const struct node *code, const struct hazard_search *search,
                          struct diagnostics *diagnostics)
{
    follow(&(struct walk){.search = search, .diagnostics = diagnostics}, code);
}
