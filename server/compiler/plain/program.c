// Puts the plain form of the host together.
#include "compiler/plain/plan.h"

#include "compiler/analysis/effects.h"
#include "compiler/emit/emit.h"
#include "compiler/emit/escape.h"
#include "compiler/emit/needs.h"
#include "compiler/emit/template.h"

#include <string.h>

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    const char *type = symbol->type == &type_queue   ? "cl_command_queue "
                       : symbol->type == &type_event ? "std::vector<cl_event> &"
                                                     : symbol->type->host_name;
    if (symbol->type->kind == TYPE_HANDLE)
        write_format(printer->out, "%s%s%s", unused_attribute(printer, symbol), type,
                     symbol->code_name);
    else
        print_declarator(printer, symbol);
}

static bool has_no_own_statement(struct printer *printer, const struct node *statement)
{
    (void)printer;
    (void)statement;
    return false;
}

static void take_name(struct node *node, void *context)
{
    struct plain *plain = context;
    if (node->symbol && node->symbol->code_name)
        map_set(plain->make.arena, &plain->taken, node->symbol->code_name, node);
}

// A name that the plain form uses for itself gets a final underscore, as reserved words do.
static void avoid_plain_words(struct node *node, void *context)
{
    struct plain *plain = context;
    struct symbol *symbol = node->symbol;
    if (!symbol || !symbol->code_name || symbol->role == ROLE_KERNEL ||
        !is_plain_word(symbol->code_name))
        return;
    bool looks_like_opencl = text_starts_with(symbol->code_name, "cl");
    symbol->code_name = looks_like_opencl
                            ? derive_symbol(plain, "my", symbol->code_name, NULL)->code_name
                            : derive_symbol(plain, symbol->code_name, "", NULL)->code_name;
}

static void survey(struct node *node, void *context)
{
    struct plain *plain = context;
    plain->has_events |= node->type == &type_event;
    plain->has_queues |= is_call_of(node, "queue_");
    plain->has_unordered_queues |= is_call_of(node, "queue_any_order");
    plain->has_timing |= is_call_of(node, "event_busy") || is_call_of(node, "event_elapsed");
    plain->uses_device |=
        node->kind == NODE_USE_DEVICE ||
        (node->kind != NODE_INVOKE && node_uses_device(node) && !is_call_of(node, "seconds"));
    if (node->kind != NODE_NAME || !node->symbol || node->symbol->role != ROLE_KERNEL)
        return;
    if (map_get_at(&plain->listed_kernels, node->symbol))
        return;
    map_set_at(plain->make.arena, &plain->listed_kernels, node->symbol, node);
    list_add(plain->make.arena, &plain->kernels, node->symbol);
}

static void add_private_bytes(struct node *node, void *context)
{
    const struct symbol *symbol = node->symbol;
    if (node->kind != NODE_DECLARE && (node->kind != NODE_ARRAY || symbol->space != SPACE_PRIVATE))
        return;
    const struct node *shape = symbol->fixed_shape;
    const struct type *type = shape ? symbol->type->element : symbol->type;
    size_t bytes = type && type_is_storable(type) ? type_size(type) : 0;
    for (size_t axis = 0; shape && axis < node_count(shape); axis++)
        bytes *= (size_t)node_at(shape, axis)->value;
    ((struct plain *)context)->private_bytes += bytes;
}

static void mark_read(struct node *node, void *context)
{
    (void)context;
    if (node->kind == NODE_NAME && node->symbol && node->symbol->role == ROLE_ARGUMENT)
        node->symbol->is_read |= node->symbol->is_generated;
}

static void rewrite_constant(struct plain *plain, struct node *node)
{
    struct array *array = node->kind == NODE_ARRAY ? array_of(plain, node) : NULL;
    plain->make.origin = node->origin;
    if (!array || node_count(node) != 2 || !array->symbol->fixed_shape)
        return;
    for (int axis = 0; axis < array->symbol->type->rank; axis++)
        array->sizes[axis] = make_number(
            &plain->make, (int)node_at(array->symbol->fixed_shape, (size_t)axis)->value, &type_int);
    struct node *numbers = array_fill(node);
    struct node *definition =
        code(plain,
             arena_printf(plain->make.arena, "std::vector<%s> %s = {@%s@}", element_spelling(array),
                          array->symbol->code_name, code_slots(plain, node_count(numbers))),
             NULL);
    definition->operands = numbers->operands;
    definition->symbol = array->symbol;
    node_replace(node, definition);
}

// The statements of main, around the set-up of OpenCL.
struct main_parts {
    struct node *before, *choice, *after;
    struct buffer options;
};

