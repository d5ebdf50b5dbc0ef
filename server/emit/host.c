// The host dialect: C++17 over templates/runtime.
#include "emit/emit.h"

#include "emit/escape.h"
#include "emit/needs.h"
#include "emit/printer.h"
#include "emit/template.h"

// Reading and writing are spelt differently, so that a read leaves the device's copy valid.
static void print_element(struct printer *printer, const struct node *element, bool is_target)
{
    bool has_one_index = node_count(element) == 2;
    print_expression(printer, node_at(element, 0), PRECEDENCE_PRIMARY);
    write_text(printer->out, is_target ? ".at(" : has_one_index ? "[" : "(");
    print_operands(printer, element, 1);
    write_text(printer->out, !is_target && has_one_index ? "]" : ")");
}

static void print_program_parameter(struct printer *printer, const struct node *node)
{
    const struct symbol *symbol = node->symbol;
    print_declarator(printer, symbol);
    write_format(printer->out, " = bcl::parameter<%s>(%s, ", type_spelling(printer, symbol->type),
                 escape_string(printer->out->arena, symbol->name));
    print_operands(printer, node, 0);
    write_text(printer->out, ")");
}

static void print_array(struct printer *printer, const struct node *node)
{
    const struct symbol *symbol = node->symbol;
    write_format(printer->out, "bcl::%s<%s> %s(%s, ",
                 symbol->role == ROLE_INPUT ? "Input" : "Array",
                 type_spelling(printer, symbol->type->element), symbol->code_name,
                 escape_string(printer->out->arena, symbol->name));
    print_operands(printer, node, 0);
    write_text(printer->out, ")");
}

static void print_runtime_call(struct printer *printer, const char *function,
                               const struct node *node)
{
    write_format(printer->out, "bcl::%s(", function);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    wrapped_add_operands(&list, node);
    wrapped_end(&list);
    write_text(printer->out, ")");
}

// An argument's C++ type decides how many bytes are passed, so small types need a cast.
static void print_argument(struct printer *printer, const struct node *argument,
                           const struct symbol *parameter)
{
    if (parameter->space == SPACE_LOCAL) {
        write_format(printer->out, "bcl::local<%s>(",
                     type_spelling(printer, parameter->type->element));
        print_expression(printer, argument, PRECEDENCE_ANY);
        write_text(printer->out, ")");
        return;
    }
    bool needs_cast = argument->kind == NODE_NUMBER && !argument->type->is_open &&
                      type_promoted(argument->type) != argument->type;
    if (parameter->type->kind == TYPE_ARRAY && parameter->is_written)
        write_text(printer->out, "bcl::writes(");
    if (needs_cast)
        write_format(printer->out, "(%s)", type_spelling(printer, argument->type));
    print_expression(printer, argument, needs_cast ? PRECEDENCE_UNARY : PRECEDENCE_ANY);
    if (parameter->type->kind == TYPE_ARRAY && parameter->is_written)
        write_text(printer->out, ")");
}

static void print_arguments(struct printer *printer, const struct node *launch)
{
    const struct node *kernel = node_at(launch, LAUNCH_KERNEL)->symbol->definition;
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
        write_text(printer->out, i > LAUNCH_ARGUMENTS ? ", " : "");
        print_argument(printer, node_at(launch, i),
                       node_at(node_at(kernel, KERNEL_PARAMETERS), i - LAUNCH_ARGUMENTS)->symbol);
    }
}

static void print_launch(struct printer *printer, const struct node *node)
{
    const struct node *group = node_at(node, LAUNCH_GROUP);
    write_text(printer->out, "bcl::launch(");
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    wrapped_next(&list);
    write_format(printer->out, "\"%s\"", node_at(node, LAUNCH_KERNEL)->symbol->code_name);

    wrapped_next(&list);
    write_text(printer->out, node->rounds_up ? "bcl::at_least(" : "bcl::exactly(");
    print_expression(printer, node_at(node, LAUNCH_ITEMS), PRECEDENCE_ANY);
    if (group->kind != NODE_SHAPE || node_count(group) > 0) {
        write_text(printer->out, ").in_groups_of(");
        print_expression(printer, group, PRECEDENCE_ANY);
    }
    write_text(printer->out, ")");

    wrapped_next(&list);
    write_text(printer->out, "{");
    print_arguments(printer, node);
    write_text(printer->out, "}");
    wrapped_end(&list);
    write_text(printer->out, ")");
}

static void print_list_assignment(struct printer *printer, const struct node *node)
{
    write_format(printer->out, "%s.fill({", node_at(node, 0)->symbol->code_name);
    struct wrapped_list list;
    wrapped_begin(&list, printer);
    wrapped_add_operands(&list, node_at(node, 1));
    wrapped_end(&list);
    write_text(printer->out, "})");
}

