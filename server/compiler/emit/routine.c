// The definitions of kernels and functions, which are both called routines.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"

// Static, so that it costs nothing to build unless a form that is built calls it. But the optimiser
// may then move the address of a kernel's local array into it, where PoCL does not look for one.
static const char *linkage_of_checked(const struct node *parameters)
{
    node_foreach (const struct node *parameter, parameters) {
        const struct symbol *symbol = parameter->symbol;
        if (symbol && (symbol->space == SPACE_LOCAL || symbol->type->space == SPACE_LOCAL))
            return "BCL_INLINE ";
    }
    return "BCL_STATIC ";
}

void print_signature(struct printer *printer, const struct node *routine)
{
    const struct node *parameters = routine_parameters(routine);
    bool is_kernel = routine->kind == NODE_KERNEL;
    if (routine->symbol->is_checked_form && !is_kernel)
        write_text(printer->out, linkage_of_checked(parameters));
    write_format(printer->out, "%s%s %s(", is_kernel ? target_of(printer)->kernel_qualifier : "",
                 type_spelling(printer, is_kernel ? &type_void : routine->symbol->type),
                 routine->symbol->code_name);
    struct wrapped_list list = wrapped_begin(printer);
    node_foreach (const struct node *parameter, parameters) {
        if (!parameter->symbol)
            continue;
        wrapped_next(&list);
        struct span *span = span_open(printer->out, parameter->origin);
        printer->dialect->print_parameter(printer, parameter->symbol);
        span_close(printer->out, span);
    }
    if (printer->is_traced) {
        wrapped_next(&list);
        write_text(printer->out, probe_parameter(printer));
    }
    wrapped_end(&list);
    write_format(printer->out, "%s)",
                 node_count(parameters) > 0 || printer->is_traced
                     ? ""
                     : language_of(printer)->no_parameters);
}

static void print_hint(struct printer *printer, const struct node *hint)
{
    write_comment(printer->out, hint->comment);
    struct span *span = span_open(printer->out, hint->origin);
    target_of(printer)->print_hint(printer, hint);
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

void print_routine(struct printer *printer, const struct node *routine)
{
    struct writer *out = printer->out;
    const struct node *parameters = routine_parameters(routine);
    write_text(out, out->text.length > 0 ? "\n" : "");
    write_comment(out, routine->comment);
    node_foreach (const struct node *parameter, parameters) {
        if (parameter->comment && parameter->symbol)
            write_comment(out, arena_printf(out->arena, "%s: %s", parameter->symbol->code_name,
                                            parameter->comment));
    }
    struct span *span = span_open_node(out, routine);
    const struct node *body = routine_body(routine);
    node_foreach (struct node *statement, body) {
        if (statement->kind == NODE_HINT)
            print_hint(printer, statement);
    }
    print_signature(printer, routine);
    write_text(out, "\n{\n");
    if (printer->is_traced && routine->kind == NODE_KERNEL)
        write_text(out, "    BCL_BEGIN\n");
    print_statements(printer, body);
    write_text(out, "}");
    span_close(out, span);
    write_text(out, "\n");
}