static void choose_device(struct plain *plain, struct node *use)
{
    struct node *choice = use && node_count(use) > 0 ? chosen_device(use) : NULL;
    const char *kind = use && !choice ? use->text : "any";
    plain->make.origin = use ? use->origin : NULL;
    plain->comment = use ? use->comment : NULL;
    if (choice) {
        rewrite_expression(plain, choice);
        put(plain, code(plain,
                        choice->type->kind == TYPE_INTEGER ? "device = device_at($)"
                                                           : "device = device_named($)",
                        choice, NULL));
        return;
    }
    put(plain, code(plain,
                    text_equal(kind, "cpu") ? "device = first_device(CL_DEVICE_TYPE_CPU)"
                                            : "device = first_device(CL_DEVICE_TYPE_GPU)",
                    NULL));
    if (text_equal(kind, "any"))
        put(plain,
            code(plain, "device = device ? device : first_device(CL_DEVICE_TYPE_ALL)", NULL));
    put(plain,
        code(plain, "require(device != nullptr, \"No such OpenCL device was found.\")", NULL));
}

static bool needs_set_up(const struct node *node)
{
    return node->kind == NODE_ARRAY || node->kind == NODE_INVOKE || node_uses_device(node);
}

static bool is_fixed_choice(const struct node *use)
{
    return node_count(use) == 0 || chosen_device(use)->kind == NODE_TEXT ||
           chosen_device(use)->kind == NODE_NUMBER;
}

// OpenCL is set up first, or at the "use" block if that depends on what comes before it. Other
// "use" blocks are refused where they stand.
static struct node *find_choice(const struct node *host, size_t *set_up_at)
{
    bool is_too_late = false;
    for (size_t i = 0; i < node_count(host); i++) {
        struct node *node = node_at(host, i);
        is_too_late |= node_contains(node, needs_set_up);
        if (node->kind == NODE_USE_DEVICE && (is_fixed_choice(node) || !is_too_late)) {
            *set_up_at = is_fixed_choice(node) ? 0 : i;
            return node;
        }
    }
    return NULL;
}

static struct main_parts rewrite_main(struct plain *plain, const struct node *host)
{
    struct main_parts parts = {.before = make_sequence(&plain->make, NULL, NULL),
                               .choice = make_sequence(&plain->make, NULL, NULL),
                               .after = make_sequence(&plain->make, NULL, NULL)};
    size_t set_up_at = 0;
    struct node *use = find_choice(host, &set_up_at);
    for (size_t i = 0; i < node_count(host) && can_go_on(plain); i++) {
        struct node *node = node_at(host, i);
        plain->out = i < set_up_at ? parts.before : parts.after;
        if (is_call_of(node, "add_build_options") && call_argument(node, 0)->kind == NODE_TEXT)
            buffer_printf(&parts.options, "%s ", call_argument(node, 0)->text);
        else if (node != use)
            rewrite_statement(plain, node);
    }
    plain->out = parts.after;
    plain->make.origin = NULL;
    plain->comment = "Release everything.";
    put_cleanups(plain, 0, 0);
    bool has_released = !plain->comment;
    plain->out = parts.choice;
    if (plain->uses_device)
        choose_device(plain, use);
    plain->comment = has_released ? NULL : "Release everything.";
    plain->out = parts.after;
    for (size_t i = 0; i < plain->kernels.count; i++)
        put(plain, code(plain, "CHECK(clReleaseKernel($))",
                        kernel_handle(plain, plain->kernels.items[i]), NULL));
    if (plain->kernels.count > 0)
        put(plain, code(plain, "CHECK(clReleaseProgram(program))", NULL));
    if (plain->uses_device) {
        put(plain, code(plain, "CHECK(clFinish(queue))", NULL));
        put(plain, code(plain, "CHECK(clReleaseCommandQueue(queue))", NULL));
        put(plain, code(plain, "CHECK(clReleaseContext(context))", NULL));
    }
    return parts;
}

static struct main_parts rewrite_program(struct plain *plain, const struct program *program)
{
    struct node *functions = program->instances[SIDE_HOST];
    struct node *all[] = {program->constants, program->globals, functions, program->host};
    for (size_t i = 1; i < COUNT_OF(all); i++)
        refuse_unsupported(plain, all[i]);
    for (size_t i = 0; i < node_count(program->preamble); i++) {
        struct node *node = node_at(program->preamble, i);
        if (node->kind == NODE_RAW && !node->is_for_device && strstr(node->text, "bcl::"))
            refuse_block(plain, node->origin);
    }
    for (size_t i = 0; i < COUNT_OF(all); i++)
        node_walk(all[i], take_name, plain);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        node_walk(all[i], avoid_plain_words, plain);
        node_walk(all[i], survey, plain);
    }
    node_walk(program->kernels, add_private_bytes, plain);
    node_walk(program->instances[SIDE_DEVICE], add_private_bytes, plain);
    find_arrays(plain, program);
    plain->queue = plain->default_queue =
        make_symbol(&plain->make, ROLE_ARGUMENT, "queue", &type_queue);
    plain->queue->code_name = "queue";

    for (size_t i = 0; i < node_count(program->constants); i++)
        rewrite_constant(plain, node_at(program->constants, i));
    for (size_t i = 0; i < node_count(functions); i++)
        rewrite_function(plain, node_at(functions, i));
    struct main_parts parts = rewrite_main(plain, program->host);
    node_walk(functions, mark_read, NULL);
    for (size_t i = 0; i < node_count(functions); i++)
        rewrite_parameters(plain, node_at(functions, i));
    return parts;
}

