#include "emit/printer.h"

#include "emit/escape.h"
#include "lang/format.h"

#include <string.h>

void print_declarator(struct printer *printer, const struct symbol *symbol)
{
    bool is_constant = symbol->role != ROLE_VARIABLE && !symbol->is_written;
    write_format(
        printer->out, "%s%s%s %s", symbol->is_read ? "" : printer->dialect->unused_attribute,
        is_constant ? "const " : "", type_spelling(printer, symbol->type), symbol->code_name);
}

// Whether x = x * y can be written x *= y.
static bool updates_itself(const struct node *target, const struct node *value)
{
    return target->kind == NODE_NAME && value->kind == NODE_OPERATION && node_count(value) == 2 &&
           type_is_number(value->type) && node_at(value, 0)->kind == NODE_NAME &&
           node_at(value, 0)->symbol == target->symbol;
}

static void print_assignment(struct printer *printer, const struct node *node)
{
    const struct node *target = node_at(node, 0);
    const struct node *value = node_at(node, 1);
    const char *op = operator_info(node->op)->spelling;
    if (target->kind == NODE_ELEMENT)
        printer->dialect->print_element(printer, target, true);
    else
        print_expression(printer, target, PRECEDENCE_ANY);

    if (node->op == OP_NONE && updates_itself(target, value)) {
        write_format(printer->out, " %s= ", operator_info(value->op)->spelling);
        print_expression(printer, node_at(value, 1), PRECEDENCE_ANY);
    } else if (node->op == OP_NONE) {
        write_text(printer->out, " = ");
        print_stored_value(printer, value);
    } else if (value->kind == NODE_NUMBER && value->value == 1 &&
               value->type->kind == TYPE_INTEGER) {
        write_format(printer->out, "%s%s", op, op);
    } else {
        write_format(printer->out, " %s= ", op);
        print_expression(printer, value, PRECEDENCE_ANY);
    }
}

// The user's format with a line break, and each conversion fitted to its value's type.
static const char *fitted_format(const struct printer *printer, const struct node *node)
{
    struct buffer format = {0};
    const char *at = node->text;
    struct conversion conversion;
    for (size_t i = 0; format_next(at, &conversion); i++) {
        const struct type *type = node_at(node, i)->type;
        bool is_integer = type->kind == TYPE_INTEGER;
        bool is_unsigned = is_integer && !type->is_signed && strchr("di", *conversion.letter);
        buffer_add(&format, at, (size_t)(conversion.start - at));
        for (at = conversion.start; at < conversion.modifier; at++) {
            if (!is_unsigned || !strchr("+ ", *at))
                buffer_add_char(&format, *at);
        }
        buffer_add_text(&format,
                        is_integer && type->bits == 64 ? printer->dialect->long_modifier : "");
        buffer_add(&format, is_unsigned ? "u" : conversion.letter, 1);
        at = conversion.letter + 1;
    }
    buffer_printf(&format, "%s\n", at);
    return buffer_move(&format, printer->out->arena);
}

static void print_formatted(struct printer *printer, const struct node *node)
{
    write_format(printer->out, "%s(", printer->dialect->printf_name);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    wrapped_next(&list);
    write_text(printer->out, escape_string(printer->out->arena, fitted_format(printer, node)));
    wrapped_add_operands(&list, node);
    wrapped_end(&list);
    write_text(printer->out, ")");
}

// A statement with no body, without its semicolon.
static void print_simple(struct printer *printer, const struct node *node)
{
    if (printer->dialect->print_own_statement(printer, node))
        return;
    switch (node->kind) {
    case NODE_DECLARE:
        print_declarator(printer, node->symbol);
        write_text(printer->out, node_count(node) > 0 ? " = " : "{}");
        if (node_count(node) > 0)
            print_stored_value(printer, node_at(node, 0));
        break;
    case NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case NODE_CALL:
    case NODE_INVOKE:
        print_stored_value(printer, node);
        break;
    case NODE_BREAK:
        write_text(printer->out, "break");
        break;
    case NODE_CONTINUE:
        write_text(printer->out, "continue");
        break;
    case NODE_RETURN:
        write_text(printer->out, node_count(node) > 0 ? "return " : "return");
        if (node_count(node) > 0)
            print_stored_value(printer, node_at(node, 0));
        break;
    case NODE_PRINT_FORMAT:
        print_formatted(printer, node);
        break;
    default:
        write_text(printer->out, "/* this block has a problem */");
        break;
    }
}

