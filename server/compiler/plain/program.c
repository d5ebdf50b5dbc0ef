// Surveys the program, rewrites its functions and main, and fills in the skeleton.
#include "compiler/plain/plain.h"

#include "compiler/analysis/effects.h"
#include "compiler/emit/escape.h"
#include "compiler/emit/needs.h"
#include "compiler/emit/template.h"
#include "compiler/lang/raw_text.h"
#include "compiler/plain/target.h"

#include <string.h>

static void print_parameter(struct printer *printer, const struct symbol *symbol)
{
    if (symbol->type->kind == TYPE_HANDLE)
        write_format(printer->out, "%s%s%s", unused_attribute(printer, symbol),
                     symbol->type->host_name, symbol->code_name);
    else
        print_declarator(printer, symbol);
}

// A name that the plain form uses for itself gets a final underscore, as reserved words do.
static void avoid_reserved_name(struct node *node, void *context)
{
    struct plain *plain = context;
    struct symbol *symbol = node->symbol;
    if (!symbol || !symbol->code_name || symbol->role == ROLE_KERNEL ||
        !is_reserved(plain, symbol->code_name))
        return;
    bool looks_like_api = text_starts_with(symbol->code_name, plain->target->api_prefix);
    symbol->code_name = looks_like_api
                            ? derive_symbol(plain, "my", symbol->code_name, NULL)->code_name
                            : derive_symbol(plain, symbol->code_name, "", NULL)->code_name;
}

static void survey(struct node *node, void *context)
{
    struct plain *plain = context;
    const char *name = node->symbol ? node->symbol->code_name : NULL;
    if (name && !map_get(&plain->taken, name)) {
        map_set(plain->make.arena, &plain->taken, name, node);
        plain->has_reserved_name |= is_reserved(plain, name);
    }
    plain->has_events |= node->type == &type_event;
    if (is_call_of(node, "queue_") && plain->queues != UNORDERED_QUEUES)
        plain->queues = makes_unordered_queue(node) ? UNORDERED_QUEUES : ORDERED_QUEUES;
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
    struct items items = field_items(symbol);
    if (items.type && type_is_storable(items.type))
        ((struct plain *)context)->private_bytes += items.count * type_size(items.type);
}

static bool prints(const struct node *node)
{
    return node->kind == NODE_PRINT_FORMAT ||
           (node->kind == NODE_RAW && raw_mentions(node->text, "printf"));
}

static bool do_kernels_print(const struct program *program)
{
    bool found = node_contains(program->kernels, prints) ||
                 node_contains(program->instances[SIDE_DEVICE], prints);
    node_foreach (struct node *definition, program->preamble)
        found |= definition->is_for_device && prints(definition);
    return found;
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
    const char *pattern = arena_printf(plain->make.arena, "std::#vector<%s> %s = {@$...@}",
                                       element_spelling(array), array->symbol->code_name);
    struct node *definition = code_from(plain, pattern, array_fill(node));
    definition->symbol = array->symbol;
    node_replace(node, definition);
}

// The statements of main, around the set-up of the device.
struct main_parts {
    struct node *before, *choice, *after;
    struct buffer options;
};

