// Loops and switches, in which a point can be reached in many ways. Each is followed once, for
// any round: a variable that it sets starts as a new term, with a bound if it only moves one way.
// After it, nothing more is known than at its start.
#include "compiler/analysis/range_walk.h"

#include "compiler/analysis/effects.h"

// The assignments to each variable in some code.
struct changes {
    struct ranges *ranges;
    struct list variables;
    struct map assignments; // a list for each
};

static void note_assignment(struct node *node, void *context)
{
    struct changes *changes = context;
    struct arena *arena = changes->ranges->algebra.arena;
    changes->ranges->steps++;
    if (node->kind != NODE_ASSIGN)
        return;
    const struct symbol *variable = assign_target(node)->kind == NODE_NAME
                                        ? assign_target(node)->symbol
                                        : vector_set_by(changes->ranges, node);
    if (!variable)
        return;
    struct list *assignments = map_get_at(&changes->assignments, variable);
    if (!assignments) {
        assignments = arena_alloc(arena, sizeof *assignments);
        map_set_at(arena, &changes->assignments, variable, assignments);
        list_add(arena, &changes->variables, variable);
    }
    list_add(arena, assignments, node);
}

// Whether the expression has one value all through the code, and is harmless to follow before it.
static bool is_invariant(const struct changes *changes, const struct node *node)
{
    if (node->kind == NODE_NAME)
        return path_value(changes->ranges, node->symbol) &&
               !map_get_at(&changes->assignments, node->symbol);
    bool is_plain = node->kind == NODE_NUMBER || node->kind == NODE_OPERATION ||
                    node->kind == NODE_CONVERT || node->kind == NODE_QUERY ||
                    (node->kind == NODE_CALL && !node_has_effect(node));
    for (size_t i = 0; is_plain && i < node_count(node); i++)
        is_plain = is_invariant(changes, node_at(node, i));
    return is_plain;
}

// The node that has the operator of `x += amount` or of `x = x + amount`. The amount comes last.
static const struct node *update_of(const struct node *assignment)
{
    const struct node *value = assign_value(assignment);
    bool is_spelt_out = assignment->op == OP_NONE && value->kind == NODE_OPERATION &&
                        node_count(value) == 2 && operation_left(value)->kind == NODE_NAME &&
                        operation_left(value)->symbol == assign_target(assignment)->symbol;
    return is_spelt_out ? value : assignment;
}

// A signed update that overflows leaves its variable as it was, but an unsigned one wraps around.
static bool keeps_direction(enum operator_kind op, const struct type *type)
{
    return op == OP_QUOTIENT || op == OP_SHIFT_RIGHT ||
           (type->is_signed && (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY));
}

// A term for the variable, which its first value bounds if all its assignments have one operator.
static struct term *follow_trend(const struct changes *changes, const struct symbol *variable,
                                 const struct poly *first)
{
    struct algebra *algebra = &changes->ranges->algebra;
    struct arena *arena = algebra->arena;
    const struct list *assignments = map_get_at(&changes->assignments, variable);
    enum operator_kind op = update_of(assignments->items[0])->op;
    bool scales = op != OP_ADD && op != OP_SUBTRACT;
    const struct fact *needs = scales ? fact_add(arena, first, NULL) : NULL;
    list_foreach (const struct node *assignment, assignments) {
        const struct node *amount = node_last(update_of(assignment));
        if (update_of(assignment)->op != op || !keeps_direction(op, variable->type) ||
            amount->type != variable->type || amount->type != type_promoted(amount->type) ||
            !is_invariant(changes, amount))
            return term_create(algebra, range_of_type(variable->type));
        const struct poly *number = ranges_follow(changes->ranges, amount).number;
        if (op != OP_SHIFT_RIGHT)
            needs = fact_add(arena, poly_scale(arena, number, 1, scales ? -1 : 0), needs);
    }
    struct term *term = term_create(algebra, range_of_type(variable->type));
    if (op == OP_ADD || op == OP_MULTIPLY)
        term_confine(arena, term, first, NULL, needs);
    else
        term_confine(arena, term, scales ? poly_constant(arena, 0) : NULL, first, needs);
    return term;
}

static bool is_exit(const struct node *node)
{
    return node->kind == NODE_RETURN || (node->kind == NODE_BREAK && !node->leaves_switch);
}

