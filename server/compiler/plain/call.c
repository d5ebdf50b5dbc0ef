// Expressions: elements, sizes, the runtime's functions, and calls of the user's own.
#include "compiler/plain/target.h"

#include "compiler/analysis/effects.h"

#include <string.h>

// In a pattern, T stands for the type of the result.
static const struct {
    const char *name;
    const char *pattern;
} calls[] = {
    {"abs", "#absolute<T>($)"},
    {"min", "std::#min<T>($, $)"},
    {"max", "std::#max<T>($, $)"},
    {"clamp", "#clamped<T>($, $, $)"},
    {"rsqrt", "(1 / std::#sqrt($))"},
    {"random_int", "#random_int($, $, $, $)"},
    {"random_float", "#random_float($, $, $, $)"},
    {"step_towards", "#step_towards($, $, $)"},
    {"round_half_up", "#round_half_up($)"},
    {"require", "#require(@$, $@)"},
};

// Those that the target spells, or that are statements with a plan of their own.
static const char *const other_calls[] = {
    "add_build_options", "compare", "device_",   "kernel_limit", "platform_", "queue_",
    "record_event",      "swap",    "use_queue",
};

static const char *find_pattern(const struct node *call)
{
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (text_equal(call->builtin->name, calls[i].name))
            return calls[i].pattern;
    }
    return NULL;
}

static bool is_standard_cpp(const struct node *call)
{
    const char *spelling = call->overload->spelling[SIDE_HOST];
    const char *header = call->overload->header;
    return !spelling || (!strstr(spelling, "bcl::") && !strstr(spelling, "{{1}}.") &&
                         !(header && strstr(header, "runtime/")));
}

bool has_plain_call(const struct node *call)
{
    bool found = is_standard_cpp(call) || find_pattern(call) ||
                 command_kind(call) != COMMAND_NONE || wait_of(call).kind != WAIT_NONE;
    for (size_t i = 0; i < COUNT_OF(other_calls); i++)
        found |= is_call_of(call, other_calls[i]);
    return found;
}

bool takes_device(const struct node *call)
{
    return node_count(call) > 0 && (is_call_of(call, "device_") || is_call_of(call, "platform_of"));
}

static struct node *by_pattern(struct plain *plain, struct node *call, const char *pattern)
{
    const char *type = strstr(pattern, "<T>");
    if (type)
        pattern = arena_printf(plain->make.arena, "%.*s<%s>%s", (int)(type - pattern), pattern,
                               call->type->host_name, type + strlen("<T>"));
    return code_from(plain, pattern, call);
}

static struct node *plain_call(struct plain *plain, struct node *call)
{
    if (find_pattern(call))
        return by_pattern(plain, call, find_pattern(call));
    if (is_call_of(call, "finish_all"))
        return wait_for_all(plain);
    if (is_call_of(call, "finish_queue"))
        return code_from(plain, plain->target->finish_queue, call);
    struct node *spelt = plain->target->call(plain, call);
    if (spelt)
        return spelt;
    // Build options that are not fixed text.
    refuse_block(plain, call->origin);
    return make(&plain->make, NODE_ERROR, NULL, NULL, NULL);
}

static struct node *plain_element(struct plain *plain, const struct node *element,
                                  const struct array *array)
{
    struct node *offset = element_index(element);
    for (size_t axis = 1; axis + 1 < node_count(element) && array->sizes[axis]; axis++)
        offset =
            make_operation(&plain->make, OP_ADD,
                           make_operation(&plain->make, OP_MULTIPLY, offset, array->sizes[axis]),
                           node_at(element, axis + 1));
    return code(plain, array->is_mapped ? "$[$]" : "$.at($)", host_copy(plain, array), offset);
}

static struct node *plain_query(struct plain *plain, const struct node *query,
                                const struct array *array)
{
    int rank = array->symbol->type->rank;
    for (int axis = 0; rank > 1 && axis < rank; axis++) {
        if (query->query == query_for_axis(rank, axis))
            return array->sizes[axis];
    }
    return query->query == QUERY_LENGTH || query->query == QUERY_COLUMNS
               ? array_length(plain, array)
               : make_number(&plain->make, 1, &type_int);
}

// What stands for an array in a call, and in the function's first line.
static void add_array_parts(struct plain *plain, struct node *list, const struct array *array,
                            unsigned copies)
{
    struct arena *arena = plain->make.arena;
    if (copies & ON_HOST)
        node_add(arena, list, make_name(&plain->make, array->host));
    if (copies & ON_DEVICE)
        node_add(arena, list, make_name(&plain->make, array->buffer));
    for (int axis = 0; axis < array->symbol->type->rank; axis++)
        node_add(arena, list, array->sizes[axis]);
    if (copies & WITH_NAME)
        node_add(arena, list, array_label(plain, array));
}

// A function takes each of its arrays to be apart from the others.
static bool can_be_passed(const struct plain *plain, const struct node *invocation, size_t operand,
                          unsigned copies)
{
    const struct array *array = array_of(plain, node_at(invocation, operand));
    enum symbol_role role = array->symbol->role;
    for (size_t i = INVOKE_ARGUMENTS; (copies & ON_DEVICE) && i < node_count(invocation); i++) {
        if (i != operand && array_of(plain, node_at(invocation, i)) == array)
            return false;
    }
    return !array->shares_memory && !array->is_mapped &&
           !(role == ROLE_BUFFER && (copies & ON_HOST)) &&
           !(role == ROLE_CONSTANT && (copies & ON_DEVICE));
}

