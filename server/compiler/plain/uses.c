// Which copy of each array a piece of code reads and writes.
#include "compiler/plain/plan.h"

#include "compiler/analysis/accesses.h"

enum access { READS, CHANGES, OVERWRITES };

struct array *array_of(const struct plain *plain, const struct node *node)
{
    return map_get_at(&plain->arrays_by_symbol, node->symbol);
}

static bool is_buffer(const struct array *array)
{
    return array && array->symbol->role == ROLE_BUFFER;
}

struct use *find_use(const struct list *uses, const struct array *array)
{
    struct use *use = array->latest_use;
    return use && use->place < uses->count && uses->items[use->place] == use ? use : NULL;
}

static void add_use(struct plain *plain, struct list *uses, struct array *array, unsigned side,
                    enum access access)
{
    // The host sees a buffer only in a map block, which is a use of its own. A constant
    // never moves.
    if (!array || !side || (is_buffer(array) && side == ON_HOST) ||
        array->symbol->role == ROLE_CONSTANT)
        return;

    struct use *use = find_use(uses, array->whole);
    if (!use) {
        use = arena_alloc(plain->make.arena, sizeof *use);
        *use = (struct use){array->whole, .place = uses->count};
        array->whole->latest_use = use;
        list_add(plain->make.arena, uses, use);
    }
    use->sides |= side;
    use->needs |= access != OVERWRITES || array != array->whole ? side : 0;
    array->copies |= side;
    if (access != READS) {
        use->writes |= side;
        use->last_write = side;
        array->writes |= side;
    }
}

bool is_call_of(const struct node *node, const char *prefix)
{
    return node->kind == NODE_CALL && text_starts_with(node->builtin->name, prefix);
}

// Two arrays are swapped or copied on the device if either goes there anyway. Until that is known
// of all arrays, the others are on no side.
static unsigned pair_side(const struct plain *plain, const struct array *left,
                          const struct array *right)
{
    if ((left->copies | right->copies) & ON_DEVICE)
        return ON_DEVICE;
    return plain->are_pairs_settled ? ON_HOST : 0;
}

unsigned transfer_side(const struct plain *plain, const struct node *call, size_t operand)
{
    const struct array *own = array_of(plain, node_at(call, operand));
    const struct array *other = array_of(plain, node_at(call, operand ? 0 : transfer_target(call)));
    if (!own || !other)
        return 0;
    if (is_buffer(own) || call->overload->parameters[operand].kind == SLOT_BUFFER)
        return ON_DEVICE;
    if (is_call_of(call, "swap"))
        return pair_side(plain, own, other);
    if (is_buffer(other) || call->overload->parameters[operand].kind == SLOT_ARRAY)
        return ON_HOST;
    return transfer_is_region(call) ? ON_DEVICE : pair_side(plain, own, other);
}

unsigned parameter_invariant(const struct array *parameter)
{
    if (!parameter->writes)
        return parameter->copies & ON_BOTH;
    return parameter->writes == ON_DEVICE ? ON_DEVICE : ON_HOST;
}

static void add_argument_use(struct plain *plain, struct list *uses, const struct node *invocation,
                             size_t operand)
{
    const struct node *function = node_callee(invocation)->definition;
    struct array *argument = array_of(plain, node_at(invocation, operand));
    struct array *parameter =
        array_of(plain, node_at(routine_parameters(function), operand - INVOKE_ARGUMENTS));
    if (!parameter)
        return;
    parameter->copies |= is_buffer(argument) ? ON_DEVICE : 0;
    argument->copies |= parameter->copies;
    add_use(plain, uses, argument, parameter_invariant(parameter),
            parameter->writes ? CHANGES : READS);
}

