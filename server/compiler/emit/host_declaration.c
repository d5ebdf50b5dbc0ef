// The host's parameters and arrays. A sized input takes two statements: one reads its file, before
// the first size parameter that follows it, and one gives it its size, where its block stands.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"

// Those of its sizes that do not wait for a file.
static void print_known_sizes(struct printer *printer, const struct node *array)
{
    const struct node *shape = array_shape(array);
    int rank = array->symbol->type->rank;
    int run = array->symbol->run;
    bool tells_run = run > 1 && (rank == 1 || shape->kind != NODE_SHAPE);
    if (tells_run)
        write_format(printer->out, "bcl::in_runs_of(%d, ", run);
    write_text(printer->out, rank > 1 ? "{" : "");
    for (int axis = 0; axis < rank; axis++) {
        write_text(printer->out, axis > 0 ? ", " : "");
        if (shape->kind == NODE_SHAPE && node_at(shape, (size_t)axis)->is_constant)
            print_expression(printer, node_at(shape, (size_t)axis), PRECEDENCE_ANY);
        else
            write_text(printer->out, "bcl::open_size");
    }
    write_text(printer->out, rank > 1 ? "}" : "");
    write_text(printer->out, tells_run ? ")" : "");
}

static void print_construction(struct printer *printer, const struct node *node)
{
    static const char *const classes[] = {[ROLE_ARRAY] = "Array",
                                          [ROLE_INPUT] = "Input",
                                          [ROLE_BUFFER] = "Buffer",
                                          [ROLE_CONSTANT] = "Constant"};
    const struct symbol *symbol = node->symbol;
    write_format(printer->out, "bcl::%s<%s> %s%s%s",
                 symbol->is_flat    ? "FlatInput"
                 : symbol->is_sized ? "SizedInput"
                                    : classes[symbol->role],
                 type_spelling(printer, symbol->type->element), symbol->code_name,
                 printer->declares_members ? "{" : "(",
                 escape_string(printer->out->arena, symbol->name));
    node_foreach (const struct node *operand, node) {
        write_text(printer->out, ", ");
        if (symbol->is_sized && operand == array_shape(node))
            print_known_sizes(printer, node);
        else if (operand->kind == NODE_LIST)
            print_wrapped(printer, "{", operand, "}");
        else if (operand->kind == NODE_FILL_FILE)
            write_format(printer->out, "bcl::File{%s}",
                         escape_string(printer->out->arena, operand->text));
        else
            print_expression(printer, operand, PRECEDENCE_ANY);
    }
    if (symbol->layout != LAYOUT_AOS)
        write_format(printer->out, ", bcl::Planes::S%s", layout_name(symbol->layout) + 1);
    write_text(printer->out, printer->declares_members ? "}" : ")");
}

void print_host_array(struct printer *printer, const struct node *node)
{
    const struct symbol *symbol = node->symbol;
    if (!symbol->read_before)
        print_construction(printer, node);
    if (!symbol->is_sized)
        return;
    write_text(printer->out, symbol->read_before ? "" : ";\n");
    write_format(printer->out, "%s.fit(", symbol->code_name);
    print_expression(printer, array_shape(node), PRECEDENCE_ANY);
    write_text(printer->out, ")");
}

static void print_early_reads(struct printer *printer, const struct symbol *parameter)
{
    const struct symbol *last = NULL;
    list_foreach (const struct input_axis *axis, &parameter->axes) {
        if (axis->array->read_before != parameter || axis->array == last)
            continue;
        last = axis->array;
        struct span *span = span_open(printer->out, last->origin);
        print_construction(printer, last->definition);
        write_text(printer->out, ";");
        span_close(printer->out, span);
        write_text(printer->out, "\n");
    }
}

static void print_axis(struct printer *printer, const struct symbol *parameter,
                       const struct input_axis *axis)
{
    const struct node *size = node_at(array_shape(axis->array->definition), (size_t)axis->axis);
    write_format(printer->out, "{%s, %d", axis->array->code_name, axis->axis);
    while (size->kind == NODE_CONVERT)
        size = cast_value(size);
    if (axis->divisor) {
        write_text(printer->out, ", bcl::DividedBy(");
        print_expression(printer, axis->divisor, PRECEDENCE_ANY);
        write_text(printer->out, ")");
    } else if (size->kind != NODE_NAME) {
        write_format(printer->out, ", [&](%s %s) { return ", type_spelling(printer, &type_long),
                     parameter->code_name);
        print_expression(printer, size, PRECEDENCE_ANY);
        write_text(printer->out, "; }");
    }
    write_text(printer->out, "}");
}

static void print_axes(struct printer *printer, const struct symbol *parameter)
{
    write_text(printer->out, ", {");
    struct wrapped_list list = wrapped_begin(printer);
    list_foreach (const struct input_axis *axis, &parameter->axes) {
        wrapped_next(&list);
        print_axis(printer, parameter, axis);
    }
    wrapped_end(&list);
    write_text(printer->out, "}");
}

void print_program_parameter(struct printer *printer, const struct node *node)
{
    const struct symbol *symbol = node->symbol;
    print_early_reads(printer, symbol);
    print_declarator(printer, symbol);
    write_format(printer->out, " = bcl::%sparameter<%s>(%s, ",
                 symbol->axes.count > 0 ? "size_" : "", type_spelling(printer, symbol->type),
                 escape_string(printer->out->arena, symbol->name));
    print_operands(printer, node, 0);
    if (symbol->axes.count > 0)
        print_axes(printer, symbol);
    write_text(printer->out, ")");
}
