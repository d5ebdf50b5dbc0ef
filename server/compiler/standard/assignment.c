// Follows the program through its calls, with the set of globals that surely have a value.
#include "compiler/standard/translator.h"

#include <stdlib.h>
#include <string.h>

// Blocks and calls nest inside each other here, so both count toward the stack.
enum { MAX_DEPTH = 4000, MAX_STEPS = 20000000 };
// A set has a bit for each global.
enum { WORD_BITS = 64, WORDS_PER_STEP = 8 };

// A call is not followed again if at least as much is set as last time.
struct summary {
    bool is_open;
    uint64_t *before;
    uint64_t *after;
};

struct analysis {
    struct translator *translator;
    size_t words;      // of every set
    size_t size;       // the same in bytes
    uint64_t *at_exit; // of the procedure being followed
    struct map summaries;
    int depth;
    size_t steps;
};

static uint64_t *copy_set(struct analysis *analysis, const uint64_t *set)
{
    analysis->steps += analysis->words / WORDS_PER_STEP;
    return memcpy(require_memory(malloc(analysis->size)), set, analysis->size);
}

// Code that is never reached counts as having everything set.
static void set_all(const struct analysis *analysis, uint64_t *set)
{
    memset(set, 0xFF, analysis->size);
}

static void intersect(const struct analysis *analysis, uint64_t *set, const uint64_t *other)
{
    for (size_t i = 0; i < analysis->words; i++)
        set[i] &= other[i];
}

static void visit(struct analysis *analysis, const struct node *node, uint64_t *set);

// What the node sets does not count afterwards, because it may not run.
static void visit_maybe(struct analysis *analysis, const struct node *node, const uint64_t *set)
{
    uint64_t *copy = copy_set(analysis, set);
    visit(analysis, node, copy);
    free(copy);
}

static const struct variable *global_of(const struct analysis *analysis, const struct node *name)
{
    const struct variable *variable =
        name->kind == NODE_NAME ? map_get(&analysis->translator->variables, name->reference) : NULL;
    return variable && variable->is_global ? variable : NULL;
}

static uint64_t bit_of(const struct variable *global)
{
    return UINT64_C(1) << global->number % WORD_BITS;
}

static void visit_if(struct analysis *analysis, const struct node *node, uint64_t *set)
{
    uint64_t *after = copy_set(analysis, set);
    set_all(analysis, after);
    for (size_t i = 0; i + 1 < node_count(node); i += 2) {
        visit(analysis, node_at(node, i), set);
        uint64_t *branch = copy_set(analysis, set);
        visit(analysis, node_at(node, i + 1), branch);
        intersect(analysis, after, branch);
        free(branch);
    }
    if (node_count(node) % 2 == 1)
        visit(analysis, node_last(node), set);
    intersect(analysis, set, after);
    free(after);
}

static void visit_procedure(struct analysis *analysis, const struct node *procedure, uint64_t *set)
{
    struct arena *arena = analysis->translator->arena;
    struct summary *summary = map_get(&analysis->summaries, procedure->symbol->name);
    bool is_known = summary != NULL;
    // Memory that is kept counts for more.
    analysis->steps += summary ? analysis->words / WORDS_PER_STEP : 2 * analysis->words;
    if (!summary) {
        summary = arena_alloc(arena, sizeof *summary);
        summary->before = arena_alloc(arena, analysis->size);
        summary->after = arena_alloc(arena, analysis->size);
        map_set(arena, &analysis->summaries, procedure->symbol->name, summary);
    }
    if (summary->is_open)
        return;
    for (size_t i = 0; is_known && i < analysis->words; i++)
        is_known = !(summary->before[i] & ~set[i]);

    if (!is_known) {
        uint64_t *outer_exit = analysis->at_exit;
        memcpy(summary->before, set, analysis->size);
        set_all(analysis, summary->after);
        analysis->at_exit = summary->after;
        summary->is_open = true;
        uint64_t *inside = copy_set(analysis, set);
        visit(analysis, routine_body(procedure), inside);
        intersect(analysis, summary->after, inside);
        free(inside);
        summary->is_open = false;
        analysis->at_exit = outer_exit;
    }
    for (size_t i = 0; i < analysis->words; i++)
        set[i] |= summary->after[i];
}

// How many of the node's operands surely run.
static size_t sure_operands(const struct node *node)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return operator_info(node->op)->family == FAMILY_LOGIC ? 1 : node_count(node);
    case NODE_CHOICE:
    case NODE_WHILE:
    case NODE_REPEAT:
    case NODE_PARALLEL:
    case NODE_SWITCH:
    case NODE_ARRAY:
        return 1;
    case NODE_FOR:
        return FOR_STEP;
    case NODE_COUNT:
        return COUNT_STEP;
    case NODE_DO:
    case NODE_CASE:
        return 0;
    default:
        return node_count(node);
    }
}

static void visit_plain(struct analysis *analysis, const struct node *node, uint64_t *set)
{
    // "Change" takes an unset variable as 0, so no assignment reads its target.
    const struct variable *target =
        node->kind == NODE_ASSIGN ? global_of(analysis, assign_target(node)) : NULL;
    for (size_t i = target != NULL; i < node_count(node); i++) {
        if (i < sure_operands(node))
            visit(analysis, node_at(node, i), set);
        else
            visit_maybe(analysis, node_at(node, i), set);
    }
    if (target)
        set[target->number / WORD_BITS] |= bit_of(target);
    if (node->kind == NODE_INVOKE && find_procedure(analysis->translator, node))
        visit_procedure(analysis, find_procedure(analysis->translator, node), set);
    if (node->kind == NODE_RETURN && analysis->at_exit)
        intersect(analysis, analysis->at_exit, set);
    if (node_is_jump(node))
        set_all(analysis, set);
}

static void visit(struct analysis *analysis, const struct node *node, uint64_t *set)
{
    if (analysis->depth >= MAX_DEPTH)
        analysis->steps = MAX_STEPS;
    if (++analysis->steps > MAX_STEPS)
        return;
    analysis->depth++;
    const struct variable *global = global_of(analysis, node);
    if (global && !(set[global->number / WORD_BITS] & bit_of(global)))
        report_error(analysis->translator->diagnostics, node->origin, "unset-variable",
                     "“%s” may have no value yet when this block runs. Set it earlier, outside any "
                     "loop or branch.",
                     node->text);
    else if (node->kind == NODE_IF)
        visit_if(analysis, node, set);
    else
        visit_plain(analysis, node, set);
    analysis->depth--;
}

void check_standard_reads(struct translator *translator)
{
    size_t words = translator->globals.count / WORD_BITS + 1;
    struct analysis analysis = {
        .translator = translator, .words = words, .size = words * sizeof(uint64_t)};
    visit(&analysis, translator->program->host, arena_alloc(translator->arena, analysis.size));
    if (analysis.steps > MAX_STEPS)
        report_error(translator->diagnostics, NULL, "too-large",
                     "The program has too many untyped variables and calls to follow. Use "
                     "“variable” blocks, which have a type.");
}
