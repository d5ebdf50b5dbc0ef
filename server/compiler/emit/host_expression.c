// The values that the host leaves to the runtime.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"

// Reading and writing are spelt differently, so that a read leaves the device's copy valid.
void print_host_element(struct printer *printer, const struct node *element, bool is_lvalue)
{
    bool has_one_index = node_count(element) == 2;
    print_expression(printer, access_base(element), PRECEDENCE_PRIMARY);
    write_text(printer->out, is_lvalue ? ".at(" : has_one_index ? "[" : "(");
    print_operands(printer, element, ACCESS_INDICES);
    write_text(printer->out, !is_lvalue && has_one_index ? "]" : ")");
}

void print_host_index(struct printer *printer, const struct node *index, const struct node *size)
{
    write_text(printer->out, "bcl::below(");
    print_stored_value(printer, index);
    write_format(printer->out, ", %.0Lf)", size->value);
}

void print_host_callee(struct printer *printer, const struct node *node)
{
    const char *type = type_spelling(printer, node->type);
    if (node->kind == NODE_PROBE)
        write_format(printer->out, "bcl::probe::%s<%s>", node->text, type);
    else
        write_text(printer->out, node->kind == NODE_JOIN ? "bcl::join" : type);
}

// The runtime prints fields under the user's names, which it splits at commas.
void print_field_list(struct writer *out, const struct node *fields)
{
    struct buffer code_names = {0};
    struct buffer names = {0};
    node_foreach (const struct node *declaration, fields) {
        const struct symbol *field = declaration->symbol;
        if (!field)
            continue;
        buffer_add_text(&names, code_names.length > 0 ? ", " : "");
        buffer_printf(&code_names, "%s%s", code_names.length > 0 ? ", " : "", field->code_name);
        for (const char *letter = field->name; *letter; letter++)
            buffer_add(&names, *letter == ',' ? ";" : letter, 1);
    }
    if (text_equal(buffer_text(&names), buffer_text(&code_names)))
        write_format(out, "BCL_FIELDS(%s)\n", buffer_text(&names));
    else
        write_format(out, "BCL_NAMED_FIELDS(%s, %s)\n",
                     escape_string(out->arena, buffer_text(&names)), buffer_text(&code_names));
    buffer_finish(&code_names);
    buffer_finish(&names);
}
