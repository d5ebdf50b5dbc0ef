// A pattern's kernels. They come from its template, and this file gives the values and macros that
// templates/patterns/README.md lists.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/emit/template.h"
#include "compiler/lang/pattern.h"
#include "runtime/common/pattern_sizes.h"

#include <stdlib.h>
#include <string.h>

struct expansion {
    struct printer *printer;
    const struct node *kernel;
    const struct pattern *pattern;
    struct map users_names;
    const struct list *arguments; // of the formula that is being written
    bool starts_kernel;           // the next brace does
};

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Copies a template's own text, and adds underscores to each name that the user's program has too.
static void write_renamed(void *context, struct writer *out, const char *text, size_t length)
{
    struct expansion *expansion = context;
    for (const char *at = text; at < text + length;) {
        bool is_left_alone = text_starts_with(at, "//") || *at == '#';
        size_t size = is_left_alone ? strcspn(at, "\n") : strspn(at, word_letters);
        const char *word = arena_copy(out->arena, at, size > 0 ? size : 1);
        bool is_lane = size == 1 && at > text && at[-1] == '.';
        at += strlen(word);
        while (!is_lane && map_get(&expansion->users_names, word))
            word = arena_printf(out->arena, "%s_", word);
        write_text(out, word);
        if (*word == '{' && expansion->starts_kernel) {
            struct printer printer = *expansion->printer;
            printer.out = out;
            write_text(out, "\n");
            print_statements(&printer, expansion->pattern->prologue);
            expansion->starts_kernel = false;
        }
    }
}

// The macros {{1}}, {{2}} and so on of a formula.
static bool write_argument(void *context, struct writer *out, const char *key,
                           const struct list *unused)
{
    (void)unused;
    const struct list *arguments = ((const struct expansion *)context)->arguments;
    size_t index = strtoul(key, NULL, 10) - 1;
    if (index >= arguments->count)
        return false;
    // Only a cast binds more tightly than the sum that an index may be.
    const char *argument = arguments->items[index];
    bool is_cast = out->text.length > 0 && out->text.bytes[out->text.length - 1] == ')' &&
                   strchr(argument, ' ');
    write_format(out, is_cast ? "(%s)" : "%s", argument);
    return true;
}

// A printed formula is a template too, since the names of its arguments are tags.
static bool write_formula(struct expansion *expansion, struct writer *out,
                          const struct node *formula, const struct list *arguments)
{
    struct writer source = {.arena = out->arena};
    struct printer printer = *expansion->printer;
    printer.out = &source;
    print_expression(&printer, formula, PRECEDENCE_ANY);
    expansion->arguments = arguments;
    return !template_render(
        out, buffer_move(&source.text, out->arena),
        &(struct template_data){.write_macro = write_argument, .context = expansion});
}

static void write_kernel_header(struct expansion *expansion, struct printer *printer,
                                const char *suffix, const struct list *arguments)
{
    const struct node *parameters = routine_parameters(expansion->kernel);
    write_format(printer->out, "%svoid %s_%s(", target_of(printer)->kernel_qualifier,
                 expansion->kernel->symbol->code_name, suffix);
    struct wrapped_list list = wrapped_begin(printer);
    for (size_t i = 0; i < node_count(parameters); i++) {
        struct symbol parameter = *node_at(parameters, i)->symbol;
        parameter.is_read = true;
        parameter.is_written |= i < expansion->pattern->target_count;
        wrapped_next(&list);
        printer->dialect->print_parameter(printer, &parameter);
    }
    list_foreach (const char *argument, arguments) {
        wrapped_next(&list);
        write_text(printer->out, argument);
    }
    const struct node *last = expansion->pattern->last_parameters;
    for (size_t i = 0; last && i < node_count(last); i++) {
        wrapped_next(&list);
        printer->dialect->print_parameter(printer, node_at(last, i)->symbol);
    }
    wrapped_end(&list);
    write_text(printer->out, ")");
    expansion->starts_kernel = expansion->pattern->prologue != NULL;
}

static bool write_macro(void *context, struct writer *out, const char *key,
                        const struct list *arguments)
{
    struct expansion *expansion = context;
    if (text_starts_with(key, "kernel ")) {
        struct printer printer = *expansion->printer;
        printer.out = out;
        write_kernel_header(expansion, &printer, key + strlen("kernel "), arguments);
        return true;
    }
    list_foreach (const struct pattern_part *part, &expansion->pattern->parts) {
        if (text_equal(part->name, key))
            return write_formula(expansion, out, part->formula, arguments);
    }
    return false;
}

