// A function is checked as a copy for each way that it is used: by which side, and with its arrays
// in which memory. So each copy has one side and plain pointers, like any other code.
#include "compiler/check/checker.h"

#include "compiler/lang/raw_text.h"

#include <string.h>

// Bounds the work of guessing the side of a function that nothing calls.
enum { MAX_SEARCHED_FUNCTIONS = 32 };

static void clone_symbol(struct node *node, void *arena)
{
    if (node->symbol)
        node->symbol = symbol_create(arena, *node->symbol);
}

// Each copy prints its texts again, so a long one counts as many nodes.
static void count_node(struct node *node, void *count)
{
    enum { BYTES_PER_NODE = 32 };
    size_t bytes =
        (node->text ? strlen(node->text) : 0) + (node->comment ? strlen(node->comment) : 0);
    *(size_t *)count += 1 + bytes / BYTES_PER_NODE;
}

static enum space argument_space(const struct node *argument)
{
    bool has_memory = argument->type->kind == TYPE_ARRAY || argument->type->kind == TYPE_POINTER;
    return has_memory ? place_space(argument) : SPACE_GLOBAL;
}

// `invocation` gives the arrays' memory. If it is null, they are global. Null past the limits.
static struct symbol *instantiate(struct checker *checker, struct symbol *function, enum side side,
                                  const struct node *invocation)
{
    struct buffer key = {0};
    buffer_printf(&key, "%p %d ", (const void *)function, side);
    for (size_t i = INVOKE_ARGUMENTS; invocation && i < node_count(invocation); i++)
        buffer_add_char(&key, (char)('0' + argument_space(node_at(invocation, i))));
    const char *text = buffer_move(&key, checker->arena);
    struct symbol *instance = map_get(&checker->instances_by_key, text);
    if (instance)
        return instance;

    size_t copies = map_count_at(&checker->copy_counts, function) + 1;
    map_set_count_at(checker->arena, &checker->copy_counts, function, copies);
    if (copies > MAX_COPIES)
        return NULL;
    if (copies > 1 && checker->copied_nodes <= MAX_COPIED_NODES)
        node_walk(function->definition, count_node, &checker->copied_nodes);
    if (copies > 1 && checker->copied_nodes > MAX_COPIED_NODES)
        return NULL;
    struct node *copy = node_clone(checker->arena, function->definition);
    node_walk(copy, clone_symbol, checker->arena);
    copy->symbol->definition = copy;
    copy->symbol->side = side;
    for (size_t i = INVOKE_ARGUMENTS; invocation && i < node_count(invocation); i++) {
        struct symbol *parameter = node_at(routine_parameters(copy), i - INVOKE_ARGUMENTS)->symbol;
        if (parameter->type->kind == TYPE_POINTER)
            parameter->type = node_at(invocation, i)->type;
        else
            parameter->space = argument_space(node_at(invocation, i));
    }
    map_set(checker->arena, &checker->instances_by_key, text, copy->symbol);
    list_add(checker->arena, &checker->instances, copy);
    return copy->symbol;
}

void check_invocation(struct checker *checker, struct node *node)
{
    struct node *name = callee_name(node);
    scope_bind_routine(checker, name, ROLE_FUNCTION);
    bool ok = name->symbol && check_arguments(checker, node);
    // Lowering needs the arrays behind a call, so a faulty one is dropped whole.
    for (size_t i = INVOKE_ARGUMENTS; ok && i < node_count(node); i++)
        ok = node_at(node, i)->type != &type_error || !node_parameter(node, i)->type->element ||
             node_parameter(node, i)->type->kind == TYPE_LIST;
    struct symbol *instance =
        ok ? instantiate(checker, name->symbol, checker->here.side, node) : NULL;
    if (ok && !instance && map_count_at(&checker->copy_counts, name->symbol) <= MAX_COPIES)
        refuse(checker, node, "too-large",
               "“%s” needs one more copy for this call, and the copies of functions are too large "
               "already. Split it.",
               name->symbol->name);
    else if (ok && !instance)
        refuse(checker, node, "too-large",
               "“%s” is called with more than %d mixes of memory for its arrays. Split it.",
               name->symbol->name, MAX_COPIES);
    if (!instance) {
        discard(checker, node);
        return;
    }
    checker->device_is_used = true; // it may launch
    name->symbol = instance;
    node->type = name->symbol->type;
}

void check_return(struct checker *checker, struct node *node)
{
    const struct symbol *function = checker->here.function;
    if (node_count(node) > 0)
        check_value(checker, return_value(node),
                    function && function->type != &type_void ? function->type : &type_error);

    if (!node->leaves_function && (function || checker->here.side == SIDE_HOST))
        refuse(checker, node, "wrong-place",
               "Only a kernel or a parallel loop can stop a work-item. %s",
               function ? "Here, use “leave the function” or “return”."
                        : "Move this block into one.");
    else if (node->leaves_function && !function)
        refuse(checker, node, "wrong-place",
               "This block ends a function, so it belongs directly in one, and not in a parallel "
               "loop.");
    else if (function && function->type == &type_void && node_count(node) > 0)
        refuse(checker, node, "type-mismatch",
               "“%s” returns nothing. Choose a type after “returns”, or use “leave the function”.",
               function->name);
    else if (function && function->type != &type_void && node_count(node) == 0)
        refuse(checker, node, "type-mismatch", "“%s” must return %s. Use a “return” block.",
               function->name, type_phrase(checker->diagnostics, function->type));
}

static bool always_returns(const struct node *node);

static bool leaves_switch(const struct node *node)
{
    return node->kind == NODE_BREAK && node->leaves_switch;
}

