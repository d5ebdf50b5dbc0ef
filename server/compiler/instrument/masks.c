// A device must never meet a barrier that only some of a group reach. So where that might happen,
// the whole group goes through every branch and loop that holds a barrier, in lockstep. A work-item
// that would not be there is asleep: it skips all work, until the point where it would have joined
// in again. At a barrier the group takes a vote, and it is a fault if some are awake and some not.
//
//     if (c) A else B     becomes     if (awake && !c) sleep until ELSE;  A
//                                     if (awake) sleep until END;  wake ELSE;  B;  wake END
//
// This also takes barriers out of branches, where PoCL can miscompile them. So a routine with such
// a branch is masked even if its group cannot part, though without the votes. For the same reason,
// sleeping work-items go along into a function that has a barrier. A trace is masked only where its
// group may part, since it shows a loop's rounds only where the loop stays as it is.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"

enum { UNTIL_RETURN = 1 };

static void mask_statement(struct rewriter *rewriter, struct node *out, const struct node *node);

static void add(struct rewriter *rewriter, struct node *out, struct node *statement)
{
    node_add(rewriter->lowering->arena, out, statement);
}

static struct node *is_asleep_until(struct rewriter *rewriter, int point)
{
    struct node *test =
        make_operation(rewriter->lowering, OP_EQUAL, mention(rewriter, rewriter->masks->asleep),
                       make_int(rewriter, point));
    test->is_untraced = true;
    return test;
}

static struct node *sleep_until(struct rewriter *rewriter, int point)
{
    return make_store(rewriter, rewriter->masks->asleep, make_int(rewriter, point));
}

static struct node *make_if(struct rewriter *rewriter, struct node *condition, struct node *body)
{
    return make(rewriter->lowering, NODE_IF, NULL, condition,
                make_sequence(rewriter->lowering, body, NULL));
}

static struct node *wake(struct rewriter *rewriter, int point)
{
    return make_if(rewriter, is_asleep_until(rewriter, point), sleep_until(rewriter, 0));
}

static const struct node *first_barrier(const struct node *node)
{
    const struct node *found = NULL;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = first_barrier(node_at(node, i));
    return found ? found : node_has_barrier(node) ? node : NULL;
}

struct node *make_arrival(struct rewriter *rewriter, const struct node *barrier,
                          struct node *arrives)
{
    rewriter->result.takes_votes = true;
    struct site *site = add_check_site(rewriter, PROBE_ARRIVAL, first_barrier(barrier));
    return PROBE(rewriter, "arrive", &type_bool, site_of(rewriter, site), arrives);
}

// Whether the work-item is awake, once its group has met at the barrier in `original`.
static struct node *meet(struct rewriter *rewriter, const struct node *original)
{
    struct node *is_awake = is_asleep_until(rewriter, 0);
    if (rewriter->masks->votes)
        return make_arrival(rewriter, original, is_awake);
    return then(rewriter, PROBE(rewriter, "full_barrier", &type_void, NULL), is_awake);
}

// Runs `work`, which was made from `original`, in the work-items that are awake.
static struct node *when_awake(struct rewriter *rewriter, const struct node *original,
                               struct node *work)
{
    const struct symbol *arrived = rewriter->masks->arrived;
    struct node *condition = arrived                   ? mention(rewriter, arrived)
                             : first_barrier(original) ? meet(rewriter, original)
                                                       : is_asleep_until(rewriter, 0);
    condition->is_untraced = true;
    rewriter->masks->arrived = NULL;
    return make_if(rewriter, condition, work);
}

// Works the test out ahead of the current statement, and gives the temporary that has it.
static struct symbol *test_ahead(struct rewriter *rewriter, struct node *test)
{
    struct symbol *outcome = make_temporary(rewriter, &type_bool);
    add(rewriter, rewriter->masks->before_leaf, make_store(rewriter, outcome, test));
    return outcome;
}

struct node *make_agreement(struct rewriter *rewriter, const struct node *copy, struct node **setup,
                            struct node *digest)
{
    struct site *site = add_check_site(rewriter, PROBE_ARRIVAL, copy);
    site->is_copy = rewriter->result.takes_votes = true;
    if (!rewriter->masks)
        return PROBE(rewriter, "agree", &type_bool, site_of(rewriter, site), digest);
    digest = make_choice(rewriter, is_asleep_until(rewriter, 0), then(rewriter, *setup, digest),
                         make_zero(rewriter, digest->type));
    *setup = NULL;
    struct node *agrees = PROBE(rewriter, "agree", &type_bool, site_of(rewriter, site), digest);
    return mention(rewriter, test_ahead(rewriter, agrees));
}

