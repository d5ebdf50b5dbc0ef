#include "compiler/check/checker.h"

#include <math.h>

bool require_host(struct checker *checker, struct node *statement, const char *advice)
{
    if (checker->here.side == SIDE_HOST)
        return true;
    reject(checker, statement, "wrong-place", "This block works only on the host, not in %s. %s",
           checker->here.in_parallel ? "a parallel loop"
           : checker->here.function  ? "a function that the device calls"
                                     : "a kernel",
           advice);
    return false;
}

bool require_kernel_top(struct checker *checker, struct node *statement)
{
    if (!checker->here.is_kernel_top)
        refuse(checker, statement, "wrong-place",
               "Local memory belongs to a group of work-items, and the host cannot see it. Put "
               "this block directly in a kernel block, outside any loop or branch.");
    return checker->here.is_kernel_top;
}

bool require_start(struct checker *checker, struct node *statement)
{
    bool is_late = checker->here.is_nested || checker->device_is_used;
    if (is_late)
        refuse(checker, statement, "wrong-place",
               "This block must come before any parallel work or call of a function. Keep it at "
               "the top, outside any loop or branch.");
    return !is_late;
}

void check_inner_body(struct checker *checker, struct node *body, bool is_loop)
{
    struct surroundings inner = checker->here;
    inner.is_nested = true;
    inner.is_kernel_top = false;
    inner.in_loop |= is_loop;
    inner.in_switch &= !is_loop;
    check_body(checker, body, inner);
}

static void check_if(struct checker *checker, struct node *node)
{
    node_foreach (struct node *operand, node) {
        if (operand->kind == NODE_SEQUENCE)
            check_inner_body(checker, operand, false);
        else
            check_condition(checker, operand);
    }
}

// Signed, so that counting down to 0 ends, and wide enough for the first value, limit and step.
static const struct type *counter_type(const struct node *count)
{
    const struct type *type = &type_int;
    bool has_fraction = false;
    for (size_t i = COUNT_FIRST; i <= COUNT_STEP; i++) {
        const struct type *part = variable_type(node_at(count, i));
        has_fraction |= part->kind == TYPE_REAL && i != COUNT_LIMIT;
        if (part->kind == TYPE_INTEGER && type_promoted(part) != &type_int)
            part = &type_long;
        if (part->kind == TYPE_INTEGER || i != COUNT_LIMIT || has_fraction)
            type = type_common(type, part);
    }
    // The counter goes one step past its limit before the loop ends.
    const struct node *limit = count_limit(count);
    const struct node *step = count_step(count);
    bool overshoots =
        limit->is_constant &&
        !type_holds(&type_int, fabsl(limit->value) + (step->is_constant ? step->value : 1));
    return type == &type_int && overshoots ? &type_long : type;
}

void check_count(struct checker *checker, struct node *node)
{
    struct symbol *counter = count_counter(node)->symbol;
    struct node *limit = count_limit(node);
    struct node *step = count_step(node);
    counter->type = &type_int;
    if (check_numbers(checker, node, COUNT_FIRST, 3)) {
        counter->type = counter_type(node);
        // A whole counter stays whole under a limit such as n ÷ 2.
        bool keeps_fraction = limit->type->kind == TYPE_REAL && counter->type->kind != TYPE_REAL;
        convert_for_storing(checker, count_first(node), counter->type);
        convert_for_storing(checker, limit, keeps_fraction ? default_type(limit) : counter->type);
        convert_for_storing(checker, step, counter->type);
    }
    if (step->is_constant && step->value <= 0)
        refuse(checker, step, "out-of-range",
               "The step must be above 0, or the loop never ends. To count backwards, choose “down "
               "to”.");
    else if (step->is_constant && step->value * 65536 != floorl(step->value * 65536))
        warn_about(checker, step, "lossy-conversion",
                   "A step of %Lg is not exact in binary, so the counter drifts and may miss "
                   "its limit. Count whole numbers, and multiply.",
                   step->value);

    struct scope scope = scope_open(checker);
    scope_declare(checker, counter);
    check_inner_body(checker, loop_body(node), true);
    scope_close(checker, &scope);
}

static void check_sequence(struct checker *checker, struct node *node)
{
    check_inner_body(checker, node, false);
}

static bool divides(const struct node *node, const struct symbol *variable)
{
    bool found =
        node->kind == NODE_ASSIGN && assign_target(node)->symbol == variable &&
        (node->op == OP_DIVIDE || (node->op == OP_NONE && assign_value(node)->op == OP_DIVIDE));
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = divides(node_at(node, i), variable);
    return found;
}

// The usual loop of a reduction, but written with ÷.
static void warn_if_halving_a_real(struct checker *checker, const struct node *loop,
                                   const struct node *condition)
{
    if (condition->op != OP_GREATER && condition->op != OP_NOT_EQUAL)
        return;
    const struct node *counter = operation_left(condition);
    const struct node *limit = operation_right(condition);
    if (counter->kind == NODE_NAME && counter->type->kind == TYPE_REAL && limit->is_constant &&
        limit->value == 0 && divides(loop, counter->symbol))
        warn_about(checker, condition, "fixed-comparison",
                   "÷ keeps the fraction, so “%s” goes on to 0.5, 0.25 and so on before this "
                   "ends the loop. Use “quotient” in place of each ÷.",
                   counter->symbol->name);
}

