// Tests that a group waits for each copy that it starts, since the copy may otherwise outlive the
// group's local memory. Each event has a temporary with the site of its open copy, plus 1.
#include "compiler/instrument/rewriter.h"

#include "compiler/lang/place.h"

static void add_event(struct node *node, void *context)
{
    struct rewriter *rewriter = context;
    if (node->kind != NODE_DECLARE || node->symbol->type != &type_copy)
        return;
    // Raw text may wait unseen.
    if (node->symbol->is_read && traits_of(rewriter->survey, rewriter->routine) & TRAIT_HAS_RAW)
        return;
    struct arena *arena = rewriter->lowering->arena;
    struct symbol *open = make_temporary(rewriter, &type_int);
    node_add(arena, rewriter->prologue, make_store(rewriter, open, make_int(rewriter, 0)));
    list_add(arena, &rewriter->events, node->symbol);
    map_set_at(arena, &rewriter->open_copies, node->symbol, open);
}

void find_copies(struct rewriter *rewriter)
{
    node_walk((struct node *)rewriter->routine, add_event, rewriter);
}

// Null if the event is not followed.
static struct node *set_open_copy(struct rewriter *rewriter, const char *probe,
                                  const struct symbol *event, struct node *site)
{
    const struct symbol *open = event ? map_get_at(&rewriter->open_copies, event) : NULL;
    return open ? PROBE(rewriter, probe, &type_void, mention(rewriter, open), site) : NULL;
}

struct node *open_copy(struct rewriter *rewriter, const struct symbol *event,
                       const struct node *call)
{
    size_t site = add_check_site(rewriter, PROBE_WAIT, call)->number;
    return set_open_copy(rewriter, "open_copy", event, make_int(rewriter, (long long)site + 1));
}

struct node *close_copy(struct rewriter *rewriter, const struct node *barrier)
{
    if (node_count(barrier) == 0)
        return NULL;
    return set_open_copy(rewriter, "close_copy", place_root(call_argument(barrier, 0)), NULL);
}

struct node *test_waits(struct rewriter *rewriter)
{
    struct node *tests = NULL;
    list_foreach (const struct symbol *event, &rewriter->events)
        tests = then(rewriter, tests, set_open_copy(rewriter, "test_wait", event, NULL));
    return tests;
}

struct node *end_with_wait_tests(struct rewriter *rewriter, struct node *body)
{
    struct node *tests = test_waits(rewriter);
    return tests ? node_add(rewriter->lowering->arena, body, tests) : body;
}