static void add_operand_use(struct plain *plain, struct list *uses, const struct node *node,
                            size_t operand)
{
    struct array *array = array_of(plain, node_at(node, operand));
    if (node->kind == NODE_LAUNCH && operand >= LAUNCH_ARGUMENTS) {
        enum access access = node_parameter(node, operand)->is_written ? CHANGES : READS;
        add_use(plain, uses, array, ON_DEVICE,
                node_callee(node)->fills_array ? OVERWRITES : access);
    } else if (node->kind == NODE_INVOKE) {
        add_argument_use(plain, uses, node, operand);
    } else if (node->kind == NODE_ASSIGN) {
        add_use(plain, uses, array, ON_HOST, OVERWRITES);
    } else if (command_kind(node) == COMMAND_TRANSFER) {
        enum access access = transfer_is_region(node) ? CHANGES : OVERWRITES;
        add_use(plain, uses, array, transfer_side(plain, node, operand),
                operand == 0 ? READS : access);
    } else if (is_call_of(node, "swap")) {
        add_use(plain, uses, array, transfer_side(plain, node, operand), CHANGES);
    } else if (command_kind(node) == COMMAND_FILL) {
        add_use(plain, uses, array, ON_DEVICE, OVERWRITES);
    } else if (command_kind(node) == COMMAND_MAP) {
        add_use(plain, uses, array, ON_DEVICE, CHANGES);
    } else if (node->kind == NODE_PRINT_ARRAYS || is_call_of(node, "compare")) {
        array->copies |= WITH_NAME;
        add_use(plain, uses, array, ON_HOST, READS);
    } else if (node->kind == NODE_ELEMENT || node->kind == NODE_PRINT) {
        add_use(plain, uses, array, ON_HOST, READS);
    }
}

void add_own_uses(struct plain *plain, struct list *uses, const struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        if (operand->kind == NODE_NAME && array_of(plain, operand))
            add_operand_use(plain, uses, node, i);
        else if (operand->kind == NODE_ELEMENT && node->kind != NODE_INVOKE &&
                 node_changes(node, i))
            add_use(plain, uses, array_of(plain, access_base(operand)), ON_HOST, CHANGES);
    }
}

void add_all_uses(struct plain *plain, struct list *uses, const struct node *node)
{
    plain->steps += 2;
    node_foreach (const struct node *operand, node)
        add_all_uses(plain, uses, operand);
    add_own_uses(plain, uses, node);
}

static void add_array(struct node *node, void *context)
{
    struct plain *plain = context;
    if ((node->kind != NODE_ARRAY && node->kind != NODE_DECLARE) ||
        node->symbol->type->kind != TYPE_ARRAY)
        return;
    struct array *array = arena_alloc(plain->make.arena, sizeof *array);
    *array = (struct array){.symbol = node->symbol, .whole = array};
    map_set_at(plain->make.arena, &plain->arrays_by_symbol, node->symbol, array);
    list_add(plain->make.arena, &plain->arrays, array);
    array->copies = is_buffer(array) ? ON_DEVICE : 0;
    struct array *whole = node_count(node) == 3 ? array_of(plain, sub_buffer_parent(node)) : NULL;
    if (whole) {
        array->whole = whole->whole;
        array->shares_memory = whole->shares_memory = true;
    }
    name_array(plain, array);
}

// It only grows.
static size_t count_facts(const struct plain *plain)
{
    size_t count = 0;
    list_foreach (const struct array *array, &plain->arrays)
        count += array->copies + array->writes;
    return count;
}

struct survey {
    struct plain *plain;
    struct list users; // the nodes that have an array or an element as an operand
};

static void note_user(struct node *node, void *context)
{
    struct survey *survey = context;
    add_array(node, survey->plain);
    bool has_array = false;
    node_foreach (const struct node *operand, node)
        has_array |= operand->kind == NODE_ELEMENT ||
                     (operand->kind == NODE_NAME && array_of(survey->plain, operand));

    if (has_array)
        list_add(survey->plain->make.arena, &survey->users, node);
}

static void propagate_uses(struct plain *plain, const struct list *users)
{
    size_t count = 0;
    struct list uses = {0};
    do {
        count = count_facts(plain);
        list_foreach (const struct node *user, users)
            add_own_uses(plain, &uses, user);
    } while (count != count_facts(plain));
}

void find_arrays(struct plain *plain, const struct program *program)
{
    struct survey survey = {.plain = plain};
    node_walk(program->constants, add_array, plain);
    node_walk(program->instances[SIDE_HOST], note_user, &survey);
    node_walk(program->host, note_user, &survey);
    propagate_uses(plain, &survey.users);
    plain->are_pairs_settled = true;
    propagate_uses(plain, &survey.users);
    list_foreach (struct array *array, &plain->arrays)
        plain->uses_device |= (array->copies & ON_DEVICE) != 0;
}