// An offset as a template adds it to an index: " - 2 * " is followed by its unit, and " - 2" by
// none.
static const char *spell_offset(struct arena *arena, int offset, bool has_unit)
{
    const char *sign = offset < 0 ? " - " : " + ";
    if (offset == 0 || (has_unit && abs(offset) == 1))
        return offset == 0 ? "" : sign;
    return arena_printf(arena, has_unit ? "%s%d * " : "%s%d", sign, abs(offset));
}

// The cells that a stencil's formula reads, and how far the furthest lie.
static void describe_stencil(struct arena *arena, json_t *values, const struct node *rule)
{
    json_t *cells = json_array();
    int reach[2] = {0, 0};
    for (size_t i = RULE_NAMES; i < node_count(rule); i++) {
        int row = (int)neighbour_rows(node_at(rule, i))->value;
        int column = (int)neighbour_columns(node_at(rule, i))->value;
        reach[0] = abs(row) > reach[0] ? abs(row) : reach[0];
        reach[1] = abs(column) > reach[1] ? abs(column) : reach[1];
        json_array_append_new(cells,
                              json_pack("{ss ss ss}", "plus_row", spell_offset(arena, row, false),
                                        "plus_row_times", spell_offset(arena, row, true),
                                        "plus_column", spell_offset(arena, column, false)));
    }
    json_object_update_new(values, json_pack("{so si si}", "cells", cells, "rows_reach", reach[0],
                                             "columns_reach", reach[1]));
}

static json_t *collect_values(const struct printer *printer, const struct symbol *kernel)
{
    const struct pattern *pattern = kernel->pattern;
    json_t *values = json_pack(
        "{ss sb sb sb sb sb sb sb}", "name", kernel->code_name, "is_custom", pattern->is_custom,
        "is_exclusive", pattern->mode->variant == VARIANT_EXCLUSIVE, "is_descending",
        pattern->mode->variant == VARIANT_DESCENDING, "wraps",
        pattern->mode->variant == VARIANT_WRAP, "repeats_edge",
        pattern->mode->variant == VARIANT_NEAREST, "has_values", pattern->source_count > 1,
        "has_real_keys", pattern->key && pattern->key->kind == TYPE_REAL);
    list_foreach (const struct pattern_part *part, &pattern->parts) {
        const char *text = part->type     ? stored_spelling(printer, part->type)
                           : part->symbol ? part->symbol->code_name
                                          : part->word;
        if (text)
            json_object_set_new(values, part->name, json_string(text));
    }
    if (pattern->stencil)
        describe_stencil(printer->out->arena, values, pattern->stencil);
    return values;
}

static void note_names(struct expansion *expansion, const struct node *definitions)
{
    node_foreach (struct node *definition, definitions) {
        const struct symbol *symbol = definition->symbol;
        if (symbol && symbol->code_name)
            map_set(expansion->printer->out->arena, &expansion->users_names, symbol->code_name,
                    symbol);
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

// What all of a file's patterns share.
static void write_preamble(struct printer *printer)
{
    write_format(printer->out,
                 "// A pattern's kernels all take its arrays, though not all need each.\n%s\n\n"
                 "// The runtime chooses smaller groups for a device that needs them.\n"
                 "#ifndef " PATTERN_GROUP_MACRO "\n#define " PATTERN_GROUP_MACRO " %d\n#endif\n\n",
                 target_of(printer)->unused_parameters_pragma, PATTERN_LARGEST_GROUP);
}

const char *print_pattern(struct printer *printer, const struct program *program,
                          const struct node *kernel)
{
    const struct pattern *pattern = kernel->symbol->pattern;
    struct expansion expansion = {.printer = printer, .kernel = kernel, .pattern = pattern};
    const struct node *scopes[] = {program->constants, program->records,
                                   program->instances[SIDE_DEVICE], routine_parameters(kernel)};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        note_names(&expansion, scopes[i]);

    struct writer *out = printer->out;
    struct writer kernels = {.arena = out->arena};
    json_t *values = collect_values(printer, kernel->symbol);
    struct template_data data = {.values = values,
                                 .write_macro = write_macro,
                                 .write_literal = write_renamed,
                                 .context = &expansion};
    const char *error = template_render_file(
        &kernels, arena_printf(out->arena, "patterns/%s.cl", pattern->mode->name), &data);
    json_decref(values);

    write_text(out, out->text.length > 0 ? "\n" : "");
    if (!printer->has_patterns)
        write_preamble(printer);
    printer->has_patterns = true;
    write_comment(out, kernel->comment);
    struct span *span = span_open_node(out, kernel);
    for (const char *at = buffer_move(&kernels.text, out->arena); *at;) {
        const char *line = arena_copy(out->arena, at, strcspn(at, "\n"));
        write_line(out, line);
        at += strlen(line) + (at[strlen(line)] != '\0');
        write_text(out, *at ? "\n" : "");
    }
    span_close(out, span);
    write_text(out, "\n");
    return error;
}
