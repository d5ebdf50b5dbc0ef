// The device dialect: OpenCL C.
#include "emit/emit.h"

#include "emit/escape.h"
#include "emit/needs.h"
#include "emit/printer.h"
#include "emit/template.h"

static void print_element(struct printer *printer, const struct node *element, bool is_target)
{
    (void)is_target;
    print_expression(printer, node_at(element, 0), PRECEDENCE_PRIMARY);
    write_text(printer->out, "[");
    print_operands(printer, element, 1);
    write_text(printer->out, "]");
}

static const struct dialect device_dialect = {
    .place = PLACE_DEVICE,
    .long_suffix = "L",
    .long_modifier = "l",
    .printf_name = "printf",
    .unused_attribute = "__attribute__((unused)) ",
    .print_element = print_element,
};

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    if (symbol->type->kind == TYPE_ARRAY) {
        write_format(printer->out, "%s__global %s%s *%s",
                     symbol->is_read ? "" : device_dialect.unused_attribute,
                     symbol->is_written ? "" : "const ", symbol->type->element->name,
                     symbol->code_name);
    } else if (symbol->type == &type_bool) {
        // OpenCL allows no bool parameter, so the runtime passes an int.
        write_format(printer->out, "const int %s", symbol->code_name);
    } else {
        print_declarator(printer, symbol);
    }
}

static void print_kernel(struct printer *printer, const struct node *kernel)
{
    const struct node *parameters = node_at(kernel, KERNEL_PARAMETERS);
    const struct symbol *symbol = kernel->symbol;
    write_comment(printer->out, kernel->comment);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *parameter = node_at(parameters, i);
        if (parameter->comment && parameter->symbol)
            write_comment(printer->out,
                          arena_printf(printer->out->arena, "%s: %s", parameter->symbol->code_name,
                                       parameter->comment));
    }
    struct span *span = span_open(printer->out, kernel->origin);
    write_format(printer->out, "__kernel void %s(", symbol->code_name);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *parameter = node_at(parameters, i);
        if (!parameter->symbol)
            continue;
        wrapped_next(&list);
        struct span *parameter_span = span_open(printer->out, parameter->origin);
        print_parameter(printer, parameter->symbol);
        span_close(printer->out, parameter_span);
    }
    wrapped_end(&list);
    write_text(printer->out, node_count(parameters) > 0 ? ")\n{\n" : "void)\n{\n");
    print_statements(printer, node_at(kernel, KERNEL_BODY));
    write_text(printer->out, "}");
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

const char *emit_kernels(struct writer *out, const struct program *program)
{
    struct writer kernels = {.arena = out->arena};
    struct printer printer = {&kernels, &device_dialect};
    for (size_t i = 0; i < node_count(program->kernels); i++) {
        write_text(&kernels, i > 0 ? "\n" : "");
        print_kernel(&printer, node_at(program->kernels, i));
    }

    struct needs needs = needs_collect(out->arena, program->kernels);
    json_decref(needs.headers);
    const char *version =
        arena_printf(out->arena, "%d.%d", needs.version / 100, needs.version / 10 % 10);
    json_t *values =
        json_pack("{so ss ss sb}", "helpers", needs.helpers, "version", version, "version_reason",
                  needs.version_reason, "uses_double", needs.uses_double);
    struct template_data data = {.values = values};
    map_set(out->arena, &data.fragments, "kernels", &kernels);
    const char *error = template_render_file(out, "kernel.cl.in", &data);
    json_decref(values);
    writer_finish(&kernels);
    return error;
}
