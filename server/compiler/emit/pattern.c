// A pattern's kernels: its template, with the marks that templates/patterns/README.md lists.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/emit/template.h"
#include "compiler/lang/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct expansion {
    struct printer *printer;
    struct arena *arena;
    const struct node *kernel;
    const struct pattern *pattern;
    json_t *values;
    struct map users_names;
    bool starts_kernel; // the next brace does
    const char *error;
};

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static const char *expand(struct expansion *expansion, const char *text, size_t length);
static const char *expand_file(struct expansion *expansion, const char *name);

// Expands each argument in the brackets at `*at`, and moves past them.
static struct list read_arguments(struct expansion *expansion, const char **at)
{
    struct list arguments = {0};
    const char *start = ++*at;
    for (int depth = 1; depth > 0 && **at; ++*at) {
        depth += (**at == '(') - (**at == ')');
        if (depth > 1 || (depth == 1 && **at != ','))
            continue;
        start += strspn(start, " \n");
        if (start < *at)
            list_add(expansion->arena, &arguments, expand(expansion, start, (size_t)(*at - start)));
        start = *at + 1;
    }
    return arguments;
}

// A printer of text that goes into a line of the template.
static struct printer *begin_text(const struct expansion *expansion)
{
    struct printer *printer = arena_alloc(expansion->arena, sizeof *printer);
    *printer = *expansion->printer;
    printer->out = arena_alloc(expansion->arena, sizeof *printer->out);
    printer->out->arena = expansion->arena;
    return printer;
}

static const char *end_text(struct printer *printer)
{
    const char *text = arena_text(printer->out->arena, buffer_text(&printer->out->text));
    writer_finish(printer->out);
    return text;
}

static const char *spell_formula(struct expansion *expansion, const struct node *formula,
                                 const struct list *arguments)
{
    struct printer *printer = begin_text(expansion);
    print_expression(printer, formula, PRECEDENCE_ANY);
    struct buffer out = {0};
    for (const char *at = end_text(printer); *at; at++) {
        if (*at != '$') {
            buffer_add_char(&out, *at);
            continue;
        }
        size_t index = strtoul(at + 1, (char **)&at, 10) - 1;
        const char *argument = index < arguments->count ? arguments->items[index] : "";
        // Only a cast binds more tightly than the sum that an index may be.
        bool is_cast = out.length > 0 && out.bytes[out.length - 1] == ')' && strchr(argument, ' ');
        buffer_printf(&out, is_cast ? "(%s)" : "%s", argument);
    }
    return buffer_move(&out, expansion->arena);
}

// The first argument is the suffix, which unlike a parameter's name must stay as it is written.
static const char *spell_kernel(struct expansion *expansion, const char *suffix,
                                const struct list *arguments)
{
    struct printer *printer = begin_text(expansion);
    const struct node *parameters = routine_parameters(expansion->kernel);
    write_format(printer->out, "__kernel void %s_%s(", expansion->kernel->symbol->code_name,
                 suffix);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    for (size_t i = 0; i < node_count(parameters); i++) {
        struct symbol parameter = *node_at(parameters, i)->symbol;
        parameter.is_read = true;
        parameter.is_written |= i < expansion->pattern->target_count;
        wrapped_next(&list);
        printer->dialect->print_parameter(printer, &parameter);
    }
    for (size_t i = 1; i < arguments->count + (printer->probes != NULL); i++) {
        wrapped_next(&list);
        write_text(printer->out,
                   i < arguments->count ? arguments->items[i] : "__global uint *" PROBE_NAME);
    }
    wrapped_end(&list);
    write_text(printer->out, ")");
    expansion->starts_kernel = printer->probes != NULL;
    return end_text(printer);
}

// The mark stands alone in its line, which `out` has begun with its indentation.
static void insert_file(struct expansion *expansion, struct buffer *out, const char **at)
{
    size_t length = strcspn(*at + 1, ")");
    const char *text = expand_file(expansion, arena_copy(expansion->arena, *at + 1, length));
    *at += length + 2;
    size_t indent = 0;
    while (indent < out->length && out->bytes[out->length - 1 - indent] == ' ')
        indent++;
    for (; *text && text[1]; text++) {
        buffer_add_char(out, *text);
        if (*text == '\n' && text[1] != '\n')
            buffer_printf(out, "%*s", (int)indent, "");
    }
}

