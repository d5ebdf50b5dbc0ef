// Oclgrind speaks where an unset value is used, and not of where it came from. This follows the
// statement's values back to the memory that starts unset, and drops what was surely set by then.
#include "tools/inspect/findings.h"

#include "compiler/analysis/accesses.h"

// Bounds the work, since each variable takes a walk of its routine.
enum { MAX_ANALYSED = 64 };

// What is stored in a symbol, or returned by it.
struct inflow {
    const struct node *value;
    const struct inflow *earlier;
};

struct search {
    struct arena *arena;
    const struct node *routine; // being walked
    struct map inflows;         // the latest of each symbol, by address
    struct map routines;        // for each symbol that starts unset, the one that declares it
    struct map seen;
    struct list reached;
};

static void add_inflow(struct search *search, const struct symbol *symbol, const struct node *value)
{
    if (!symbol)
        return;
    struct inflow *inflow = arena_alloc(search->arena, sizeof *inflow);
    *inflow = (struct inflow){value, map_get_at(&search->inflows, symbol)};
    map_set_at(search->arena, &search->inflows, symbol, inflow);
}

static void note_flows(struct node *node, void *context)
{
    struct search *search = context;
    bool is_array = node->kind == NODE_ARRAY;
    if (is_array || node->kind == NODE_DECLARE) {
        bool is_unset = node->symbol->role == ROLE_ARGUMENT ? node->symbol->space == SPACE_LOCAL
                                                            : node_count(node) == is_array;
        if (is_unset)
            map_set_at(search->arena, &search->routines, node->symbol, search->routine);
        add_inflow(search, node->symbol, node);
    } else if (node->kind == NODE_RETURN) {
        add_inflow(search, search->routine->symbol, node);
    }
    for (size_t i = 0; i < node_count(node); i++) {
        if (node->kind == NODE_INVOKE && i >= INVOKE_ARGUMENTS)
            add_inflow(search, node_parameter(node, i), node_at(node, i));
        // What reaches global memory unset is reported there and then.
        if (node_changes(node, i) &&
            (place_space(node_at(node, i)) != SPACE_GLOBAL || node_moves_pointer(node)))
            add_inflow(search, place_root(node_at(node, i)), node);
    }
}

// Leaves out the node's bodies.
static void reach(struct search *search, const struct node *node)
{
    if (node->kind == NODE_NAME && node->symbol && !map_get_at(&search->seen, node->symbol)) {
        map_set_at(search->arena, &search->seen, node->symbol, node);
        list_add(search->arena, &search->reached, node->symbol);
    }
    for (size_t i = 0; node->kind != NODE_SEQUENCE && i < node_count(node); i++)
        reach(search, node_at(node, i));
}

// The rest is an analysis of definite assignment, for one variable at a time. This is how it stands
// at some point of its routine.
struct state {
    bool may_be_unset, may_be_set;
};

// How it stood at its reads so far.
struct reads {
    const struct symbol *variable;
    bool may_be_read_unset;
    bool is_read_unset;
};

static struct state join(struct state a, struct state b)
{
    return (struct state){a.may_be_unset || b.may_be_unset, a.may_be_set || b.may_be_set};
}

static struct state follow(struct reads *reads, const struct node *node, struct state state);

// The operands from `first` on may each be skipped.
static struct state follow_operands(struct reads *reads, const struct node *node, size_t first,
                                    struct state state)
{
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        // What changes a part of the variable, or takes its address, may set it.
        if ((node->kind == NODE_ADDRESS || node_changes(node, i)) &&
            place_root(operand) == reads->variable &&
            !(node->kind == NODE_ASSIGN && node->op != OP_NONE))
            state.may_be_set = true;
        struct state after = follow(reads, operand, state);
        state = i < first ? after : join(state, after);
    }
    return state;
}

static struct state follow_branches(struct reads *reads, const struct node *node,
                                    struct state state)
{
    struct state after = {0};
    for (size_t i = 0; i < node_count(node); i++) {
        if (i % 2 == 1)
            after = join(after, follow(reads, node_at(node, i), state));
        else
            state = follow(reads, node_at(node, i), state);
    }
    return join(after, state);
}

static struct state follow(struct reads *reads, const struct node *node, struct state state)
{
    if (node->symbol == reads->variable && node->kind == NODE_DECLARE)
        return (struct state){.may_be_unset = true};
    if (node->symbol == reads->variable) {
        reads->may_be_read_unset |= state.may_be_unset;
        reads->is_read_unset |= state.may_be_unset && !state.may_be_set;
    }
    switch (node->kind) {
    case NODE_ASSIGN:
        if (node->op != OP_NONE || assign_target(node)->symbol != reads->variable)
            return follow_operands(reads, node, SIZE_MAX, state);
        follow(reads, assign_value(node), state);
        return (struct state){.may_be_set = true};
    case NODE_IF:
    case NODE_CHOICE:
        return follow_branches(reads, node, state);
    case NODE_RETURN:
        follow_operands(reads, node, 0, state);
        return (struct state){0};
    case NODE_FOR:
        return follow_operands(reads, node, FOR_STEP, state);
    case NODE_CASE:
        return follow_operands(reads, node, 0, state);
    default: {
        bool may_skip = node->kind == NODE_WHILE || node->op == OP_AND || node->op == OP_OR;
        return follow_operands(reads, node, may_skip ? 1 : SIZE_MAX, state);
    }
    }
}

struct list unset_sources(struct arena *arena, const struct program *program,
                          const struct node *kernel, const struct location *location)
{
    struct search search = {.arena = arena};
    const struct node *functions = program->instances[SIDE_DEVICE];
    for (size_t i = 0; i <= node_count(functions); i++) {
        search.routine = i < node_count(functions) ? node_at(functions, i) : kernel;
        for (size_t j = 0; j < node_count(search.routine); j++)
            node_walk(node_at(search.routine, j), note_flows, &search);
    }
    if (location->statement)
        reach(&search, location->statement);

    struct list sources = {0};
    struct list certain = {0};
    for (size_t i = 0, analysed = 0; i < search.reached.count; i++) {
        const struct symbol *symbol = search.reached.items[i];
        for (const struct inflow *inflow = map_get_at(&search.inflows, symbol); inflow;
             inflow = inflow->earlier)
            reach(&search, inflow->value);
        const struct node *routine = map_get_at(&search.routines, symbol);
        if (!routine)
            continue;
        // Other work-items set local memory, and an array is set piece by piece.
        bool can_analyse = symbol->type->kind != TYPE_ARRAY && symbol->space != SPACE_LOCAL &&
                           analysed++ < MAX_ANALYSED;
        struct reads reads = {.variable = symbol, .may_be_read_unset = !can_analyse};
        if (can_analyse)
            follow(&reads, routine, (struct state){0});
        if (reads.may_be_read_unset)
            list_add(arena, reads.is_read_unset ? &certain : &sources, symbol);
    }
    return certain.count > 0 ? certain : sources;
}
