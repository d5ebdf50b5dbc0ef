#include "compiler/analysis/local_indices.h"

#include "base/buffer.h"
#include "compiler/lang/raw_text.h"

// A function is followed afresh at each call, so the work needs bounds of its own.
enum { MAX_STEPS = 100000, MAX_DEPTH = 1000 };

struct finder {
    struct arena *arena;
    struct local_indices found;
    struct map values;    // of struct affine, by symbol
    struct affine result; // of the function being followed
    bool is_guarded;      // by a test of a local id around this place
    bool some_returned;   // under such a test
    int branches;         // the tests around this place, in its routine
    size_t steps, depth;
};

static const struct affine unknown = {.has_unknown = true};

static struct affine evaluate(struct finder *finder, const struct node *node);

static int count_terms(const double *factors)
{
    return (factors[0] != 0) + (factors[1] != 0) + (factors[2] != 0);
}

static bool is_number(const struct affine *value)
{
    return !value->has_unknown && count_terms(value->ids) + count_terms(value->sizes) == 0;
}

bool affine_is_local_id(const struct affine *value)
{
    return !value->has_unknown && value->constant == 0 && count_terms(value->sizes) == 0 &&
           count_terms(value->ids) == 1 && value->ids[0] + value->ids[1] + value->ids[2] == 1;
}

// left + factor × right
static struct affine add(struct affine left, double factor, struct affine right)
{
    for (int d = 0; d < MAX_RANK; d++) {
        left.ids[d] += factor * right.ids[d];
        left.sizes[d] += factor * right.sizes[d];
    }
    left.constant += factor * right.constant;
    left.has_unknown |= right.has_unknown;
    left.uses_local_id |= right.uses_local_id;
    left.uses_global_id |= right.uses_global_id;
    left.array = left.array ? left.array : right.array;
    return left;
}

// A value of no known form that is worked out from these two.
static struct affine mix(struct affine left, struct affine right)
{
    return add(add(unknown, 0, left), 0, right);
}

static struct affine value_of(const struct finder *finder, const struct symbol *symbol)
{
    const struct affine *value = map_get_at(&finder->values, symbol);
    if (value)
        return *value;
    bool is_local_array = symbol->space == SPACE_LOCAL && symbol->type->kind == TYPE_ARRAY;
    return is_local_array ? (struct affine){.array = symbol} : unknown;
}

static void set_value(struct finder *finder, const struct symbol *symbol, struct affine value)
{
    struct affine *kept = map_get_at(&finder->values, symbol);
    if (!kept) {
        kept = arena_alloc(finder->arena, sizeof *kept);
        map_set_at(finder->arena, &finder->values, symbol, kept);
    }
    *kept = value;
}

static void forget_changes(struct finder *finder, const struct node *node)
{
    finder->steps++;
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        bool is_counter = node->kind == NODE_COUNT && i == COUNT_COUNTER;
        if (is_counter || (node->kind == NODE_ASSIGN && i == ASSIGN_TARGET &&
                           operand->kind == NODE_NAME && operand->symbol))
            set_value(finder, operand->symbol, mix(value_of(finder, operand->symbol), unknown));
        forget_changes(finder, operand);
    }
}

static void note_index(struct finder *finder, const struct symbol *array, int axis,
                       struct affine value)
{
    finder->found.shares_elements |= !affine_is_local_id(&value);
    if (finder->is_guarded || finder->some_returned || count_terms(value.ids) == 0)
        return;
    struct local_index *index = arena_alloc(finder->arena, sizeof *index);
    *index = (struct local_index){array, axis, value};
    list_add(finder->arena, &finder->found.unguarded, index);
}

