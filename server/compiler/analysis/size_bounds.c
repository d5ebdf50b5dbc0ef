// The highest value that an index is meant to take, as a size.
//
// It removes the index's varying terms one by one, latest first, by each guard or bound that limits
// the term, and keeps the lowest result. Unlike the prover, it takes scalars to be large and
// strides to be positive. A result that does not depend on the launch beats one that does.
#include "compiler/analysis/size_inference.h"

#include <math.h>

enum { MAX_GUARDS = 48, MAX_STEPS = 300, MAX_STEPS_IN_ALL = 100000 };

struct search {
    struct sizing *sizing;
    const struct poly *guards[MAX_GUARDS]; // each is null while it is in use
    size_t guard_count;
    int steps;
};

static struct limit highest(struct search *search, const struct poly *index);

static void add_guards(struct search *search, const struct fact *facts, const struct fact *until)
{
    for (; facts != until && search->guard_count < MAX_GUARDS; facts = facts->next) {
        if (varying_term(facts->poly))
            search->guards[search->guard_count++] = facts->poly;
    }
}

static bool follows_launch(const struct search *search, struct limit limit)
{
    return size_has(search->sizing, limit.value, SIZE_GROUP_COUNT);
}

// Where the scalars decide which of two limits counts, neither is sure to be reached.
static struct limit chosen(const struct search *search, struct limit one, struct limit other)
{
    struct sizing *sizing = search->sizing;
    one.may_be_loose |=
        follows_launch(search, one) == follows_launch(search, other) &&
        isnan(size_value(sizing, poly_add(sizing->arena, one.value, -1, other.value)));
    return one;
}

static struct limit tighter(const struct search *search, struct limit a, struct limit b)
{
    if (!a.value || !b.value)
        return a.value ? a : b;
    if (follows_launch(search, a) != follows_launch(search, b))
        return follows_launch(search, a) ? b : a;
    return size_compare(search->sizing, b.value, a.value) == ORDER_LESS ? chosen(search, b, a)
                                                                        : chosen(search, a, b);
}

static struct limit looser(const struct search *search, struct limit a, struct limit b)
{
    if (!a.value || !b.value)
        return (struct limit){0};
    enum order order = size_compare(search->sizing, b.value, a.value);
    return order == ORDER_MORE || (order == ORDER_UNKNOWN && follows_launch(search, b))
               ? chosen(search, b, a)
               : chosen(search, a, b);
}

static enum order slope_of(const struct search *search, const struct poly *poly,
                           const struct term *term)
{
    return size_sign(search->sizing, poly_coefficient(search->sizing->arena, poly, term));
}

// Adds as much of `guard >= 0` as removes the term.
static struct limit by_guard(struct search *search, const struct poly *index,
                             const struct term *term, const struct poly *guard)
{
    struct sizing *sizing = search->sizing;
    struct arena *arena = sizing->arena;
    enum order slope = slope_of(search, index, term);
    if (!poly_mentions(guard, term) || (int)slope_of(search, guard, term) != -(int)slope)
        return (struct limit){0};
    const struct poly *run = poly_scale(arena, poly_coefficient(arena, guard, term), -1, 0);
    const struct poly *bound = poly_scale(arena, fixed_part(sizing, guard), 1, 1);
    const struct poly *times =
        poly_divide_exactly(arena, poly_coefficient(arena, index, term), run);
    if (times) {
        struct limit limit =
            highest(search, poly_add(arena, index, 1, poly_multiply(arena, times, guard)));
        if (!limit.run && poly_value(times) == 1 && size_value(sizing, run) > 1)
            limit = (struct limit){limit.value, bound, run, limit.may_be_loose};
        return limit;
    }
    if (slope != ORDER_MORE ||
        varying_term(poly_substitute(arena, guard, term, poly_constant(arena, 0))))
        return (struct limit){0};
    const struct poly *last = poly_scale(arena, size_quotient_up(sizing, bound, run), 1, -1);
    return highest(search, poly_substitute(arena, index, term, last));
}

static struct limit by_guards(struct search *search, const struct poly *index,
                              const struct term *term)
{
    struct limit best = {0};
    // Of two that cannot be compared, the outer is the bound, and the inner a threshold.
    for (size_t i = search->guard_count; i-- > 0;) {
        const struct poly *guard = search->guards[i];
        search->guards[i] = NULL;
        best = tighter(search, best, by_guard(search, index, term, guard));
        search->guards[i] = guard;
    }
    return best;
}

static struct limit by_division(struct search *search, const struct poly *index,
                                const struct term *term)
{
    struct sizing *sizing = search->sizing;
    struct arena *arena = sizing->arena;
    const struct poly *end = term->divisor;
    if (slope_of(search, index, term) == ORDER_LESS)
        end = poly_constant(arena, 1);
    else if (!term->is_remainder && varying_term(term->divisor))
        end = poly_scale(arena, highest(search, term->dividend).value, 1, 1);
    else if (!term->is_remainder)
        end = size_quotient_up(
            sizing, poly_scale(arena, highest(search, term->dividend).value, 1, 1), term->divisor);
    return highest(search, poly_substitute(arena, index, term, poly_scale(arena, end, 1, -1)));
}

