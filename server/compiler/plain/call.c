// Expressions: elements, sizes, the runtime's functions, and calls of the user's own.
#include "compiler/plain/plan.h"

#include "compiler/analysis/effects.h"

#include <string.h>

// In a pattern, T stands for the type of the result.
static const struct {
    const char *name;
    const char *pattern;
} calls[] = {
    {"abs", "absolute<T>($)"},
    {"min", "std::min<T>($, $)"},
    {"max", "std::max<T>($, $)"},
    {"clamp", "clamped<T>($, $, $)"},
    {"rsqrt", "(1 / std::sqrt($))"},
    {"random_int", "random_int($, $, $, $)"},
    {"random_float", "random_float($, $, $, $)"},
    {"step_towards", "step_towards($, $, $)"},
    {"round_half_up", "round_half_up($)"},
    {"require", "require(@$, $@)"},
    {"device_count", "(int)all_devices().size()"},
    {"platform_count", "(int)all_platforms().size()"},
    {"device_in_use", "number_of_device(device)"},
    {"device_group_limit", "group_limit($, $)"},
    {"device_has_extension", "has_extension($, $)"},
    {"platform_of", "number_of_platform($)"},
    {"finish_queue", "CHECK(clFinish($))"},
    {"wait_for_event", "wait_for_events($)"},
    {"event_busy_ms", "busy_ms($)"},
    {"event_elapsed_ms", "elapsed_ms($)"},
    {"event_is_done", "has_ended($)"},
};

// Those that need more than a pattern.
static const char *const other_calls[] = {
    "add_build_options", "compare",      "device_",    "fill_memory",   "finish_all",
    "hold_queue",        "kernel_limit", "map_buffer", "platform_text", "queue_",
    "record_event",      "seconds",      "swap",       "use_queue",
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
    bool found = is_standard_cpp(call) || find_pattern(call) || is_transfer(call);
    for (size_t i = 0; i < COUNT_OF(other_calls); i++)
        found |= is_call_of(call, other_calls[i]);
    return found;
}

struct node *kernel_handle(struct plain *plain, const struct symbol *kernel)
{
    return name_of(plain, derive_symbol(plain, kernel->code_name, "kernel", &type_void));
}

static struct node *device_id(struct plain *plain, struct node *number)
{
    bool is_in_use = is_code(number) && text_equal(number->text, "number_of_device(device)");
    return is_in_use ? code(plain, "device", NULL) : code(plain, "device_at($)", number, NULL);
}

static const char *property_type(const char *property)
{
    static const char *const of_bytes[] = {"MEM_SIZE", "CACHE_SIZE", "BUFFER_SIZE", "ALLOC_SIZE"};
    static const char *const of_size[] = {"WORK_GROUP_SIZE", "D_MAX_", "PARAMETER_SIZE", "TIMER"};
    for (size_t i = 0; i < COUNT_OF(of_bytes); i++) {
        if (strstr(property, of_bytes[i]))
            return "cl_ulong";
        if (strstr(property, of_size[i]))
            return "size_t";
    }
    return "cl_uint";
}