static bool every_case_returns(const struct node *cases)
{
    bool has_default = false;
    for (size_t i = 0; i < node_count(cases); i++) {
        const struct node *entry = node_at(cases, i);
        if (entry->kind != NODE_CASE)
            continue;
        has_default |= node_count(entry) == 1;
        bool goes_on = entry->falls_through && i + 1 < node_count(cases);
        if (node_contains(entry, leaves_switch) || (!always_returns(case_body(entry)) && !goes_on))
            return false;
    }
    return has_default;
}

static bool is_break(const struct node *node)
{
    return node->kind == NODE_BREAK && !node->leaves_switch;
}

static bool never_ends(const struct node *loop)
{
    return loop_condition(loop)->kind == NODE_BOOLEAN && loop_condition(loop)->value != 0 &&
           !node_contains(loop_body(loop), is_break);
}

static bool always_returns(const struct node *node)
{
    if (node->kind == NODE_WHILE)
        return never_ends(node);
    if (node->kind == NODE_SCOPED)
        return always_returns(scoped_body(node));
    if (node->kind == NODE_RAW)
        return raw_mentions(node->text, "return");
    if (node->kind == NODE_SWITCH)
        return every_case_returns(switch_cases(node));
    if (node->kind == NODE_IF) {
        bool all_return = node_count(node) % 2 == 1;
        node_foreach (struct node *operand, node)
            all_return &= operand->kind != NODE_SEQUENCE || always_returns(operand);
        return all_return;
    }
    bool returns = node->kind == NODE_RETURN;
    for (size_t i = 0; node->kind == NODE_SEQUENCE && !returns && i < node_count(node); i++)
        returns = always_returns(node_at(node, i));
    return returns;
}

static void check_instance(struct checker *checker, struct node *instance)
{
    const struct symbol *function = instance->symbol;
    struct node *body = routine_body(instance);
    check_routine(
        checker, instance,
        (struct surroundings){.side = function->side, .is_nested = true, .function = function});
    if (function->type != &type_void && function->type != &type_error && !always_returns(body))
        refuse(checker, instance, "missing-return",
               "“%s” can reach its end without a result. Put a “return” block last.",
               function->name);
    if (function->side == SIDE_DEVICE)
        note_device_body(checker, (struct device_body){.body = body, .is_function = true});
}

// What a function's own blocks say of its side.
struct side_hints {
    struct checker *checker;
    struct list callees; // of struct symbol, each once
    struct map seen;
    bool needs_device;
    bool needs_host;
};

static void look_for_device_blocks(struct node *node, void *context)
{
    struct side_hints *hints = context;
    const struct overload *overload = node->builtin ? node->builtin->overloads.items[0] : NULL;
    hints->needs_host |= node->kind == NODE_PARALLEL || node->kind == NODE_PATTERN;
    const struct type *declared =
        node->symbol && node->symbol->type ? node->symbol->type : &type_void;
    hints->needs_device |= (overload && !overload->spelling[SIDE_HOST]) ||
                           node->kind == NODE_ADDRESS || node->kind == NODE_NULL ||
                           node->kind == NODE_QUALIFY || declared->kind == TYPE_POINTER ||
                           declared->kind == TYPE_IMAGE;
    const struct symbol *callee =
        node->kind == NODE_INVOKE
            ? map_get(&hints->checker->routines.by_name, callee_name(node)->text)
            : NULL;
    if (callee && !map_get(&hints->seen, callee->name)) {
        map_set(hints->checker->arena, &hints->seen, callee->name, callee);
        list_add(hints->checker->arena, &hints->callees, callee);
    }
}

static const struct side_hints *side_hints_of(struct checker *checker,
                                              const struct symbol *function)
{
    struct side_hints *hints = map_get_at(&checker->side_hints, function);
    if (!hints) {
        hints = arena_alloc(checker->arena, sizeof *hints);
        hints->checker = checker;
        node_walk(function->definition, look_for_device_blocks, hints);
        map_set_at(checker->arena, &checker->side_hints, function, hints);
    }
    return hints;
}

// The side that a function seems to be meant for.
static enum side guess_side(struct checker *checker, const struct symbol *function)
{
    struct list reached = {0};
    list_add(checker->arena, &reached, function);
    bool needs_device = false;
    for (size_t i = 0; i < reached.count; i++) {
        const struct side_hints *hints = side_hints_of(checker, reached.items[i]);
        if (hints->needs_host)
            return SIDE_HOST;
        needs_device |= hints->needs_device;
        for (size_t j = 0; j < hints->callees.count && reached.count < MAX_SEARCHED_FUNCTIONS;
             j++) {
            if (!list_contains(&reached, hints->callees.items[j]))
                list_add(checker->arena, &reached, hints->callees.items[j]);
        }
    }
    return needs_device ? SIDE_DEVICE : SIDE_HOST;
}

void check_instances(struct checker *checker, const struct program *program)
{
    size_t checked = 0;
    for (size_t i = 0; i <= node_count(program->functions); i++) {
        while (checked < checker->instances.count)
            check_instance(checker, checker->instances.items[checked++]);
        if (i == node_count(program->functions) || node_at(program->functions, i)->symbol->is_read)
            continue;
        // One that is not called yet is being built, so its faults are worth knowing.
        struct node *unused = node_at(program->functions, i);
        instantiate(checker, unused->symbol, guess_side(checker, unused->symbol), NULL);
    }
    node_foreach (const struct node *definition, program->functions) {
        const struct symbol *function = definition->symbol;
        if (!function->is_read)
            report_warning(checker->diagnostics, function->origin, "unused-function",
                           "Nothing calls the function “%s”, so it is not in the code.",
                           function->name);
    }
}