// With several queues, a function is told which one is in use.
static bool takes_queue(const struct plain *plain, const struct symbol *function)
{
    return has_queues(plain) && function->effects & EFFECT_USES_DEVICE;
}

static struct node *plain_invocation(struct plain *plain, const struct node *invocation)
{
    struct arena *arena = plain->make.arena;
    const struct symbol *function = node_callee(invocation);
    const struct node *parameters = routine_parameters(function->definition);
    const char *name = function->code_name ? function->code_name : "?";
    struct node *call = code(plain, arena_printf(arena, "my::%s(@$...@)", name));
    // Its commands would not be recorded.
    if (function->effects & EFFECT_USES_DEVICE && plain->scope.recording)
        refuse_block(plain, invocation->origin);
    if (takes_queue(plain, function))
        node_add(arena, call, current_queue(plain));
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(invocation); i++) {
        const struct array *array = array_of(plain, node_at(invocation, i));
        const struct array *parameter = array_of(plain, node_at(parameters, i - INVOKE_ARGUMENTS));
        if (!array || !parameter) {
            node_add(arena, call, node_at(invocation, i));
            continue;
        }
        if (!can_be_passed(plain, invocation, i, parameter->copies))
            refuse_tracking(plain, array);
        add_array_parts(plain, call, array, parameter->copies);
    }
    return call;
}

static bool names_default_queue(const struct node *node)
{
    return node->kind == NODE_NAME && node->type == &type_queue && node->symbol &&
           node->symbol->is_generated;
}

static void spell_handle_parameter(struct plain *plain, struct symbol *parameter)
{
    if (parameter && parameter->type == &type_queue)
        parameter->type = type_spelt(plain, plain->target->queue_parameter);
    else if (parameter && parameter->type == &type_event)
        parameter->type = type_spelt(plain, plain->target->event_parameter);
}

void rewrite_parameters(struct plain *plain, struct node *function)
{
    struct node *parameters = routine_parameters(function);
    struct node *all = make_sequence(&plain->make, NULL, NULL);
    if (takes_queue(plain, function->symbol)) {
        struct symbol *queue = arena_alloc(plain->make.arena, sizeof *queue);
        *queue = *plain->default_queue;
        queue->is_read = node_contains(function, names_default_queue);
        node_add(plain->make.arena, all, make_declaration(&plain->make, queue, NULL));
    }
    node_foreach (struct node *parameter, parameters) {
        const struct array *array = array_of(plain, parameter);
        if (!array) {
            node_add(plain->make.arena, all, parameter);
            continue;
        }
        struct node *parts = make_sequence(&plain->make, NULL, NULL);
        plain->make.origin = parameter->origin;
        add_array_parts(plain, parts, array, array->copies);
        node_foreach (struct node *part, parts)
            node_add(plain->make.arena, all, make_declaration(&plain->make, part->symbol, NULL));
        node_at(all, node_count(all) - node_count(parts))->comment = parameter->comment;
        array->host->type = type_spelt(
            plain, arena_printf(plain->make.arena, "std::vector<%s> &", element_spelling(array)));
    }
    node_foreach (struct node *parameter, all)
        spell_handle_parameter(plain, parameter->symbol);
    parameters->operands = all->operands;
}

// Arrays share the names of their sizes, and compilers warn of n == n.
static struct node *plain_comparison(struct plain *plain, struct node *node)
{
    if (node_count(node) != 2 || !is_same_size(operation_left(node), operation_right(node)))
        return node;
    struct node *result = make(&plain->make, NODE_BOOLEAN, &type_bool, NULL, NULL);
    result->value =
        node->op == OP_EQUAL || node->op == OP_LESS_EQUAL || node->op == OP_GREATER_EQUAL;
    return result;
}

static struct node *plain_form(struct plain *plain, struct node *node, bool compares_sizes)
{
    bool has_array = node->kind == NODE_ELEMENT || node->kind == NODE_QUERY;
    const struct array *array = has_array ? array_of(plain, node_first(node)) : NULL;
    if (node->kind == NODE_USE_DEVICE)
        refuse_block(plain, node->origin);
    if ((has_array && !array) || node->kind == NODE_USE_DEVICE || node->kind == NODE_ARRAY)
        return make(&plain->make, NODE_ERROR, NULL, NULL, NULL);
    if (has_array)
        return (node->kind == NODE_ELEMENT ? plain_element : plain_query)(plain, node, array);
    if (compares_sizes)
        return plain_comparison(plain, node);
    if (node->kind == NODE_INVOKE)
        return plain_invocation(plain, node);
    return node->kind == NODE_CALL && !is_standard_cpp(node) ? plain_call(plain, node) : node;
}

void rewrite_expression(struct plain *plain, struct node *node)
{
    bool compares_sizes = node->kind == NODE_OPERATION &&
                          operator_info(node->op)->family == FAMILY_COMPARISON &&
                          node_contains_kind(node, NODE_QUERY);
    bool keeps_device = takes_device(node) && is_call_of(call_argument(node, 0), "device_in_use");
    for (size_t i = keeps_device ? 1 : 0; i < node_count(node); i++)
        rewrite_expression(plain, node_at(node, i));
    const struct origin *outer = plain->make.origin;
    plain->make.origin = node->origin;
    const struct node *result = plain_form(plain, node, compares_sizes);
    if (result != node) {
        const struct type *type = node->type;
        node_replace(node, result);
        node->type = type;
        node->origin = plain->make.origin;
    }
    plain->make.origin = outer;
}