// Whether the loop's own variable goes by ones all the way to the limit in its test.
static bool counts_by_ones(const struct changes *changes, const struct node *loop,
                           const struct symbol *variable)
{
    const struct list *assignments = map_get_at(&changes->assignments, variable);
    if (loop->kind != NODE_FOR || for_declaration(loop)->symbol != variable ||
        assignments->count > 1 || assignments->items[0] != for_step(loop))
        return false;
    const struct node *test = loop_condition(loop);
    const struct node *update = update_of(for_step(loop));
    bool tests_limit = update->op == OP_ADD
                           ? test->op == OP_LESS || test->op == OP_LESS_EQUAL
                           : test->op == OP_GREATER || test->op == OP_GREATER_EQUAL;
    return (update->op == OP_ADD || update->op == OP_SUBTRACT) && tests_limit &&
           (variable->type == &type_int || variable->type == &type_long) &&
           test->kind == NODE_OPERATION && operation_left(test)->symbol == variable &&
           is_invariant(changes, operation_right(test)) && node_last(update)->is_constant &&
           node_last(update)->value == 1 && !node_contains(loop, is_exit);
}

// Whether the assignment is in the code, and in no branch or loop within it.
static bool happens_each_round(const struct node *code, const struct node *assignment)
{
    node_foreach (const struct node *part, code) {
        bool may_be_skipped = node_is_loop(part) || part->kind == NODE_IF ||
                              part->kind == NODE_SWITCH || part->kind == NODE_CHOICE;
        if (part == assignment || (!may_be_skipped && happens_each_round(part, assignment)))
            return true;
    }
    return false;
}

// What each round adds to an induction variable. Null for any other.
static const struct poly *step_of(const struct changes *changes, const struct node *loop,
                                  const struct symbol *variable)
{
    const struct list *assignments = map_get_at(&changes->assignments, variable);
    const struct node *update = update_of(assignments->items[0]);
    if (assignments->count > 1 || !happens_each_round(loop, assignments->items[0]) ||
        (update->op != OP_ADD && update->op != OP_SUBTRACT) ||
        !is_invariant(changes, node_last(update)))
        return NULL;
    return poly_scale(changes->ranges->algebra.arena,
                      ranges_follow(changes->ranges, node_last(update)).number,
                      update->op == OP_ADD ? 1 : -1, 0);
}

// `rounds` counts those that have been made, and is made when it is first needed.
static const struct poly *distance_moved(struct ranges *ranges, const struct poly *step,
                                         const struct poly **rounds)
{
    if (!*rounds)
        *rounds = term_create(&ranges->algebra, (struct range){0, INT32_MAX})->poly;
    return poly_multiply(ranges->algebra.arena, step, *rounds);
}

// A counter that goes by ones says more as a term of its own, unless it starts in some row.
static bool needs_rounds(const struct poly *first, const struct poly *step,
                         const struct poly *rounds)
{
    bool starts_in_row = false;
    for (size_t i = 0; first && i < first->count; i++)
        starts_in_row |= first->monomials[i].terms[1] != NULL;
    return rounds || poly_value(step) != 1 || starts_in_row;
}

// Puts the value in terms of the loop's rounds. False if it cannot be, or need not.
static bool follow_induction(const struct changes *changes, const struct node *loop,
                             const struct symbol *variable, struct value *value,
                             const struct poly **rounds)
{
    struct ranges *ranges = changes->ranges;
    const struct poly *step = step_of(changes, loop, variable);
    bool is_alone = changes->variables.count == 1 && loop->kind != NODE_COUNT;
    if (!step || (value->number && is_alone && !needs_rounds(value->number, step, NULL)))
        return false;
    const struct poly *distance = distance_moved(ranges, step, rounds);
    if (value->pointee)
        *value = move_pointer(ranges, OP_ADD, *value, (struct value){.number = distance});
    else
        value->number = poly_add(ranges->algebra.arena, value->number, 1, distance);
    return true;
}

// `rounds` is null unless the code is a loop whose induction variables are to be followed.
static void forget_in_rounds(struct ranges *ranges, const struct node *code,
                             const struct poly **rounds)
{
    struct changes changes = {.ranges = ranges};
    node_foreach (struct node *part, code) {
        if (code->kind != NODE_FOR || part != for_declaration(code))
            node_walk(part, note_assignment, &changes);
    }
    list_foreach (const struct symbol *variable, &changes.variables) {
        const struct value *before = path_value(ranges, variable);
        if (!before)
            continue;
        struct value value = {.pointee = before->pointee,
                              .queries = before->queries,
                              .may_be_unset = before->may_be_unset};
        struct value moved = *before;
        if (rounds && (moved.number || moved.pointee) &&
            follow_induction(&changes, code, variable, &moved, rounds)) {
            value = moved;
        } else if (variable->type->kind == TYPE_INTEGER && !value.may_be_unset) {
            struct term *term = follow_trend(&changes, variable, before->number);
            term->is_counter = before->number && counts_by_ones(&changes, code, variable);
            value.number = term->poly;
        }
        path_assign(ranges, variable, value);
    }
}

