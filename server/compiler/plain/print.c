// Printing becomes std::printf, with helpers for reals and arrays.
#include "compiler/plain/plan.h"

struct line {
    struct buffer format;
    struct list values;
};

static void flush_line(struct plain *plain, struct line *line)
{
    struct arena *arena = plain->make.arena;
    if (line->format.length == 0)
        return;
    struct node *call =
        code(plain, "std::#printf(@$...@)", code_text(plain, buffer_move(&line->format, arena)));
    list_add_all(arena, &call->operands, &line->values);
    line->values.count = 0;
    put(plain, call);
}

static const char *conversion_for(const struct type *type)
{
    if (type->kind != TYPE_INTEGER)
        return "%s";
    if (type->bits == 64)
        return type->is_signed ? "%lld" : "%llu";
    return type == &type_uint ? "%u" : "%d";
}

static void add_part(struct plain *plain, struct line *line, struct node *part)
{
    if (part->kind == NODE_TEXT) {
        for (const char *letter = part->text; *letter; letter++)
            buffer_add(&line->format, *letter == '%' ? "%%" : letter, *letter == '%' ? 2 : 1);
        return;
    }
    rewrite_expression(plain, part);
    buffer_add_text(&line->format, conversion_for(part->type));
    if (part->type == &type_bool)
        part = node_add(plain->make.arena,
                        make(&plain->make, NODE_CHOICE, &type_text, part, code_text(plain, "true")),
                        code_text(plain, "false"));
    else if (part->type->kind == TYPE_REAL)
        part = code(plain, "#real_text($).c_str()", part);
    list_add(plain->make.arena, &line->values, part);
}

void put_print(struct plain *plain, struct node *print)
{
    struct line line = {0};
    node_foreach (struct node *part, print) {
        const struct array *array = part->kind == NODE_NAME ? array_of(plain, part) : NULL;
        if (!array) {
            add_part(plain, &line, part);
            continue;
        }
        plain->prints_reals |= array->symbol->type->element->kind == TYPE_REAL;
        plain->prints_truths |= array->symbol->type->element == &type_bool;
        struct node *values = host_address(plain, array);
        struct node *shape = array_sizes(plain, array);
        put(plain, print->kind == NODE_PRINT ? code(plain, "#print_elements($, $)", values, shape)
                                             : code(plain, "#print_array($, $, $)",
                                                    array_label(plain, array), values, shape));
    }
    if (print->kind == NODE_PRINT)
        buffer_add_char(&line.format, '\n');
    flush_line(plain, &line);
    buffer_finish(&line.format);
}

void put_comparison(struct plain *plain, struct node *call)
{
    const struct array *actual = array_of(plain, call_argument(call, 0));
    const struct array *expected = array_of(plain, call_argument(call, 1));
    if (!actual || !expected)
        return;
    require_same_shape(plain, actual, expected);
    rewrite_expression(plain, call_argument(call, 2));
    put_code(plain, "#compare_arrays(@$...@)", array_label(plain, actual),
             host_address(plain, actual), array_label(plain, expected),
             host_address(plain, expected), array_length(plain, actual), call_argument(call, 2));
}
