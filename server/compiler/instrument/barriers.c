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
    const struct node *loop; // the last "for"
};

static void note_likely_variance(struct node *node, void *context)
{
    struct survey *survey = context;
    if (node->kind == NODE_CALL && node->builtin->rule == RULE_GROUP_COPY)
        map_set_count_at(survey->arena, &survey->likely_variances, node, variance_of(node));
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

static void distrust_all(struct node *node, void *context)
{
    struct survey *survey = context;
    if (is_alike_in_group(survey, node))
        map_set_at(survey->arena, &survey->alike_in_group, node, NULL);
    if (node->kind == NODE_DECLARE)
        node->symbol->may_differ = true;
}

static void pass_variances(struct node *node, void *context)
{
    (void)context;
    for (size_t i = INVOKE_ARGUMENTS; node->kind == NODE_INVOKE && i < node_count(node); i++)
        node_parameter(node, i)->may_differ |= variance_of(node_at(node, i)) == DIFFERS_PER_ITEM;
}

static void mark_alike(struct node *node, void *context)
{
    struct survey *survey = context;
    map_set_at(survey->arena, &survey->alike_in_group, node, node);
}

// Tells whether the part is the same for the whole group, and marks it if so.
static bool mark_if_alike(struct survey *survey, const struct node *part)
{
    bool is_alike = variance_of(part) != DIFFERS_PER_ITEM;
    if (is_alike)
        node_walk((struct node *)part, mark_alike, survey);
    return is_alike;
}

// Looks through one statement, without its bodies. A variable that the group agrees on is changed
// by all of it or by none, even in a statement that differs.
static void mark_alike_changes(struct survey *survey, const struct node *node)
{
    if (node->kind == NODE_SEQUENCE || (node->kind == NODE_ASSIGN && mark_if_alike(survey, node)))
        return;
    node_foreach (const struct node *operand, node)
        mark_alike_changes(survey, operand);
}

static bool keeps_group_together(const struct node *loop)
{
    return variance_of(loop_condition(loop)) != DIFFERS_PER_ITEM &&
           loop_body(loop)->exit_variance != DIFFERS_PER_ITEM;
}

static void note_alike(struct search *search, const struct node *statement, struct control control)
{
    struct survey *survey = search->survey;
    // The analysis gives a loop's start and step no control, since it judges a counter by itself.
    const struct node *loop = search->loop = statement->kind == NODE_FOR ? statement : search->loop;
    bool is_of_loop = loop && (statement == for_declaration(loop) || statement == for_step(loop));
    if (is_of_loop ? !is_alike_in_group(survey, loop) : control.variance == DIFFERS_PER_ITEM)
        return;
    if (statement->kind != NODE_FOR)
        mark_alike_changes(survey, statement);
    if (statement->kind == NODE_DECLARE) {
        mark_if_alike(survey, statement);
    } else if (statement->kind == NODE_SWITCH) {
        mark_if_alike(survey, switch_value(statement));
    } else if (node_is_loop(statement) && keeps_group_together(statement)) {
        mark_alike((struct node *)statement, survey);
        mark_if_alike(survey, loop_condition(statement));
    }
    size_t tests = statement->kind == NODE_IF ? node_count(statement) / 2 : 0;
    for (size_t i = 0; i < tests && mark_if_alike(survey, node_at(statement, 2 * i)); i++)
        continue;
}

bool is_alike_in_group(const struct survey *survey, const struct node *node)
{
    return map_get_at(&survey->alike_in_group, node);
}

static void note_statement(void *context, const struct node *statement, struct control control,
                           bool some_returned)
{
    (void)some_returned;
    struct search *search = context;
    note_alike(search, statement, control);
    if (!node_contains(statement, node_has_barrier))
        return;
    // The test of a loop runs again for those who stay in it.
    bool may_part = node_is_loop(statement) && !keeps_group_together(statement);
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
    struct search search = {survey, .routine = routine};
    node_walk(routine, distrust, survey);
    if (!analyse_uniformity(routine_body(routine), false,
                            &(struct uniformity_listener){note_statement, ignore_store, &search})) {
        node_walk(routine, distrust_all, survey);
        map_set_at(survey->arena, &survey->diverging, routine, routine);
    }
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
