// The values of expressions, and the facts that tests give.
#include "compiler/analysis/range_walk.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/prover.h"

#include <math.h>

static bool is_safe(struct ranges *ranges, const struct node *node, const struct fact *goals)
{
    const struct range_listener *listener = &ranges->listener;
    return !listener->operation ||
           listener->operation(listener->context, node, goals, ranges->path.facts);
}

// `b` is `a` again if the operator takes one number.
static const struct poly *calculate(struct ranges *ranges, const struct node *node,
                                    const struct type *type, const struct poly *a,
                                    const struct poly *b)
{
    struct algebra *algebra = &ranges->algebra;
    struct arena *arena = algebra->arena;
    const struct poly *exact = number_exact(arena, node->op, a, b);
    bool divides = node->op == OP_QUOTIENT || node->op == OP_REMAINDER;
    if (ranges->listener.reads_intent && node->op == OP_QUOTIENT && poly_value(a) >= 0 &&
        poly_value(b) > 0)
        return poly_constant(arena, truncl(poly_value(a) / poly_value(b)));
    if (divides) {
        // Of the divisors below 0, only -1 can go wrong.
        const struct poly *margin =
            poly_value(b) < -1 ? poly_scale(arena, b, -1, 0) : poly_scale(arena, b, 1, -1);
        is_safe(ranges, node, fact_add(arena, margin, NULL));
    } else if (type->is_signed && operator_info(node->op)->family == FAMILY_ARITHMETIC) {
        return is_safe(ranges, node, fact_add_within(arena, exact, range_of_type(type), NULL))
                   ? exact
                   : NULL;
    }
    return exact ? number_wrap(algebra, type, exact, ranges->path.facts)
                 : number_bounded(algebra, type, node->op, a, b);
}

// Two numbers that differ are at least 1 apart, which is a fact if their order is known.
static const struct fact *differ(struct ranges *ranges, const struct poly *difference)
{
    struct arena *arena = ranges->algebra.arena;
    for (int side = -1; side <= 1; side += 2) {
        const struct fact ordered = {poly_scale(arena, difference, side, 0), NULL};
        if (always_holds(&ranges->algebra, &ordered, ranges->path.facts))
            return fact_add(arena, poly_scale(arena, ordered.poly, 1, -1), NULL);
    }
    return &fact_not_understood;
}

struct value compare_numbers(struct ranges *ranges, enum operator_kind op, const struct poly *left,
                             const struct poly *right)
{
    struct arena *arena = ranges->algebra.arena;
    const struct poly *difference = poly_add(arena, left, -1, right);
    const struct range_listener *listener = &ranges->listener;
    const struct fact *assumed =
        listener->comparison ? listener->comparison(listener->context, difference) : NULL;
    struct value test = {0};
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
        test.when[op == OP_EQUAL] = fact_add_within(arena, difference, (struct range){0, 0}, NULL);
        test.when[op != OP_EQUAL] = assumed ? assumed : differ(ranges, difference);
        return test;
    }
    const struct poly *margin =
        poly_scale(arena, difference, op == OP_LESS || op == OP_LESS_EQUAL ? -1 : 1,
                   op == OP_LESS || op == OP_GREATER ? -1 : 0);
    test.when[true] = fact_add(arena, margin, NULL);
    test.when[false] = fact_add(arena, poly_scale(arena, margin, -1, -1), NULL);
    return test;
}

static struct value negate(struct value test)
{
    return (struct value){.when = {test.when[true], test.when[false]}, .queries = test.queries};
}

static struct value follow_logic(struct ranges *ranges, const struct node *node)
{
    struct value left = ranges_follow(ranges, operation_left(node));
    if (node->op == OP_NOT)
        return negate(left);
    // a || b is !(!a && !b).
    bool is_or = node->op == OP_OR;
    struct fork fork = path_fork(ranges, is_or ? negate(left) : left);
    struct value right = ranges_follow(ranges, operation_right(node));
    path_turn(ranges, &fork);
    path_join(ranges, &fork);
    struct value test = {.when = {&fact_not_understood, &fact_not_understood}};
    test.when[!is_or] = fact_add_all(ranges->algebra.arena, right.when[!is_or], left.when[!is_or]);
    return test;
}