struct node *mask_jump(struct rewriter *rewriter, const struct node *jump, struct node *value)
{
    struct masks *masks = rewriter->masks;
    int point = !masks                      ? 0
                : jump->kind == NODE_RETURN ? UNTIL_RETURN
                : jump->kind == NODE_BREAK  ? masks->break_to
                                            : masks->continue_to;
    if (point == 0)
        return NULL;
    if (masks->landing == 0)
        masks->landing = ++masks->last_number;
    struct node *out = make_sequence(
        rewriter->lowering, value ? make_store(rewriter, masks->result, value) : NULL, NULL);
    add(rewriter, out, sleep_until(rewriter, point));
    add(rewriter, out, PROBE(rewriter, "leap", &type_void, make_int(rewriter, masks->landing)));
    return out;
}

// Whether each barrier in it is in a call that can be made ahead of the rest.
static bool can_share_calls(const struct node *node)
{
    if (!first_barrier(node))
        return true;
    bool can_share = node->kind != NODE_RAW && node->op != OP_COMMA &&
                     (!node_has_barrier(node) ||
                      (node->kind == NODE_INVOKE && can_be_masked(node_callee(node)->definition)));
    for (size_t i = 0; can_share && i < node_count(node); i++)
        can_share = can_share_calls(node_at(node, i));
    return can_share;
}

// Comes before a statement or a test is rewritten. when_awake ends it.
static void begin_leaf(struct rewriter *rewriter, struct node *out, const struct node *leaf)
{
    struct masks *masks = rewriter->masks;
    masks->before_leaf = out;
    if (first_barrier(leaf) && can_share_calls(leaf))
        masks->arrived = test_ahead(rewriter, masks->votes ? meet(rewriter, leaf)
                                                           : is_asleep_until(rewriter, 0));
}

bool shares_calls(const struct rewriter *rewriter)
{
    return rewriter->masks && rewriter->masks->arrived;
}

struct node *mask_condition(struct rewriter *rewriter, struct node *condition)
{
    struct node *arrived = mention(rewriter, rewriter->masks->arrived);
    return mention(rewriter, test_ahead(rewriter, both(rewriter, arrived, condition)));
}

struct node *mask_operand(struct rewriter *rewriter, const struct node *node, size_t index,
                          const struct node *outcome, struct sink sink)
{
    struct masks *masks = rewriter->masks;
    struct symbol *outer = masks->arrived;
    const struct node *operand = node_at(node, index);
    bool is_taken_if = node->kind == NODE_CHOICE ? index == CHOICE_THEN : node->op == OP_AND;
    struct node *takes =
        both(rewriter, mention(rewriter, outer),
             make_operation(rewriter->lowering, OP_EQUAL, copy_of(rewriter, outcome),
                            make_int(rewriter, is_taken_if)));
    bool may_part = masks->votes || variance_of(node_first(node)) == DIFFERS_PER_ITEM;
    masks->arrived =
        test_ahead(rewriter, may_part ? make_arrival(rewriter, operand, takes) : takes);
    struct node *rewritten = rewrite_into(rewriter, operand, sink);
    masks->arrived = outer;
    return rewritten;
}

// One that holds no other statement with a barrier.
static void mask_leaf(struct rewriter *rewriter, struct node *out, const struct node *node)
{
    struct masks *masks = rewriter->masks;
    struct node *work = NULL;
    bool is_barrier = node->kind == NODE_CALL && node->builtin->is_barrier;
    bool is_wait = is_barrier && node_count(node) > 0;
    masks->landing = 0;
    begin_leaf(rewriter, out, node);
    if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) {
        add(rewriter, out, rewrite_declaration(rewriter, node, &work));
    } else if (is_wait) {
        work = make_sequence(rewriter->lowering, copy_of(rewriter, node),
                             note_barrier(rewriter, node));
    } else if (is_barrier) {
        work = note_barrier(rewriter, node); // the group has met already
        work->origin = node->origin;
        work->builtin = node->builtin;
    } else {
        work = instrument_statement(rewriter, node);
    }
    if (work)
        add(rewriter, out, when_awake(rewriter, node, work));
    if (is_wait && rewriter->form == FORM_SHADOWED)
        add(rewriter, out, PROBE(rewriter, "full_barrier", &type_void, NULL));
    if (masks->landing)
        add(rewriter, out, PROBE(rewriter, "land", &type_void, make_int(rewriter, masks->landing)));
}

