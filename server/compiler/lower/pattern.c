// A pattern becomes one kernel and its launch, like a parallel loop. But the kernel's body only
// holds the formulas, which emit/pattern.c puts into the template's own kernels.
#include "compiler/lower/pattern_lowering.h"

struct node *make_argument(struct pattern_lowering *state, size_t number, const struct type *type)
{
    struct lowering *lowering = state->lowering;
    struct symbol *symbol = make_symbol(lowering, ROLE_VARIABLE, "argument", type);
    symbol->code_name = arena_printf(lowering->arena, "{{%zu}}", number);
    return make_name(lowering, symbol);
}

struct symbol *pass_to_pattern(struct pattern_lowering *state, struct node *value, const char *name)
{
    struct lowering *lowering = state->lowering;
    bool is_list = value->type->kind == TYPE_ARRAY || value->is_changed;
    struct symbol *parameter =
        make_symbol(lowering, ROLE_ARGUMENT, name ? name : value->symbol->name,
                    is_list ? type_array(lowering->arena, element_type(value), 1) : value->type);
    parameter->is_generated = name != NULL;
    add_argument(lowering, state->launch, parameter, value);
    return parameter;
}

struct rule_call {
    struct lowering *lowering;
    struct node *call;
};

// A size alone is passed as a number, since the array may be the pattern's target.
static void capture_size(struct node *node, void *context)
{
    const struct rule_call *rule = context;
    struct lowering *lowering = rule->lowering;
    const struct symbol *array =
        node->kind == NODE_QUERY && node->type == &type_int ? query_array(node)->symbol : NULL;
    if (!array || array->side != SIDE_HOST)
        return;
    const char *name = arena_printf(lowering->arena, "%s_%s", array->name, query_name(node->query));
    struct symbol *size = make_symbol(lowering, ROLE_ARGUMENT, name, &type_int);
    add_argument(lowering, rule->call, size, node_clone(lowering->arena, node));
    node_replace(node, make_name(lowering, size));
}

struct node *call_rule(struct pattern_lowering *state, const struct node *rule, const char *role,
                       const struct list *arguments)
{
    struct lowering *lowering = state->lowering;
    struct node *value = rule_value(rule);
    // A formula that only names its argument needs no function.
    if (arguments->count == 1 && value->kind == NODE_NAME &&
        value->symbol == node_at(rule, RULE_NAMES)->symbol)
        return arguments->items[0];
    lowering->origin = rule->origin;
    struct node *body =
        make_sequence(lowering, make(lowering, NODE_RETURN, NULL, value, NULL), NULL);
    struct symbol *function = add_routine(
        lowering, ROLE_FUNCTION, arena_printf(lowering->arena, "%s_for_%s", role, state->subject),
        rule->type, body);
    struct node *call =
        make(lowering, NODE_INVOKE, rule->type, make_name(lowering, function), NULL);
    call->is_value = true;
    for (size_t i = 0; i < arguments->count; i++) {
        struct symbol *name = node_at(rule, RULE_NAMES + i)->symbol;
        name->role = ROLE_ARGUMENT;
        add_argument(lowering, call, name, arguments->items[i]);
    }
    node_walk(body, capture_size, &(struct rule_call){lowering, call});
    struct capture capture = capture_names(lowering, body);
    list_foreach (struct symbol *symbol, &capture.symbols)
        add_argument(lowering, call, map_get_at(&capture.parameters, symbol),
                     make_name(lowering, symbol));
    lowering->origin = state->node->origin;
    return call;
}

struct node *element_of_source(struct pattern_lowering *state, struct node *source)
{
    struct lowering *lowering = state->lowering;
    if (source->kind != NODE_MAP) {
        struct symbol *array = pass_to_pattern(state, source, NULL);
        array->layout = source->symbol->layout;
        state->pattern->source_count++;
        return make(lowering, NODE_ELEMENT, element_type(source), make_name(lowering, array),
                    make_argument(state, 1, &type_int));
    }
    struct list elements = {0};
    for (size_t i = MAP_SOURCES; i < node_count(source); i++)
        list_add(lowering->arena, &elements, element_of_source(state, node_at(source, i)));
    const struct node *rule = map_rule(source);
    return rule->kind == NODE_RULE ? call_rule(state, rule, "value", &elements)
                                   : make_argument(state, 1, &type_int);
}

void lower_pattern(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_PATTERN)
        return;
    lowering->origin = node->origin;
    struct pattern *pattern = arena_alloc(lowering->arena, sizeof *pattern);
    *pattern =
        (struct pattern){.mode = node->mode, .is_custom = pattern_formula(node)->kind == NODE_RULE};
    const char *subject = pattern_target(node)->symbol->name;
    const char *name = arena_printf(lowering->arena, "%s_%s", node->mode->name, subject);
    struct symbol *kernel =
        add_routine(lowering, ROLE_KERNEL, name, &type_error, make_sequence(lowering, NULL, NULL));
    kernel->definition->comment = node->comment;
    kernel->pattern = pattern;

    struct node *launch =
        make_launch(lowering, kernel, make(lowering, NODE_SHAPE, NULL, NULL, NULL));
    add_pattern_parts(&(struct pattern_lowering){lowering, node, pattern, kernel, launch, subject});
    pattern->own_count = node_count(routine_parameters(kernel->definition));
    pass_captured(lowering, launch);
    node_replace(node, launch);
    list_add(lowering->arena, &kernel->launches, node);
}