static void choose_device(struct plain *plain, struct node *use)
{
    struct node *choice = use && node_count(use) > 0 ? chosen_device(use) : NULL;
    plain->make.origin = use ? use->origin : NULL;
    plain->comment = use ? use->comment : NULL;
    if (choice)
        rewrite_expression(plain, choice);
    plain->target->choose_device(plain, choice, use && !choice ? use->text : "any");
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

// The device is set up first, or at the "use" block if that depends on what comes before it. Other
// "use" blocks are refused where they stand.
static struct node *find_choice(const struct node *host, size_t *set_up_at)
{
    bool is_too_late = false;
    for (size_t i = 0; i < node_count(host); i++) {
        struct node *node = node_at(host, i);
        is_too_late = is_too_late || node_contains(node, needs_set_up);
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
    if (plain->uses_device)
        plain->target->tear_down(plain);
    return parts;
}

static struct main_parts rewrite_program(struct plain *plain, const struct program *program)
{
    struct node *functions = program->instances[SIDE_HOST];
    struct node *all[] = {program->constants, program->globals, functions, program->host};
    for (size_t i = 1; i < COUNT_OF(all); i++)
        refuse_unsupported(plain, all[i]);
    node_foreach (struct node *node, program->preamble) {
        if (node->kind == NODE_RAW && !node->is_for_device && strstr(node->text, "bcl::"))
            refuse_block(plain, node->origin);
    }
    for (size_t i = 0; i < COUNT_OF(all); i++)
        node_walk(all[i], survey, plain);
    for (size_t i = 0; plain->has_reserved_name && i < COUNT_OF(all); i++)
        node_walk(all[i], avoid_reserved_name, plain);
    node_walk(program->kernels, add_private_bytes, plain);
    node_walk(program->instances[SIDE_DEVICE], add_private_bytes, plain);
    plain->functions_see_groups = node_contains(program->instances[SIDE_DEVICE], asks_about_groups);
    find_arrays(plain, program);
    plain->scope.queue = plain->default_queue =
        make_symbol(&plain->make, ROLE_ARGUMENT, "queue", &type_queue);
    plain->default_queue->code_name = "queue";

    node_foreach (struct node *constant, program->constants)
        rewrite_constant(plain, constant);
    node_foreach (struct node *function, functions)
        rewrite_function(plain, function);
    struct main_parts parts = rewrite_main(plain, program->host);
    node_walk(functions, mark_read, NULL);
    node_foreach (struct node *function, functions)
        rewrite_parameters(plain, function);
    return parts;
}

enum fragment { PREAMBLE, FUNCTIONS, CONSTANTS, BEFORE, CHOICE, AFTER, FRAGMENT_COUNT };

// Returns the needs of all the host's code.
static struct needs print_fragments(struct plain *plain, const struct target *target,
                                    struct writer *fragments, const struct main_parts *parts)
{
    struct arena *arena = plain->make.arena;
    const struct program *program = plain->make.program;
    struct dialect dialect = host_dialect(target);
    dialect.print_parameter = print_parameter;
    dialect.print_own_statement = NULL;
    dialect.print_own_call = print_code;

    struct node *statements[] = {parts->before, parts->choice, parts->after};
    struct node *all = node_create(arena, NODE_SEQUENCE, NULL);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        node_add(arena, all, statements[i]);
        print_statements(&(struct printer){.out = &fragments[BEFORE + i], .dialect = &dialect},
                         statements[i]);
    }
    if (node_count(program->constants) > 0)
        print_statements(&(struct printer){.out = &fragments[CONSTANTS], .dialect = &dialect},
                         needs_collect(arena, program, all, &dialect).constants);

    print_raw_definitions(&(struct printer){.out = &fragments[PREAMBLE], .dialect = &dialect},
                          program->preamble);
    print_namespace(&fragments[FUNCTIONS], &dialect, program,
                    node_create(arena, NODE_SEQUENCE, NULL));

    node_add(arena, all, program->instances[SIDE_HOST]);
    struct needs needs = needs_collect(arena, program, all, &dialect);
    node_add(arena, all, program->globals);
    node_walk(node_add(arena, all, needs.constants), note_needs, plain);
    node_foreach (struct node *node, program->preamble) {
        if (node->kind == NODE_RAW && !node->is_for_device)
            node_walk(node, note_needs, plain);
    }
    return needs;
}

static json_t *skeleton_values(struct plain *plain, const char *options)
{
    json_t *values =
        json_pack("{ss sb sb sb sb sb sb}", "options",
                  *options ? escape_string(plain->make.arena, options) : "", "uses_device",
                  plain->uses_device, "has_queues", has_queues(plain), "has_timing",
                  plain->has_timing, "prints_reals", plain->prints_reals, "prints_truths",
                  plain->prints_truths, "needs_large_stacks", has_large_variables(plain));
    need_headers_for(plain, options);
    if (has_large_variables(plain))
        need_helper(plain, "enlarge_stacks");
    if (plain->prints_reals)
        need_helper(plain, "real_text");
    if (plain->prints_reals || plain->prints_truths)
        plain->headers |= H_TYPE_TRAITS;
    plain->target->describe(plain, values);
    return values;
}

const char *emit_plain_host(struct writer *out, const struct target *target,
                            struct program *program, const struct kernel_sources *sources,
                            struct diagnostics *diagnostics)
{
    static const char *const names[FRAGMENT_COUNT] = {"preamble", "functions", "constants",
                                                      "before",   "choice",    "after"};
    struct arena *arena = out->arena;
    struct plain plain = {.target = target->plain_host,
                          .sources = sources,
                          .make = {.arena = arena, .program = program},
                          .diagnostics = diagnostics,
                          .kernels_print = do_kernels_print(program)};
    struct main_parts parts = rewrite_program(&plain, program);

    struct writer fragments[FRAGMENT_COUNT];
    struct template_data data = {0};
    for (size_t i = 0; i < FRAGMENT_COUNT; i++) {
        fragments[i] = (struct writer){.arena = arena};
        map_set(arena, &data.fragments, names[i], &fragments[i]);
    }
    map_set(arena, &data.fragments, "kernel", sources->bare);
    map_set(arena, &data.fragments, "masked", sources->masked);
    struct needs needs = print_fragments(&plain, target, fragments, &parts);
    json_t *values = skeleton_values(&plain, buffer_move(&parts.options, arena));
    add_needs(&plain, values, &needs.prerequisites);
    data.values = values;
    const char *error = template_render_file(out, plain.target->skeleton, &data);

    json_decref(values);
    for (size_t i = 0; i < FRAGMENT_COUNT; i++)
        writer_finish(&fragments[i]);
    return error;
}