static struct node *mask_scope(struct rewriter *rewriter, const struct node *body)
{
    struct node *statements = make_sequence(rewriter->lowering, NULL, NULL);
    mask_statement(rewriter, statements, body);
    return make(rewriter->lowering, NODE_SCOPED, NULL,
                make_sequence(rewriter->lowering, NULL, NULL), statements);
}

static void sleep_unless(struct rewriter *rewriter, struct node *out, const struct node *owner,
                         const struct node *condition, int point)
{
    begin_leaf(rewriter, out, condition);
    struct node *test = make_if(rewriter, rewrite_used(rewriter, condition, owner), NULL);
    test->origin = owner->origin;
    add(rewriter, test, make_sequence(rewriter->lowering, sleep_until(rewriter, point), NULL));
    struct node *guarded = when_awake(rewriter, condition, test);
    // A test that only some of the group come to is not made. It counts as false, so its loop ends.
    if (first_barrier(condition)) {
        struct node *leave =
            make_if(rewriter, is_asleep_until(rewriter, 0), sleep_until(rewriter, point));
        add(rewriter, guarded, make_sequence(rewriter->lowering, leave, NULL));
    }
    add(rewriter, out, guarded);
}

static void mask_branches(struct rewriter *rewriter, struct node *out, const struct node *node)
{
    int end = ++rewriter->masks->last_number;
    for (size_t i = 0; i + 1 < node_count(node); i += 2) {
        int next = ++rewriter->masks->last_number;
        sleep_unless(rewriter, out, node, node_at(node, i), next);
        add(rewriter, out, mask_scope(rewriter, node_at(node, i + 1)));
        add(rewriter, out,
            make_if(rewriter, is_asleep_until(rewriter, 0), sleep_until(rewriter, end)));
        add(rewriter, out, wake(rewriter, next));
    }
    if (node_count(node) % 2 == 1)
        add(rewriter, out, mask_scope(rewriter, node_last(node)));
    add(rewriter, out, wake(rewriter, end));
}

// The loop goes round for as long as any work-item is awake in it.
static void mask_loop(struct rewriter *rewriter, struct node *out, const struct node *loop)
{
    struct lowering *lowering = rewriter->lowering;
    struct masks *masks = rewriter->masks;
    struct masks outer = *masks;
    size_t group_tests_before = rewriter->group_test_count;
    struct node *scope = make_sequence(lowering, NULL, NULL);
    if (loop->kind == NODE_FOR)
        mask_leaf(rewriter, scope, for_declaration(loop));
    int end = masks->break_to = ++masks->last_number;
    int next = masks->continue_to = ++masks->last_number;
    if (loop->kind != NODE_DO)
        sleep_unless(rewriter, scope, loop, loop_condition(loop), end);
    struct node *round = make_sequence(lowering, mask_scope(rewriter, loop_body(loop)), NULL);
    add(rewriter, round, wake(rewriter, next));
    if (loop->kind == NODE_FOR)
        mask_leaf(rewriter, round, for_step(loop));
    sleep_unless(rewriter, round, loop, loop_condition(loop), end);
    struct node *goes_round =
        masks->votes ? PROBE(rewriter, "goes_round", &type_bool, is_asleep_until(rewriter, 0))
                     : meet(rewriter, loop);
    if (!masks->votes && rewriter->group_test_count > group_tests_before)
        goes_round = both(rewriter, goes_round, PROBE(rewriter, "group_goes_on", &type_bool, NULL));
    goes_round->is_untraced = true;
    rewriter->result.takes_votes |= masks->votes;
    add(rewriter, scope, make(lowering, NODE_DO, NULL, round, goes_round));
    add(rewriter, out,
        make(lowering, NODE_SCOPED, NULL, make_sequence(lowering, NULL, NULL), scope));
    add(rewriter, out, wake(rewriter, end));
    masks->break_to = outer.break_to;
    masks->continue_to = outer.continue_to;
}

