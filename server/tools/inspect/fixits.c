// The edits that the editor can make with one click.
#include "tools/inspect/findings.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"

static bool is_block(const struct origin *origin, const char *type)
{
    return origin && origin->id && (!type || text_equal(origin->type, type));
}

static json_t *fixit_field(const struct origin *origin, const char *field, const char *value)
{
    return json_pack("{ss so ss ss}", "kind", "field", "block", origin_to_json(origin), "field",
                     field, "value", value);
}

// What lies between two statements of one body.
struct gap {
    const struct node *ends[2];
    int ends_passed;
    const struct node *first;
    const struct node *later; // the second of them, with any block that only wraps it
    const struct node *barrier;
};

static void scan_body(struct gap *gap, const struct node *node, const struct node *wrapper)
{
    if (node->kind == NODE_SEQUENCE) {
        node_foreach (struct node *operand, node)
            scan_body(gap, operand, wrapper);
    } else if (node->kind == NODE_UNROLL) {
        scan_body(gap, unroll_body(node), wrapper ? wrapper : node);
    } else if (node == gap->ends[0] || node == gap->ends[1]) {
        gap->first = gap->ends_passed++ == 0 ? node : gap->first;
        gap->later = wrapper ? wrapper : node;
    } else if (gap->ends_passed == 1 && node->kind == NODE_CALL && node_has_barrier(node)) {
        gap->barrier = node;
    }
}

// Null unless the whole group is sure to go through it together.
static const struct node *body_of(const struct node *node)
{
    if (node->kind == NODE_KERNEL || node->kind == NODE_FUNCTION) {
        bool is_joint = node->kind == NODE_KERNEL || node->symbol->effects & EFFECT_BARRIER;
        return is_joint && !node_contains_kind(node, NODE_RETURN) ? routine_body(node) : NULL;
    }
    if (node->kind != NODE_WHILE && node->kind != NODE_DO && node->kind != NODE_FOR)
        return NULL;
    const struct node *body = loop_body(node);
    const struct node *test = loop_condition(node);
    return variance_of(test) == DIFFERS_PER_ITEM || body->exit_variance == DIFFERS_PER_ITEM ? NULL
                                                                                            : body;
}

static const char *barrier_for(const struct race *race)
{
    return race->space == SPACE_LOCAL ? "barrier_local" : "barrier_global";
}

static json_t *barrier_at(const char *kind, const struct node *statement, const struct race *race)
{
    return json_pack("{ss so ss}", "kind", kind, "block", origin_to_json(statement->origin),
                     "value", barrier_for(race));
}

static bool is_for_other_memory(const struct node *barrier, const struct race *race)
{
    const char *name = barrier->kind == NODE_CALL ? barrier->builtin->name : NULL;
    return is_block(barrier->origin, "barrier") && name && !text_equal(name, barrier_for(race)) &&
           !text_equal(name, "barrier_both");
}

const struct node *loop_with_barriers(const struct racer *racer)
{
    const struct node *loop = NULL;
    list_foreach (const struct node *node, &racer->nodes)
        loop = node_is_loop(node) && node_contains(node, node_has_barrier) ? node : loop;
    return loop;
}

struct barriers {
    const struct race *race;
    const struct node *last;
    bool orders_the_memory;
};

static void note_barrier(struct node *node, void *context)
{
    struct barriers *barriers = context;
    if (!node_has_barrier(node))
        return;
    barriers->last = node;
    barriers->orders_the_memory |= !is_for_other_memory(node, barriers->race);
}

json_t *fixit_barrier_of_loop(const struct race *race)
{
    struct barriers barriers = {.race = race};
    const struct node *loop = loop_with_barriers(&race->racers[0]);
    if (loop)
        node_walk((struct node *)loop, note_barrier, &barriers);
    return barriers.last && !barriers.orders_the_memory
               ? fixit_field(barriers.last->origin, "FUNCTION", "barrier_both")
               : NULL;
}

json_t *fixit_between_rounds(const struct race *race)
{
    const struct list *nodes = &race->racers[0].nodes;
    size_t depth = 0;
    while (depth < nodes->count && body_of(nodes->items[depth]))
        depth++;
    if (depth < 2 || depth == nodes->count ||
        node_contains(nodes->items[depth - 1], node_has_barrier))
        return NULL;
    const struct node *statement = nodes->items[depth];
    return is_block(statement->origin, NULL) ? barrier_at("barrier-after", statement, race) : NULL;
}