static bool print_own_statement(struct printer *printer, const struct node *node)
{
    if (node->kind == NODE_DECLARE && node->symbol->role == ROLE_PARAMETER)
        print_program_parameter(printer, node);
    else if (node->kind == NODE_ARRAY)
        print_array(printer, node);
    else if (node->kind == NODE_ASSIGN && node_at(node, 1)->kind == NODE_LIST)
        print_list_assignment(printer, node);
    else if (node->kind == NODE_PRINT)
        print_runtime_call(printer, "print", node);
    else if (node->kind == NODE_PRINT_ARRAYS)
        print_runtime_call(printer, "print_arrays", node);
    else if (node->kind == NODE_USE_DEVICE)
        write_format(printer->out, "bcl::use_device(\"%s\")", node->text);
    else if (node->kind == NODE_LAUNCH)
        print_launch(printer, node);
    else
        return false;
    return true;
}

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    if (symbol->type->kind != TYPE_ARRAY)
        print_declarator(printer, symbol);
    else
        write_format(printer->out, "%sbcl::Array<%s> &%s",
                     symbol->is_read ? "" : printer->dialect->unused_attribute,
                     type_spelling(printer, symbol->type->element), symbol->code_name);
}

static const struct dialect host_dialect = {
    .place = PLACE_HOST,
    .long_suffix = "LL",
    .long_modifier = "ll",
    .printf_name = "std::printf",
    .unused_attribute = "[[maybe_unused]] ",
    .function_prefix = "my::",
    .fall_through = "[[fallthrough]];",
    .no_parameters = "",
    .print_parameter = print_parameter,
    .print_element = print_element,
    .print_own_statement = print_own_statement,
};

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

static void collect_interface(struct arena *arena, struct interface *interface,
                              const struct node *node)
{
    for (size_t i = 0; node->kind == NODE_SEQUENCE && i < node_count(node); i++)
        collect_interface(arena, interface, node_at(node, i));
    if (node->kind != NODE_ARRAY &&
        (node->kind != NODE_DECLARE || node->symbol->role != ROLE_PARAMETER))
        return;
    const char *name = escape_string(arena, node->symbol->name);
    add_item(node->kind == NODE_ARRAY ? &interface->outputs : &interface->parameters, name);
    if (node->kind == NODE_ARRAY)
        add_item(&interface->output_variables, node->symbol->code_name);
    if (node->symbol->role == ROLE_INPUT)
        add_item(&interface->inputs, name);
}

// Adds the headers that they need to `headers`.
static void print_functions(struct writer *out, const struct program *program, json_t *headers)
{
    struct printer printer = {out, &host_dialect, true};
    struct node *functions = program->instances[PLACE_HOST];
    struct node *code = node_create(out->arena, NODE_SEQUENCE, NULL);
    node_add(out->arena, code, program->globals);
    node_add(out->arena, code, functions);
    struct needs needs = needs_collect(out->arena, program, code);
    for (size_t i = 0; i < json_array_size(needs.headers); i++)
        needs_add_once(headers, json_string_value(json_array_get(needs.headers, i)));
    json_decref(needs.headers);
    json_decref(needs.helpers);

    out->indent = -1;
    print_statements(&printer, needs.constants);
    print_statements(&printer, program->globals);
    out->indent = 0;
    for (size_t i = 0; i < node_count(functions); i++) {
        if (node_at(functions, i)->symbol->needs_prototype) {
            print_signature(&printer, node_at(functions, i));
            write_text(out, ";\n");
        }
    }
    for (size_t i = 0; i < node_count(functions); i++)
        print_routine(&printer, node_at(functions, i));
}

const char *emit_host(struct writer *out, const struct program *program)
{
    struct arena *arena = out->arena;
    struct writer body = {.arena = arena};
    struct printer printer = {&body, &host_dialect, false};
    struct needs needs = needs_collect(arena, program, program->host);
    print_statements(&printer, needs.constants);
    write_text(&body, body.text.length > 0 ? "\n" : "");
    print_statements(&printer, program->host);

    struct writer functions = {.arena = arena};
    print_functions(&functions, program, needs.headers);

    struct interface interface = {0};
    collect_interface(arena, &interface, program->host);
    bool has_names = interface.parameters.length > 0 || interface.outputs.length > 0;

    json_decref(needs.helpers);
    json_t *values = json_pack("{so sb ss ss ss ss}", "headers", needs.headers, "has_names",
                               has_names, "parameters", buffer_move(&interface.parameters, arena),
                               "inputs", buffer_move(&interface.inputs, arena), "outputs",
                               buffer_move(&interface.outputs, arena), "output_variables",
                               buffer_move(&interface.output_variables, arena));
    struct template_data data = {.values = values};
    map_set(arena, &data.fragments, "body", &body);
    map_set(arena, &data.fragments, "functions", &functions);
    const char *error = template_render_file(out, "host.cpp.in", &data);
    json_decref(values);
    writer_finish(&body);
    writer_finish(&functions);
    return error;
}