static const char *spell_mark(struct expansion *expansion, const char *name, const char **at)
{
    if (text_equal(name, "named")) {
        const char *suffix = arena_copy(expansion->arena, *at + 1, strcspn(*at + 1, ")"));
        *at += strlen(suffix) + 2;
        return arena_printf(expansion->arena, "%s_%s", expansion->kernel->symbol->code_name,
                            suffix);
    }
    if (text_equal(name, "kernel")) {
        const char *suffix = arena_copy(expansion->arena, *at + 1, strcspn(*at + 1, ",)"));
        struct list arguments = read_arguments(expansion, at);
        return spell_kernel(expansion, suffix, &arguments);
    }
    for (size_t i = 0; i < expansion->pattern->parts.count; i++) {
        const struct pattern_part *part = expansion->pattern->parts.items[i];
        if (!text_equal(part->name, name))
            continue;
        if (part->formula) {
            struct list arguments = read_arguments(expansion, at);
            return spell_formula(expansion, part->formula, &arguments);
        }
        return part->type     ? stored_spelling(expansion->printer, part->type)
               : part->symbol ? part->symbol->code_name
                              : part->word;
    }
    expansion->error = arena_printf(expansion->arena, "there is no part @%s", name);
    return "";
}

static const char *expand(struct expansion *expansion, const char *text, size_t length)
{
    struct buffer out = {0};
    for (const char *at = text; at < text + length;) {
        const char *start = at;
        bool is_mark = *at == '@';
        at += text_starts_with(at, "//") || *at == '#'
                  ? strcspn(at, "\n")
                  : is_mark + strspn(at + is_mark, word_letters);
        at += at == start;
        const char *word =
            arena_copy(expansion->arena, start + is_mark, (size_t)(at - start) - is_mark);
        if (is_mark && text_equal(word, "insert")) {
            insert_file(expansion, &out, &at);
        } else if (is_mark) {
            buffer_add_text(&out, spell_mark(expansion, word, &at));
        } else {
            buffer_add_text(&out, word);
            // A lane's letter is no name.
            bool is_name = start == text || start[-1] != '.' || word[1];
            for (; is_name && map_get(&expansion->users_names, word);
                 word = arena_printf(expansion->arena, "%s_", word))
                buffer_add_char(&out, '_');
        }
        if (*start == '{' && expansion->starts_kernel) {
            buffer_add_text(&out, " BCL_BEGIN");
            expansion->starts_kernel = false;
        }
    }
    return buffer_move(&out, expansion->arena);
}

static const char *expand_file(struct expansion *expansion, const char *name)
{
    struct printer *printer = begin_text(expansion);
    const char *error =
        template_render_file(printer->out, arena_printf(expansion->arena, "patterns/%s", name),
                             &(struct template_data){.values = expansion->values});
    expansion->error = expansion->error ? expansion->error : error;
    const char *text = end_text(printer);
    return expand(expansion, text, strlen(text));
}

static void add_offset(struct buffer *out, int offset, const char *unit)
{
    if (offset != 0)
        buffer_add_text(out, offset < 0 ? " - " : " + ");
    if (offset != 0 && (abs(offset) > 1 || !*unit))
        buffer_printf(out, *unit ? "%d * " : "%d", abs(offset));
    buffer_add_text(out, offset != 0 ? unit : "");
}

