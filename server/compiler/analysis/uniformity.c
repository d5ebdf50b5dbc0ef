// Follows which values differ between work-items, to warn before a run of the two mistakes that
// a run often hides: a barrier that not all of a group reach, and an element that many write.
#include "compiler/check/checker.h"

// Each round carries facts one step back around a loop. More would only find more warnings.
enum { MAX_ROUNDS = 16 };

struct analysis {
    struct checker *checker;
    const struct device_body *code;
    bool has_changed;
    bool is_reporting;
    struct control after_return; // from the returns so far
    struct control after_jump;   // from the breaks and continues so far in this loop
};

static enum variance wider(enum variance a, enum variance b)
{
    return a > b ? a : b;
}

static struct control combine(struct control a, struct control b)
{
    return (struct control){wider(a.variance, b.variance), a.picks_one || b.picks_one,
                            a.sources | b.sources};
}

enum variance variance_of(const struct node *node)
{
    enum variance variance = SAME_IN_LAUNCH;
    if (node->kind == NODE_QUERY)
        return variance;
    // A function that the group runs together is taken to give all of them one result.
    if (node->kind == NODE_INVOKE && node_has_barrier(node))
        return SAME_IN_GROUP;
    if (node->kind == NODE_NAME && node->symbol)
        variance = node->symbol->space == SPACE_LOCAL ? SAME_IN_GROUP : node->symbol->variance;
    if (node->kind == NODE_CALL)
        variance = node->builtin->variance;
    for (size_t i = 0; i < node_count(node); i++)
        variance = wider(variance, variance_of(node_at(node, i)));
    return variance;
}

// Whether the condition, when it is `outcome`, pins down something that differs per work-item.
static bool picks_one(const struct node *condition, bool outcome)
{
    if (variance_of(condition) != DIFFERS_PER_ITEM)
        return false;
    // What a variable or a function tested cannot be seen from here, so it is trusted.
    if (condition->kind != NODE_OPERATION)
        return true;
    const struct node *left = operation_left(condition);
    const struct node *right = node_last(condition);
    switch (condition->op) {
    case OP_NOT:
        return picks_one(left, !outcome);
    case OP_AND:
    case OP_OR:
        return (condition->op == OP_AND) == outcome &&
               (picks_one(left, outcome) || picks_one(right, outcome));
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        // Many work-items share a remainder, or find the same value in an array.
        return (condition->op == OP_EQUAL) == outcome && left->op != OP_REMAINDER &&
               left->op != OP_BIT_AND && left->kind != NODE_ELEMENT;
    default:
        break;
    }
    bool left_varies = variance_of(left) == DIFFERS_PER_ITEM;
    const struct node *limit = left_varies ? right : left;
    bool is_below =
        (condition->op == OP_LESS || condition->op == OP_LESS_EQUAL) == (left_varies == outcome);
    bool includes_limit =
        (condition->op == OP_LESS_EQUAL || condition->op == OP_GREATER_EQUAL) == outcome;
    // The first of all, or the last of a count minus something.
    return is_below ? limit->is_constant && limit->value == !includes_limit
                    : limit->op == OP_SUBTRACT;
}

static void widen(struct analysis *analysis, struct symbol *symbol, struct control control)
{
    if (symbol && (control.variance > symbol->variance || control.sources & ~symbol->sources)) {
        symbol->variance = wider(symbol->variance, control.variance);
        symbol->sources |= control.sources;
        analysis->has_changed = true;
    }
}

static struct control decided_by(const struct node *node)
{
    return (struct control){.variance = variance_of(node), .sources = sources_of(node)};
}

static bool is_group_copy(const struct node *node)
{
    return node->kind == NODE_CALL && node->builtin->rule == RULE_GROUP_COPY;
}

