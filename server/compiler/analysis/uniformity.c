#include "compiler/analysis/uniformity.h"

#include "base/buffer.h"
#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

// Each round carries facts one step back around a loop.
enum { MAX_ROUNDS = 16 };

struct analysis {
    const struct uniformity_listener *listener; // only in the last round
    bool is_on_host;
    bool has_changed;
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
    if (node->kind == NODE_NAME && node->symbol && node->symbol->may_differ)
        return DIFFERS_PER_ITEM;
    // A function that the group runs together is taken to give all of them one result.
    if (node->kind == NODE_INVOKE && node_has_barrier(node) && !node_callee(node)->may_differ)
        return SAME_IN_GROUP;
    if (node->kind == NODE_NAME && node->symbol)
        variance = node->symbol->space == SPACE_LOCAL ? SAME_IN_GROUP : node->symbol->variance;
    if (node->kind == NODE_CALL)
        variance = node->builtin->variance;
    node_foreach (struct node *operand, node)
        variance = wider(variance, variance_of(operand));
    return variance;
}

static unsigned sources_of_call(const struct node *call)
{
    if (call->builtin->variance == SAME_IN_LAUNCH)
        return 0;
    bool is_id = node_count(call) == 1 && call_argument(call, 0)->kind == NODE_NUMBER;
    if (!is_id)
        return FROM_IDS | FROM_GROUP;
    bool is_local = text_equal(call->builtin->name, "get_local_id");
    // In any other dimension, every id is 0.
    long double dimension = call_argument(call, 0)->value;
    if (!(dimension >= 0 && dimension < MAX_RANK))
        return 0;
    return 1U << (int)dimension | (is_local ? 0 : FROM_GROUP);
}

static unsigned sources_of(const struct node *node)
{
    if (node->kind == NODE_QUERY)
        return 0;
    if (node->kind == NODE_ELEMENT && place_space(node) != SPACE_PRIVATE &&
        variance_of(node) == DIFFERS_PER_ITEM)
        return FROM_DATA;
    unsigned sources = node->kind == NODE_CALL ? sources_of_call(node) : 0;
    if (node->kind == NODE_NAME && node->symbol)
        sources = node->symbol->role == ROLE_FUNCTION && node->symbol->variance != SAME_IN_LAUNCH
                      ? FROM_IDS | FROM_GROUP
                      : node->symbol->sources;
    node_foreach (struct node *operand, node)
        sources |= sources_of(operand);
    return node->kind == NODE_RAW ? FROM_IDS | FROM_GROUP : sources;
}

unsigned sources_of_address(const struct node *place)
{
    if (place->type->kind == TYPE_POINTER)
        return sources_of(place);
    unsigned sources = node_count(place) > 0 ? sources_of_address(access_base(place))
                       : place->symbol       ? place->symbol->sources
                                             : 0;
    for (size_t i = ACCESS_INDICES; i < node_count(place); i++)
        sources |= sources_of(node_at(place, i));
    return sources;
}

void mark_as_index(struct symbol *index, unsigned dimensions)
{
    index->variance = DIFFERS_PER_ITEM;
    index->sources = dimensions;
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

// Looks through one statement, without its bodies, for whatever it changes.
static void visit_changes(struct analysis *analysis, const struct node *node,
                          struct control control)
{
    for (size_t i = 0; node->kind != NODE_SEQUENCE && i < node_count(node); i++) {
        const struct node *target = node_at(node, i);
        bool is_optional =
            i > 0 && (node->kind == NODE_CHOICE || node->op == OP_AND || node->op == OP_OR);
        visit_changes(analysis, target,
                      is_optional && node_contains(target, node_has_effect)
                          ? combine(control, decided_by(node_first(node)))
                          : control);
        if (!node_changes(node, i) || target->type == &type_error || !place_root(target))
            continue;
        if (place_space(target) == SPACE_PRIVATE || node_moves_pointer(node))
            widen(analysis, place_root(target), combine(control, decided_by(node)));
        else if (node->kind == NODE_ASSIGN && analysis->listener)
            analysis->listener->on_store(analysis->listener->context, node, control);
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

static void visit_switch(struct analysis *analysis, const struct node *node, struct control control)
{
    enum variance variance = variance_of(switch_value(node));
    struct control outer_jump = analysis->after_jump;
    visit(analysis, switch_cases(node),
          combine(control, (struct control){variance, variance == DIFFERS_PER_ITEM,
                                            sources_of(switch_value(node))}));
    // Those who leave the switch early meet the others after it.
    if (!node_contains_kind(node, NODE_CONTINUE))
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
    node_foreach (struct node *part, node) {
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

    enum variance exits = wider(analysis->after_jump.variance, analysis->after_return.variance);
    if (exits > body->exit_variance && node_contains(body, is_break_or_return)) {
        body->exit_variance = exits;
        analysis->has_changed = true;
    }
    analysis->after_jump = outer_jump;
}

static void visit(struct analysis *analysis, const struct node *node, struct control control)
{
    control = combine(control, combine(analysis->after_return, analysis->after_jump));
    if (analysis->listener && node->kind != NODE_SEQUENCE)
        analysis->listener->on_statement(analysis->listener->context, node, control,
                                         analysis->after_return.variance == DIFFERS_PER_ITEM);
    // A loop visits its own start and step.
    if (node->kind != NODE_FOR)
        visit_changes(analysis, node, control);
    switch (node->kind) {
    case NODE_SEQUENCE:
        node_foreach (const struct node *statement, node)
            visit(analysis, statement, control);
        break;
    case NODE_DECLARE:
    case NODE_ARRAY:
        // Each core makes an array of its own.
        widen(analysis, node->symbol,
              node->kind == NODE_ARRAY && analysis->is_on_host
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
        node_foreach (struct node *operand, node) {
            if (operand->kind == NODE_SEQUENCE)
                visit(analysis, operand, control);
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

bool analyse_uniformity(const struct node *body, bool is_on_host,
                        const struct uniformity_listener *listener)
{
    struct analysis analysis = {.has_changed = true};
    for (int round = 0; analysis.has_changed && round < MAX_ROUNDS; round++) {
        analysis = (struct analysis){.is_on_host = is_on_host};
        visit(&analysis, body, (struct control){0});
    }
    analysis = (struct analysis){.listener = listener, .is_on_host = is_on_host};
    visit(&analysis, body, (struct control){0});
    return !analysis.has_changed;
}
