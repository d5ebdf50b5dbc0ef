#include "check/checker.h"

#include <math.h>

bool require_host(struct checker *checker, struct node *statement, const char *advice)
{
    if (checker->here.place == PLACE_HOST)
        return true;
    refuse(checker, statement, "wrong-place", "This block works only on the host, not in a %s. %s",
           checker->here.in_parallel ? "parallel loop"
           : checker->here.function  ? "function that the device calls"
                                     : "kernel",
           advice);
    discard(checker, statement);
    return false;
}

static void type_declaration(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    struct node *value = node_at(node, 0);
    if (symbol->type) {
        check_value(checker, value, symbol->type);
    } else {
        check_expression(checker, value);
        if (type_is_number(value->type))
            convert_for_storing(checker, value, variable_type(value));
        else if (value->type != &type_bool)
            refuse_type(checker, value, "a number, true or false");
        symbol->type = value->type;
    }
}

void check_declaration(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    if (symbol->role != ROLE_VARIABLE && checker->here.is_nested) {
        refuse(checker, node, "wrong-place",
               "A %s belongs to the whole program. Move it out of this loop, branch or kernel.",
               symbol->role == ROLE_CONSTANT ? "constant" : "parameter");
        symbol->role = ROLE_VARIABLE;
    }
    if (node_count(node) > 0)
        type_declaration(checker, node);
    scope_declare(checker, symbol);
}

void check_constant(struct checker *checker, struct node *node)
{
    struct node *value = node_at(node, 0);
    size_t errors_before = checker->diagnostics->error_count;
    type_declaration(checker, node);
    if (!value->is_constant) {
        if (checker->diagnostics->error_count == errors_before && value->type != &type_error)
            refuse(checker, value, "not-constant",
                   "A constant is made of numbers, arithmetic and the constants above it. For "
                   "anything else, use a variable.");
        node->symbol->type = &type_error;
    }
    make_integer_constant(checker, value);
    node->symbol->definition = node;
    scope_declare(checker, node->symbol);
}

static void check_variable_target(struct checker *checker, struct node *target)
{
    static const char *const fixed_kinds[] = {
        [ROLE_PARAMETER] = "a parameter",
        [ROLE_CONSTANT] = "a constant",
        [ROLE_INDEX] = "set by its loop",
        [ROLE_ARGUMENT] = "given from outside",
    };
    const struct symbol *symbol = target->symbol;
    if (target->type->kind == TYPE_ARRAY)
        refuse(checker, target, "type-mismatch",
               "“%s” is an array. Use a “set [ ]” block to change one element.", symbol->name);
    else if (symbol->role != ROLE_VARIABLE)
        refuse(checker, target, "read-only",
               "“%s” is %s, so it cannot change. Copy it into a variable.", symbol->name,
               fixed_kinds[symbol->role]);
    else if (symbol->place != checker->here.place)
        refuse(checker, target, "read-only",
               "Every work-item has its own copy of “%s”, so a change would be lost. Store results "
               "in an array, one element for each work-item.",
               symbol->name);
}

static void check_change(struct checker *checker, struct node *node, const struct type *type)
{
    struct node *step = node_at(node, 1);
    if (!check_numbers(checker, node, 1, 1) || !type_is_number(type))
        return;
    // This reads better, and lets an unsigned variable count down.
    if (step->kind == NODE_NUMBER && step->value < 0 && type_holds(type, -step->value)) {
        node->op = OP_SUBTRACT;
        step->text++;
        step->value = -step->value;
    }
    bool has_fraction =
        step->type->kind == TYPE_REAL && !(step->is_constant && step->value == floorl(step->value));
    if (type->kind == TYPE_REAL || !has_fraction) {
        convert_for_storing(checker, step, type);
        return;
    }
    // As in x = x + step, it is the sum that loses its fraction.
    convert(checker, step, default_type(step));
    report_warning(checker->diagnostics, step->origin, "lossy-conversion",
                   "The sum is stored as %s, so its fraction is dropped. Change by a whole number.",
                   type_describe(checker->arena, type));
}

static void check_assignment(struct checker *checker, struct node *node)
{
    struct node *target = node_at(node, 0);
    struct node *value = node_at(node, 1);
    check_expression(checker, target);
    if (target->kind == NODE_NAME && target->type != &type_error)
        check_variable_target(checker, target);
    if (node->op == OP_ADD && !type_is_number(target->type) && target->type != &type_error)
        refuse(checker, target, "type-mismatch", "“%s” is %s, so nothing adds to it.",
               target->symbol->name, type_describe(checker->arena, target->type));
    if (node->op == OP_NONE)
        check_value(checker, value, target->type);
    else
        check_change(checker, node, target->type);
}