// Of a device, a platform or a kernel.
static struct node *property_query(struct plain *plain, const struct node *call)
{
    struct arena *arena = plain->make.arena;
    struct node *owner = call_argument(call, 0);
    const char *property =
        call_argument(call, 1)->kind == NODE_TEXT ? call_argument(call, 1)->text : "";
    bool is_of_kernel = is_call_of(call, "kernel_limit");
    if (!*property || property[strspn(property, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] ||
        (is_of_kernel && !owner->symbol))
        return make(&plain->make, NODE_ERROR, NULL, NULL, NULL);
    if (is_call_of(call, "platform_text"))
        return code(plain,
                    arena_printf(arena, "platform_text(platform_at($), %s).c_str()", property),
                    owner, NULL);
    owner = is_of_kernel ? kernel_handle(plain, owner->symbol) : device_id(plain, owner);
    if (text_equal(property, "CL_DEVICE_TYPE"))
        return code(plain, "device_kind($)", owner, NULL);
    if (call->type == &type_text)
        return code(plain, arena_printf(arena, "device_text($, %s).c_str()", property), owner,
                    NULL);
    const char *pattern =
        arena_printf(arena, "%s_info<%s>($, %s)", is_of_kernel ? "kernel" : "device",
                     property_type(property), property);
    return make_conversion(&plain->make, code(plain, pattern, owner, NULL), call->type);
}

static struct node *by_pattern(struct plain *plain, struct node *call, const char *pattern)
{
    const char *type = strstr(pattern, "<T>");
    if (type)
        pattern = arena_printf(plain->make.arena, "%.*s<%s>%s", (int)(type - pattern), pattern,
                               call->type->host_name, type + strlen("<T>"));
    if (node_count(call) > 0 && (is_call_of(call, "device_") || is_call_of(call, "platform_of")))
        node_set(call, 0, device_id(plain, call_argument(call, 0)));
    struct node *result = code(plain, pattern, NULL);
    result->operands = call->operands;
    return result;
}

static struct node *plain_call(struct plain *plain, struct node *call)
{
    const char *wait = plain->has_queues ? "finish_queues()" : "CHECK(clFinish(queue))";
    if (find_pattern(call))
        return by_pattern(plain, call, find_pattern(call));
    if (is_call_of(call, "seconds"))
        return code(plain, plain->uses_device ? "seconds_when_idle()" : "clock_seconds()", NULL);
    if (is_call_of(call, "finish_all"))
        return code(plain, wait, NULL);
    if (is_call_of(call, "hold_queue"))
        return code(plain, "hold_until($, $)", name_of(plain, plain->queue), call_argument(call, 0),
                    NULL);
    if (is_call_of(call, "device_") || is_call_of(call, "platform_text") ||
        is_call_of(call, "kernel_limit"))
        return property_query(plain, call);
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
    return code(plain, array->is_mapped ? "$[$]" : "$.at($)", host_copy(plain, array), offset,
                NULL);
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
                            unsigned parts)
{
    struct arena *arena = plain->make.arena;
    if (parts & ON_HOST)
        node_add(arena, list, make_name(&plain->make, array->host));
    if (parts & ON_DEVICE)
        node_add(arena, list, make_name(&plain->make, array->buffer));
    for (int axis = 0; axis < array->symbol->type->rank; axis++)
        node_add(arena, list, array->sizes[axis]);
    if (parts & WITH_NAME)
        node_add(arena, list, array_label(plain, array));
}

// A function takes each of its arrays to be apart from the others.
static bool can_be_passed(const struct plain *plain, const struct node *invocation, size_t operand,
                          unsigned parts)
{
    const struct array *array = array_of(plain, node_at(invocation, operand));
    enum symbol_role role = array->symbol->role;
    for (size_t i = 1; (parts & ON_DEVICE) && i < node_count(invocation); i++) {
        if (i != operand && array_of(plain, node_at(invocation, i)) == array)
            return false;
    }
    return !array->shares_memory && !array->is_mapped &&
           !(role == ROLE_BUFFER && (parts & ON_HOST)) &&
           !(role == ROLE_CONSTANT && (parts & ON_DEVICE));
}

// With several queues, a function is told which one is in use.
static bool takes_queue(const struct plain *plain, const struct symbol *function)
{
    return plain->has_queues && function->effects & EFFECT_USES_DEVICE;
}

static struct node *plain_invocation(struct plain *plain, const struct node *invocation)
{
    struct arena *arena = plain->make.arena;
    const struct symbol *function = node_callee(invocation);
    const struct node *parameters = routine_parameters(function->definition);
    struct node *call = code(plain, "", NULL);
    // Its commands would not be recorded.
    if (function->effects & EFFECT_USES_DEVICE && plain->recordings.count > 0)
        refuse_block(plain, invocation->origin);
    if (takes_queue(plain, function))
        node_add(arena, call, name_of(plain, plain->queue));
    for (size_t i = 1; i < node_count(invocation); i++) {
        const struct array *array = array_of(plain, node_at(invocation, i));
        const struct array *parameter = array_of(plain, node_at(parameters, i - 1));
        if (!array || !parameter) {
            node_add(arena, call, node_at(invocation, i));
            continue;
        }
        if (!can_be_passed(plain, invocation, i, parameter->parts))
            refuse_tracking(plain, array);
        add_array_parts(plain, call, array, parameter->parts);
    }
    call->text =
        arena_printf(arena, "my::%s(@%s@)", function->code_name ? function->code_name : "?",
                     code_slots(plain, node_count(call)));
    return call;
}

static bool names_default_queue(const struct node *node)
{
    return node->kind == NODE_NAME && node->type == &type_queue && node->symbol &&
           node->symbol->is_generated;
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
    for (size_t i = 0; i < node_count(parameters); i++) {
        struct node *parameter = node_at(parameters, i);
        const struct array *array = array_of(plain, parameter);
        if (!array) {
            node_add(plain->make.arena, all, parameter);
            continue;
        }
        struct node *parts = make_sequence(&plain->make, NULL, NULL);
        plain->make.origin = parameter->origin;
        add_array_parts(plain, parts, array, array->parts);
        for (size_t j = 0; j < node_count(parts); j++)
            node_add(plain->make.arena, all,
                     make_declaration(&plain->make, node_at(parts, j)->symbol, NULL));
        node_at(all, node_count(all) - node_count(parts))->comment = parameter->comment;
        array->host->type = type_spelt(
            plain, arena_printf(plain->make.arena, "std::vector<%s> &", element_spelling(array)));
    }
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

static bool is_query(const struct node *node)
{
    return node->kind == NODE_QUERY;
}

void rewrite_expression(struct plain *plain, struct node *node)
{
    bool compares_sizes = node->kind == NODE_OPERATION &&
                          operator_info(node->op)->family == FAMILY_COMPARISON &&
                          node_contains(node, is_query);
    for (size_t i = 0; i < node_count(node); i++)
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