// The switch itself only picks the case that each work-item sleeps until.
static void mask_switch(struct rewriter *rewriter, struct node *out, const struct node *node)
{
    struct lowering *lowering = rewriter->lowering;
    struct masks *masks = rewriter->masks;
    const struct node *cases = switch_cases(node);
    int outer_break = masks->break_to;
    int end = masks->break_to = ++masks->last_number;
    int first_case = masks->last_number + 1;
    struct node *picks = make_sequence(lowering, NULL, NULL);
    node_foreach (const struct node *each, cases) {
        struct node *pick = shell_of(rewriter, each);
        pick->falls_through = false;
        add(rewriter, pick,
            make_sequence(lowering, sleep_until(rewriter, ++masks->last_number), NULL));
        if (node_count(each) > CASE_VALUE)
            add(rewriter, pick, copy_of(rewriter, case_value(each)));
        add(rewriter, picks, pick);
    }
    struct node *choice = shell_of(rewriter, node);
    begin_leaf(rewriter, out, switch_value(node));
    add(rewriter, choice, rewrite_used(rewriter, switch_value(node), node));
    add(rewriter, choice, picks);
    add(rewriter, out,
        when_awake(rewriter, switch_value(node),
                   make_sequence(lowering, sleep_until(rewriter, end), choice)));
    for (size_t i = 0; i < node_count(cases); i++) {
        add(rewriter, out, wake(rewriter, first_case + (int)i));
        add(rewriter, out, mask_scope(rewriter, case_body(node_at(cases, i))));
        if (!node_at(cases, i)->falls_through)
            add(rewriter, out,
                make_if(rewriter, is_asleep_until(rewriter, 0), sleep_until(rewriter, end)));
    }
    add(rewriter, out, wake(rewriter, end));
    masks->break_to = outer_break;
}

static void mask_statement(struct rewriter *rewriter, struct node *out, const struct node *node)
{
    rewriter->lowering->origin = node->origin;
    enum node_kind kind =
        node->kind == NODE_SEQUENCE || first_barrier(node) ? node->kind : NODE_ERROR;
    if (kind == NODE_SEQUENCE) {
        node_foreach (const struct node *statement, node)
            mask_statement(rewriter, out, statement);
    } else if (node->kind == NODE_HINT) {
        add(rewriter, out, copy_of(rewriter, node));
    } else if (kind == NODE_IF) {
        mask_branches(rewriter, out, node);
    } else if (kind == NODE_WHILE || kind == NODE_DO || kind == NODE_FOR) {
        mask_loop(rewriter, out, node);
    } else if (kind == NODE_SWITCH) {
        mask_switch(rewriter, out, node);
    } else if (kind == NODE_UNROLL) {
        mask_statement(rewriter, out, unroll_body(node));
    } else if (kind == NODE_SCOPED) {
        add(rewriter, out, mask_scope(rewriter, scoped_body(node)));
    } else {
        mask_leaf(rewriter, out, node);
    }
}

struct node *mask_body(struct rewriter *rewriter, const struct node *body,
                       const struct symbol *starts_awake)
{
    const struct type *type = rewriter->routine->symbol->type;
    bool has_result = rewriter->routine->kind == NODE_FUNCTION && type != &type_void;
    struct masks masks = {.asleep = make_temporary(rewriter, &type_int),
                          .result = has_result ? make_temporary(rewriter, type) : NULL,
                          .votes = may_diverge(rewriter->survey, rewriter->routine),
                          .last_number = UNTIL_RETURN};
    // Or the optimiser joins its tests across barriers, into branches that PoCL aborts on.
    masks.asleep->is_volatile = true;
    rewriter->masks = &masks;
    struct node *out = make_sequence(rewriter->lowering, sleep_until(rewriter, 0), NULL);
    if (starts_awake)
        add(rewriter, out,
            make_store(rewriter, masks.asleep,
                       make_choice(rewriter, mention(rewriter, starts_awake), make_int(rewriter, 0),
                                   make_int(rewriter, UNTIL_RETURN))));
    if (has_result)
        add(rewriter, out, make_store(rewriter, masks.result, make_zero(rewriter, type)));
    out->is_untraced = true;
    out = make_sequence(rewriter->lowering, out, NULL);
    mask_statement(rewriter, out, body);
    end_with_wait_tests(rewriter, out);
    if (has_result)
        add(rewriter, out,
            make(rewriter->lowering, NODE_RETURN, NULL, mention(rewriter, masks.result), NULL));
    rewriter->masks = NULL;
    return out;
}
