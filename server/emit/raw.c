// Raw text is written as it is, except that the blocks' names become their names in the code.
#include "emit/printer.h"

#include "emit/escape.h"
#include "lang/raw_text.h"

#include <string.h>

// Line by line, so that each is indented.
static void write_lines(struct writer *out, const char *text, const char *end)
{
    while (text < end) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *next = newline ? newline + 1 : end;
        write_format(out, "%.*s", (int)(next - text), text);
        text = next;
    }
}

void print_raw(struct printer *printer, const struct node *node)
{
    const char *written = node->text;
    const char *end = written + strlen(written);
    while (end > written && strchr(" \t\r\n", end[-1]))
        end--;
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
    write_lines(printer->out, written, end);
    // A comment must not swallow what follows a value.
    if (node->is_value && strstr(node->text, "//"))
        write_text(printer->out, "\n");
}

void print_raw_definitions(struct printer *printer, const struct node *preamble)
{
    for (size_t i = 0; i < node_count(preamble); i++) {
        const struct node *node = node_at(preamble, i);
        if (node->kind != NODE_RAW || node->is_for_device == is_host(printer))
            continue;
        write_text(printer->out, printer->out->text.length > 0 ? "\n" : "");
        write_comment(printer->out, node->comment);
        struct span *span = span_open(printer->out, node->origin);
        print_raw(printer, node);
        span_close(printer->out, span);
        write_text(printer->out, "\n");
    }
}
