// Chooses the forms that each kernel needs, and writes the plan.
#include "compiler/instrument/instrument.h"

#include "compiler/instrument/raw_habits.h"
#include "compiler/instrument/rewriter.h"
#include "runtime/common/checks.h"

static int greatest_shadow_need(const struct survey *survey, const struct node *kernel)
{
    int greatest = traits_of(survey, kernel) & TRAIT_HAS_UNSET ? SHADOW_ALWAYS : SHADOW_NEVER;
    node_foreach (const struct node *parameter, routine_parameters(kernel)) {
        int need = shadow_need(survey, parameter->symbol);
        greatest = need > greatest ? need : greatest;
    }
    return greatest;
}

static unsigned flags_of_traits(const struct node *kernel, unsigned traits)
{
    // A template asks for its ids in its own text, as raw text does.
    bool is_pattern = kernel->symbol->pattern;
    return (traits & TRAIT_HAS_UNSET ? PLAN_ALWAYS_SHADOWED : 0) |
           (traits & TRAIT_SEES_GROUPS ? PLAN_SEES_GROUPS : 0) |
           (traits & (TRAIT_MAY_WAIT | TRAIT_RAW_IDS) || is_pattern ? PLAN_RUNS_WHOLE : 0) |
           (traits & TRAIT_RAW_BARRIERS ? PLAN_HIDES_BARRIERS : 0);
}

// For each parameter: when it needs shadows, how many an element has, the bytes of an element, and
// whether running twice could leave it different from running once.
static void describe_parameters(struct survey *survey, const struct node *kernel,
                                struct buffer *plan)
{
    bool is_repeatable = !kernel->symbol->pattern &&
                         !(traits_of(survey, kernel) & (TRAIT_HAS_ATOMICS | TRAIT_HAS_RAW));
    buffer_printf(plan, " %zu", node_count(routine_parameters(kernel)));
    node_foreach (const struct node *declaration, routine_parameters(kernel)) {
        const struct symbol *parameter = declaration->symbol;
        const struct memory *memory = memory_of(survey, parameter);
        size_t bytes = element_bytes(parameter);
        buffer_printf(plan, " %d %zu %zu %d", shadow_need(survey, parameter),
                      bytes / memory->granule, bytes, memory->is_loaded || !is_repeatable);
    }
}

static void add_forms(struct instrumenter *all, const struct node *kernel, struct buffer *plan)
{
    const char *assumptions = assumptions_of(all->survey.proofs, kernel->symbol);
    unsigned flags = flags_of_traits(kernel, traits_of(&all->survey, kernel));
    struct rewritten shadowed = {0};
    struct rewritten tested = rewrite_kernel(all, kernel, FORM_TESTED);
    if (tested.routine) {
        tested.routine->symbol->built_if =
            assumptions || tested.only_clears ? RARE_FORMS_MACRO : NULL;
        flags |= tested.only_clears ? PLAN_CLEARING : PLAN_TESTED;
    }
    if (assumptions && rewrite_kernel(all, kernel, FORM_ASSUMING).routine)
        flags |= PLAN_ASSUMING;
    int need = greatest_shadow_need(&all->survey, kernel);
    if (need != SHADOW_NEVER && !all->prober.probes->only_tests) {
        shadowed = rewrite_kernel(all, kernel, FORM_SHADOWED);
        shadowed.routine->symbol->built_if =
            need == SHADOW_IF_UNSURE ? RARE_FORMS_MACRO : "BCL_SHADOWED_FORMS";
        flags |= PLAN_SHADOWED;
        all->prober.probes->has_shadows = true;
    }
    buffer_printf(plan, "%s %u %zu", kernel->symbol->code_name, flags, shadowed.local_shadows);
    describe_parameters(&all->survey, kernel, plan);
    buffer_printf(plan, "\n%s\n", assumptions ? assumptions : "");
}

// The program's definitions, with no routines yet.
static struct program begin_program(struct instrumenter *all, const struct program *bare)
{
    struct program program = *bare;
    program.host = NULL;
    program.kernels = all->kernels = make_sequence(&all->lowering, NULL, NULL);
    program.instances[SIDE_DEVICE] = all->functions = make_sequence(&all->lowering, NULL, NULL);
    return program;
}

static void instrumenter_init(struct instrumenter *all, struct arena *arena,
                              const struct catalogue *catalogue, const struct program *program,
                              struct probes *probes)
{
    *all = (struct instrumenter){.lowering = {.arena = arena, .catalogue = catalogue},
                                 .prober = {.probes = probes, .side = SIDE_DEVICE},
                                 .survey = survey_kernels(arena, program)};
    all->prober.lowering = &all->lowering;
}

struct program mask_kernels(struct arena *arena, const struct catalogue *catalogue,
                            const struct program *program, struct probes *probes, bool is_whole,
                            struct list *refused)
{
    if (!node_contains(program->kernels, may_skip_barrier) &&
        !node_contains(program->instances[SIDE_DEVICE], may_skip_barrier))
        return (struct program){0};
    struct instrumenter all;
    instrumenter_init(&all, arena, catalogue, program, probes);
    struct program masked = begin_program(&all, program);
    list_add_all(arena, &all.functions->operands, &program->instances[SIDE_DEVICE]->operands);
    node_foreach (struct node *kernel, program->kernels) {
        unsigned traits = kernel->symbol->pattern ? 0 : traits_of(&all.survey, kernel);
        struct node *form = NULL;
        if (traits & TRAIT_SKIPS_BARRIERS && traits & TRAIT_DEFIES_MASKS)
            list_add(arena, refused, kernel->symbol);
        else if (traits & TRAIT_SKIPS_BARRIERS)
            form = rewrite_kernel(&all, kernel, FORM_MASKED).routine;
        if (is_whole && form)
            form->symbol->code_name = kernel->symbol->code_name;
        else if (is_whole)
            node_add(arena, all.kernels, kernel);
    }
    return masked;
}

struct checked_kernels instrument_kernels(struct arena *arena, const struct catalogue *catalogue,
                                          const struct program *program, struct probes *probes)
{
    struct instrumenter all;
    instrumenter_init(&all, arena, catalogue, program, probes);
    struct checked_kernels checked = {.program = begin_program(&all, program)};
    list_add_all(arena, &all.functions->operands, &program->instances[SIDE_DEVICE]->operands);
    list_add_all(arena, &all.kernels->operands, &program->kernels->operands);
    all.functions = all.kernels; // so that all the forms follow the bare routines
    struct buffer plan = {0};
    node_foreach (const struct node *kernel, program->kernels)
        add_forms(&all, kernel, &plan);
    checked.plan = buffer_move(&plan, arena);
    checked.has_forms = node_count(all.kernels) > node_count(program->kernels);
    if (!probes->traces)
        return checked;

    checked.to_trace = begin_program(&all, program);
    node_foreach (const struct node *kernel, program->kernels) {
        if (!kernel->symbol->pattern)
            rewrite_kernel(&all, kernel, FORM_TO_TRACE);
    }
    return checked;
}
