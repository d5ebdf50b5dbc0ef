// The kernels' file, in the target's language. On this side an array is a flat pointer, or a C
// array if its size is fixed.
#include "compiler/emit/emit.h"

#include "base/unicode.h"
#include "compiler/emit/escape.h"
#include "compiler/emit/needs.h"
#include "compiler/emit/planes.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/template.h"

// Prints one axis of a list in braces, and returns the position after its last number.
static size_t print_initialiser(struct printer *printer, const struct node *array, size_t axis,
                                size_t position)
{
    const struct node *shape = array_shape(array);
    write_text(printer->out, "{");
    for (size_t i = 0; i < (size_t)node_at(shape, axis)->value; i++) {
        write_text(printer->out, i > 0 ? ", " : "");
        if (axis + 1 < node_count(shape))
            position = print_initialiser(printer, array, axis + 1, position);
        else
            print_expression(printer, node_at(array_fill(array), position++), PRECEDENCE_ANY);
    }
    write_text(printer->out, "}");
    return position;
}

static bool print_array_declaration(struct printer *printer, const struct node *node)
{
    if (node->kind != NODE_ARRAY)
        return false;
    const struct symbol *symbol = node->symbol;
    write_format(printer->out, "%s%s%s %s", unused_attribute(printer, symbol),
                 target_of(printer)->spaces[symbol->space].variable,
                 qualified_spelling(printer, stored_spelling(printer, symbol->type->element),
                                    symbol->is_volatile),
                 symbol->code_name);
    node_foreach (struct node *operand, array_shape(node)) {
        write_text(printer->out, "[");
        print_expression(printer, operand, PRECEDENCE_ANY);
        write_text(printer->out, "]");
    }
    write_text(printer->out, node_count(node) > 1 ? " = " : "");
    if (node_count(node) > 1 && array_fill(node)->kind == NODE_LIST)
        print_initialiser(printer, node, 0, 0);
    else if (node_count(node) > 1)
        print_zeros(printer, symbol->type);
    return true;
}

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    const struct type *type = symbol->type;
    if (symbol->layout != LAYOUT_AOS) {
        print_pointer_declarator(printer, symbol, type_spelling(printer, &type_char),
                                 symbol->space);
        write_format(printer->out, " /* %s, %s */", type_spelling(printer, type->element),
                     layout_name(symbol->layout));
    } else if (type->kind == TYPE_ARRAY) {
        print_pointer_declarator(printer, symbol, stored_spelling(printer, type->element),
                                 symbol->space);
    } else if (type->kind == TYPE_IMAGE) {
        write_format(printer->out, "%s%s %s", unused_attribute(printer, symbol),
                     type_spelling(printer, type), symbol->code_name);
    } else {
        // A kernel may not take a bool, so the runtime passes an int.
        struct symbol passed = *symbol;
        passed.type = type == &type_bool ? &type_int : type;
        print_declarator(printer, &passed);
    }
}

// A number is a macro, because the size of an array must be a constant expression.
static void print_constant(struct printer *printer, const struct node *constant)
{
    write_comment(printer->out, constant->comment);
    struct span *span = span_open(printer->out, constant->origin);
    if (print_array_declaration(printer, constant)) {
        write_text(printer->out, ";");
    } else if (constant->symbol->type == &type_sampler &&
               declared_value(constant)->kind == NODE_CALL) {
        write_format(printer->out, "%s%s %s =\n    ",
                     target_of(printer)->spaces[SPACE_CONSTANT].variable,
                     type_spelling(printer, &type_sampler), constant->symbol->code_name);
        print_expression(printer, declared_value(constant), PRECEDENCE_ANY);
        write_text(printer->out, ";");
    } else {
        write_format(printer->out, "#define %s ", constant->symbol->code_name);
        print_exact_value(printer, declared_value(constant), PRECEDENCE_PRIMARY);
    }
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

static void print_aliases(struct printer *printer)
{
    struct writer *out = printer->out;
    if (printer->aliased->count > 0)
        write_format(
            out,
            "%s// Tells the compiler that such a pointer may lead into memory of another type.\n",
            out->text.length > 0 ? "\n" : "");
    list_foreach (const struct type *type, printer->aliased)
        write_format(out, "typedef %s %s %s;\n", stored_spelling(printer, type),
                     target_of(printer)->may_alias_attribute, pointee_spelling(printer, type));
}

const char *emit_kernels(struct writer *out, const struct target *target,
                         const struct program *program, const struct probes *probes, bool is_traced,
                         struct map *extensions)
{
    const struct dialect dialect = {.side = SIDE_DEVICE,
                                    .language = target->kernel_language,
                                    .target = target,
                                    .user_namespace = "",
                                    .print_parameter = print_parameter,
                                    .print_own_statement = print_array_declaration};
    struct writer kernels = {.arena = out->arena};
    struct printer printer = {.out = &kernels, .dialect = &dialect, .is_traced = is_traced};
    struct node *routines = node_create(out->arena, NODE_SEQUENCE, NULL);
    list_add_all(out->arena, &routines->operands, &program->instances[SIDE_DEVICE]->operands);
    list_add_all(out->arena, &routines->operands, &program->kernels->operands);
    struct needs needs = needs_collect(out->arena, program, routines, &dialect);
    list_foreach (const char *name, &needs.prerequisites)
        map_set(out->arena, extensions, name, name);
    printer.aliased = &needs.aliased;
    printer.accessors = &(struct accessors){0};
    print_records(&printer, needs.records);
    print_aliases(&printer);
    // Before the constants, which are macros with the user's names.
    const char *error = probes && node_count(program->kernels) > 0
                            ? print_probe_definitions(&printer, probes)
                            : NULL;
    if (program->has_layouts)
        print_accessors(&printer, routines);
    write_text(&kernels, kernels.text.length > 0 && node_count(needs.constants) > 0 ? "\n" : "");
    node_foreach (struct node *constant, needs.constants)
        print_constant(&printer, constant);
    print_raw_definitions(&printer, program->preamble);
    bool is_quiet = false;
    node_foreach (const struct node *routine, routines) {
        if (routine->symbol->is_checked_form && !is_quiet)
            write_format(&kernels, "\n%s\n", target->no_warnings_pragma);
        is_quiet |= routine->symbol->is_checked_form;
        if (routine->symbol->built_if)
            write_format(&kernels, "\n#ifdef %s", routine->symbol->built_if);
        if (!routine->symbol->pattern)
            print_routine(&printer, routine);
        else if (!error && !is_traced)
            error = print_pattern(&printer, program, routine);
        write_text(&kernels, routine->symbol->built_if ? "#endif\n" : "");
    }

    const char *version =
        arena_printf(out->arena, "%d.%d", needs.version / 100, needs.version / 10 % 10);
    json_t *values = json_pack("{so ss ss so}", "helpers", json_from_texts(&needs.helpers),
                               "version", version, "version_reason", needs.version_reason,
                               "extensions", json_from_texts(&needs.prerequisites));
    struct template_data data = {.values = values};
    map_set(out->arena, &data.fragments, "kernels", &kernels);
    error = error ? error : template_render_file(out, target->kernel_template, &data);
    json_decref(values);
    writer_finish(&kernels);
    return error;
}