static void check_copy(const struct analysis *analysis, const struct node *node)
{
    struct diagnostics *diagnostics = analysis->checker->diagnostics;
    if (is_group_copy(node) && variance_of(node) == DIFFERS_PER_ITEM && !analysis->code->is_alone)
        report_warning(diagnostics, node->origin, "barrier-divergence",
                       "The whole group makes one copy, so all its work-items must give the same "
                       "values here. Use the group’s id, not the work-item’s.");
    else if (node->kind == NODE_DECLARE && node->symbol->type == &type_copy &&
             !node->symbol->is_read)
        report_warning(diagnostics, node->origin, "unfinished-transfer",
                       "Nothing waits for this copy, so it may never end. Add a “wait for copy” "
                       "block, or use “start copy again” for one that has a name already.");
}

// Looks through one statement, without its bodies.
static void check_barriers(const struct analysis *analysis, const struct node *node,
                           struct control control)
{
    for (size_t i = 0; i < node_count(node); i++) {
        if (node_at(node, i)->kind != NODE_SEQUENCE)
            check_barriers(analysis, node_at(node, i), control);
    }
    if (!analysis->code->is_parallel_loop)
        check_copy(analysis, node);
    if (!node_has_barrier(node))
        return;
    struct diagnostics *diagnostics = analysis->checker->diagnostics;
    if (analysis->code->is_parallel_loop)
        report_error(diagnostics, node->origin, "wrong-place",
                     "A parallel loop has no groups of its own for a barrier to wait for. Use a "
                     "kernel block, or split the loop in two.");
    else if (control.variance == DIFFERS_PER_ITEM && !analysis->code->is_alone)
        report_warning(diagnostics, node->origin, "barrier-divergence",
                       "Some work-items of a group may %s, and the others would wait "
                       "for them or go wrong. Let all of them reach it, and put the test around "
                       "the blocks before and after it.",
                       analysis->after_return.variance == DIFFERS_PER_ITEM
                           ? "stop before this barrier"
                           : "skip this barrier");
}

// Looks through one statement, without its bodies, for whatever it changes.
static void visit_changes(struct analysis *analysis, const struct node *node,
                          struct control control)
{
    for (size_t i = 0; node->kind != NODE_SEQUENCE && i < node_count(node); i++) {
        const struct node *target = node_at(node, i);
        visit_changes(analysis, target, control);
        if (!node_changes(node, i) || target->type == &type_error || !place_root(target))
            continue;
        if (place_space(target) == SPACE_PRIVATE || node_moves_pointer(node))
            widen(analysis, place_root(target), combine(control, decided_by(node)));
        // A function's arguments may differ.
        else if (node->kind == NODE_ASSIGN && analysis->is_reporting &&
                 !analysis->code->is_function)
            check_shared_write(analysis->checker, analysis->code, node, control);
    }
}

static void visit(struct analysis *analysis, const struct node *node, struct control control);

static void visit_branches(struct analysis *analysis, const struct node *node,
                           struct control control)
{
    for (size_t i = 0; i + 1 < node_count(node); i += 2) {
        const struct node *condition = node_at(node, i);
        const struct node *body = node_at(node, i + 1);
        control = combine(control, decided_by(condition));
        visit(analysis, body,
              combine(control, (struct control){.picks_one = picks_one(condition, true)}));
        control.picks_one |= picks_one(condition, false);
        // Those that go on are those for which the condition was false.
        enum node_kind last = node_count(body) > 0 ? node_last(body)->kind : NODE_ERROR;
        if (last == NODE_RETURN || last == NODE_CONTINUE)
            (last == NODE_RETURN ? &analysis->after_return : &analysis->after_jump)->picks_one |=
                picks_one(condition, false);
    }
    if (node_count(node) % 2 == 1)
        visit(analysis, node_last(node), control);
}

static bool is_continue(const struct node *node)
{
    return node->kind == NODE_CONTINUE;
}

static void visit_switch(struct analysis *analysis, const struct node *node, struct control control)
{
    enum variance variance = variance_of(switch_value(node));
    struct control outer_jump = analysis->after_jump;
    visit(analysis, switch_cases(node),
          combine(control, (struct control){variance, variance == DIFFERS_PER_ITEM,
                                            sources_of(switch_value(node))}));
    // Those who leave the switch early meet the others after it.
    if (!node_contains(node, is_continue))
        analysis->after_jump = outer_jump;
}