// Gives the address of an element, or of what a pointer points to.
static struct affine locate(struct finder *finder, const struct node *place, bool is_used)
{
    struct affine address = evaluate(finder, access_base(place));
    bool has_axes = node_count(place) > ACCESS_INDICES + 1;
    for (size_t i = ACCESS_INDICES; i < node_count(place); i++) {
        struct affine index = evaluate(finder, node_at(place, i));
        if (has_axes && is_used && address.array) {
            note_index(finder, address.array, (int)(i - ACCESS_INDICES), index);
            // tile[x][y] belongs to another work-item.
            finder->found.shares_elements |= index.ids[node_count(place) - 1 - i] != 1;
        }
        address = has_axes ? mix(address, index) : add(address, 1, index);
    }
    if (!has_axes && is_used && address.array)
        note_index(finder, address.array, address.array->type->rank == 1 ? 0 : FLAT_AXIS, address);
    return address;
}

// Local memory that is handed to something which is not followed.
static struct affine evaluate_operands(struct finder *finder, const struct node *node)
{
    struct affine value = unknown;
    node_foreach (const struct node *operand, node)
        value = mix(value, evaluate(finder, operand));
    finder->found.shares_elements |= value.array != NULL;
    value.array = NULL;
    return value;
}

static struct affine evaluate_call(struct finder *finder, const struct node *call)
{
    const char *name = call->builtin->name;
    bool is_id = text_equal(name, "get_local_id");
    bool is_size = text_equal(name, "get_local_size");
    finder->found.reads_group_size |= is_size || text_equal(name, "get_num_groups");
    if (!is_id && !is_size) {
        struct affine value = evaluate_operands(finder, call);
        value.uses_global_id |=
            text_equal(name, "get_global_id") || text_equal(name, "get_group_id");
        return value;
    }
    struct affine dimension = evaluate(finder, call_argument(call, 0));
    struct affine value = {.uses_local_id = is_id};
    value.has_unknown =
        !is_number(&dimension) || !(dimension.constant >= 0 && dimension.constant < MAX_RANK);
    if (!value.has_unknown) {
        (is_id ? value.ids : value.sizes)[(int)dimension.constant] = 1;
        finder->found.dimensions |= (unsigned)is_id << (int)dimension.constant;
    }
    return value;
}

static struct affine evaluate_operation(struct finder *finder, const struct node *node)
{
    struct affine left = evaluate(finder, operation_left(node));
    if (node_count(node) == 1)
        return mix(left, unknown);
    struct affine right = evaluate(finder, operation_right(node));
    if (node->op == OP_ADD || node->op == OP_SUBTRACT)
        return add(left, node->op == OP_ADD ? 1 : -1, right);
    if (node->op == OP_MULTIPLY && is_number(&left))
        return add((struct affine){0}, left.constant, right);
    if (node->op == OP_MULTIPLY && is_number(&right))
        return add((struct affine){0}, right.constant, left);
    return mix(left, right);
}

static struct affine evaluate_assignment(struct finder *finder, const struct node *node)
{
    const struct node *target = assign_target(node);
    struct affine old = evaluate(finder, target);
    struct affine value = evaluate(finder, assign_value(node));
    if (node->op != OP_NONE || finder->branches > 0)
        value = mix(old, value);
    value.uses_local_id |= finder->is_guarded;
    if (target->kind == NODE_NAME && target->symbol)
        set_value(finder, target->symbol, value);
    return value;
}

// Each operand that is a value decides whether those after it are worked out.
static struct affine evaluate_branches(struct finder *finder, const struct node *node)
{
    bool was_guarded = finder->is_guarded;
    struct affine tested = unknown;
    finder->branches++;
    if (node_is_loop(node))
        forget_changes(finder, node);
    if (node->kind == NODE_DO)
        finder->is_guarded |= evaluate(finder, loop_condition(node)).uses_local_id;
    node_foreach (const struct node *operand, node) {
        tested = mix(tested, evaluate(finder, operand));
        finder->is_guarded |= tested.uses_local_id;
        finder->found.tests_global_id |= tested.uses_global_id;
        // A counter takes after its first value.
        if (node->kind == NODE_COUNT)
            set_value(finder, count_counter(node)->symbol, tested);
    }
    finder->branches--;
    finder->is_guarded = was_guarded;
    return tested;
}

