// The statements that only the host has: calls of the runtime.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/lang/pattern.h"

void print_wrapped(struct printer *printer, const char *opening, const struct node *node,
                   const char *closing)
{
    write_text(printer->out, opening);
    struct wrapped_list list = wrapped_begin(printer);
    wrapped_add_operands(&list, node);
    wrapped_end(&list);
    write_text(printer->out, closing);
}

// The runtime's function that tells how the kernel uses an argument, or null.
static const char *argument_wrapper(struct printer *printer, const struct symbol *parameter)
{
    const struct type *type = parameter->type;
    if (parameter->space == SPACE_LOCAL)
        return arena_printf(printer->out->arena, "local<%s>",
                            type_spelling(printer, type->element));
    if (type->kind == TYPE_IMAGE)
        return arena_printf(printer->out->arena, "%s_image<%s>",
                            type->is_writable ? "writes" : "reads",
                            type_spelling(printer, type_lane(type->element)));
    if (parameter->space == SPACE_CONSTANT)
        return "constant";
    return type->kind == TYPE_ARRAY && parameter->is_written ? "writes" : NULL;
}

// An argument's C++ type decides how many bytes are passed.
static void print_argument(struct printer *printer, const struct node *argument,
                           const char *wrapper)
{
    if (wrapper)
        write_format(printer->out, "bcl::%s(", wrapper);
    print_exact_value(printer, argument, PRECEDENCE_ANY);
    write_text(printer->out, wrapper ? ")" : "");
}

void print_fault_wait(struct printer *printer)
{
    write_text(printer->out, "bcl::probe::await_faults(), ");
}

// A check gives a sum a reduction of its own, which tests for overflow.
static const char *reduction_of(const struct printer *printer, const struct node *sum)
{
    return sum->site ? arena_printf(printer->out->arena, "bcl_sum_%zu", sum->site->number) : "+";
}

static void declare_reduction(struct printer *printer, const struct node *sum)
{
    if (sum->site)
        write_format(printer->out,
                     "#pragma omp declare reduction(%s : %s : omp_out = "
                     "bcl::probe::add(%zu, omp_out, omp_in))\n",
                     reduction_of(printer, sum), type_spelling(printer, sum->type),
                     sum->site->number);
}

void print_thread_pragma(struct printer *printer, const struct node *threads)
{
    struct buffer sums = {0};
    bool has_arrays = false;
    for (size_t i = THREADS_SHARED; i < node_count(threads); i++) {
        const struct node *name = node_at(threads, i);
        if (name->type->kind != TYPE_ARRAY) {
            buffer_printf(&sums, " reduction(%s : %s)", reduction_of(printer, name),
                          name->symbol->code_name);
            continue;
        }
        write_text(printer->out, has_arrays ? ", " : "bcl::share({");
        print_argument(printer, name, name->is_changed ? "writes" : NULL);
        has_arrays = true;
    }
    write_text(printer->out, has_arrays ? "});\n" : "");
    for (size_t i = THREADS_SHARED; i < node_count(threads); i++)
        declare_reduction(printer, node_at(threads, i));
    if (printer->dialect->is_library)
        print_team_start(printer, threads_loop(threads));
    write_format(printer->out, "#pragma omp %sfor%s\n",
                 printer->dialect->is_library ? "" : "parallel ", buffer_text(&sums));
    buffer_finish(&sums);
}