void forget_changes(struct ranges *ranges, const struct node *code)
{
    forget_in_rounds(ranges, code, NULL);
}

// Declares the counter of a counting loop that has not been lowered, and makes its test.
static struct value test_counter(struct ranges *ranges, const struct node *loop,
                                 const struct poly *first, const struct poly *limit,
                                 const struct poly *rounds)
{
    const struct symbol *counter = count_counter(loop)->symbol;
    bool rises = loop->op == OP_LESS || loop->op == OP_LESS_EQUAL;
    const struct poly *step =
        ranges->listener.reads_intent ? ranges_follow(ranges, count_step(loop)).number : NULL;
    if (step && first && needs_rounds(first, step, rounds)) {
        const struct poly *value = poly_add(ranges->algebra.arena, first, rises ? 1 : -1,
                                            distance_moved(ranges, step, &rounds));
        ranges_declare(ranges, counter, (struct value){.number = value});
        return compare_numbers(ranges, loop->op, value, limit);
    }
    if (!first || !limit || !count_step(loop)->is_constant)
        return (struct value){.when[true] = &fact_not_understood};
    struct term *term = term_create(&ranges->algebra, range_of_type(counter->type));
    term_confine(ranges->algebra.arena, term, rises ? first : NULL, rises ? NULL : first, NULL);
    term->is_counter = count_step(loop)->value == 1 && !node_contains(loop, is_exit);
    ranges_declare(ranges, counter, (struct value){.number = term->poly});
    return compare_numbers(ranges, loop->op, term->poly, limit);
}

// Follows what a loop works out once, before its first round.
static struct value follow_start(struct ranges *ranges, const struct node *loop)
{
    const struct node *start = loop->kind == NODE_COUNT    ? count_first(loop)
                               : loop->kind == NODE_REPEAT ? repeat_times(loop)
                               : loop->kind == NODE_FOR    ? for_declaration(loop)
                                                           : NULL;
    return start ? ranges_follow(ranges, start) : (struct value){0};
}

// Follows the test that lets a round go ahead.
static struct value follow_test(struct ranges *ranges, const struct node *loop, struct value start,
                                const struct poly *rounds)
{
    if (loop->kind == NODE_WHILE || loop->kind == NODE_FOR)
        return ranges_follow(ranges, loop_condition(loop));
    struct value test = {0};
    if (loop->kind == NODE_REPEAT) {
        test = compare_numbers(ranges, OP_GREATER, start.number,
                               poly_constant(ranges->algebra.arena, 0));
    } else if (loop->kind == NODE_COUNT) {
        struct value limit = ranges_follow(ranges, count_limit(loop));
        test = test_counter(ranges, loop, start.number, limit.number, rounds);
        test.queries = limit.queries;
    }
    test.queries |= start.queries;
    return test;
}

void follow_loop(struct ranges *ranges, const struct node *loop)
{
    size_t jumps = ranges->jumps;
    size_t continues = ranges->continues;
    ranges->barriers += node_contains(loop, node_has_barrier);
    struct value start = follow_start(ranges, loop);
    const struct poly *rounds = NULL;
    forget_in_rounds(ranges, loop, ranges->listener.reads_intent ? &rounds : NULL);
    // The loop may end at any time, and a checked one even before its first test.
    struct path after = ranges->path;
    path_assume(ranges, follow_test(ranges, loop, start, rounds), true);
    struct path before_body = ranges->path;
    ranges_follow(ranges, loop_body(loop));
    if (ranges->continues != continues) {
        path_rewind(ranges, before_body);
        forget_changes(ranges, loop_body(loop));
        path_obscure(ranges);
    }
    if (loop->kind == NODE_FOR || loop->kind == NODE_DO)
        ranges_follow(ranges, loop->kind == NODE_FOR ? for_step(loop) : loop_condition(loop));
    ranges->continues = continues;
    path_rewind(ranges, after);
    if (ranges->jumps != jumps)
        path_obscure(ranges);
}

void follow_switch(struct ranges *ranges, const struct node *node)
{
    size_t jumps = ranges->jumps;
    struct value choice = ranges_follow(ranges, switch_value(node));
    forget_changes(ranges, switch_cases(node));
    struct path start = ranges->path;
    node_foreach (const struct node *entry, switch_cases(node)) {
        path_assume(ranges, choice, true);
        ranges_follow(ranges, entry);
        path_rewind(ranges, start);
    }
    if (ranges->jumps != jumps)
        path_obscure(ranges);
}
