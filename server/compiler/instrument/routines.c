// Makes one form of a kernel, and of each function that it calls.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/effects.h"
#include "compiler/lang/pattern.h"
#include "runtime/common/checks.h"

static const struct type type_item = {.name = "bcl_item_pointer", .kind = TYPE_HANDLE};

static const char *const prefixes[FORM_COUNT] = {[FORM_ASSUMING] = ASSUMING_PREFIX,
                                                 [FORM_TESTED] = TESTED_PREFIX,
                                                 [FORM_SHADOWED] = SHADOWED_PREFIX,
                                                 [FORM_TO_TRACE] = ""};

static void begin_routine(struct rewriter *rewriter, struct instrumenter *all,
                          const struct node *routine, enum form form)
{
    struct lowering *lowering = &all->lowering;
    lowering->origin = routine->origin;
    *rewriter = (struct rewriter){.all = all,
                                  .lowering = lowering,
                                  .survey = &all->survey,
                                  .form = form,
                                  .routine = routine,
                                  .temporaries = make_sequence(lowering, NULL, NULL),
                                  .prologue = make_sequence(lowering, NULL, NULL)};
    rewriter->temporaries->is_untraced = rewriter->prologue->is_untraced = true;
    rewriter->item = make_own_symbol(rewriter, &type_item);
    rewriter->item->code_name = "bcl_item";
    struct node *copy = rewriter->result.routine = shell_of(rewriter, routine);
    node_add(lowering->arena, copy, copy_of(rewriter, routine_parameters(routine)));
    copy->symbol = symbol_create(lowering->arena, *routine->symbol);
    copy->symbol->definition = copy;
    copy->symbol->is_checked_form = true;
    copy->symbol->code_name =
        arena_printf(lowering->arena, "%s%s", prefixes[form], routine->symbol->code_name);
}

static void add_own_parameter(struct rewriter *rewriter, struct node *parameters,
                              struct symbol *symbol)
{
    node_add(rewriter->lowering->arena, parameters,
             make_declaration(rewriter->lowering, symbol, NULL));
}

// A statement of raw text may jump, or declare what later blocks use.
static bool defies_masks(const struct node *node)
{
    return node->kind == NODE_RAW && !node->is_value;
}

static bool branches_to_barrier(const struct node *node)
{
    return (node->kind == NODE_IF || node->kind == NODE_SWITCH) &&
           node_contains(node, node_has_barrier);
}

static struct node *rewrite_body(struct rewriter *rewriter)
{
    const struct node *routine = rewriter->routine;
    bool needs_masks =
        may_diverge(rewriter->survey, routine) ||
        (rewriter->form == FORM_SHADOWED && node_contains(routine, branches_to_barrier));
    bool is_masked = needs_masks && !node_contains(routine, defies_masks);
    return (is_masked ? mask_body : instrument_statement)(rewriter, routine_body(routine));
}

// Adds the routine to the program, unless it would do no more than the bare one.
static struct rewritten end_routine(struct rewriter *rewriter, struct node *start,
                                    const struct node *body)
{
    struct arena *arena = rewriter->lowering->arena;
    node_add(arena, start, rewriter->temporaries);
    node_add(arena, start, rewriter->prologue);
    if (body)
        list_add_all(arena, &start->operands, &body->operands);
    if (rewriter->test_count == 0 && rewriter->form < FORM_SHADOWED)
        return (struct rewritten){0};
    struct node *routine = rewriter->result.routine;
    node_add(arena, routine, start);
    node_add(arena,
             routine->kind == NODE_KERNEL ? rewriter->all->kernels : rewriter->all->functions,
             routine);
    return rewriter->result;
}

static bool takes_news(struct rewriter *rewriter, const struct symbol *parameter)
{
    return !has_region(parameter->type) && tracks_unset(rewriter, parameter);
}

// It takes a companion for each parameter that needs one, and then the work-item's state.
static struct rewritten rewrite_function(struct instrumenter *all, const struct node *function,
                                         enum form form)
{
    struct rewriter rewriter;
    begin_routine(&rewriter, all, function, form);
    struct node *parameters = routine_parameters(rewriter.result.routine);
    node_foreach (const struct node *declaration, routine_parameters(function)) {
        const struct symbol *parameter = declaration->symbol;
        if (has_region(parameter->type)) {
            add_own_parameter(&rewriter, parameters, add_region_parameter(&rewriter, parameter));
        } else if (takes_news(&rewriter, parameter)) {
            struct symbol *news = make_own_symbol(&rewriter, &type_int);
            add_own_parameter(&rewriter, parameters, news);
            struct node *birth = note_birth(&rewriter, parameter, mention(&rewriter, news));
            node_add(all->lowering.arena, rewriter.prologue, birth);
        }
    }
    add_own_parameter(&rewriter, parameters, rewriter.item);
    struct node *body = rewrite_body(&rewriter);
    return end_routine(&rewriter, make_sequence(&all->lowering, NULL, NULL), body);
}

static const struct rewritten *form_of_function(struct rewriter *rewriter,
                                                const struct node *function)
{
    struct arena *arena = rewriter->lowering->arena;
    struct map *known = &rewriter->all->rewritten[rewriter->form];
    struct rewritten *rewritten = map_get_at(known, function);
    if (!rewritten) {
        rewritten = arena_alloc(arena, sizeof *rewritten);
        *rewritten = rewrite_function(rewriter->all, function, rewriter->form);
        map_set_at(arena, known, function, rewritten);
    }
    return rewritten;
}

