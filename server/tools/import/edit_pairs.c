// Pairs the drafts of an edited definition with those of its code before the edit: first the equal
// ones in the same stack, then the similar ones between those, and last the ones that have moved.
#include "tools/import/edit_merge.h"

// How far a changed statement may be from its partner, among other changed ones.
enum { REACH = 16 };

// Drafts that say the same, but for their comments, have the same likeness.
struct likeness {
    long surplus; // how many more there were before the edit
};

struct pairing {
    struct merge *merge;
    struct arena *arena;
    struct map by_text;
    struct map deep, shallow; // a draft's likeness with and without its sockets
    struct map taken;         // drafts from before the edit
};

static struct likeness *likeness_for(struct pairing *pairing, const struct buffer *text)
{
    struct likeness *likeness = map_get(&pairing->by_text, buffer_text(text));
    if (!likeness) {
        likeness = arena_alloc(pairing->arena, sizeof *likeness);
        map_set(pairing->arena, &pairing->by_text, arena_text(pairing->arena, text->bytes),
                likeness);
    }
    return likeness;
}

static struct likeness *describe(struct pairing *pairing, const struct draft *draft, int surplus)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s %s", draft->type, draft->mutation ? draft->mutation : "");
    list_foreach (const struct draft_part *part, &draft->parts) {
        if (part->text)
            buffer_printf(&text, " %s %zu %s", part->name, strlen(part->text), part->text);
    }
    map_set_at(pairing->arena, &pairing->shallow, draft, likeness_for(pairing, &text));
    buffer_add_char(&text, ':');
    list_foreach (const struct draft_part *part, &draft->parts) {
        buffer_printf(&text, " %s", part->name);
        for (const struct draft *inner = part->block; inner; inner = inner->next)
            buffer_printf(&text, " %p", (void *)describe(pairing, inner, surplus));
    }
    struct likeness *likeness = likeness_for(pairing, &text);
    buffer_finish(&text);
    likeness->surplus += surplus;
    map_set_at(pairing->arena, &pairing->deep, draft, likeness);
    return likeness;
}

static bool are_equal(const struct pairing *pairing, const struct draft *before,
                      const struct draft *after)
{
    return before && after &&
           map_get_at(&pairing->deep, before) == map_get_at(&pairing->deep, after);
}

static bool is_paired(const struct pairing *pairing, const struct draft *after)
{
    return map_get_at(&pairing->merge->partners, after) != NULL;
}

static bool is_taken(const struct pairing *pairing, const struct draft *before)
{
    return map_get_at(&pairing->taken, before) != NULL;
}

static void link_pair(struct pairing *pairing, const struct draft *before,
                      const struct draft *after)
{
    map_set_at(pairing->arena, &pairing->merge->partners, after, before);
    map_set_at(pairing->arena, &pairing->taken, before, before);
}

static void pair(struct pairing *pairing, const struct draft *before, const struct draft *after);

// Drafts that have no partner yet, by their likeness.
struct pool {
    const struct map *likenesses;
    bool has_statements; // beside values
    struct map queues;
};

struct queue {
    struct list drafts;
    size_t next;
};

static void pool_add(struct pairing *pairing, struct pool *pool, const struct draft *before)
{
    const void *likeness = map_get_at(pool->likenesses, before);
    struct queue *queue = map_get_at(&pool->queues, likeness);
    if (!queue) {
        queue = arena_alloc(pairing->arena, sizeof *queue);
        map_set_at(pairing->arena, &pool->queues, likeness, queue);
    }
    list_add(pairing->arena, &queue->drafts, before);
}

static const struct draft *pool_take(const struct pairing *pairing, const struct pool *pool,
                                     const struct draft *after)
{
    struct queue *queue = map_get_at(&pool->queues, map_get_at(pool->likenesses, after));
    while (queue && queue->next < queue->drafts.count) {
        const struct draft *before = queue->drafts.items[queue->next++];
        if (!is_taken(pairing, before))
            return before;
    }
    return NULL;
}

static void pool_fill(struct pairing *pairing, struct pool *pool, const struct draft *outer)
{
    list_foreach (const struct draft_part *part, &outer->parts) {
        for (const struct draft *before = part->block;
             before && (pool->has_statements || !part->is_stack); before = before->next) {
            if (!is_taken(pairing, before))
                pool_add(pairing, pool, before);
            pool_fill(pairing, pool, before);
        }
    }
}

static void pool_hand_out(struct pairing *pairing, struct pool *pool, const struct draft *outer,
                          bool to_values)
{
    list_foreach (const struct draft_part *part, &outer->parts) {
        for (const struct draft *after = part->block;
             after && (pool->has_statements || !part->is_stack); after = after->next) {
            const struct draft *before = is_paired(pairing, after) || part->is_stack == to_values
                                             ? NULL
                                             : pool_take(pairing, pool, after);
            if (before)
                pair(pairing, before, after);
            pool_hand_out(pairing, pool, after, to_values);
        }
    }
}

// Pairs what has moved within the two.
static void pair_leftovers(struct pairing *pairing, const struct draft *before,
                           const struct draft *after, struct pool pool)
{
    pool_fill(pairing, &pool, before);
    if (pool.has_statements)
        pool_hand_out(pairing, &pool, after, false);
    pool_hand_out(pairing, &pool, after, true);
}

