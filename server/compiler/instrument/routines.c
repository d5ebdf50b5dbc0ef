// Makes one form of a kernel, and of each function that it calls.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/effects.h"
#include "compiler/instrument/raw_habits.h"
#include "compiler/lang/pattern.h"
#include "runtime/common/checks.h"
#include "runtime/common/masked_kernels.h"

static const struct type type_item = {.name = "bcl_item_pointer", .kind = TYPE_HANDLE};

static const char *const prefixes[FORM_COUNT] = {[FORM_ASSUMING] = ASSUMING_PREFIX,
                                                 [FORM_TESTED] = TESTED_PREFIX,
                                                 [FORM_SHADOWED] = SHADOWED_PREFIX,
                                                 [FORM_TO_TRACE] = "",
                                                 [FORM_MASKED] = MASKED_PREFIX};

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
    if (form != FORM_MASKED)
        find_copies(rewriter);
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

static struct node *rewrite_body(struct rewriter *rewriter, const struct symbol *starts_awake)
{
    const struct node *routine = rewriter->routine;
    bool needs_masks =
        starts_awake || may_diverge(rewriter->survey, routine) ||
        (rewriter->form != FORM_TO_TRACE && node_contains(routine, may_skip_barrier));
    if (!needs_masks || !can_be_masked(routine))
        return end_with_wait_tests(rewriter, instrument_statement(rewriter, routine_body(routine)));
    rewriter->test_count++; // even without votes, since PoCL may get the bare routine wrong
    return mask_body(rewriter, routine_body(routine), starts_awake);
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
    rewriter->result.only_clears = rewriter->test_count == 0 && clears_unset_memory(rewriter);
    if (rewriter->result.only_clears && !rewriter->clears)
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
                                         enum form form, bool is_shared)
{
    struct rewriter rewriter;
    begin_routine(&rewriter, all, function, form);
    struct node *parameters = routine_parameters(rewriter.result.routine);
    node_foreach (const struct node *declaration, routine_parameters(function)) {
        const struct symbol *parameter = declaration->symbol;
        if (has_region(parameter->type)) {
            add_own_parameter(&rewriter, parameters, add_region_parameter(&rewriter, parameter));
        } else if (takes_news(&rewriter, parameter)) {
            struct symbol *news = make_own_symbol(&rewriter, &type_ulong);
            add_own_parameter(&rewriter, parameters, news);
            struct node *birth = note_birth(&rewriter, parameter, mention(&rewriter, news));
            node_add(all->lowering.arena, rewriter.prologue, birth);
        }
    }
    struct symbol *starts_awake = is_shared ? make_own_symbol(&rewriter, &type_bool) : NULL;
    if (is_shared) {
        struct symbol *own = rewriter.result.routine->symbol;
        own->code_name = arena_printf(all->lowering.arena, "bcl_shared_%s", own->code_name);
        add_own_parameter(&rewriter, parameters, starts_awake);
        rewriter.test_count++; // the bare function cannot sleep
    }
    add_own_parameter(&rewriter, parameters, rewriter.item);
    struct node *body = rewrite_body(&rewriter, starts_awake);
    return end_routine(&rewriter, make_sequence(&all->lowering, NULL, NULL), body);
}

static const struct rewritten *form_of_function(struct rewriter *rewriter,
                                                const struct node *function, bool is_shared)
{
    struct arena *arena = rewriter->lowering->arena;
    struct map *known = &rewriter->all->rewritten[rewriter->form][is_shared];
    struct rewritten *rewritten = map_get_at(known, function);
    if (!rewritten) {
        rewritten = arena_alloc(arena, sizeof *rewritten);
        *rewritten = rewrite_function(rewriter->all, function, rewriter->form, is_shared);
        map_set_at(arena, known, function, rewritten);
    }
    return rewritten;
}

static bool is_shared_call(const struct rewriter *rewriter, const struct node *invocation)
{
    return shares_calls(rewriter) && node_has_barrier(invocation);
}

// A work-item that sleeps through a call works out no argument.
static struct node *unless_asleep(struct rewriter *rewriter, struct node *value, struct node *zero)
{
    struct node *arrived = mention(rewriter, rewriter->masks->arrived);
    arrived->is_untraced = zero->is_untraced = true;
    return make_choice(rewriter, arrived, value, zero);
}

// Adds the argument to the call, and gives its companion or null.
static struct node *pass_argument(struct rewriter *rewriter, const struct node *invocation,
                                  size_t index, struct node *call, struct node **setup)
{
    const struct node *argument = node_at(invocation, index);
    bool is_shared = is_shared_call(rewriter, invocation);
    bool is_pointer = argument->type->kind == TYPE_POINTER;
    bool has_news = takes_news(rewriter, node_parameter(invocation, index));
    struct sink sink = {0};
    if (has_news)
        sink = sink_for_store(rewriter, invocation, SPACE_PRIVATE, argument->type, setup);
    struct node *value = rewrite_into(rewriter, argument, sink);
    if (is_shared && (is_pointer || !has_region(argument->type)))
        value = unless_asleep(rewriter, value, make_zero(rewriter, argument->type));
    // A companion can be worked out only after its argument.
    if (has_news || is_pointer)
        value = stash(rewriter, setup, value);
    node_add(rewriter->lowering->arena, call, value);
    if (!has_region(argument->type))
        return has_news ? news_in(rewriter, sink) : NULL;
    struct node *region = region_of(rewriter, argument);
    if (!is_shared || !is_pointer)
        return region;
    return unless_asleep(rewriter, region,
                         region_of(rewriter, make_zero(rewriter, argument->type)));
}