static void check_while(struct checker *checker, struct node *node)
{
    check_condition(checker, loop_condition(node));
    check_inner_body(checker, loop_body(node), true);
    warn_if_halving_a_real(checker, node, loop_condition(node));
}

static void check_for(struct checker *checker, struct node *node)
{
    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here.is_nested = true;
    struct node *start = for_declaration(node);
    (start->kind == NODE_DECLARE ? check_declaration : check_assignment)(checker, start);
    check_condition(checker, loop_condition(node));
    check_assignment(checker, for_step(node));
    check_inner_body(checker, loop_body(node), true);
    warn_if_halving_a_real(checker, node, loop_condition(node));
    checker->here = outer;
    scope_close(checker, &scope);
}

static void check_repeat(struct checker *checker, struct node *node)
{
    struct node *times = repeat_times(node);
    if (check_numbers(checker, node, REPEAT_TIMES, 1))
        convert(checker, times,
                times->type->kind == TYPE_REAL ? &type_double : type_promoted(default_type(times)));
    check_inner_body(checker, loop_body(node), true);
}

static void check_jump(struct checker *checker, struct node *node)
{
    const struct surroundings *here = &checker->here;
    if (node->leaves_switch) {
        if (!here->in_switch)
            refuse(checker, node, "wrong-place",
                   "This block belongs in a case of a switch, outside any loop in that case.");
    } else if (node->kind == NODE_BREAK && here->in_switch) {
        refuse(checker, node, "wrong-place",
               "A loop cannot be left from inside a switch. Set a variable here, and test it after "
               "the switch.");
    } else if (here->in_loop) {
        return;
    } else if (!here->in_parallel) {
        refuse(checker, node, "wrong-place", "This block is not in a loop. Move it into one.");
    } else if (node->kind == NODE_CONTINUE) {
        node->kind = NODE_RETURN;
    } else {
        refuse(checker, node, "wrong-place",
               "A parallel loop cannot be left early, because its rounds run at the same time. "
               "“Continue” skips the rest of one round.");
    }
}

static void check_device_choice(struct checker *checker, struct node *node)
{
    if (node_count(node) > 0) {
        struct node *choice = chosen_device(node);
        check_expression(checker, choice);
        if (type_is_number(choice->type))
            require_whole_number(checker, choice);
        else if (!type_is_textual(choice->type))
            refuse_type(checker, choice, "a device’s number, or part of its name");
    }
    if (checker->device_is_chosen)
        refuse(checker, node, "wrong-place",
               "A program chooses its device once. Keep one such block, at the top. For a second "
               "device, make a queue on it.");
    else
        require_start(checker, node);
    checker->device_is_chosen = true;
}

static void check_scoped(struct checker *checker, struct node *node)
{
    struct node *guard = scoped_guard(node);
    if (guard->kind == NODE_CALL)
        check_call(checker, guard);
    struct mapping mapping = {.outer = checker->mapped};
    if (guard->kind == NODE_CALL && guard->builtin->rule == RULE_MAPS)
        mapping.buffer = call_argument(guard, 0)->symbol;
    checker->mapped = &mapping;
    check_inner_body(checker, scoped_body(node), false);
    checker->mapped = mapping.outer;
}

static void check_statement(struct checker *checker, struct node *node)
{
    static void (*const checks[])(struct checker *, struct node *) = {
        [NODE_DECLARE] = check_declaration,
        [NODE_ARRAY] = check_array,
        [NODE_ASSIGN] = check_assignment,
        [NODE_IF] = check_if,
        [NODE_SEQUENCE] = check_sequence,
        [NODE_WHILE] = check_while,
        [NODE_DO] = check_while,
        [NODE_FOR] = check_for,
        [NODE_CALL] = check_call,
        [NODE_BREAK] = check_jump,
        [NODE_CONTINUE] = check_jump,
        [NODE_RETURN] = check_return,
        [NODE_INVOKE] = check_invocation,
        [NODE_SWITCH] = check_switch,
        [NODE_PRINT] = check_print,
        [NODE_PRINT_ARRAYS] = check_print_arrays,
        [NODE_PRINT_FORMAT] = check_print_format,
        [NODE_USE_DEVICE] = check_device_choice,
        [NODE_SCOPED] = check_scoped,
        [NODE_UNROLL] = check_unroll,
        [NODE_THREADS] = check_threads,
        [NODE_HINT] = check_hint,
        [NODE_QUALIFY] = check_qualifier,
        [NODE_RAW] = check_raw,
        [NODE_LAUNCH] = check_launch,
        [NODE_COUNT] = check_count,
        [NODE_REPEAT] = check_repeat,
        [NODE_PARALLEL] = check_parallel,
        [NODE_PATTERN] = check_pattern,
    };
    if (node->kind != NODE_ERROR)
        checks[node->kind](checker, node);
}

void check_body(struct checker *checker, struct node *body, struct surroundings surroundings)
{
    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here = surroundings;
    node_foreach (struct node *statement, body)
        check_statement(checker, statement);
    checker->here = outer;
    scope_close(checker, &scope);
}
