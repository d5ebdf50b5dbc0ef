#include "compiler/analysis/prover.h"

#include <math.h>
#include <string.h>

// A search that meets a limit only proves less.
enum { MAX_GUARDS = 64, MAX_STEPS = 400, MAX_STEPS_IN_ALL = 200000, MAX_CONDITION_LENGTH = 2000 };

struct search {
    struct arena *arena;
    const struct poly *guards[MAX_GUARDS]; // each is null while it is in use, so that ways end
    size_t guard_count;
    int steps;
    bool may_assume;
};

static const char *prove(struct search *search, const struct poly *goal);

static bool is_always(const char *condition)
{
    return condition && !*condition;
}

const char *condition_and(struct arena *arena, const char *a, const char *b)
{
    if (!a || !b || strlen(a) + strlen(b) > MAX_CONDITION_LENGTH)
        return NULL;
    return !*a ? b : !*b || text_equal(a, b) ? a : arena_printf(arena, "%s %s &", a, b);
}

static const char *condition_or(struct arena *arena, const char *a, const char *b)
{
    if (!a || is_always(b))
        return b;
    bool adds_nothing = !b || !*a || text_equal(a, b);
    return adds_nothing || strlen(a) + strlen(b) > MAX_CONDITION_LENGTH / 4
               ? a
               : arena_printf(arena, "%s %s |", a, b);
}

static void add_guards(struct search *search, const struct fact *facts, const struct fact *until)
{
    for (int seen = 0; facts != until && seen < MAX_GUARDS; seen++, facts = facts->next) {
        if (facts->poly && search->guard_count < MAX_GUARDS)
            search->guards[search->guard_count++] = facts->poly;
    }
}

static const char *prove_all(struct search *search, const struct fact *goals)
{
    const char *condition = "";
    for (; goals && condition; goals = goals->next)
        condition = condition_and(search->arena, condition, prove(search, goals->poly));
    return condition;
}

static bool prove_outright(struct search *search, const struct poly *goal)
{
    bool may_assume = search->may_assume;
    search->may_assume = false;
    bool holds = prove(search, goal);
    search->may_assume = may_assume;
    return holds;
}

// One assumption that fails costs a launch all the others. So none is made that fails as soon as
// its inputs are 2 or more.
static bool is_plausible(const struct poly *goal)
{
    long double at_two = 0;
    for (size_t i = 0; i < goal->count; i++) {
        const struct monomial *monomial = &goal->monomials[i];
        if (monomial->terms[0] && monomial->factor > 0)
            return true;
        long double value = monomial->factor;
        for (int j = 0; j < MAX_DEGREE && monomial->terms[j]; j++)
            value *= 2;
        at_two += value;
    }
    return at_two >= 0;
}

const char *condition_that(struct arena *arena, const struct poly *poly)
{
    return poly ? arena_printf(arena, "%s ?", poly_text(arena, poly)) : NULL;
}

// A launch is safe too if it fails a guard, and so never comes here.
static const char *prove_of_inputs(struct search *search, const struct poly *goal)
{
    struct arena *arena = search->arena;
    bool assumes = search->may_assume && is_plausible(goal);
    const char *condition = assumes ? condition_that(arena, goal) : NULL;
    for (size_t i = 0; i < search->guard_count; i++) {
        const struct poly *guard = search->guards[i];
        if (!poly_has_only_inputs(guard))
            continue;
        if (poly_range(poly_add(arena, goal, -1, guard)).low >= 0)
            return "";
        if (assumes)
            condition = condition_or(arena, condition,
                                     condition_that(arena, poly_scale(arena, guard, -1, -1)));
    }
    return condition;
}

// The goal that is left after taking `weight / scale` times the fact from it. A whole goal is at
// least 0 as soon as it is above -1, which gains `scale - 1`.
static const struct poly *take_away(struct arena *arena, const struct poly *goal,
                                    const struct poly *scale, const struct poly *weight,
                                    const struct poly *fact)
{
    const struct poly *scaled = poly_multiply(arena, scale, poly_scale(arena, goal, 1, 1));
    return poly_scale(arena, poly_add(arena, scaled, -1, poly_multiply(arena, weight, fact)), 1,
                      -1);
}

// Cancels the first monomial that the two have with one sign. Null if there is none.
static const struct poly *cancel(struct arena *arena, const struct poly *goal,
                                 const struct poly *guard)
{
    for (size_t i = 0; i < guard->count; i++) {
        const struct monomial *monomial = &guard->monomials[i];
        long double factor = poly_factor(goal, monomial);
        if (monomial->terms[0] && !monomial->terms[0]->input && factor * monomial->factor > 0)
            return take_away(arena, goal, poly_constant(arena, fabsl(monomial->factor)),
                             poly_constant(arena, fabsl(factor)), guard);
    }
    return NULL;
}