struct value follow_operation(struct ranges *ranges, const struct node *node)
{
    enum operator_family family = operator_info(node->op)->family;
    if (family == FAMILY_LOGIC && node->type == &type_bool)
        return follow_logic(ranges, node);
    struct value left = ranges_follow(ranges, operation_left(node));
    struct value right = node_count(node) > 1 ? ranges_follow(ranges, operation_right(node)) : left;
    if (family == FAMILY_SEQUENCE)
        return right;
    if (node->type->kind == TYPE_POINTER)
        return move_pointer(ranges, node->op, left, right);
    if (!left.number || !right.number)
        return combine_lanes(ranges, node->op, left, right);
    if (family == FAMILY_COMPARISON)
        return compare_numbers(ranges, node->op, left.number, right.number);
    // The checker's own value may differ from the device's if a real had a part in it.
    if (node->is_constant && !poly_latest(left.number) && !poly_latest(right.number))
        return (struct value){.number = poly_constant(ranges->algebra.arena, node->value)};
    if (node->type->kind != TYPE_INTEGER || node->type->is_open)
        return (struct value){0};
    return (struct value){
        .number = calculate(ranges, node, type_promoted(node->type), left.number, right.number)};
}

struct value follow_choice(struct ranges *ranges, const struct node *node)
{
    struct value test = ranges_follow(ranges, choice_condition(node));
    // A choice for each lane works out both sides.
    if (choice_condition(node)->type != &type_bool) {
        ranges_follow(ranges, choice_then(node));
        ranges_follow(ranges, choice_else(node));
        return (struct value){0};
    }
    struct fork fork = path_fork(ranges, test);
    struct value if_true = ranges_follow(ranges, choice_then(node));
    path_turn(ranges, &fork);
    struct value if_false = ranges_follow(ranges, choice_else(node));
    path_join(ranges, &fork);
    return path_merge(ranges, &fork, if_true, if_false);
}

// No index is proven from the result, since a driver's clamp may let a NaN through.
static void require_fit(struct ranges *ranges, const struct node *node, const struct range *reals)
{
    bool fits =
        reals && reals->low >= type_lowest(node->type) && reals->high <= type_highest(node->type);
    is_safe(ranges, node, fits ? NULL : &fact_not_understood);
}

struct value follow_conversion(struct ranges *ranges, const struct node *node)
{
    const struct type *from = cast_value(node)->type;
    struct value value = ranges_follow(ranges, cast_value(node));
    const struct poly *number = value.number;
    if (node->type->kind == TYPE_REAL)
        return (struct value){.reals =
                                  number ? reals_around(ranges, poly_range(number)) : value.reals};
    if (node->type->kind != TYPE_INTEGER || node->cast.saturates)
        return (struct value){.lanes = value.lanes};
    if (from->kind == TYPE_REAL)
        require_fit(ranges, node, value.reals);
    if (from == &type_bool)
        number = term_create(&ranges->algebra, (struct range){0, 1})->poly;
    else if (!number || !type_holds(node->type, range_of_type(from).low) ||
             !type_holds(node->type, range_of_type(from).high))
        number = number_wrap(&ranges->algebra, node->type, number, ranges->path.facts);
    return (struct value){.number = number};
}

// mul24 has no addend.
static const struct poly *multiply_24_bits(struct ranges *ranges, const struct node *call,
                                           const struct poly *const arguments[3])
{
    struct arena *arena = ranges->algebra.arena;
    struct range narrow = call->type->is_signed ? (struct range){-0x1p23L, 0x1p23L - 1}
                                                : (struct range){0, 0x1p24L - 1};
    const struct poly *product = poly_multiply(arena, arguments[0], arguments[1]);
    const struct poly *sum = arguments[2] ? poly_add(arena, product, 1, arguments[2]) : product;
    const struct fact *goals = NULL;
    for (int i = 0; i < 2; i++) {
        goals = fact_add_within(arena, arguments[i], narrow, goals);
        goals = fact_add_within(arena, i == 0 ? product : sum, range_of_type(call->type), goals);
    }
    return is_safe(ranges, call, goals) ? sum : NULL;
}

unsigned dimensions_asked(unsigned queries, enum grid_query query)
{
    return queries >> query * MAX_RANK & ((1U << MAX_RANK) - 1);
}

// A dimension that is not known may be any.
static const struct poly *ask_grid(struct ranges *ranges, enum grid_query query,
                                   long double dimension)
{
    for (int d = 0; d < MAX_RANK; d++)
        ranges->queries |= (unsigned)(isnan(dimension) || dimension == d) << (query * MAX_RANK + d);
    return dimension >= 0 && dimension < MAX_RANK ? ranges->grid[(int)dimension][query] : NULL;
}