static bool is_break_or_return(const struct node *node)
{
    return (node->kind == NODE_BREAK && !node->leaves_switch) || node->kind == NODE_RETURN;
}

static void visit_loop(struct analysis *analysis, const struct node *node, struct control control)
{
    // A counter is judged by its own start and step: all who are in a round together agree on it.
    struct control outer_jump = analysis->after_jump;
    analysis->after_jump = (struct control){0};
    if (node->kind == NODE_COUNT)
        widen(analysis, count_counter(node)->symbol,
              combine(decided_by(count_first(node)), decided_by(count_step(node))));

    struct node *body = loop_body(node);
    for (size_t i = 0; i < node_count(node); i++) {
        struct node *part = node_at(node, i);
        if (node->kind == NODE_FOR && part == loop_condition(node))
            visit_changes(analysis, part, control);
        if (part->kind == NODE_DECLARE || (part->kind == NODE_ASSIGN && !part->is_value))
            visit(analysis, part, (struct control){0});
        else if (part != body)
            control = combine(control, decided_by(part));
    }
    // One who leaves late in a round misses the start of the next.
    control.variance = wider(control.variance, body->exit_variance);
    visit(analysis, body, control);

    enum variance leavers = wider(analysis->after_jump.variance, analysis->after_return.variance);
    if (leavers > body->exit_variance && node_contains(body, is_break_or_return)) {
        body->exit_variance = leavers;
        analysis->has_changed = true;
    }
    analysis->after_jump = outer_jump;
}

static void visit(struct analysis *analysis, const struct node *node, struct control control)
{
    control = combine(control, combine(analysis->after_return, analysis->after_jump));
    if (analysis->is_reporting && node->kind != NODE_SEQUENCE)
        check_barriers(analysis, node, control);
    // A loop visits its own start and step.
    if (node->kind != NODE_FOR)
        visit_changes(analysis, node, control);
    switch (node->kind) {
    case NODE_SEQUENCE:
        for (size_t i = 0; i < node_count(node); i++)
            visit(analysis, node_at(node, i), control);
        break;
    case NODE_DECLARE:
    case NODE_ARRAY:
        // Each core makes an array of its own.
        widen(analysis, node->symbol,
              node->kind == NODE_ARRAY && analysis->code->is_threads
                  ? (struct control){.variance = DIFFERS_PER_ITEM, .sources = FROM_IDS}
                  : decided_by(node));
        break;
    case NODE_IF:
        visit_branches(analysis, node, control);
        break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_COUNT:
    case NODE_REPEAT:
        visit_loop(analysis, node, control);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        analysis->after_jump.variance = control.variance;
        analysis->after_jump.sources = control.sources;
        break;
    case NODE_RETURN:
        analysis->after_return.variance = control.variance;
        analysis->after_return.sources = control.sources;
        break;
    case NODE_SWITCH:
        visit_switch(analysis, node, control);
        break;
    case NODE_RAW: // the bodies of a pack's block
        for (size_t i = 0; i < node_count(node); i++) {
            if (node_at(node, i)->kind == NODE_SEQUENCE)
                visit(analysis, node_at(node, i), control);
        }
        break;
    case NODE_SCOPED:
        visit(analysis, scoped_body(node), control);
        break;
    case NODE_CASE:
        visit(analysis, case_body(node), control);
        break;
    case NODE_UNROLL:
        visit(analysis, unroll_body(node), control);
        break;
    default:
        break;
    }
}

void check_uniformity(struct checker *checker, const struct device_body *code)
{
    struct analysis analysis = {.has_changed = true};
    for (int round = 0; analysis.has_changed && round < MAX_ROUNDS; round++) {
        analysis = (struct analysis){.checker = checker, .code = code};
        visit(&analysis, code->body, (struct control){0});
    }
    analysis = (struct analysis){.checker = checker, .code = code, .is_reporting = true};
    visit(&analysis, code->body, (struct control){0});
}