json_t *fixit_with_barrier(const struct race *race, const struct racer **next_round)
{
    const struct list *a = &race->racers[0].nodes;
    const struct list *b = &race->racers[1].nodes;
    size_t shared = 0;
    for (; shared < a->count && shared < b->count && a->items[shared] == b->items[shared];
         shared++) {
        if (!body_of(a->items[shared]))
            return NULL;
    }
    if (shared == 0 || shared == a->count || shared == b->count)
        return NULL;
    struct gap gap = {.ends = {a->items[shared], b->items[shared]}};
    scan_body(&gap, body_of(a->items[shared - 1]), NULL);
    if (gap.ends_passed != 2 || !is_block(gap.later->origin, NULL))
        return NULL;
    bool found = gap.barrier;
    if (found && is_for_other_memory(gap.barrier, race))
        return fixit_field(gap.barrier->origin, "FUNCTION", "barrier_both");
    // With a barrier between them already, the later one races with the next round of a loop.
    if (found && shared == 1)
        return NULL;
    if (found)
        *next_round = &race->racers[gap.first == gap.ends[1]];
    return barrier_at(found ? "barrier-after" : "barrier-before", gap.later, race);
}

json_t *fixit_with_atomic(const struct race *race)
{
    const struct node *statement = race->racers[0].statement;
    if (!statement || statement->kind != NODE_ASSIGN || statement->op != OP_ADD ||
        !(is_block(statement->origin, "array_change") || is_block(statement->origin, "assign")))
        return NULL;
    const struct type *type = assign_target(statement)->type;
    if ((type != &type_int && type != &type_uint) || assign_target(statement)->kind == NODE_SWIZZLE)
        return NULL;
    return json_pack("{ss so}", "kind", "atomic", "block", origin_to_json(statement->origin));
}

struct search {
    const struct site *access;
    long double size;
    const struct node *test;
    const char *fixed;
    int count;
};

static bool holds_block(const struct node *node, const struct origin *origin)
{
    bool holds = node->origin == origin;
    for (size_t i = 0; !holds && i < node_count(node); i++)
        holds = holds_block(node_at(node, i), origin);
    return holds;
}

// "i <= n" lets in, and "i > n" keeps out, all but one index too many.
static void note_loose_test(struct search *search, const struct node *test, bool lets_in)
{
    // By whether the test lets in, and by the side that the index is on.
    static const struct {
        enum operator_kind op;
        const char *fixed;
    } loose[2][2] = {
        [false] = {{OP_GREATER, "GTE"}, {OP_LESS, "LTE"}},
        [true] = {{OP_LESS_EQUAL, "LT"}, {OP_GREATER_EQUAL, "GT"}},
    };
    if (test->kind != NODE_OPERATION || node_count(test) != 2)
        return;
    for (size_t side = 0; side < 2; side++) {
        const struct node *name = node_at(test, side);
        const struct node *limit = node_at(test, 1 - side);
        if (test->op == (lets_in ? OP_AND : OP_OR))
            note_loose_test(search, name, lets_in);
        if (test->op == loose[lets_in][side].op && name->kind == NODE_NAME &&
            name->symbol == search->access->symbol && is_block(test->origin, "logic_compare") &&
            (!limit->is_constant || limit->value == search->size)) {
            search->test = test;
            search->fixed = loose[lets_in][side].fixed;
            search->count++;
        }
    }
}

static void note_guard(struct node *node, void *context)
{
    struct search *search = context;
    if (node->kind != NODE_IF)
        return;
    bool lets_in = holds_block(if_body(node), search->access->origin);
    if (lets_in || node_contains_kind(if_body(node), NODE_RETURN) ||
        holds_block(node_last(node), search->access->origin))
        note_loose_test(search, if_condition(node), lets_in);
}

json_t *fixit_range_test(const struct program *program, const struct site *index, int64_t size)
{
    struct search search = {.access = index, .size = size};
    if (!index->symbol)
        return NULL;
    node_walk(program->kernels, note_guard, &search);
    node_walk(program->instances[SIDE_DEVICE], note_guard, &search);
    return search.count == 1 ? fixit_field(search.test->origin, "OP", search.fixed) : NULL;
}