// Puts the end that a bound gives to the term in its place: the low one if `side` is 1, and the
// high one if it is -1.
static const char *prove_at_bound(struct search *search, const struct poly *goal,
                                  const struct term *term, int side, const struct bound *bound)
{
    struct arena *arena = search->arena;
    const struct poly *scale =
        poly_scale(arena, poly_coefficient(arena, bound->poly, term), side, 0);
    const struct fact needs = {poly_scale(arena, scale, 1, -1), bound->needs};
    const char *condition = prove_all(search, &needs);
    if (!condition)
        return NULL;
    const struct poly *weight = poly_scale(arena, poly_coefficient(arena, goal, term), side, 0);
    return condition_and(arena, condition,
                         prove(search, take_away(arena, goal, scale, weight, bound->poly)));
}

// Tries each guard that mentions the term. With a `side` it serves as a bound, and else it cancels.
static const char *prove_by_guards(struct search *search, const struct poly *goal,
                                   const struct term *term, int side)
{
    const char *condition = NULL;
    for (size_t i = 0; i < search->guard_count && !is_always(condition); i++) {
        const struct poly *guard = search->guards[i];
        if (!poly_mentions(guard, term))
            continue;
        search->guards[i] = NULL;
        const char *way =
            side ? prove_at_bound(search, goal, term, side, &(struct bound){.poly = guard})
                 : prove(search, cancel(search->arena, goal, guard));
        search->guards[i] = guard;
        condition = condition_or(search->arena, condition, way);
    }
    return condition;
}

static const char *prove_at_end(struct search *search, const struct poly *goal,
                                const struct term *term, int side)
{
    // Where the term has only a number for a factor, cancelling has tried the guards already.
    bool is_in_product = poly_latest(poly_coefficient(search->arena, goal, term));
    const char *condition = is_in_product ? prove_by_guards(search, goal, term, side) : NULL;
    for (const struct bound *bound = term->bounds; bound && !is_always(condition);
         bound = bound->next)
        condition =
            condition_or(search->arena, condition, prove_at_bound(search, goal, term, side, bound));
    return condition;
}

// The goal is least at one of the term's ends. The sign of its slope may tell at which.
static const char *prove_by_bounds(struct search *search, const struct poly *goal,
                                   const struct term *term)
{
    const struct poly *slope = poly_coefficient(search->arena, goal, term);
    if (prove_outright(search, slope))
        return prove_at_end(search, goal, term, 1);
    if (prove_outright(search, poly_scale(search->arena, slope, -1, 0)))
        return prove_at_end(search, goal, term, -1);
    const char *low = prove_at_end(search, goal, term, 1);
    return low ? condition_and(search->arena, low, prove_at_end(search, goal, term, -1)) : NULL;
}

static const char *prove_by_alternatives(struct search *search, const struct poly *goal,
                                         const struct term *term)
{
    const char *condition = term->alternatives ? "" : NULL;
    size_t guard_count = search->guard_count;
    for (const struct alternative *one = term->alternatives; one && condition; one = one->next) {
        add_guards(search, one->facts, one->until);
        const char *way = prove(search, poly_substitute(search->arena, goal, term, one->value));
        condition = condition_and(search->arena, condition, way);
        search->guard_count = guard_count;
    }
    return condition;
}

static const char *prove(struct search *search, const struct poly *goal)
{
    struct range range = poly_range(goal);
    if (range.low >= 0)
        return "";
    if (!goal || range.high < 0 || search->steps >= MAX_STEPS)
        return NULL;
    search->steps++;
    const struct term *term = poly_latest(goal);
    if (term->input)
        return prove_of_inputs(search, goal);
    const char *condition = prove_by_guards(search, goal, term, 0);
    if (!is_always(condition))
        condition = condition_or(search->arena, condition, prove_by_bounds(search, goal, term));
    if (!is_always(condition))
        condition =
            condition_or(search->arena, condition, prove_by_alternatives(search, goal, term));
    return condition;
}

const char *condition_for(struct algebra *algebra, const struct fact *goals,
                          const struct fact *guards, bool may_assume)
{
    struct arena scratch = {0};
    struct search search = {.arena = &scratch, .may_assume = may_assume};
    add_guards(&search, guards, NULL);
    const char *condition = "";
    for (; goals && condition; goals = goals->next) {
        int start = algebra->proof_steps < MAX_STEPS_IN_ALL ? 0 : MAX_STEPS;
        search.steps = start;
        condition = condition_and(&scratch, condition, prove(&search, goals->poly));
        algebra->proof_steps += search.steps - start;
    }
    condition = arena_text(algebra->arena, condition);
    arena_finish(&scratch);
    return condition;
}

bool always_holds(struct algebra *algebra, const struct fact *goals, const struct fact *guards)
{
    return condition_for(algebra, goals, guards, false);
}