static void pair_values_in_place(struct pairing *pairing, const struct draft *before,
                                 const struct draft *after, bool takes_similar)
{
    list_foreach (const struct draft_part *part, &after->parts) {
        const struct draft *old = draft_socket(before, part->name);
        if (part->is_stack || !part->block || !draft_is(old, part->block->type))
            continue;
        bool is_free = !is_paired(pairing, part->block) && !is_taken(pairing, old);
        if (is_free && are_equal(pairing, old, part->block)) {
            pair(pairing, old, part->block);
        } else if (is_free) {
            if (takes_similar)
                link_pair(pairing, old, part->block);
            pair_values_in_place(pairing, old, part->block, takes_similar);
        }
    }
}

// 0 if the one cannot be an edit of the other. What is gone from one stack and new in another has
// only moved.
static int similarity(const struct pairing *pairing, const struct draft *before,
                      const struct draft *after)
{
    const struct likeness *old = map_get_at(&pairing->deep, before);
    const struct likeness *new = map_get_at(&pairing->deep, after);
    if (old->surplus <= 0 || new->surplus >= 0)
        return 0;
    int score = draft_is(before, after->type) ? 2 : 0;
    list_foreach (const struct draft_part *part, &after->parts) {
        const struct draft *inner = draft_socket(before, part->name);
        if (text_equal(part->text, draft_field(before, part->name)))
            score += text_equal(part->name, "NAME") ? 4 : 2;
        else if (are_equal(pairing, inner, part->block))
            score += 2;
        else if (score > 0 && part->block && draft_is(inner, part->block->type))
            score++;
    }
    return score;
}

// The most similar of the free drafts from `gap` on, unless a later one than `after` suits it
// better.
static const struct draft *most_similar(const struct pairing *pairing, const struct draft *gap,
                                        const struct draft *after)
{
    const struct draft *best = NULL;
    int best_score = 0;
    for (int i = 0; i < REACH && gap && !is_taken(pairing, gap); i++, gap = gap->next) {
        int score = similarity(pairing, gap, after);
        best = score > best_score ? gap : best;
        best_score = score > best_score ? score : best_score;
    }
    const struct draft *rival = after->next;
    for (int i = 0; best && i < REACH && rival && !is_paired(pairing, rival);
         i++, rival = rival->next)
        best = similarity(pairing, best, rival) > best_score ? NULL : best;
    return best;
}

static struct list stack_list(struct arena *arena, const struct draft *first)
{
    struct list drafts = {0};
    for (; first; first = first->next)
        list_add(arena, &drafts, first);
    return drafts;
}

// Of several equal statements, those at the stack's ends pair up first.
static void pair_ends(struct pairing *pairing, struct list befores, struct list afters)
{
    size_t start = 0;
    for (; start < befores.count && start < afters.count &&
           are_equal(pairing, befores.items[start], afters.items[start]);
         start++)
        pair(pairing, befores.items[start], afters.items[start]);
    while (befores.count > start && afters.count > start &&
           are_equal(pairing, befores.items[--befores.count], afters.items[--afters.count]))
        pair(pairing, befores.items[befores.count], afters.items[afters.count]);
}

// `pool` holds the equal ones. Without it, similar ones are paired.
static void pair_rest(struct pairing *pairing, const struct draft *gap, const struct draft *after,
                      const struct pool *pool)
{
    for (; after; after = after->next) {
        const struct draft *before = map_get_at(&pairing->merge->partners, after);
        if (!before) {
            bool follows = are_equal(pairing, gap, after) && !is_taken(pairing, gap);
            before = follows ? gap
                     : pool  ? pool_take(pairing, pool, after)
                             : most_similar(pairing, gap, after);
            if (before)
                pair(pairing, before, after);
        }
        gap = before ? before->next : gap;
    }
}

static void pair_stacks(struct pairing *pairing, const struct draft *before,
                        const struct draft *after)
{
    pair_ends(pairing, stack_list(pairing->arena, before), stack_list(pairing->arena, after));
    struct pool pool = {.likenesses = &pairing->deep};
    for (const struct draft *each = before; each; each = each->next) {
        if (!is_taken(pairing, each))
            pool_add(pairing, &pool, each);
    }
    pair_rest(pairing, before, after, &pool);
    pair_rest(pairing, before, after, NULL);
}

static void pair(struct pairing *pairing, const struct draft *before, const struct draft *after)
{
    bool is_equal = are_equal(pairing, before, after);
    link_pair(pairing, before, after);
    list_foreach (const struct draft_part *part, &after->parts) {
        if (part->is_stack)
            pair_stacks(pairing, draft_socket(before, part->name), part->block);
        else if (is_equal && part->block)
            pair(pairing, draft_socket(before, part->name), part->block);
    }
    if (is_equal)
        return;
    pair_values_in_place(pairing, before, after, false);
    pair_leftovers(pairing, before, after, (struct pool){.likenesses = &pairing->deep});
    pair_values_in_place(pairing, before, after, true);
}

void pair_drafts(struct merge *merge, const struct draft *before, const struct draft *after)
{
    struct pairing pairing = {.merge = merge, .arena = merge->arena};
    describe(&pairing, before, 1);
    describe(&pairing, after, -1);
    pair(&pairing, before, after);
    pair_leftovers(&pairing, before, after, (struct pool){&pairing.deep, .has_statements = true});
    pair_leftovers(&pairing, before, after,
                   (struct pool){&pairing.shallow, .has_statements = true});
}
