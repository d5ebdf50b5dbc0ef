// What a checked run tests itself, because Oclgrind cannot: each index against its own axis, and
// whole-number arithmetic, on the host too. It runs before sizes become parameters.
#include "compiler/lower/probing.h"

#include "compiler/analysis/effects.h"
#include "compiler/lang/place.h"
#include "compiler/lang/raw_text.h"

static void check_node(struct prober *prober, struct node *node);

static void check_operands(struct prober *prober, struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++)
        check_node(prober, node_at(node, i));
}

static struct node *size_of_axis(struct prober *prober, const struct node *place, int axis)
{
    struct lowering *lowering = prober->lowering;
    if (place->kind == NODE_MEMBER)
        return make_number(lowering, (int)node_at(place->member->fixed_shape, axis)->value,
                           &type_int);
    struct symbol *array = access_base(place)->symbol;
    return make_query(lowering, query_for_axis(array->type->rank, axis), array);
}

// The host tests its own indices in every run, and a pointer has no size.
static void check_indices(struct prober *prober, struct node *place, bool allows_end)
{
    const struct node *owner = access_base(place);
    bool is_member = place->kind == NODE_MEMBER;
    if (prober->side == SIDE_HOST || allows_end || (!is_member && owner->type->kind != TYPE_ARRAY))
        return;
    for (size_t i = 1; i < node_count(place); i++) {
        struct site *site = add_site(prober, PROBE_INDEX, place);
        site->name = (is_member ? place->member : owner->symbol)->name;
        site->symbol = node_at(place, i)->kind == NODE_NAME ? node_at(place, i)->symbol : NULL;
        site->axis = (int)i - 1;
        site->rank = (int)node_count(place) - 1;
        site->type = type_promoted(node_at(place, i)->type);
        node_set(place, i,
                 make_probe(prober, site, "index", site->type, node_at(place, i),
                            size_of_axis(prober, place, site->axis)));
    }
}

// The family of helpers that tests the operator on this type, or null if nothing can go wrong.
// Lanes and unsigned numbers wrap around by definition.
static const char *family_for(enum operator_kind op, const struct type *type)
{
    static const char *const families[] = {[OP_NEGATE] = "negate",
                                           [OP_ADD] = "add",
                                           [OP_SUBTRACT] = "subtract",
                                           [OP_MULTIPLY] = "multiply"};
    if (type_lane(type)->kind != TYPE_INTEGER || type->is_open)
        return NULL;
    if (op == OP_QUOTIENT || op == OP_DIVIDE || op == OP_REMAINDER)
        return type->kind == TYPE_VECTOR ? "divisor" : op == OP_REMAINDER ? "remainder" : "divide";
    return type->kind == TYPE_INTEGER && type->is_signed && op < COUNT_OF(families) ? families[op]
                                                                                    : NULL;
}

static struct site *add_arithmetic_site(struct prober *prober, const struct node *node,
                                        const struct type *type)
{
    struct site *site = add_site(prober, PROBE_ARITHMETIC, node);
    site->op = node->op;
    site->type = type;
    // A zero divisor is counted at the next site, apart from an overflow.
    if (node->op == OP_QUOTIENT || node->op == OP_DIVIDE || node->op == OP_REMAINDER) {
        struct site *twin = add_site(prober, PROBE_ARITHMETIC, node);
        twin->op = node->op;
        twin->type = type;
    }
    return site;
}

static bool check_divisor(struct prober *prober, struct node *node, const char *family)
{
    if (!text_equal(family, "divisor"))
        return false;
    const struct site *site = add_arithmetic_site(prober, node, node->type);
    node_set(node, node_count(node) - 1,
             make_probe(prober, site, family, node->type, node_last(node), NULL));
    return true;
}

static void check_operation(struct prober *prober, struct node *node)
{
    const struct type *type = type_is_number(node->type) ? type_promoted(node->type) : node->type;
    bool is_distance = node_count(node) > 1 && operation_right(node)->type->kind == TYPE_POINTER;
    const char *family = is_distance ? NULL : family_for(node->op, type);
    check_operands(prober, node, 0);
    if (!family || check_divisor(prober, node, family))
        return;
    const struct site *site = add_arithmetic_site(prober, node, type);
    node_replace(node, make_probe(prober, site, family, type, operation_left(node),
                                  node_count(node) > 1 ? operation_right(node) : NULL));
}

// The target is read a second time for the test, so one with an effect of its own is left alone.
static void check_update(struct prober *prober, struct node *node)
{
    struct lowering *lowering = prober->lowering;
    struct node *target = assign_target(node);
    const struct type *type = target->type;
    if (type_is_number(type) && type_is_number(assign_value(node)->type))
        type = type_common(type, assign_value(node)->type);
    const char *family = family_for(node->op, type);
    struct node *old = family && !node_contains(target, node_has_effect)
                           ? node_clone(lowering->arena, target)
                           : NULL;
    check_operands(prober, node, 0);
    if (!family || check_divisor(prober, node, family) || !old)
        return;
    const struct site *site = add_arithmetic_site(prober, node, type);
    struct node *result = make_probe(prober, site, family, type, old, assign_value(node));
    if (node->is_value && node->increment == INCREMENT_POSTFIX) {
        node_replace(node, make_operation(lowering, OP_COMMA, result,
                                          node_detach(prober->lowering->arena, node)));
        node->type = target->type;
        return;
    }
    node->op = OP_NONE;
    node->increment = INCREMENT_NONE;
    node_set(node, ASSIGN_VALUE, result);
}

