// Binds each array to its layout, and refuses what needs its records to lie one after another. An
// array that follows a parameter is held to this whatever the value, so that every value compiles.
#include "compiler/check/checker.h"

#include "compiler/analysis/flow.h"

struct layouts {
    struct checker *checker;
    struct name_table parameters;
    struct flow split; // from each array that may be in planes to the parameters that get it
};

static void declare_parameters(struct layouts *layouts, const struct program *program)
{
    struct checker *checker = layouts->checker;
    struct map taken = {0};
    node_foreach (struct node *statement, program->host) {
        const struct symbol *symbol = statement->symbol;
        if (symbol && symbol->role == ROLE_PARAMETER)
            map_set(checker->arena, &taken, symbol->name, symbol);
    }
    node_foreach (const struct node *node, program->layouts) {
        struct symbol *symbol = node->symbol;
        symbol->layout = layout_named(node->text);
        scope_enter(checker, &layouts->parameters, symbol, map_get(&taken, symbol->name));
        map_set(checker->arena, &taken, symbol->name, symbol);
    }
}

static void bind_choice(struct layouts *layouts, struct symbol *array)
{
    struct diagnostics *diagnostics = layouts->checker->diagnostics;
    struct node *choice = array->layout_choice;
    bool is_fixed = layout_named(choice->text) != LAYOUT_COUNT;
    if (!is_fixed || choice->reference)
        choice->symbol = scope_find(&layouts->parameters, choice);
    array->layout_choice = NULL;
    if (!is_fixed && !choice->symbol) {
        report_error(diagnostics, array->origin, "unknown-name",
                     "There is no layout called “%s”. Pick one from the menu, or make a layout "
                     "parameter of that name.",
                     choice->text);
    } else if (array->type->element->kind != TYPE_RECORD || array->space != SPACE_GLOBAL) {
        report_warning(diagnostics, array->origin, "no-effect",
                       "A layout changes only an array of records that the host makes. Pick "
                       "“array of structures” here.");
    } else if (type_size(array->type->element) > MAX_SPLIT_RECORD_BYTES) {
        report_error(diagnostics, array->origin, "too-large",
                     "This layout takes records of at most %d bytes. Pick “array of structures” "
                     "here.",
                     MAX_SPLIT_RECORD_BYTES);
    } else {
        array->layout_choice = choice;
        flow_start(&layouts->split, array);
    }
}

static void bind_array(struct node *node, void *context)
{
    if (node->kind == NODE_ARRAY && node->symbol->layout_choice)
        bind_choice(context, node->symbol);
}

static void note_call(struct node *node, void *flow)
{
    if (node->kind != NODE_INVOKE && node->kind != NODE_LAUNCH)
        return;
    for (size_t i = first_argument(node); i < node_count(node); i++) {
        if (node_at(node, i)->type->kind == TYPE_ARRAY)
            flow_connect(flow, node_at(node, i)->symbol, node_parameter(node, i));
    }
}

static bool needs_address(const struct node *node, const struct node *operand)
{
    bool is_whole = operand->type->kind == TYPE_ARRAY ||
                    (operand->type->kind == TYPE_RECORD && operand->is_changed);
    return node->kind == NODE_ADDRESS || (node->kind == NODE_RAW && is_whole);
}

static void refuse_addresses(struct layouts *layouts, const struct node *node, bool on_device)
{
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        const struct symbol *root =
            on_device && needs_address(node, operand) ? place_root(operand) : NULL;
        const struct symbol *array = root ? map_get_at(&layouts->split.sources, root) : NULL;
        if (array)
            report_error(layouts->checker->diagnostics, node->origin, "split-records",
                         "The layout of “%s” can put the fields of a record apart, so a pointer or "
                         "raw text cannot reach into it. Use an index, or lay it out as “array of "
                         "structures”.",
                         array->name);
        else
            refuse_addresses(layouts, operand,
                             on_device || node->kind == NODE_RULE ||
                                 (node->kind == NODE_PARALLEL && i == PARALLEL_BODY));
    }
}

static void refuse_volatile(const struct layouts *layouts)
{
    list_foreach (const struct symbol *name, &layouts->split.reached) {
        const struct symbol *array = map_get_at(&layouts->split.sources, name);
        if (name->is_volatile)
            report_error(layouts->checker->diagnostics, name->origin, "split-records",
                         "The layout of “%s” can put the fields of a record apart, so it cannot be "
                         "volatile. Lay it out as “array of structures”.",
                         array->name);
    }
}

void check_layouts(struct checker *checker, struct program *program)
{
    struct layouts layouts = {.checker = checker, .split.arena = checker->arena};
    declare_parameters(&layouts, program);
    program_walk(program, bind_array, &layouts);
    if (layouts.split.reached.count == 0)
        return;
    program_walk(program, note_call, &layouts.split);
    flow_spread(&layouts.split);
    refuse_volatile(&layouts);
    refuse_addresses(&layouts, program->host, false);
    refuse_addresses(&layouts, program->instances[SIDE_HOST], false);
    refuse_addresses(&layouts, program->kernels, true);
    refuse_addresses(&layouts, program->instances[SIDE_DEVICE], true);
    program->has_layouts = checker->diagnostics->error_count == 0;
}
