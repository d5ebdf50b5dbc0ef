#include "check/checker.h"

void refuse(struct checker *checker, struct node *node, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(checker->diagnostics, SEVERITY_ERROR, node->origin, code, format, arguments);
    va_end(arguments);
    node->type = &type_error;
    node->is_constant = false;
}

void refuse_type(struct checker *checker, struct node *node, const char *needed)
{
    if (node->type == &type_error)
        return;
    const char *subject =
        node->kind == NODE_NAME ? arena_printf(checker->arena, "“%s”", node->symbol->name) : "This";
    const char *advice = node->type->kind == TYPE_ARRAY && text_equal(needed, "a number")
                             ? " Use a [ ] block for one element."
                             : "";
    refuse(checker, node, "type-mismatch", "%s is %s, but its socket needs %s.%s", subject,
           type_describe(checker->arena, node->type), needed, advice);
}

static bool runs_alone(const struct symbol *kernel)
{
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const struct node *launch = kernel->launches.items[i];
        bool may_grow = launch->rounds_up && node_count(node_at(launch, LAUNCH_GROUP)) > 0;
        if (may_grow || constant_volume(node_at(launch, LAUNCH_ITEMS)) != 1)
            return false;
    }
    return kernel->launches.count > 0;
}

static void check_kernel(struct checker *checker, struct node *kernel)
{
    struct surroundings device = {.place = PLACE_DEVICE, .is_nested = true, .is_kernel_top = true};
    struct scope scope = scope_open(checker);
    checker->here = device;
    const struct node *parameters = node_at(kernel, KERNEL_PARAMETERS);
    for (size_t i = 0; i < node_count(parameters); i++) {
        if (node_at(parameters, i)->symbol)
            scope_declare(checker, node_at(parameters, i)->symbol);
    }
    check_body(checker, node_at(kernel, KERNEL_BODY), device);
    scope_close(checker, &scope);
    check_uniformity(checker, node_at(kernel, KERNEL_BODY), runs_alone(kernel->symbol));
}

void check_program(struct arena *arena, struct program *program, struct diagnostics *diagnostics)
{
    struct checker checker = {.arena = arena, .diagnostics = diagnostics};
    for (size_t i = 0; i < node_count(program->kernels); i++) {
        struct node *kernel = node_at(program->kernels, i);
        kernel->symbol->definition = kernel;
        scope_declare_kernel(&checker, kernel->symbol);
    }
    for (size_t i = 0; i < node_count(program->constants); i++)
        check_constant(&checker, node_at(program->constants, i));
    check_body(&checker, program->host, (struct surroundings){.place = PLACE_HOST});
    for (size_t i = 0; i < node_count(program->kernels); i++) {
        struct node *kernel = node_at(program->kernels, i);
        check_kernel(&checker, kernel);
        if (!kernel->symbol->is_read)
            report_warning(diagnostics, kernel->origin, "unused-kernel",
                           "The kernel “%s” never runs. Add a launch block for it.",
                           kernel->symbol->name);
    }
}
