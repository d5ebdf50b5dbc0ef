#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"

void print_signature(struct printer *printer, const struct node *routine)
{
    const struct node *parameters = routine_parameters(routine);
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
    if (printer->probes) {
        wrapped_next(&list);
        write_text(printer->out, "__global uint *" PROBE_NAME);
    }
    wrapped_end(&list);
    write_format(printer->out, "%s)",
                 node_count(parameters) > 0 || printer->probes ? ""
                                                               : printer->dialect->no_parameters);
}

static void print_hint(struct printer *printer, const struct node *hint)
{
    static const char *const attributes[] = {[HINT_REQUIRED_GROUP] = "reqd_work_group_size",
                                             [HINT_PREFERRED_GROUP] = "work_group_size_hint",
                                             [HINT_VECTOR_TYPE] = "vec_type_hint"};
    write_comment(printer->out, hint->comment);
    struct span *span = span_open(printer->out, hint->origin);
    write_format(printer->out, "__attribute__((%s(%s", attributes[hint->hint],
                 node_count(hint) == 0 ? hint->named_type->name : "");
    for (size_t dimension = 0; node_count(hint) > 0 && dimension < MAX_RANK; dimension++) {
        const struct node *group = hint_group(hint);
        write_text(printer->out, dimension > 0 ? ", " : "");
        if (dimension < node_count(group))
            print_expression(printer, node_at(group, node_count(group) - 1 - dimension),
                             PRECEDENCE_ANY);
        else
            write_text(printer->out, "1");
    }
    write_text(printer->out, ")))");
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

void print_routine(struct printer *printer, const struct node *routine)
{
    struct writer *out = printer->out;
    const struct node *parameters = routine_parameters(routine);
    write_text(out, out->text.length > 0 ? "\n" : "");
    write_comment(out, routine->comment);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct node *parameter = node_at(parameters, i);
        if (parameter->comment && parameter->symbol)
            write_comment(out, arena_printf(out->arena, "%s: %s", parameter->symbol->code_name,
                                            parameter->comment));
    }
    struct span *span = span_open_node(out, routine);
    const struct node *body = routine_body(routine);
    for (size_t i = 0; i < node_count(body); i++) {
        if (node_at(body, i)->kind == NODE_HINT)
            print_hint(printer, node_at(body, i));
    }
    print_signature(printer, routine);
    write_text(out, "\n{\n");
    if (printer->probes && routine->kind == NODE_KERNEL)
        write_text(out, "    BCL_BEGIN\n");
    print_statements(printer, body);
    write_text(out, "}");
    span_close(out, span);
    write_text(out, "\n");
}