// Its targets, its sources, and then what its formulas use.
static void print_pattern_launch(struct printer *printer, const struct node *node)
{
    const struct symbol *kernel = node_callee(node);
    const struct pattern *pattern = kernel->pattern;
    write_format(printer->out, "bcl::pattern::%s", pattern->mode->name);
    if (pattern->key)
        write_format(printer->out, "<%s>", type_spelling(printer, pattern->key));
    write_text(printer->out, "(");
    struct wrapped_list list = wrapped_begin(printer);
    wrapped_next(&list);
    write_format(printer->out, "\"%s\"", kernel->code_name);
    const struct node *parameters = routine_parameters(kernel->definition);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *argument = node_at(node, LAUNCH_ARGUMENTS + i);
        bool is_target = i < pattern->target_count;
        bool starts_list = i == 0 || i == pattern->target_count ||
                           i == pattern->target_count + pattern->source_count;
        write_text(printer->out, i == 0 ? "" : starts_list ? "}" : ", ");
        if (starts_list)
            wrapped_next(&list);
        write_text(printer->out, starts_list ? "{" : "");
        print_argument(printer, argument,
                       !is_target ? argument_wrapper(printer, node_at(parameters, i)->symbol)
                       : argument->type->kind == TYPE_ARRAY ? NULL
                                                            : "pattern::variable");
    }
    write_text(printer->out, "}");
    wrapped_end(&list);
    write_text(printer->out, ")");
}

static void print_launch(struct printer *printer, const struct node *node)
{
    write_text(printer->out, "bcl::launch(");
    struct wrapped_list list = wrapped_begin(printer);
    wrapped_next(&list);
    write_format(printer->out, "\"%s\"", node_callee(node)->code_name);

    wrapped_next(&list);
    write_text(printer->out, node->rounds_up ? "bcl::at_least(" : "bcl::exactly(");
    print_expression(printer, launch_items(node), PRECEDENCE_ANY);
    for (size_t i = LAUNCH_GROUP; i < LAUNCH_ARGUMENTS; i++) {
        const struct node *shape = node_at(node, i);
        if (shape->kind == NODE_SHAPE && node_count(shape) == 0)
            continue;
        write_text(printer->out, i == LAUNCH_OFFSET ? ").starting_at("
                                 : node->may_shrink ? ").in_groups_up_to("
                                                    : ").in_groups_of(");
        print_expression(printer, shape, PRECEDENCE_ANY);
    }
    write_text(printer->out, ")");

    wrapped_next(&list);
    write_text(printer->out, "{");
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(node); i++) {
        write_text(printer->out, i > LAUNCH_ARGUMENTS ? ", " : "");
        print_argument(printer, node_at(node, i),
                       argument_wrapper(printer, node_parameter(node, i)));
    }
    write_text(printer->out, "}");
    wrapped_end(&list);
    write_text(printer->out, ")");
}

static void print_list_assignment(struct printer *printer, const struct node *node)
{
    write_format(printer->out, "%s.fill(", assign_target(node)->symbol->code_name);
    print_wrapped(printer, "{", assign_value(node), "})");
}

bool print_host_statement(struct printer *printer, const struct node *node)
{
    if (node->kind == NODE_DECLARE && node->symbol->role == ROLE_PARAMETER)
        print_program_parameter(printer, node);
    else if (node->kind == NODE_ARRAY)
        print_host_array(printer, node);
    else if (node->kind == NODE_ASSIGN && assign_value(node)->kind == NODE_LIST)
        print_list_assignment(printer, node);
    else if (node->kind == NODE_PRINT)
        print_wrapped(printer, "bcl::print(", node, ")");
    else if (node->kind == NODE_PRINT_ARRAYS)
        print_wrapped(printer, node->is_short ? "bcl::print_in_short(" : "bcl::print_arrays(", node,
                      ")");
    else if (node->kind == NODE_USE_DEVICE && node_count(node) > 0)
        print_wrapped(printer,
                      chosen_device(node)->type->kind == TYPE_INTEGER ? "bcl::use_device_number("
                                                                      : "bcl::use_device(",
                      node, ")");
    else if (node->kind == NODE_USE_DEVICE)
        write_format(printer->out, "bcl::use_device(\"%s\")", node->text);
    else if (node->kind == NODE_LAUNCH && node_callee(node)->pattern)
        print_pattern_launch(printer, node);
    else if (node->kind == NODE_LAUNCH)
        print_launch(printer, node);
    else
        return false;
    return true;
}
