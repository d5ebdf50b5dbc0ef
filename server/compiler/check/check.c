#include "compiler/check/checker.h"

void refuse(struct checker *checker, struct node *node, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(checker->diagnostics, SEVERITY_ERROR, node->origin, code, format, arguments);
    va_end(arguments);
    node->type = &type_error;
    node->is_constant = false;
}

void discard(struct checker *checker, struct node *node)
{
    node_replace(node, node_create(checker->arena, NODE_ERROR, node->origin));
}

void reject(struct checker *checker, struct node *node, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(checker->diagnostics, SEVERITY_ERROR, node->origin, code, format, arguments);
    va_end(arguments);
    discard(checker, node);
}

void warn_about(struct checker *checker, const struct node *node, const char *code,
                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(checker->diagnostics, SEVERITY_WARNING, node->origin, code, format, arguments);
    va_end(arguments);
}

const char *subject_phrase(struct checker *checker, const struct node *node)
{
    return node->kind == NODE_NAME
               ? translate_printf(checker->diagnostics, "“%s”", node->symbol->name)
               : translate(checker->diagnostics, "This");
}

void refuse_type(struct checker *checker, struct node *node, const char *needed)
{
    if (node->type == &type_error)
        return;
    const char *for_array =
        checker->here.side == SIDE_HOST
            ? " Use a [ ] block for one element."
            : " Use a [ ] block for one element, or “address of” for a pointer.";
    const char *advice = !text_equal(needed, "a number")   ? ""
                         : node->type->kind == TYPE_ARRAY  ? for_array
                         : node->type->kind == TYPE_VECTOR ? " Use a “lanes” block to take one."
                         : node->type->kind == TYPE_RECORD ? " Pick one of its fields."
                                                           : "";
    refuse(checker, node, "type-mismatch", "%s is %s, but its socket needs %s.%s",
           subject_phrase(checker, node), type_phrase(checker->diagnostics, node->type), needed,
           advice);
}

static bool runs_alone(const struct symbol *kernel)
{
    list_foreach (const struct node *launch, &kernel->launches) {
        const struct node *group = launch_group(launch);
        bool has_group = node_count(group) > 0;
        bool is_one_item =
            constant_volume(launch_items(launch)) == 1 && !(launch->rounds_up && has_group);
        if (!is_one_item && !(has_group && constant_volume(group) == 1))
            return false;
    }
    return kernel->launches.count > 0;
}

static void check_parameter(struct checker *checker, const struct node *routine,
                            struct symbol *parameter)
{
    const struct type *type = parameter->type;
    bool is_on_host = checker->here.side == SIDE_HOST;
    const char *problem = NULL;
    if (type->kind == TYPE_POINTER && routine->kind == NODE_KERNEL)
        problem = "A kernel is given arrays, not pointers. Use an array parameter.";
    else if (is_on_host && (type->kind == TYPE_POINTER || type->kind == TYPE_IMAGE))
        problem = "Pointers and images exist only on the device, but the host calls this function. "
                  "Use an array parameter.";
    else if (!is_on_host && (type == &type_event || type == &type_queue))
        problem = "Queues and events exist only on the host, so the device cannot take one.";
    if (problem)
        report_error(checker->diagnostics, parameter->origin, "wrong-place", "%s", problem);
}

void check_routine(struct checker *checker, struct node *routine, struct surroundings surroundings)
{
    struct scope scope = scope_open(checker);
    checker->here = surroundings;
    checker->private_bytes = 0;
    node_foreach (const struct node *parameter, routine_parameters(routine)) {
        if (parameter->symbol) {
            check_parameter(checker, routine, parameter->symbol);
            scope_declare(checker, parameter->symbol);
        }
    }
    check_body(checker, routine_body(routine), surroundings);
    scope_close(checker, &scope);
}

void note_device_body(struct checker *checker, struct device_body body)
{
    struct device_body *copy = arena_alloc(checker->arena, sizeof *copy);
    *copy = body;
    list_add(checker->arena, &checker->device_bodies, copy);
}

static void declare_routines(struct checker *checker, const struct node *routines)
{
    node_foreach (struct node *routine, routines) {
        routine->symbol->definition = routine;
        scope_declare_routine(checker, routine->symbol);
    }
}

// After the functions, which may launch kernels too.
static void finish_kernel(struct checker *checker, const struct program *program,
                          struct node *kernel)
{
    check_launches_of(checker, program, kernel);
    struct device_body code = {.body = routine_body(kernel),
                               .is_alone = runs_alone(kernel->symbol)};
    list_foreach (const struct node *launch, &kernel->symbol->launches) {
        const struct node *group = launch_group(launch);
        code.axes |= axes_of(launch_items(launch));
        code.has_several_groups |=
            node_count(group) > 0 && !is_same_value(launch_items(launch), group);
    }
    note_device_body(checker, code);
    if (!kernel->symbol->is_read)
        warn_about(checker, kernel, "unused-kernel",
                   "The kernel “%s” never runs. Add a launch block for it.", kernel->symbol->name);
}

void check_program(struct arena *arena, struct program *program, struct diagnostics *diagnostics)
{
    struct checker checker = {.arena = arena,
                              .diagnostics = diagnostics,
                              .records = node_create(arena, NODE_SEQUENCE, NULL)};
    declare_routines(&checker, program->kernels);
    declare_routines(&checker, program->functions);
    node_foreach (struct node *constant, program->constants)
        check_constant(&checker, constant);
    node_foreach (struct node *record, program->records)
        check_record(&checker, record->symbol->type);
    program->records = checker.records;
    check_preamble(&checker, program->preamble);
    node_foreach (struct node *global, program->globals)
        check_declaration(&checker, global);
    check_body(&checker, program->host, (struct surroundings){.side = SIDE_HOST});
    node_foreach (struct node *kernel, program->kernels)
        check_routine(
            &checker, kernel,
            (struct surroundings){
                .side = SIDE_DEVICE, .is_nested = true, .is_kernel_top = true, .kernel = kernel});
    check_instances(&checker, program);
    order_instances(&checker, program);
    check_formulas_are_alike(&checker);

    node_foreach (struct node *kernel, program->kernels)
        finish_kernel(&checker, program, kernel);
    struct node *host_code[] = {program->host, program->instances[SIDE_HOST]};
    for (size_t i = 0; i < COUNT_OF(host_code); i++) {
        check_sharing(&checker, host_code[i]);
        check_transfers(&checker, host_code[i]);
    }
    list_foreach (const struct device_body *body, &checker.device_bodies)
        check_divergence(&checker, body);
    check_evaluation_order(&checker, program->host);
    check_evaluation_order(&checker, program->kernels);
    check_evaluation_order(&checker, program->instances[SIDE_HOST]);
    check_evaluation_order(&checker, program->instances[SIDE_DEVICE]);
    check_samplers(&checker, program);
    spread_volatile(&checker, program);
    check_bounds(&checker, program);
    check_layouts(&checker, program);
}