static void check_inner_body(struct checker *checker, struct node *body, bool is_loop)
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
    for (size_t i = 0; i < node_count(node); i++) {
        if (node_at(node, i)->kind == NODE_SEQUENCE)
            check_inner_body(checker, node_at(node, i), false);
        else
            check_condition(checker, node_at(node, i));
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
    const struct node *limit = node_at(count, COUNT_LIMIT);
    const struct node *step = node_at(count, COUNT_STEP);
    bool overshoots =
        limit->is_constant &&
        !type_holds(&type_int, fabsl(limit->value) + (step->is_constant ? step->value : 1));
    return type == &type_int && overshoots ? &type_long : type;
}

static void check_count(struct checker *checker, struct node *node)
{
    struct symbol *counter = node_at(node, COUNT_COUNTER)->symbol;
    struct node *limit = node_at(node, COUNT_LIMIT);
    struct node *step = node_at(node, COUNT_STEP);
    counter->type = &type_int;
    if (check_numbers(checker, node, COUNT_FIRST, 3)) {
        counter->type = counter_type(node);
        // A whole counter stays whole under a limit such as n ÷ 2.
        bool keeps_fraction = limit->type->kind == TYPE_REAL && counter->type->kind != TYPE_REAL;
        convert_for_storing(checker, node_at(node, COUNT_FIRST), counter->type);
        convert_for_storing(checker, limit, keeps_fraction ? default_type(limit) : counter->type);
        convert_for_storing(checker, step, counter->type);
    }
    if (step->is_constant && step->value <= 0)
        refuse(checker, step, "out-of-range",
               "The step must be above 0, or the loop never ends. To count backwards, choose “down "
               "to”.");
    else if (step->is_constant && step->value * 65536 != floorl(step->value * 65536))
        report_warning(checker->diagnostics, step->origin, "lossy-conversion",
                       "A step of %Lg is not exact in binary, so the counter drifts and may miss "
                       "its limit. Count whole numbers, and multiply.",
                       step->value);

    struct scope scope = scope_open(checker);
    scope_declare(checker, counter);
    check_inner_body(checker, node_at(node, COUNT_BODY), true);
    scope_close(checker, &scope);
}

static void check_sequence(struct checker *checker, struct node *node)
{
    check_inner_body(checker, node, false);
}

static void check_while(struct checker *checker, struct node *node)
{
    size_t body = node->kind == NODE_WHILE;
    check_condition(checker, node_at(node, 1 - body));
    check_inner_body(checker, node_at(node, body), true);
}

static void check_for(struct checker *checker, struct node *node)
{
    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here.is_nested = true;
    struct node *start = node_at(node, FOR_DECLARATION);
    (start->kind == NODE_DECLARE ? check_declaration : check_assignment)(checker, start);
    check_condition(checker, node_at(node, FOR_CONDITION));
    check_assignment(checker, node_at(node, FOR_STEP));
    check_inner_body(checker, node_at(node, FOR_BODY), true);
    checker->here = outer;
    scope_close(checker, &scope);
}

static void check_repeat(struct checker *checker, struct node *node)
{
    struct node *times = node_at(node, 0);
    if (check_numbers(checker, node, 0, 1))
        convert(checker, times,
                times->type->kind == TYPE_REAL ? &type_double : type_promoted(default_type(times)));
    check_inner_body(checker, node_at(node, 1), true);
}

static void check_jump(struct checker *checker, struct node *node)
{
    const struct surroundings *here = &checker->here;
    if (node->kind == NODE_BREAK && here->in_switch) {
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
    if (checker->here.is_nested || checker->device_is_fixed)
        refuse(checker, node, "wrong-place",
               "A program chooses its device once, before any parallel work or call of a function. "
               "Keep one such block, at the top.");
    checker->device_is_fixed = true;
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
        [NODE_LAUNCH] = check_launch,
        [NODE_COUNT] = check_count,
        [NODE_REPEAT] = check_repeat,
        [NODE_PARALLEL] = check_parallel,
    };
    if (node->kind != NODE_ERROR)
        checks[node->kind](checker, node);
}

void check_body(struct checker *checker, struct node *body, struct surroundings surroundings)
{
    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here = surroundings;
    for (size_t i = 0; i < node_count(body); i++)
        check_statement(checker, node_at(body, i));
    checker->here = outer;
    scope_close(checker, &scope);
}