struct node *rewrite_invocation(struct rewriter *rewriter, const struct node *invocation)
{
    struct arena *arena = rewriter->lowering->arena;
    const struct symbol *function = node_callee(invocation);
    const struct rewritten *callee = form_of_function(rewriter, function->definition);
    if (!callee->routine)
        return rewrite_operands(rewriter, invocation);
    rewriter->test_count++;
    rewriter->result.takes_votes |= callee->takes_votes;
    struct node *setup = NULL;
    struct list companions = {0};
    struct node *call =
        node_add(arena, shell_of(rewriter, invocation), mention(rewriter, callee->routine->symbol));
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(invocation); i++) {
        const struct node *argument = node_at(invocation, i);
        bool has_news = takes_news(rewriter, node_parameter(invocation, i));
        struct sink sink = sink_for_store(rewriter, invocation, SPACE_PRIVATE, has_news, &setup);
        struct node *value = rewrite_into(rewriter, argument, sink);
        // A companion can be worked out only after its argument.
        if (has_news || argument->type->kind == TYPE_POINTER)
            value = stash(rewriter, &setup, value);
        node_add(arena, call, value);
        if (has_news || has_region(argument->type))
            list_add(arena, &companions,
                     has_news ? news_in(rewriter, sink) : region_of(rewriter, argument));
    }
    list_add_all(arena, &call->operands, &companions);
    node_add(arena, call, mention(rewriter, rewriter->item));
    if (!invocation->is_value || !tracks_unset(rewriter, function))
        return then(rewriter, setup, call);
    struct node *result = stash(rewriter, &setup, call);
    struct node *news = pass_news(rewriter, PROBE(rewriter, "take_news", &type_int, NULL));
    return then(rewriter, then(rewriter, setup, news), result);
}

// runtime/launcher/forms.cpp gives them, after the kernel's own.
static void add_launch_parameters(struct rewriter *rewriter, struct node *parameters)
{
    struct arena *arena = rewriter->lowering->arena;
    const struct {
        const char *name;
        const struct type *type;
    } launch[] = {{"bcl_facts", type_pointer(arena, &type_long, SPACE_GLOBAL)},
                  {"bcl_faults", type_pointer(arena, &type_uint, SPACE_GLOBAL)},
                  {"bcl_shadows", type_pointer(arena, &type_ulong, SPACE_GLOBAL)},
                  {"bcl_pass", type_vector(&type_uint, 4)}};
    for (size_t i = 0; i < COUNT_OF(launch); i++) {
        struct symbol *symbol = make_own_symbol(rewriter, launch[i].type);
        symbol->code_name = launch[i].name;
        add_own_parameter(rewriter, parameters, symbol);
    }
}

// A filter and a sort add up only their own counts.
static bool is_users_formula(const struct pattern *pattern, const struct pattern_part *part)
{
    enum algorithm algorithm = pattern->mode->algorithm;
    return part->formula && !(text_equal(part->name, "combine") &&
                              (algorithm == ALGORITHM_FILTER || algorithm == ALGORITHM_SORT));
}

static void rewrite_pattern(struct rewriter *rewriter, struct node *start)
{
    struct arena *arena = rewriter->lowering->arena;
    const struct pattern *bare = rewriter->routine->symbol->pattern;
    struct pattern *pattern = arena_alloc(arena, sizeof *pattern);
    *pattern = *bare;
    pattern->parts = (struct list){0};
    pattern->prologue = start;
    pattern->last_parameters = make_sequence(rewriter->lowering, NULL, NULL);
    add_launch_parameters(rewriter, pattern->last_parameters);
    list_foreach (const struct pattern_part *part, &bare->parts) {
        struct pattern_part *copy = arena_alloc(arena, sizeof *copy);
        *copy = *part;
        if (is_users_formula(bare, part))
            copy->formula = rewrite_used(rewriter, part->formula, rewriter->routine);
        list_add(arena, &pattern->parts, copy);
    }
    // A product's own step is on vectors, which would pass by the formula and its tests.
    pattern->is_custom |= pattern->mode->algorithm == ALGORITHM_PRODUCT && rewriter->test_count > 0;
    rewriter->result.routine->symbol->pattern = pattern;
}

struct rewritten rewrite_kernel(struct instrumenter *all, const struct node *kernel, enum form form)
{
    struct rewriter rewriter;
    begin_routine(&rewriter, all, kernel, form);
    struct arena *arena = all->lowering.arena;
    struct node *start = make_sequence(&all->lowering, NULL, NULL);
    struct node *body = NULL;
    if (kernel->symbol->pattern) {
        rewrite_pattern(&rewriter, start);
    } else {
        add_launch_parameters(&rewriter, routine_parameters(rewriter.result.routine));
        // A parameter that is given an unset value later on starts with one.
        node_foreach (const struct node *parameter, routine_parameters(kernel)) {
            struct node *birth =
                takes_news(&rewriter, parameter->symbol)
                    ? note_birth(&rewriter, parameter->symbol, make_int(&rewriter, 0))
                    : NULL;
            if (birth)
                node_add(arena, rewriter.prologue, birth);
        }
        body = rewrite_body(&rewriter);
    }
    node_add(arena, start,
             PROBE(&rewriter, form == FORM_SHADOWED ? "begin_shadowed" : "begin_tested", &type_void,
                   NULL));
    if (rewriter.result.takes_votes)
        node_add(arena, start, PROBE(&rewriter, "begin_votes", &type_void, NULL));
    return end_routine(&rewriter, start, body);
}
