#include "emit/printer.h"

#include "emit/escape.h"

void print_signature(struct printer *printer, const struct node *routine)
{
    const struct node *parameters = node_at(routine, KERNEL_PARAMETERS);
    write_format(printer->out, "%s %s(",
                 routine->kind == NODE_KERNEL ? "__kernel void"
                                              : type_spelling(printer, routine->symbol->type),
                 routine->symbol->code_name);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *parameter = node_at(parameters, i);
        if (!parameter->symbol)
            continue;
        wrapped_next(&list);
        struct span *span = span_open(printer->out, parameter->origin);
        printer->dialect->print_parameter(printer, parameter->symbol);
        span_close(printer->out, span);
    }
    wrapped_end(&list);
    write_format(printer->out, "%s)",
                 node_count(parameters) > 0 ? "" : printer->dialect->no_parameters);
}

void print_routine(struct printer *printer, const struct node *routine)
{
    struct writer *out = printer->out;
    const struct node *parameters = node_at(routine, KERNEL_PARAMETERS);
    write_text(out, out->text.length > 0 ? "\n" : "");
    write_comment(out, routine->comment);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *parameter = node_at(parameters, i);
        if (parameter->comment && parameter->symbol)
            write_comment(out, arena_printf(out->arena, "%s: %s", parameter->symbol->code_name,
                                            parameter->comment));
    }
    struct span *span = span_open(out, routine->origin);
    print_signature(printer, routine);
    write_text(out, "\n{\n");
    print_statements(printer, node_at(routine, KERNEL_BODY));
    write_text(out, "}");
    span_close(out, span);
    write_text(out, "\n");
}
