#include "compiler/analysis/witness.h"

#include <math.h>

enum { MAX_FACTS = 100, MAX_STEPS = 100, MAX_STEPS_IN_ALL = 20000 };

// A path with more facts than this is taken as not understood.
static bool is_understood(const struct fact *facts)
{
    for (int count = 0; facts && facts->poly && count < MAX_FACTS; count++)
        facts = facts->next;
    return !facts;
}

static bool facts_mention(const struct fact *facts, const struct term *term)
{
    while (facts && !poly_mentions(facts->poly, term))
        facts = facts->next;
    return facts;
}

const struct fact *witness_relate_ids(const struct ranges *ranges, const struct poly *poly,
                                      const struct fact *facts, const struct fact *next)
{
    struct arena *arena = ranges->algebra.arena;
    const struct fact all = {poly, facts};
    if (!is_understood(&all))
        return &fact_not_understood;
    for (int dimension = 0; dimension < MAX_RANK; dimension++) {
        const struct poly *const *grid = ranges->grid[dimension];
        int kinds = 0;
        for (enum grid_query id = GRID_GLOBAL_ID; id <= GRID_GROUP_ID; id++)
            kinds += facts_mention(&all, poly_latest(grid[id]));
        if (kinds < 2)
            continue;
        const struct poly *start = poly_add(arena, grid[GRID_GLOBAL_ID], -1, grid[GRID_LOCAL_ID]);
        next = fact_add_within(arena, poly_add(arena, start, -1, grid[GRID_OFFSET]),
                               (struct range){0, 0}, next);
        next = fact_add_within(arena, grid[GRID_GROUP_ID], (struct range){0, 0}, next);
    }
    return next;
}

// One that is not among those `passed`, or null.
static const struct term *find_counter(const struct poly *poly, const struct list *passed)
{
    for (size_t i = 0; poly && i < poly->count; i++) {
        const struct term *const *terms = poly->monomials[i].terms;
        for (int j = 0; j < MAX_DEGREE && terms[j]; j++) {
            if (terms[j]->is_counter && !list_contains(passed, terms[j]))
                return terms[j];
        }
    }
    return NULL;
}

static const struct term *find_counter_in(const struct fact *facts, const struct list *passed)
{
    const struct term *counter = NULL;
    for (; facts && !counter; facts = facts->next)
        counter = find_counter(facts->poly, passed);
    return counter;
}

const struct fact *witness_add_bounds(struct arena *arena, const struct poly *poly,
                                      const struct fact *facts)
{
    struct list bounded = {0};
    while (is_understood(facts)) {
        const struct term *counter = find_counter_in(&(struct fact){poly, facts}, &bounded);
        if (!counter)
            return facts;
        list_add(arena, &bounded, counter);
        for (const struct bound *bound = counter->bounds; bound; bound = bound->next)
            facts = fact_add(arena, bound->poly, facts);
    }
    return &fact_not_understood;
}

// Gives up on a power of the term.
static const struct poly *substitute(struct arena *arena, const struct poly *poly,
                                     const struct term *term, const struct poly *value)
{
    bool has_power =
        poly_mentions(poly, term) && poly_mentions(poly_coefficient(arena, poly, term), term);
    return has_power ? NULL : poly_substitute(arena, poly, term, value);
}

const struct fact *facts_substitute(struct arena *arena, const struct fact *facts,
                                    const struct term *term, const struct poly *value)
{
    const struct fact *changed = NULL;
    for (; facts; facts = facts->next)
        changed = fact_add(arena, substitute(arena, facts->poly, term, value), changed);
    return changed;
}

static bool holds_for_large_inputs(const struct poly *poly)
{
    bool grows = poly_latest(poly) && poly_has_only_inputs(poly);
    for (size_t i = 0; grows && i < poly->count; i++)
        grows = poly->monomials[i].factor > 0 || !poly->monomials[i].terms[0];
    return grows || poly_range(poly).low >= 0;
}

// Whether each fact that has no counter left holds.
static bool is_consistent(const struct fact *facts)
{
    while (facts &&
           (find_counter(facts->poly, &(struct list){0}) || holds_for_large_inputs(facts->poly)))
        facts = facts->next;
    return !facts;
}

// The goal's own counters go first, since most goals fail whatever the others are.
static bool search(struct arena *arena, const struct poly *goal, const struct fact *facts,
                   long *steps_left)
{
    const struct list none = {0};
    struct range range = poly_range(goal);
    if (--*steps_left < 0 || range.high < 0 || (range.low < 0 && !find_counter(goal, &none)) ||
        !is_consistent(facts))
        return false;
    const struct term *counter = find_counter_in(&(struct fact){goal, facts}, &none);
    for (const struct fact *end = facts; counter && end; end = end->next) {
        long double factor = poly_mentions(end->poly, counter)
                                 ? poly_value(poly_coefficient(arena, end->poly, counter))
                                 : 0;
        if (fabsl(factor) != 1)
            continue;
        const struct poly *value = poly_add(arena, counter->poly, -factor, end->poly);
        if (search(arena, substitute(arena, goal, counter, value),
                   facts_substitute(arena, facts, counter, value), steps_left))
            return true;
    }
    return !counter;
}

bool witness_exists(struct algebra *algebra, const struct poly *goal, const struct fact *facts)
{
    struct arena scratch = {0};
    long steps_left = MAX_STEPS;
    bool exists =
        algebra->witness_steps < MAX_STEPS_IN_ALL && search(&scratch, goal, facts, &steps_left);
    algebra->witness_steps += MAX_STEPS - steps_left;
    arena_finish(&scratch);
    return exists;
}
