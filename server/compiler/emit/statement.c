// Statements, and the blank lines between them.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/lang/format.h"

#include <string.h>

// The user's format with any line break, and each conversion fitted to its value's type.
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
        if (type->bits == 64)
            buffer_add_text(&format, is_integer ? language_of(printer)->long_modifier
                                                : language_of(printer)->double_modifier);
        buffer_add(&format, is_unsigned ? "u" : conversion.letter, 1);
        at = conversion.letter + 1;
    }
    buffer_printf(&format, "%s%s", at, node->keeps_line ? "" : "\n");
    return buffer_move(&format, printer->out->arena);
}

static void print_formatted(struct printer *printer, const struct node *node)
{
    write_format(printer->out, "%s(", language_of(printer)->printf_name);
    struct wrapped_list list = wrapped_begin(printer);
    wrapped_next(&list);
    write_text(printer->out, escape_string(printer->out->arena, fitted_format(printer, node)));
    wrapped_add_operands(&list, node);
    wrapped_end(&list);
    write_text(printer->out, ")");
}

// A statement with no body, without its semicolon.
static void print_simple_statement(struct printer *printer, const struct node *node)
{
    if (node->awaits_faults)
        print_fault_wait(printer);
    if (printer->dialect->print_own_statement &&
        printer->dialect->print_own_statement(printer, node))
        return;
    switch (node->kind) {
    case NODE_DECLARE:
        print_declarator(printer, node->symbol);
        write_text(printer->out, node_count(node) > 0 ? " = " : "");
        if (node_count(node) > 0)
            print_stored_value(printer, declared_value(node));
        else if (is_on_host(printer)) // only the device leaves a variable unset
            print_zeros(printer, node->symbol->type);
        break;
    case NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case NODE_CALL:
    case NODE_INVOKE:
    case NODE_PROBE:
    // These four stand around probes.
    case NODE_REPOINT:
    case NODE_OPERATION:
    case NODE_CHOICE:
    case NODE_CONVERT:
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
            print_stored_value(printer, return_value(node));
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
    print_simple_statement(printer, for_declaration(node));
    write_text(printer->out, "; ");
    print_expression(printer, loop_condition(node), PRECEDENCE_ANY);
    write_text(printer->out, "; ");
    print_simple_statement(printer, for_step(node));
    write_text(printer->out, ")");
    (node == printer->team_loop ? print_team_round : print_body)(printer, loop_body(node));
}

static void print_case(struct printer *printer, const struct node *node, bool is_last)
{
    struct writer *out = printer->out;
    write_comment(out, node->comment);
    struct span *span = span_open_node(out, node);
    write_text(out, node_count(node) > 1 ? "case " : "default");
    print_operands(printer, node, CASE_VALUE);
    // Cases that share a body are just labels.
    bool falls_through = node->falls_through && !is_last;
    if (falls_through && node_count(case_body(node)) == 0) {
        write_text(out, ":");
    } else {
        write_text(out, ": {\n");
        print_statements(printer, case_body(node));
        write_format(out, "    %s\n",
                     falls_through ? language_of(printer)->fall_through : "break;");
        write_text(out, "}");
    }
    span_close(out, span);
    write_text(out, "\n");
}

static void print_switch(struct printer *printer, const struct node *node)
{
    const struct node *cases = switch_cases(node);
    write_text(printer->out, "switch (");
    print_expression(printer, switch_value(node), PRECEDENCE_ANY);
    write_text(printer->out, ") {\n");
    for (size_t i = 0; i < node_count(cases); i++) {
        if (node_at(cases, i)->kind == NODE_CASE)
            print_case(printer, node_at(cases, i), i + 1 == node_count(cases));
    }
    write_text(printer->out, "}");
}

static void print_scoped(struct printer *printer, const struct node *node)
{
    write_text(printer->out, "{\n");
    printer->out->indent++;
    print_statement(printer, scoped_guard(node));
    printer->out->indent--;
    print_statements(printer, scoped_body(node));
    write_text(printer->out, "}");
}

static void print_unroll(struct printer *printer, const struct node *node)
{
    const char *pragma = language_of(printer)->unroll_pragma;
    if (!pragma)
        return;
    write_format(printer->out, "%s%s", pragma, node_count(node) > 1 ? " " : "");
    print_operands(printer, node, UNROLL_TIMES);
    write_text(printer->out, "\n");
}

// Lines that go above a statement, which is the node's first operand.
static void print_pragma_and_loop(struct printer *printer, const struct node *node)
{
    struct span *span = span_open_node(printer->out, node);
    (node->kind == NODE_UNROLL ? print_unroll : print_thread_pragma)(printer, node);
    span_close(printer->out, span);
    print_statement(printer, node_first(node));
    if (node->kind == NODE_THREADS && printer->dialect->is_library)
        print_team_end(printer);
}

void print_statement(struct printer *printer, const struct node *node)
{
    if (printer->dialect->is_library && print_only_if_heard(printer, node))
        return;
    write_comment(printer->out, node->comment);
    if (node->kind == NODE_SEQUENCE) {
        node_foreach (struct node *operand, node)
            print_statement(printer, operand);
        return;
    }
    if (node->kind == NODE_UNROLL || node->kind == NODE_THREADS) {
        print_pragma_and_loop(printer, node);
        return;
    }
    struct span *span = span_open_node(printer->out, node);
    if (node->kind == NODE_IF || node->kind == NODE_WHILE) {
        print_branches(printer, node, node->kind == NODE_IF ? "if" : "while");
    } else if (node->kind == NODE_DO) {
        write_text(printer->out, "do");
        print_body(printer, loop_body(node));
        write_text(printer->out, " while (");
        print_expression(printer, loop_condition(node), PRECEDENCE_ANY);
        write_text(printer->out, ");");
    } else if (node->kind == NODE_SWITCH) {
        print_switch(printer, node);
    } else if (node->kind == NODE_FOR) {
        print_for(printer, node);
    } else if (node->kind == NODE_SCOPED) {
        print_scoped(printer, node);
    } else if (node->kind == NODE_RAW) {
        print_raw(printer, node);
    } else {
        print_simple_statement(printer, node);
        write_text(printer->out, ";");
    }
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

void print_statements(struct printer *printer, const struct node *sequence)
{
    struct writer *out = printer->out;
    size_t start = out->text.length;
    out->indent++;
    node_foreach (const struct node *statement, sequence) {
        if (statement->kind == NODE_HINT) // it is above the kernel
            continue;
        if (statement->kind == NODE_SEQUENCE && node_count(statement) == 0 && !statement->comment)
            continue;
        // Paragraphs: before a comment, and after a body at the outermost level.
        bool is_first = out->text.length < start + 2;
        if (!is_first && (statement->comment ||
                          (out->indent == 1 && out->text.bytes[out->text.length - 2] == '}')))
            write_text(out, "\n");
        print_statement(printer, statement);
    }
    out->indent--;
}