// Of a raw string that the source cannot end early.
static const char *raw_delimiter(struct arena *arena, const char *source)
{
    const char *delimiter = "OpenCL";
    for (int number = 2; strstr(source, arena_printf(arena, ")%s\"", delimiter)); number++)
        delimiter = arena_printf(arena, "OpenCL%d", number);
    return delimiter;
}

static json_t *kernel_list(struct plain *plain)
{
    json_t *list = json_array();
    for (size_t i = 0; i < plain->kernels.count; i++) {
        const struct symbol *kernel = plain->kernels.items[i];
        json_array_append_new(list, json_pack("{ss ss}", "name", kernel->code_name, "handle",
                                              kernel_handle(plain, kernel)->symbol->code_name));
    }
    return list;
}

enum fragment { PREAMBLE, FUNCTIONS, CONSTANTS, BEFORE, CHOICE, AFTER, FRAGMENT_COUNT };

// Returns the headers that the host's expressions need.
static json_t *print_fragments(struct arena *arena, const struct target *target,
                               struct writer *fragments, const struct program *program,
                               const struct main_parts *parts)
{
    struct dialect dialect = host_dialect(target);
    dialect.print_parameter = print_parameter;
    dialect.print_own_statement = has_no_own_statement;
    dialect.print_own_call = print_code;

    struct node *statements[] = {parts->before, parts->choice, parts->after};
    struct node *all = node_create(arena, NODE_SEQUENCE, NULL);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        node_add(arena, all, statements[i]);
        print_statements(&(struct printer){.out = &fragments[BEFORE + i], .dialect = &dialect},
                         statements[i]);
    }
    struct needs needs = needs_collect(arena, program, all, &dialect);
    print_statements(&(struct printer){.out = &fragments[CONSTANTS], .dialect = &dialect},
                     needs.constants);
    needs_finish(&needs);
    print_raw_definitions(&(struct printer){.out = &fragments[PREAMBLE], .dialect = &dialect},
                          program->preamble);
    print_namespace(&fragments[FUNCTIONS], &dialect, program,
                    node_create(arena, NODE_SEQUENCE, NULL));

    node_add(arena, all, program->instances[SIDE_HOST]);
    needs = needs_collect(arena, program, all, &dialect);
    json_t *headers = json_incref(needs.prerequisites);
    needs_finish(&needs);
    return headers;
}

const char *emit_plain_host(struct writer *out, const struct target *target,
                            struct program *program, const struct writer *kernel,
                            struct diagnostics *diagnostics)
{
    static const char *const names[FRAGMENT_COUNT] = {"preamble", "functions", "constants",
                                                      "before",   "choice",    "after"};
    struct arena *arena = out->arena;
    const char *source = buffer_text(&kernel->text);
    struct plain plain = {.make = {.arena = arena, .program = program},
                          .diagnostics = diagnostics,
                          .kernels_print = strstr(source, "printf(") != NULL};
    struct main_parts parts = rewrite_program(&plain, program);

    struct writer fragments[FRAGMENT_COUNT];
    struct template_data data = {0};
    for (size_t i = 0; i < FRAGMENT_COUNT; i++) {
        fragments[i] = (struct writer){.arena = arena};
        map_set(arena, &data.fragments, names[i], &fragments[i]);
    }
    const char *options = buffer_move(&parts.options, arena);
    json_t *values = json_pack(
        "{so so ss ss sb sb sb sb sb sb s[]}", "headers",
        print_fragments(arena, target, fragments, program, &parts), "kernels", kernel_list(&plain),
        "delimiter", raw_delimiter(arena, source), "options",
        *options ? escape_string(arena, options) : "", "uses_device", plain.uses_device,
        "has_queues", plain.has_queues, "has_timing", plain.has_timing, "prints_reals",
        plain.prints_reals, "prints_truths", plain.prints_truths, "calls_opencl", false, "helpers");
    json_object_set_new(values, "needs_large_stacks", json_boolean(has_large_variables(&plain)));
    data.values = values;

    // A draft without the kernels' source shows which helpers and headers the file needs.
    struct writer draft = {.arena = arena};
    map_set(arena, &data.fragments, "kernel", &(struct writer){.arena = arena});
    template_render_file(&draft, "plain.cpp.in", &data);
    add_helpers(arena, values, buffer_text(&draft.text));
    writer_finish(&draft);
    map_set(arena, &data.fragments, "kernel", kernel);
    const char *error = template_render_file(out, "plain.cpp.in", &data);

    json_decref(values);
    for (size_t i = 0; i < FRAGMENT_COUNT; i++)
        writer_finish(&fragments[i]);
    return error;
}
