// Raw text is written as it is, except that the blocks' names become their names in the code.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/lang/raw_text.h"

#include <string.h>

static const char spaces[] = " \t\r\n";

static const char *trim_end(const char *start, const char *end)
{
    while (end > start && strchr(spaces, end[-1]))
        end--;
    return end;
}

// Whether the text around a hole already keeps a value together. `before` ends what precedes it.
static bool is_enclosed(const char *start, const char *before, const char *after)
{
    bool follows_assignment = before - start > 1 && before[-1] == '=' && before[-2] == ' ';
    return (before == start || strchr("([,", before[-1]) || follows_assignment) &&
           strchr(")],;", after[strspn(after, spaces)]);
}

static void print_filling(struct printer *printer, const struct node *operand,
                          const struct raw_hole *hole, bool is_whole)
{
    if (hole->kind == HOLE_BOUND)
        write_text(printer->out, operand->symbol->code_name);
    else if (hole->kind != HOLE_VALUE && operand->kind == NODE_RAW)
        write_lines(printer->out, operand->text, operand->text + strlen(operand->text));
    else if (operand->is_changed)
        print_lvalue(printer, operand);
    else if (is_whole && operand->kind == NODE_NUMBER)
        print_expression(printer, operand, PRECEDENCE_ANY);
    else
        print_exact_value(printer, operand, is_whole ? PRECEDENCE_ANY : PRECEDENCE_PRIMARY);
}

// Returns where the text after the last hole starts.
static const char *print_holes(struct printer *printer, const struct node *node)
{
    const char *written = node->text;
    for (const char *at = NULL; (at = raw_next_hole(written));) {
        size_t index = raw_hole_index(node->source, at);
        const struct raw_hole *hole = node->source->holes.items[index];
        const char *before = trim_end(node->text, at);
        const char *after = strchr(at, '}') + 1;
        const char *next = after + strspn(after, spaces);
        // Statements need braces of their own, unless the text has them.
        bool is_body = hole->kind == HOLE_STATEMENTS;
        bool has_braces = is_body && before > written && before[-1] == '{' && *next == '}';
        write_lines(printer->out, written, has_braces ? before : at);
        if (is_body) {
            write_text(printer->out, has_braces ? "\n" : "{\n");
            print_statements(printer, node_at(node, index));
            write_text(printer->out, has_braces ? "" : "}");
        } else {
            print_filling(printer, node_at(node, index), hole,
                          is_enclosed(node->text, before, after));
        }
        written = has_braces ? next : after;
    }
    return written;
}

// Returns where the text after the last name starts.
static const char *print_names(struct printer *printer, const struct node *node)
{
    const char *written = node->text;
    size_t used = 0;
    size_t length = 0;
    for (const char *word = written;
         used < node_count(node) && (word = raw_next_word(word, &length)); word += length) {
        const struct node *name = node_at(node, used);
        if (strlen(name->text) != length || strncmp(name->text, word, length) != 0)
            continue;
        write_lines(printer->out, written, word);
        print_expression(printer, name, PRECEDENCE_ANY);
        written = word + length;
        used++;
    }
    return written;
}

void print_raw(struct printer *printer, const struct node *node)
{
    const char *rest = node->source ? print_holes(printer, node) : print_names(printer, node);
    write_lines(printer->out, rest, trim_end(rest, rest + strlen(rest)));
    // A comment must not swallow what follows a value.
    if (node->is_value && strstr(node->text, "//"))
        write_text(printer->out, "\n");
}

void print_raw_definitions(struct printer *printer, const struct node *preamble)
{
    node_foreach (const struct node *node, preamble) {
        if (node->kind != NODE_RAW || node->is_for_device == is_on_host(printer))
            continue;
        write_text(printer->out, printer->out->text.length > 0 ? "\n" : "");
        write_comment(printer->out, node->comment);
        struct span *span = span_open(printer->out, node->origin);
        print_raw(printer, node);
        span_close(printer->out, span);
        write_text(printer->out, "\n");
    }
}
