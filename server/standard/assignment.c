// Follows the program through its calls, with the set of globals that surely have a value.
#include "standard/translator.h"

#include <stdlib.h>
#include <string.h>

// Blocks and calls nest inside each other here, so both count toward the stack.
enum { MAX_DEPTH = 4000, MAX_STEPS = 20000000 };

// A call is not followed again if at least as much is set as last time.
struct summary {
    bool is_open;
    bool *before;
    bool *after;
};

struct analysis {
    struct translator *translator;
    size_t size;   // of every set
    bool *at_exit; // of the procedure being followed
    struct map summaries;
    int depth;
    size_t steps;
};

static bool *copy_set(struct analysis *analysis, const bool *set)
{
    analysis->steps += analysis->size / 64;
    return memcpy(require_memory(malloc(analysis->size)), set, analysis->size);
}

// Code that is never reached counts as having everything set.
static void set_all(const struct analysis *analysis, bool *set)
{
    memset(set, true, analysis->size);
}

static void intersect(const struct analysis *analysis, bool *set, const bool *other)
{
    for (size_t i = 0; i < analysis->size; i++)
        set[i] &= other[i];
}

static void visit(struct analysis *analysis, const struct node *node, bool *set);

// What the node sets does not count afterwards, because it may not run.
static void visit_maybe(struct analysis *analysis, const struct node *node, const bool *set)
{
    bool *copy = copy_set(analysis, set);
    visit(analysis, node, copy);
    free(copy);
}

static const struct variable *global_of(const struct analysis *analysis, const struct node *name)
{
    const struct variable *variable =
        name->kind == NODE_NAME ? map_get(&analysis->translator->variables, name->reference) : NULL;
    return variable && variable->is_global ? variable : NULL;
}

static void visit_if(struct analysis *analysis, const struct node *node, bool *set)
{
    bool *after = copy_set(analysis, set);
    set_all(analysis, after);
    for (size_t i = 0; i + 1 < node_count(node); i += 2) {
        visit(analysis, node_at(node, i), set);
        bool *branch = copy_set(analysis, set);
        visit(analysis, node_at(node, i + 1), branch);
        intersect(analysis, after, branch);
        free(branch);
    }
    if (node_count(node) % 2 == 1)
        visit(analysis, node_at(node, node_count(node) - 1), set);
    intersect(analysis, set, after);
    free(after);
}

static void visit_procedure(struct analysis *analysis, const struct node *procedure, bool *set)
{
    struct arena *arena = analysis->translator->arena;
    struct summary *summary = map_get(&analysis->summaries, procedure->symbol->name);
    bool is_known = summary != NULL;
    if (!summary) {
        summary = arena_alloc(arena, sizeof *summary);
        summary->before = arena_alloc(arena, analysis->size);
        summary->after = arena_alloc(arena, analysis->size);
        map_set(arena, &analysis->summaries, procedure->symbol->name, summary);
    }
    if (summary->is_open)
        return;
    for (size_t i = 0; is_known && i < analysis->size; i++)
        is_known = set[i] || !summary->before[i];

    if (!is_known) {
        bool *outer_exit = analysis->at_exit;
        memcpy(summary->before, set, analysis->size);
        set_all(analysis, summary->after);
        analysis->at_exit = summary->after;
        summary->is_open = true;
        bool *inside = copy_set(analysis, set);
        visit(analysis, node_at(procedure, KERNEL_BODY), inside);
        intersect(analysis, summary->after, inside);
        free(inside);
        summary->is_open = false;
        analysis->at_exit = outer_exit;
    }
    for (size_t i = 0; i < analysis->size; i++)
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

static void visit_plain(struct analysis *analysis, const struct node *node, bool *set)
{
    // "Change" takes an unset variable as 0, so no assignment reads its target.
    const struct variable *target =
        node->kind == NODE_ASSIGN ? global_of(analysis, node_at(node, 0)) : NULL;
    for (size_t i = target != NULL; i < node_count(node); i++) {
        if (i < sure_operands(node))
            visit(analysis, node_at(node, i), set);
        else
            visit_maybe(analysis, node_at(node, i), set);
    }
    if (target)
        set[target->number] = true;
    if (node->kind == NODE_INVOKE && find_procedure(analysis->translator, node))
        visit_procedure(analysis, find_procedure(analysis->translator, node), set);
    if (node->kind == NODE_RETURN && analysis->at_exit)
        intersect(analysis, analysis->at_exit, set);
    if (node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        set_all(analysis, set);
}

static void visit(struct analysis *analysis, const struct node *node, bool *set)
{
    if (analysis->depth >= MAX_DEPTH)
        analysis->steps = MAX_STEPS;
    if (++analysis->steps > MAX_STEPS)
        return;
    analysis->depth++;
    const struct variable *global = global_of(analysis, node);
    if (global && !set[global->number])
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
    struct analysis analysis = {.translator = translator, .size = translator->globals.count + 1};
    visit(&analysis, translator->program->host, arena_alloc(translator->arena, analysis.size));
    if (analysis.steps > MAX_STEPS)
        report_error(translator->diagnostics, NULL, "too-large",
                     "The program has too many untyped variables and calls to follow. Use "
                     "“variable” blocks, which have a type.");
}