static const struct poly *call_on_numbers(struct ranges *ranges, const struct node *call,
                                          const struct poly *const arguments[3])
{
    static const char *const grid_queries[GRID_QUERY_COUNT] = {
        "get_global_id",  "get_local_id",   "get_group_id",     "get_global_size",
        "get_local_size", "get_num_groups", "get_global_offset"};
    struct algebra *algebra = &ranges->algebra;
    const char *name = call->builtin->name;
    const struct poly *first = arguments[0];
    size_t query = text_position(grid_queries, GRID_QUERY_COUNT, name);
    if (query < GRID_QUERY_COUNT)
        return ask_grid(ranges, (enum grid_query)query, poly_value(first));
    if (text_equal(name, "min") || text_equal(name, "max"))
        return number_extreme(algebra, text_equal(name, "min") ? -1 : 1, first, arguments[1]);
    if (text_equal(name, "clamp"))
        return number_clamp(algebra, call->type, arguments[1], arguments[2]);
    if (text_equal(name, "mul24") || text_equal(name, "mad24"))
        return multiply_24_bits(ranges, call, arguments);
    if (!text_equal(name, "abs"))
        return NULL;
    const struct poly *size =
        number_extreme(algebra, 1, first, poly_scale(algebra->arena, first, -1, 0));
    if (call->type->is_signed)
        is_safe(ranges, call,
                fact_add(algebra->arena,
                         poly_scale(algebra->arena, first, 1, type_highest(call->type)), NULL));
    return number_wrap(algebra, call->type, size, ranges->path.facts);
}

static struct value call_on_lanes(struct ranges *ranges, const struct node *call,
                                  const struct value values[3])
{
    const struct poly **lanes =
        arena_alloc(ranges->algebra.arena, MAX_FOLLOWED_LANES * sizeof(void *));
    struct node scalar = *call;
    scalar.type = type_lane(call->type);
    for (int i = 0; scalar.type->kind == TYPE_INTEGER && i < MAX_FOLLOWED_LANES; i++) {
        const struct poly *numbers[] = {lane_of(values[0], i), lane_of(values[1], i),
                                        lane_of(values[2], i)};
        lanes[i] = numbers[0] && numbers[1] ? call_on_numbers(ranges, &scalar, numbers) : NULL;
    }
    return (struct value){.lanes = lanes};
}

struct value follow_builtin(struct ranges *ranges, const struct node *call)
{
    struct value values[3] = {0};
    bool has_numbers = call->type->kind == TYPE_INTEGER && node_count(call) > 0;
    for (size_t i = 0; i < node_count(call); i++) {
        struct value value = ranges_follow(ranges, call_argument(call, i));
        has_numbers &= value.number && i < COUNT_OF(values);
        if (i < COUNT_OF(values))
            values[i] = value;
    }
    ranges->barriers += node_has_barrier(call);
    if (ranges->listener.call)
        ranges->listener.call(ranges->listener.context, call, values);
    if (ranges->listener.reads_intent && text_starts_with(call->builtin->name, "get_image_"))
        return follow_image_size(ranges, call, values[0]);
    if (values[0].lanes)
        return call_on_lanes(ranges, call, values);
    if (call->type->kind == TYPE_REAL)
        return (struct value){.reals = reals_of_call(ranges, call, values)};
    const struct poly *numbers[] = {values[0].number, values[1].number, values[2].number};
    return (struct value){.number = has_numbers ? call_on_numbers(ranges, call, numbers) : NULL};
}

static struct value follow_update(struct ranges *ranges, const struct node *node,
                                  const struct poly *old, const struct poly *amount)
{
    const struct type *type = assign_target(node)->type;
    if (!old || !amount)
        return (struct value){0};
    const struct type *common = type_common(type, assign_value(node)->type);
    const struct fact *facts = ranges->path.facts;
    if (common != type)
        old = number_wrap(&ranges->algebra, common, old, facts);
    const struct poly *result = calculate(ranges, node, common, old, amount);
    if (common != type)
        result = number_wrap(&ranges->algebra, type, result, facts);
    return (struct value){.number = result};
}

struct value follow_assignment(struct ranges *ranges, const struct node *node)
{
    struct algebra *algebra = &ranges->algebra;
    const struct node *target = assign_target(node);
    bool is_whole = target->type->kind == TYPE_INTEGER;
    struct value old = {0};
    if (target->kind == NODE_ELEMENT)
        follow_access(ranges, target, node);
    else if (target->kind != NODE_NAME || node->op != OP_NONE)
        old = ranges_follow(ranges, target);
    struct value value = ranges_follow(ranges, assign_value(node));
    if (node->op != OP_NONE) {
        if (is_whole && !old.number)
            old.number = number_unknown(algebra, target->type);
        value = target->type->kind == TYPE_POINTER ? move_pointer(ranges, node->op, old, value)
                : old.lanes                        ? combine_lanes(ranges, node->op, old, value)
                            : follow_update(ranges, node, old.number, value.number);
    }
    assign_lanes(ranges, node, value);
    // Any other place may not exist, and the assignment then gives 0.
    if (target->kind != NODE_NAME)
        return (struct value){0};
    if (is_whole && !value.number)
        value.number = number_unknown(algebra, target->type);
    value.queries = ranges->queries | ranges->path.guarding_queries;
    path_assign(ranges, target->symbol, value);
    return node->increment == INCREMENT_POSTFIX ? old : value;
}