static struct affine evaluate_invocation(struct finder *finder, const struct node *call)
{
    struct affine *arguments = arena_alloc(finder->arena, node_count(call) * sizeof *arguments);
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(call); i++)
        arguments[i] = evaluate(finder, node_at(call, i));
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(call); i++)
        set_value(finder, node_parameter(call, i), arguments[i]);
    struct finder caller = *finder;
    finder->branches = 0;
    finder->result = (struct affine){0};
    evaluate(finder, routine_body(node_callee(call)->definition));
    struct affine result = finder->result;
    finder->branches = caller.branches;
    finder->result = caller.result;
    finder->some_returned = caller.some_returned;
    return result;
}

static void note_return(struct finder *finder, const struct node *node)
{
    struct affine value = node_count(node) > 0 ? evaluate(finder, return_value(node)) : unknown;
    bool is_only = finder->branches == 0 && !finder->result.has_unknown;
    finder->result = is_only ? value : mix(finder->result, value);
    finder->some_returned |= finder->is_guarded;
}

static void run_statement(struct finder *finder, const struct node *node)
{
    if (node->kind == NODE_RETURN) {
        note_return(finder, node);
    } else if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) {
        finder->some_returned |= finder->is_guarded;
    } else if (node->kind == NODE_DECLARE && node->symbol && node_count(node) > 0) {
        set_value(finder, node->symbol, evaluate(finder, declared_value(node)));
    } else {
        node_foreach (const struct node *operand, node)
            evaluate(finder, operand);
    }
}

static struct affine evaluate_kind(struct finder *finder, const struct node *node)
{
    bool is_logic = node->kind == NODE_OPERATION && (node->op == OP_AND || node->op == OP_OR);
    if (is_logic || node->kind == NODE_CHOICE)
        return evaluate_branches(finder, node);
    if (node_is_loop(node) || node->kind == NODE_IF || node->kind == NODE_SWITCH) {
        evaluate_branches(finder, node);
        return unknown;
    }
    switch (node->kind) {
    case NODE_NAME:
        return node->symbol ? value_of(finder, node->symbol) : unknown;
    case NODE_CONVERT:
        return evaluate(finder, cast_value(node));
    case NODE_OPERATION:
        return evaluate_operation(finder, node);
    case NODE_CALL:
        return evaluate_call(finder, node);
    case NODE_INVOKE:
        return evaluate_invocation(finder, node);
    case NODE_ASSIGN: {
        struct affine value = evaluate_assignment(finder, node);
        return node->is_value ? value : unknown;
    }
    case NODE_ADDRESS: {
        const struct node *place = address_place(node);
        return place->kind == NODE_ELEMENT ? locate(finder, place, false) : evaluate(finder, place);
    }
    case NODE_ELEMENT:
    case NODE_POINTEE: {
        struct affine value = mix(locate(finder, node, true), unknown);
        value.array = NULL;
        return value;
    }
    case NODE_QUERY:
        return unknown;
    case NODE_RAW:
        finder->found.reads_group_size |= raw_mentions(node->text, "get_local_size");
        return evaluate_operands(finder, node);
    default:
        if (node->type != &type_error) // which is that of a statement
            return evaluate_operands(finder, node);
        run_statement(finder, node);
        return unknown;
    }
}

static struct affine evaluate(struct finder *finder, const struct node *node)
{
    if (node->is_constant)
        return (struct affine){.constant = (double)node->value};
    if (finder->depth == MAX_DEPTH)
        finder->steps = MAX_STEPS;
    if (++finder->steps > MAX_STEPS)
        return unknown;
    finder->depth++;
    struct affine value = evaluate_kind(finder, node);
    finder->depth--;
    return value;
}

struct local_indices local_indices_find(struct arena *arena, const struct node *kernel)
{
    struct finder finder = {.arena = arena};
    evaluate(&finder, routine_body(kernel));
    return finder.steps > MAX_STEPS ? (struct local_indices){0} : finder.found;
}