// A work-item that sleeps through a call records none of its steps. A `change` of -1 undoes one
// of 1.
static struct node *mute_trace(struct rewriter *rewriter, bool is_shared, int change)
{
    if (!is_shared || rewriter->form != FORM_TO_TRACE)
        return NULL;
    return PROBE(rewriter, "mute_unless", &type_void, mention(rewriter, rewriter->masks->arrived),
                 make_int(rewriter, change));
}

// Gives what stands for the result of a call that the whole group makes alike.
static struct node *count_faults_for_group(struct rewriter *rewriter, struct node **setup,
                                           struct node *call)
{
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(call); i++) {
        struct node *argument = node_at(call, i);
        if (type_is_storable(argument->type) || argument->type == &type_bool)
            node_set(call, i, stash(rewriter, setup, argument));
    }
    rewriter->group_test_count++;
    *setup = then(rewriter, *setup, PROBE(rewriter, "swap_fault_counts", &type_void, NULL));
    struct node *result = stash(rewriter, setup, call);
    *setup = then(rewriter, *setup, PROBE(rewriter, "swap_fault_counts", &type_void, NULL));
    return result;
}

// Gives what stands for the call's result. A shared call is made before its statement.
static struct node *finish_call(struct rewriter *rewriter, const struct node *invocation,
                                struct node *setup, struct node *call)
{
    bool is_shared = is_shared_call(rewriter, invocation);
    bool has_news = invocation->is_value && tracks_unset(rewriter, node_callee(invocation));
    if (!is_shared && !has_news)
        return then(rewriter, setup, call);
    struct node *result = make_zero(rewriter, &type_void);
    setup = then(rewriter, mute_trace(rewriter, is_shared, 1), setup);
    if (call->is_value && call->type != &type_void)
        result = stash(rewriter, &setup, call);
    else
        setup = then(rewriter, setup, call);
    setup = then(rewriter, setup, mute_trace(rewriter, is_shared, -1));
    if (has_news) {
        struct node *news =
            stash(rewriter, &setup, PROBE(rewriter, "take_news", &type_ulong, NULL));
        result =
            then(rewriter, pass_news_to(rewriter, rewriter->sink, news, invocation->type), result);
    }
    if (!is_shared)
        return then(rewriter, setup, result);
    node_add(rewriter->lowering->arena, rewriter->masks->before_leaf, setup);
    return result;
}

struct node *rewrite_invocation(struct rewriter *rewriter, const struct node *invocation)
{
    struct arena *arena = rewriter->lowering->arena;
    const struct symbol *function = node_callee(invocation);
    bool is_shared = is_shared_call(rewriter, invocation);
    const struct rewritten *callee = form_of_function(rewriter, function->definition, is_shared);
    if (!callee->routine)
        return rewrite_operands(rewriter, invocation);
    rewriter->test_count += !callee->only_clears;
    rewriter->clears |= callee->only_clears;
    rewriter->result.takes_votes |= callee->takes_votes;
    struct node *setup = NULL;
    struct list companions = {0};
    struct node *call =
        node_add(arena, shell_of(rewriter, invocation), mention(rewriter, callee->routine->symbol));
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(invocation); i++) {
        struct node *companion = pass_argument(rewriter, invocation, i, call, &setup);
        if (companion)
            list_add(arena, &companions, companion);
    }
    list_add_all(arena, &call->operands, &companions);
    if (is_shared)
        node_add(arena, call, mention(rewriter, rewriter->masks->arrived));
    node_add(arena, call, mention(rewriter, rewriter->item));
    if (is_alike_in_group(rewriter->survey, invocation) && call->type != &type_void)
        call = count_faults_for_group(rewriter, &setup, call);
    return finish_call(rewriter, invocation, setup, call);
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

static void clear_local_memory(struct rewriter *rewriter)
{
    struct arena *arena = rewriter->lowering->arena;
    struct node *clears = NULL;
    node_foreach (const struct node *parameter, routine_parameters(rewriter->routine)) {
        if (parameter->symbol->space == SPACE_LOCAL)
            list_add(arena, &rewriter->locals, parameter->symbol);
    }
    list_foreach (const struct symbol *symbol, &rewriter->locals) {
        bool is_list = symbol->role == ROLE_ARGUMENT;
        struct node *start = make_address(&rewriter->all->prober, mention(rewriter, symbol));
        clears =
            then(rewriter, clears,
                 PROBE(rewriter, is_list ? "clear_list" : "clear_whole", &type_void, start,
                       is_list ? region_of_symbol(rewriter, symbol) : mention(rewriter, symbol)));
    }
    if (clears)
        node_add(arena, rewriter->prologue,
                 then(rewriter, clears, PROBE(rewriter, "full_barrier", &type_void, NULL)));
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
        if (form != FORM_MASKED)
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
        body = rewrite_body(&rewriter, NULL);
    }
    const char *begin = form == FORM_SHADOWED ? "begin_shadowed"
                        : form == FORM_MASKED ? "begin_masked"
                                              : "begin_tested";
    node_add(arena, start, PROBE(&rewriter, begin, &type_void, NULL));
    // The launcher takes a form with no tests only for a launch that uses an unset value.
    rewriter.clears &= form == FORM_TESTED;
    if (clears_unset_memory(&rewriter) && (rewriter.test_count > 0 || rewriter.clears))
        clear_local_memory(&rewriter);
    if (rewriter.result.takes_votes)
        node_add(arena, start, PROBE(&rewriter, "begin_votes", &type_void, NULL));
    return end_routine(&rewriter, start, body);
}
