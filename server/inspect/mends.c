// The edits that the editor can make with one click.
#include "inspect/findings.h"

#include "base/utf8.h"

static bool is_block(const struct origin *origin, const char *type)
{
    return origin && origin->id && (!type || text_equal(origin->type, type));
}

static json_t *mend_field(const struct origin *origin, const char *field, const char *value)
{
    return json_pack("{ss so ss ss}", "kind", "field", "block", json_from_text(origin->id), "field",
                     field, "value", value);
}

// What lies between two statements of one body.
struct gap {
    const struct node *ends[2];
    int ends_passed;
    const struct node *later; // the second of them, with any block that only wraps it
    const struct node *barrier;
};

static void scan_body(struct gap *gap, const struct node *node, const struct node *wrapper)
{
    if (node->kind == NODE_SEQUENCE) {
        for (size_t i = 0; i < node_count(node); i++)
            scan_body(gap, node_at(node, i), wrapper);
    } else if (node->kind == NODE_UNROLL) {
        scan_body(gap, node_at(node, 0), wrapper ? wrapper : node);
    } else if (node == gap->ends[0] || node == gap->ends[1]) {
        gap->ends_passed++;
        gap->later = wrapper ? wrapper : node;
    } else if (gap->ends_passed == 1 && node->kind == NODE_CALL && node_has_barrier(node)) {
        gap->barrier = node;
    }
}

static const struct node *body_of(const struct node *node)
{
    switch (node->kind) {
    case NODE_KERNEL:
    case NODE_FUNCTION:
    case NODE_WHILE:
        return node_at(node, 1);
    case NODE_DO:
        return node_at(node, 0);
    case NODE_FOR:
        return node_at(node, FOR_BODY);
    default:
        return NULL; // not every work-item need enter it
    }
}

json_t *mend_with_barrier(const struct race *race)
{
    const struct list *a = &race->spots[0]->nodes;
    const struct list *b = &race->spots[1]->nodes;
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
    const char *needed = race->space == SPACE_LOCAL ? "barrier_local" : "barrier_global";
    const char *found = gap.barrier ? gap.barrier->builtin->name : NULL;
    if (found && is_block(gap.barrier->origin, "barrier") && !text_equal(found, needed) &&
        !text_equal(found, "barrier_both"))
        return mend_field(gap.barrier->origin, "FUNCTION", "barrier_both");
    // With a barrier between them already, the later one races with the next round of a loop.
    if (found && shared == 1)
        return NULL;
    return json_pack("{ss so ss}", "kind", found ? "barrier-after" : "barrier-before", "block",
                     json_from_text(gap.later->origin->id), "value", needed);
}

// The probe of a signed sum has taken the place of its +=.
static bool adds(const struct node *assignment)
{
    const struct node *value = node_at(assignment, 1);
    return assignment->op == OP_ADD ||
           (value->kind == NODE_PROBE && value->origin == assignment->origin &&
            text_starts_with(value->text, "add_"));
}

json_t *mend_with_atomic(const struct race *race)
{
    const struct node *statement = race->spots[0]->statement;
    if (!statement || statement->kind != NODE_ASSIGN || !adds(statement) ||
        !(is_block(statement->origin, "array_change") || is_block(statement->origin, "assign")))
        return NULL;
    const struct type *type = node_at(statement, 0)->type;
    if ((type != &type_int && type != &type_uint) || node_at(statement, 0)->kind == NODE_SWIZZLE)
        return NULL;
    return json_pack("{ss so}", "kind", "atomic", "block", json_from_text(statement->origin->id));
}

struct search {
    const struct symbol *index;
    const struct node *test;
    const char *mended;
    int count;
};

// "i > n" keeps out, and "i <= n" lets in, all but one index too many.
static void note_loose_test(struct node *node, void *context)
{
    static const char *const mended[][2] = {[OP_GREATER] = {"GTE", NULL},
                                            [OP_LESS_EQUAL] = {"LT", NULL},
                                            [OP_LESS] = {NULL, "LTE"},
                                            [OP_GREATER_EQUAL] = {NULL, "GT"}};
    struct search *search = context;
    if (node->kind != NODE_OPERATION || node->op >= COUNT_OF(mended) ||
        !is_block(node->origin, "logic_compare"))
        return;
    for (size_t side = 0; side < node_count(node); side++) {
        const struct node *name = node_at(node, side);
        const struct node *limit = node_at(node, node_count(node) - 1 - side);
        if (mended[node->op][side] && name->kind == NODE_NAME && name->symbol == search->index &&
            !(limit->is_constant && limit->value == 0)) {
            search->test = node;
            search->mended = mended[node->op][side];
            search->count++;
        }
    }
}

json_t *mend_range_test(const struct program *program, const struct site *index)
{
    struct search search = {.index = index->symbol};
    if (!search.index)
        return NULL;
    node_walk(program->kernels, note_loose_test, &search);
    node_walk(program->instances[PLACE_DEVICE], note_loose_test, &search);
    return search.count == 1 ? mend_field(search.test->origin, "OP", search.mended) : NULL;
}
