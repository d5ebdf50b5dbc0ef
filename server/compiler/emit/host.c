// The host's file: main, and above it the user's records, globals and functions.
#include "compiler/emit/emit.h"

#include "base/unicode.h"
#include "compiler/emit/escape.h"
#include "compiler/emit/needs.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/template.h"

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    const char *attribute = unused_attribute(printer, symbol);
    if (symbol->type->kind == TYPE_ARRAY)
        write_format(printer->out, "%sbcl::Array<%s> &%s", attribute,
                     type_spelling(printer, symbol->type->element), symbol->code_name);
    else if (symbol->type == &type_event || symbol->type == &type_queue)
        write_format(printer->out, "%sconst %s &%s", attribute, symbol->type->host_name,
                     symbol->code_name);
    else
        print_declarator(printer, symbol);
}

struct dialect host_dialect(const struct target *target)
{
    return (struct dialect){
        .side = SIDE_HOST,
        .language = &host_language,
        .target = target,
        .user_namespace = "my::",
        .print_parameter = print_parameter,
        .print_own_statement = print_host_statement,
    };
}

// What the program's flags can name.
struct interface {
    struct buffer parameters;
    struct buffer inputs;
    struct buffer outputs;
    struct buffer output_variables;
};

static void add_item(struct buffer *list, const char *item)
{
    buffer_printf(list, "%s%s", list->length > 0 ? ", " : "", item);
}

static void collect_interface(struct arena *arena, struct list *symbols, const struct node *node)
{
    for (size_t i = 0; node->kind == NODE_SEQUENCE && i < node_count(node); i++)
        collect_interface(arena, symbols, node_at(node, i));
    if (node->kind == NODE_ARRAY
            ? node->symbol->role != ROLE_BUFFER
            : node->kind == NODE_DECLARE && node->symbol->role == ROLE_PARAMETER)
        list_add(arena, symbols, node->symbol);
}

struct list host_interface(struct arena *arena, const struct program *program)
{
    struct list symbols = {0};
    collect_interface(arena, &symbols, program->host);
    return symbols;
}

static struct interface spell_interface(struct arena *arena, const struct program *program)
{
    struct interface interface = {0};
    struct list symbols = host_interface(arena, program);
    list_foreach (const struct symbol *symbol, &symbols) {
        const char *name = escape_string(arena, symbol->name);
        bool is_array = symbol->role != ROLE_PARAMETER;
        add_item(is_array ? &interface.outputs : &interface.parameters, name);
        if (is_array)
            add_item(&interface.output_variables, symbol->code_name);
        if (symbol->role == ROLE_INPUT)
            add_item(&interface.inputs, name);
    }
    return interface;
}

// The names are accepted only so that the program can say why they cannot be set.
static void print_layout_parameters(struct writer *out, struct interface *interface,
                                    const struct node *layouts)
{
    node_foreach (const struct node *node, layouts) {
        const char *name = escape_string(out->arena, node->symbol->name);
        add_item(&interface->parameters, name);
        write_comment(out, node->comment);
        struct span *span = span_open(out, node->origin);
        write_format(out, "bcl::fixed_parameter(%s, \"%s\");", name,
                     layout_name(node->symbol->layout));
        span_close(out, span);
        write_text(out, "\n");
    }
}

void print_namespace(struct writer *out, const struct dialect *dialect,
                     const struct program *program, const struct node *records)
{
    struct printer printer = {.out = out, .dialect = dialect, .is_in_namespace = true};
    struct node *functions = program->instances[SIDE_HOST];
    struct node *code = node_create(out->arena, NODE_SEQUENCE, NULL);
    node_add(out->arena, code, program->globals);
    node_add(out->arena, code, functions);
    struct needs needs = needs_collect(out->arena, program, code, dialect);

    print_records(&printer, records);
    bool has_variables = node_count(needs.constants) + node_count(program->globals) > 0;
    write_text(out, out->text.length > 0 && has_variables ? "\n" : "");

    out->indent = -1;
    printer.declares_members = dialect->is_library;
    print_statements(&printer, needs.constants);
    print_statements(&printer, program->globals);
    printer.declares_members = false;
    out->indent = 0;
    node_foreach (const struct node *function, functions) {
        if (function->symbol->needs_prototype && !dialect->is_library) {
            print_signature(&printer, function);
            write_text(out, ";\n");
        }
    }
    node_foreach (struct node *function, functions)
        print_routine(&printer, function);
}

const char *emit_host(struct writer *out, const struct target *target,
                      const struct program *program, struct host_form form)
{
    struct arena *arena = out->arena;
    struct dialect dialect = host_dialect(target);
    struct language language = *dialect.language;
    if (form.is_library)
        language.printf_name = "bcl::print_formatted";
    dialect.language = &language;
    dialect.is_library = form.is_library;
    struct writer body = {.arena = arena};
    struct printer printer = {.out = &body, .dialect = &dialect};
    struct needs needs = needs_collect(arena, program, program->host, &dialect);
    struct interface interface = spell_interface(arena, program);
    body.indent++;
    print_layout_parameters(&body, &interface, program->layouts);
    body.indent--;
    print_statements(&printer, needs.constants);
    write_text(&body, body.text.length > 0 ? "\n" : "");
    print_statements(&printer, program->host);

    struct node *code = node_create(arena, NODE_SEQUENCE, NULL);
    node_add(arena, code, program->host);
    node_add(arena, code, program->globals);
    node_add(arena, code, program->instances[SIDE_HOST]);
    struct needs all = needs_collect(arena, program, code, &dialect);
    struct writer functions = {.arena = arena};
    print_namespace(&functions, &dialect, program, all.records);
    struct writer preamble = {.arena = arena};
    print_raw_definitions(&(struct printer){.out = &preamble, .dialect = &dialect},
                          program->preamble);

    bool has_names = interface.parameters.length > 0 || interface.outputs.length > 0;

    json_t *values = json_pack(
        "{so sb sb sb ss ss ss ss}", "headers", json_from_texts(&all.prerequisites), "has_probes",
        form.has_probes, "is_library", form.is_library, "has_names", has_names, "parameters",
        buffer_move(&interface.parameters, arena), "inputs", buffer_move(&interface.inputs, arena),
        "outputs", buffer_move(&interface.outputs, arena), "output_variables",
        buffer_move(&interface.output_variables, arena));
    struct template_data data = {.values = values};
    map_set(arena, &data.fragments, "body", &body);
    map_set(arena, &data.fragments, "functions", &functions);
    map_set(arena, &data.fragments, "preamble", &preamble);
    const char *error = template_render_file(out, "host.cpp.in", &data);
    json_decref(values);
    writer_finish(&body);
    writer_finish(&functions);
    writer_finish(&preamble);
    return error;
}