// The two lists of arguments for a stencil's formula, and how far its neighbours lie.
static void describe_stencil(json_t *values, const struct node *rule)
{
    struct buffer inner = {0};
    struct buffer edge = {0};
    int reach[2] = {0, 0};
    for (size_t i = RULE_NAMES; rule && i < node_count(rule); i++) {
        int row = (int)neighbour_rows(node_at(rule, i))->value;
        int column = (int)neighbour_columns(node_at(rule, i))->value;
        reach[0] = abs(row) > reach[0] ? abs(row) : reach[0];
        reach[1] = abs(column) > reach[1] ? abs(column) : reach[1];
        buffer_add_text(&inner, i > RULE_NAMES ? ", @source[i" : "@source[i");
        add_offset(&inner, row, "columns");
        add_offset(&inner, column, "");
        buffer_add_text(&inner, "]");
        buffer_printf(&edge, "%s@named(at)(@source, rows, columns, row",
                      i > RULE_NAMES ? ", " : "");
        add_offset(&edge, row, "");
        buffer_add_text(&edge, ", column");
        add_offset(&edge, column, "");
        buffer_add_text(&edge, ")");
    }
    json_object_update_new(values, json_pack("{ss ss so so}", "inner_cells", buffer_text(&inner),
                                             "edge_cells", buffer_text(&edge), "rows_reach",
                                             json_sprintf("%d", reach[0]), "columns_reach",
                                             json_sprintf("%d", reach[1])));
    buffer_finish(&inner);
    buffer_finish(&edge);
}

static void note_names(struct expansion *expansion, const struct node *definitions)
{
    for (size_t i = 0; i < node_count(definitions); i++) {
        const struct symbol *symbol = node_at(definitions, i)->symbol;
        if (symbol && symbol->code_name)
            map_set(expansion->arena, &expansion->users_names, symbol->code_name, symbol);
    }
}

// A call too long for its line goes on with one argument in each.
static void write_line(struct writer *out, const char *line)
{
    const char *value =
        strlen(line) > LINE_WIDTH && !strstr(line, "//") ? strstr(line, " = ") : NULL;
    const char *open = value ? strchr(value, '(') : NULL;
    if (!open) {
        write_text(out, line);
        return;
    }
    int depth = 0;
    for (const char *at = line; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        bool breaks = depth == 1 && (at == open || (at > open && *at == ','));
        write_format(out, "%c", *at);
        if (breaks)
            write_format(out, "\n%*s", (int)strspn(line, " ") + 3 + (at == open), "");
    }
}

const char *print_pattern(struct printer *printer, const struct program *program,
                          const struct node *kernel)
{
    const struct pattern *pattern = kernel->symbol->pattern;
    struct expansion expansion = {
        .printer = printer, .arena = printer->out->arena, .kernel = kernel, .pattern = pattern};
    expansion.values =
        json_pack("{sb sb sb sb sb sb sb}", "is_custom", pattern->is_custom, "is_exclusive",
                  text_equal(pattern->option, "EXCLUSIVE"), "is_descending",
                  text_equal(pattern->option, "DESCENDING"), "wraps",
                  text_equal(pattern->option, "WRAP"), "repeats_edge",
                  text_equal(pattern->option, "NEAREST"), "has_values", pattern->source_count > 1,
                  "has_real_keys", pattern->key && pattern->key->kind == TYPE_REAL);
    describe_stencil(expansion.values, pattern->stencil);
    const struct node *scopes[] = {program->constants, program->records,
                                   program->instances[PLACE_DEVICE], routine_parameters(kernel)};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        note_names(&expansion, scopes[i]);

    struct writer *out = printer->out;
    write_text(out, out->text.length > 0 ? "\n" : "");
    if (!printer->has_patterns)
        write_text(out, "// A pattern's kernels all take its arrays, though not all need each.\n"
                        "#pragma clang diagnostic ignored \"-Wunused-parameter\"\n\n");
    printer->has_patterns = true;
    write_comment(out, kernel->comment);
    struct span *span = span_open_node(out, kernel);
    for (const char *at = expand_file(&expansion, arena_printf(out->arena, "%s.cl", pattern->name));
         *at;) {
        const char *line = arena_copy(out->arena, at, strcspn(at, "\n"));
        write_line(out, line);
        at += strlen(line) + (at[strlen(line)] != '\0');
        write_text(out, *at ? "\n" : "");
    }
    span_close(out, span);
    write_text(out, "\n");
    json_decref(expansion.values);
    return expansion.error;
}