static struct limit by_alternatives(struct search *search, const struct poly *index,
                                    const struct term *term)
{
    struct limit worst = {0};
    size_t guard_count = search->guard_count;
    for (const struct alternative *one = term->alternatives; one; one = one->next) {
        add_guards(search, one->facts, one->until);
        struct limit limit =
            highest(search, poly_substitute(search->sizing->arena, index, term, one->value));
        worst = one == term->alternatives ? limit : looser(search, worst, limit);
        search->guard_count = guard_count;
    }
    return worst;
}

static struct limit by_definition(struct search *search, const struct poly *index,
                                  const struct term *term)
{
    bool rises = slope_of(search, index, term) == ORDER_MORE;
    struct limit best = term->dividend ? by_division(search, index, term) : (struct limit){0};
    // In i - (i / w) * w, the quotient's own bounds make a remainder.
    bool has_bounds = !term->dividend || (!rises && !term->is_remainder);
    for (const struct bound *bound = term->bounds; has_bounds && bound; bound = bound->next)
        best = tighter(search, best, by_guard(search, index, term, bound->poly));
    return tighter(search, best, by_alternatives(search, index, term));
}

static struct limit highest(struct search *search, const struct poly *index)
{
    const struct term *term = varying_term(index);
    if (!term)
        return (struct limit){.value = index};
    if (++search->steps > MAX_STEPS || ++search->sizing->steps > MAX_STEPS_IN_ALL ||
        slope_of(search, index, term) == ORDER_UNKNOWN)
        return (struct limit){0};
    struct limit guarded = by_guards(search, index, term);
    // A guard on data says more of its meaning than the range of its type does.
    if (guarded.value && !term->is_counter && !follows_launch(search, guarded))
        return guarded;
    return tighter(search, guarded, by_definition(search, index, term));
}

struct limit index_highest(struct sizing *sizing, const struct poly *index,
                           const struct fact *facts)
{
    struct search search = {.sizing = sizing};
    add_guards(&search, facts, NULL);
    return highest(&search, index);
}

const struct poly *index_lowest(struct sizing *sizing, const struct poly *index,
                                const struct fact *facts)
{
    struct arena *arena = sizing->arena;
    return poly_scale(arena, index_highest(sizing, poly_scale(arena, index, -1, 0), facts).value,
                      -1, 0);
}

const struct poly *end_within_group(const struct footprint *footprint, const struct poly *index,
                                    const struct fact *facts)
{
    struct sizing *sizing = footprint->sizing;
    struct arena *arena = sizing->arena;
    const struct term *id = NULL;
    for (int d = 0; d < MAX_RANK; d++) {
        if (poly_mentions(index, footprint->dimensions[d].local_id))
            id = footprint->dimensions[d].local_id;
    }
    if (!id || isnan(size_value(sizing, index_highest(sizing, index, facts).value)))
        return NULL;
    const struct poly *step = poly_coefficient(arena, index, id);
    const struct poly *end = NULL;
    for (const struct fact *fact = facts; fact; fact = fact->next) {
        long double times =
            -poly_value(poly_divide_exactly(arena, step, poly_coefficient(arena, fact->poly, id)));
        if (!(times > 0) || dimension_of(footprint, fact->poly) >= 0)
            continue;
        const struct poly *last =
            index_highest(sizing, poly_add(arena, index, times, fact->poly), facts).value;
        if (size_has(sizing, last, SIZE_SCALAR) && size_sign(sizing, last) == ORDER_MORE)
            end = poly_scale(arena, last, 1, 1);
    }
    return end;
}

// Whether it is what a size has left, as `n - first` is.
static bool is_remaining(struct sizing *sizing, const struct poly *value)
{
    const struct term *term = varying_term(value);
    return term && size_has(sizing, fixed_part(sizing, value), SIZE_SCALAR) &&
           size_sign(sizing, poly_coefficient(sizing->arena, value, term)) == ORDER_LESS;
}

const struct poly *without_minimum(struct sizing *sizing, const struct poly *guard)
{
    poly_foreach_term(term, guard)
    {
        const struct poly *kept = NULL;
        for (const struct alternative *one = term->alternatives; one; one = one->next) {
            if (is_remaining(sizing, one->value) ||
                (!kept && !varying_term(one->value) && size_sign(sizing, one->value) == ORDER_MORE))
                kept = one->value;
        }
        if (kept && poly_value(poly_coefficient(sizing->arena, guard, term)) == 1)
            return poly_substitute(sizing->arena, guard, term, kept);
    }
    return guard;
}