static void print_body(struct printer *printer, const struct node *body)
{
    write_text(printer->out, " {\n");
    print_statements(printer, body);
    write_text(printer->out, "}");
}

// An if or a while: conditions and bodies in turn, then perhaps an else.
static void print_branches(struct printer *printer, const struct node *node, const char *keyword)
{
    for (size_t i = 0; i < node_count(node); i++) {
        if (i > 0)
            write_text(printer->out, i + 1 < node_count(node) ? " else " : " else");
        if (i + 1 < node_count(node)) {
            write_format(printer->out, "%s (", keyword);
            print_expression(printer, node_at(node, i++), PRECEDENCE_ANY);
            write_text(printer->out, ")");
        }
        print_body(printer, node_at(node, i));
    }
}

static void print_for(struct printer *printer, const struct node *node)
{
    write_text(printer->out, "for (");
    print_simple(printer, node_at(node, FOR_DECLARATION));
    write_text(printer->out, "; ");
    print_expression(printer, node_at(node, FOR_CONDITION), PRECEDENCE_ANY);
    write_text(printer->out, "; ");
    print_simple(printer, node_at(node, FOR_STEP));
    write_text(printer->out, ")");
    print_body(printer, node_at(node, FOR_BODY));
}

static void print_case(struct printer *printer, const struct node *node, bool is_last)
{
    struct writer *out = printer->out;
    write_comment(out, node->comment);
    struct span *span = span_open(out, node->origin);
    write_text(out, node_count(node) > 1 ? "case " : "default");
    print_operands(printer, node, 1);
    // Cases that share a body are just labels.
    bool falls_through = node->falls_through && !is_last;
    if (falls_through && node_count(node_at(node, 0)) == 0) {
        write_text(out, ":");
    } else {
        write_text(out, ": {\n");
        print_statements(printer, node_at(node, 0));
        write_format(out, "    %s\n", falls_through ? printer->dialect->fall_through : "break;");
        write_text(out, "}");
    }
    span_close(out, span);
    write_text(out, "\n");
}

static void print_switch(struct printer *printer, const struct node *node)
{
    const struct node *cases = node_at(node, 1);
    write_text(printer->out, "switch (");
    print_expression(printer, node_at(node, 0), PRECEDENCE_ANY);
    write_text(printer->out, ") {\n");
    for (size_t i = 0; i < node_count(cases); i++) {
        if (node_at(cases, i)->kind == NODE_CASE)
            print_case(printer, node_at(cases, i), i + 1 == node_count(cases));
    }
    write_text(printer->out, "}");
}

static void print_statement(struct printer *printer, const struct node *node)
{
    write_comment(printer->out, node->comment);
    if (node->kind == NODE_SEQUENCE) {
        for (size_t i = 0; i < node_count(node); i++)
            print_statement(printer, node_at(node, i));
        return;
    }
    struct span *span = span_open(printer->out, node->origin);
    if (node->kind == NODE_IF || node->kind == NODE_WHILE) {
        print_branches(printer, node, node->kind == NODE_IF ? "if" : "while");
    } else if (node->kind == NODE_DO) {
        write_text(printer->out, "do");
        print_body(printer, node_at(node, 0));
        write_text(printer->out, " while (");
        print_expression(printer, node_at(node, 1), PRECEDENCE_ANY);
        write_text(printer->out, ");");
    } else if (node->kind == NODE_SWITCH) {
        print_switch(printer, node);
    } else if (node->kind == NODE_FOR) {
        print_for(printer, node);
    } else {
        print_simple(printer, node);
        write_text(printer->out, ";");
    }
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

void print_statements(struct printer *printer, const struct node *sequence)
{
    struct writer *out = printer->out;
    out->indent++;
    for (size_t i = 0; i < node_count(sequence); i++) {
        // Paragraphs: before a comment, and after a body at the outermost level.
        bool follows_body =
            i > 0 && out->indent == 1 && out->text.bytes[out->text.length - 2] == '}';
        if (follows_body || (i > 0 && node_at(sequence, i)->comment))
            write_text(out, "\n");
        print_statement(printer, node_at(sequence, i));
    }
    out->indent--;
}