// The call gives the old value, so adding to that repeats its sum.
static void check_atomic_sum(struct prober *prober, struct node *call)
{
    struct node *amount = call_argument(call, 1);
    struct node *again =
        node_contains(amount, node_has_effect) ? NULL : node_clone(prober->lowering->arena, amount);
    check_operands(prober, call, 0);
    if (!again || !family_for(OP_ADD, call->type))
        return;
    struct site *site = add_arithmetic_site(prober, call, call->type);
    site->op = OP_ADD;
    call->is_value = true;
    node_replace(call, make_probe(prober, site, "add", call->type,
                                  node_detach(prober->lowering->arena, call), again));
}

// Below a limit of its own type, a counter has room for one more.
static bool counts_up_by_one(const struct node *loop)
{
    const struct node *test = loop_condition(loop);
    const struct node *step = for_step(loop);
    return test->kind == NODE_OPERATION && test->op == OP_LESS && step->kind == NODE_ASSIGN &&
           step->op == OP_ADD && assign_value(step)->is_constant &&
           assign_value(step)->value == 1 && operation_left(test)->kind == NODE_NAME &&
           operation_left(test)->symbol->role == ROLE_INDEX &&
           operation_left(test)->symbol == assign_target(step)->symbol;
}

static void check_loop(struct prober *prober, struct node *loop, bool keeps_step)
{
    for (size_t i = 0; i < node_count(loop); i++) {
        if (i != FOR_STEP || !keeps_step)
            check_node(prober, node_at(loop, i));
    }
}

static void check_declaration(struct prober *prober, struct node *node)
{
    struct symbol *symbol = node->symbol;
    bool is_array = node->kind == NODE_ARRAY;
    if (prober->side == SIDE_HOST ? symbol->role != ROLE_PARAMETER : !is_array)
        check_operands(prober, node, 0);
    if (prober->side == SIDE_HOST)
        return;
    prober->probes->may_read_unset |= node_count(node) == is_array;
    if (symbol->space == SPACE_LOCAL)
        append_statement(prober, node, make_base_probe(prober, symbol));
}

static void note_needs(struct prober *prober, const struct node *node)
{
    if (prober->side == SIDE_HOST)
        return;
    bool has_second_result = false;
    for (size_t i = 0; node->kind == NODE_CALL && i < node_count(node); i++)
        has_second_result |=
            node->builtin->rule != RULE_ATOMIC && slot_is_place(&node->overload->parameters[i]);
    prober->probes->may_read_unset |= node->kind == NODE_RAW;
    static const char strided[] = "async_work_group_strided_copy";
    if ((node->kind == NODE_CALL && text_equal(node->builtin->name, strided)) ||
        (node->kind == NODE_RAW && raw_mentions(node->text, strided)))
        prober->probes->strided_copy = node->origin;
    const struct node *target = node->kind == NODE_ASSIGN ? assign_target(node) : node;
    prober->probes->raises_flag |=
        target != node && assign_value(node)->is_constant && target->kind == NODE_ELEMENT &&
        element_index(target)->is_constant && place_space(target) == SPACE_GLOBAL;
    prober->probes->has_second_results |= has_second_result || node->kind == NODE_RAW;
}

static void check_node(struct prober *prober, struct node *node)
{
    // The checker has tested these, and some must stay constant.
    if (node->is_constant || node->kind == NODE_LIST || node->kind == NODE_HINT)
        return;
    bool is_address = node->kind == NODE_ADDRESS && address_place(node)->kind == NODE_ELEMENT;
    if (node->kind == NODE_OPERATION) {
        check_operation(prober, node);
    } else if (node->kind == NODE_ASSIGN && node->op != OP_NONE) {
        check_update(prober, node);
    } else if (node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER || is_address) {
        struct node *place = is_address ? address_place(node) : node;
        check_operands(prober, place, 0);
        check_indices(prober, place, is_address && node_count(place) == 2);
    } else if (node->kind == NODE_CALL && !node->is_value &&
               text_equal(node->builtin->name, "atomic_add")) {
        check_atomic_sum(prober, node);
    } else if (node->kind == NODE_FOR) {
        check_loop(prober, node, counts_up_by_one(node));
    } else if (node->kind == NODE_THREADS) {
        check_loop(prober, threads_loop(node), true); // OpenMP knows only plain steps
    } else if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) {
        check_declaration(prober, node);
    } else {
        note_needs(prober, node);
        check_operands(prober, node, 0);
    }
}

static void check_routines(struct prober *prober, const struct node *routines)
{
    node_foreach (struct node *routine, routines) {
        check_node(prober, routine_body(routine));
        const struct node *parameters = routine_parameters(routine);
        node_foreach (struct node *parameter, parameters)
            prober->probes->may_read_unset |= parameter->symbol->space == SPACE_LOCAL;
        prober->probes->may_read_unset |= routine->symbol->pattern != NULL;
        if (routine->kind == NODE_KERNEL && !routine->symbol->pattern)
            prepend_statements(prober, routine, make_kernel_bases(prober, routine));
    }
}

void lower_checks(struct lowering *lowering, struct probes *probes)
{
    const struct program *program = lowering->program;
    struct prober prober = {.lowering = lowering, .probes = probes, .side = SIDE_DEVICE};
    check_routines(&prober, program->instances[SIDE_DEVICE]);
    check_routines(&prober, program->kernels);
    prober.side = SIDE_HOST;
    check_routines(&prober, program->instances[SIDE_HOST]);
    check_node(&prober, program->host);
}
