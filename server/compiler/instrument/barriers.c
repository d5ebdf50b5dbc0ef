// Finds the routines in which only some of a group may come to a barrier.
//
// The checker's warnings trust that shared memory and a function's arguments look the same to all
// work-items. A device hangs where that is wrong, so here the analysis runs again without the
// trust.
#include "compiler/instrument/survey.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"

struct search {
    struct survey *survey;
    const struct node *routine;
};

static void note_likely_variance(struct node *node, void *context)
{
    struct survey *survey = context;
    bool is_copy = node->kind == NODE_CALL && node->builtin->rule == RULE_GROUP_COPY;
    if (node->kind == NODE_ASSIGN || is_copy)
        map_set_count_at(survey->arena, &survey->likely_variances, node,
                         variance_of(is_copy ? node : assign_value(node)));
}

enum variance likely_variance(const struct survey *survey, const struct node *node)
{
    return (enum variance)map_count_at(&survey->likely_variances, node);
}

static void distrust(struct node *node, void *context)
{
    struct survey *survey = context;
    struct symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
    if (!symbol)
        return;
    bool is_memory = symbol->type->kind == TYPE_ARRAY || symbol->type->kind == TYPE_POINTER;
    bool is_shared = symbol->space == SPACE_LOCAL || (is_memory && symbol->is_written);
    const struct memory *memory = memory_of(survey, symbol);
    symbol->may_differ |= is_shared || memory->may_be_shadowed ||
                          symbol->type->kind == TYPE_POINTER ||
                          (memory->is_addressed && !is_memory) ||
                          (symbol->role == ROLE_FUNCTION && symbol->effects & EFFECT_BARRIER);
}

static void pass_variances(struct node *node, void *context)
{
    (void)context;
    for (size_t i = INVOKE_ARGUMENTS; node->kind == NODE_INVOKE && i < node_count(node); i++)
        node_parameter(node, i)->may_differ |= variance_of(node_at(node, i)) == DIFFERS_PER_ITEM;
}

static void note_statement(void *context, const struct node *statement, struct control control,
                           bool some_returned)
{
    (void)some_returned;
    const struct search *search = context;
    if (!node_contains(statement, node_has_barrier))
        return;
    // The test of a loop runs again for those who stay in it.
    bool may_part =
        node_is_loop(statement) && (variance_of(loop_condition(statement)) == DIFFERS_PER_ITEM ||
                                    loop_body(statement)->exit_variance == DIFFERS_PER_ITEM);
    for (size_t i = 0; statement->kind == NODE_IF && i + 3 < node_count(statement); i += 2)
        may_part |= variance_of(node_at(statement, i)) == DIFFERS_PER_ITEM;
    if (may_part || control.variance == DIFFERS_PER_ITEM)
        map_set_at(search->survey->arena, &search->survey->diverging, search->routine, statement);
}

static void ignore_store(void *context, const struct node *assignment, struct control control)
{
    (void)context, (void)assignment, (void)control;
}

static void search_routine(struct survey *survey, struct node *routine)
{
    if (routine->symbol->pattern || !node_contains(routine, node_has_barrier))
        return;
    struct search search = {survey, routine};
    node_walk(routine, distrust, survey);
    analyse_uniformity(routine_body(routine), false,
                       &(struct uniformity_listener){note_statement, ignore_store, &search});
    node_walk(routine, pass_variances, NULL);
}

void find_diverging(struct survey *survey, const struct program *program)
{
    struct node *functions = program->instances[SIDE_DEVICE];
    node_walk(functions, note_likely_variance, survey);
    node_walk(program->kernels, note_likely_variance, survey);
    node_foreach (struct node *kernel, program->kernels)
        search_routine(survey, kernel);
    // Callers first, since they say how the arguments vary.
    for (size_t i = node_count(functions); i-- > 0;)
        search_routine(survey, node_at(functions, i));
}

bool may_diverge(const struct survey *survey, const struct node *routine)
{
    return map_get_at(&survey->diverging, routine);
}
