// Arithmetic on sizes: division, substitution, and comparison for large scalars.
#include "compiler/analysis/size_inference.h"

#include "compiler/analysis/arithmetic.h"

#include <math.h>

static bool is_quotient(const struct term *term)
{
    return term->dividend && !term->is_remainder;
}

bool term_is_fixed(const struct term *term)
{
    return term->input ||
           (is_quotient(term) && !varying_term(term->dividend) && !varying_term(term->divisor));
}

const struct term *varying_term(const struct poly *poly)
{
    const struct term *latest = NULL;
    poly_foreach_term(term, poly)
    {
        if ((!latest || term->order > latest->order) && !term_is_fixed(term))
            latest = term;
    }
    return latest;
}

const struct poly *poly_of_monomial(struct arena *arena, const struct monomial *monomial)
{
    const struct poly *product = poly_constant(arena, monomial->factor);
    for (int i = 0; i < MAX_DEGREE && monomial->terms[i]; i++)
        product = poly_multiply(arena, product, monomial->terms[i]->poly);
    return product;
}

static const struct poly *part_of(struct sizing *sizing, const struct poly *poly, bool is_constant)
{
    const struct poly *sum = poly ? poly_constant(sizing->arena, 0) : NULL;
    for (size_t i = 0; poly && i < poly->count; i++) {
        const struct poly *part = poly_of_monomial(sizing->arena, &poly->monomials[i]);
        if (!varying_term(part) && !(is_constant && isnan(size_value(sizing, part))))
            sum = poly_add(sizing->arena, sum, 1, part);
    }
    return sum;
}

const struct poly *fixed_part(struct sizing *sizing, const struct poly *poly)
{
    return part_of(sizing, poly, false);
}

const struct poly *constant_part(struct sizing *sizing, const struct poly *poly)
{
    return part_of(sizing, poly, true);
}

bool size_mentions(const struct poly *poly, const struct term *wanted)
{
    poly_foreach_term(term, poly)
    {
        if (term == wanted || (term_is_fixed(term) && (size_mentions(term->dividend, wanted) ||
                                                       size_mentions(term->divisor, wanted))))
            return true;
    }
    return false;
}

bool size_has(const struct sizing *sizing, const struct poly *poly, enum size_kind kind)
{
    poly_foreach_term(term, poly)
    {
        const struct size_name *name = sizing_name_of(sizing, term);
        if (name ? name->kind == kind
                 : term_is_fixed(term) && (size_has(sizing, term->dividend, kind) ||
                                           size_has(sizing, term->divisor, kind)))
            return true;
    }
    return false;
}

bool size_has_divisor(const struct sizing *sizing, const struct poly *size, enum size_kind kind)
{
    poly_foreach_term(term, size)
    {
        if (size_has(sizing, term->divisor, kind) || size_has_divisor(sizing, term->dividend, kind))
            return true;
    }
    return false;
}

// Puts what `replace` gives in the place of each term.
static const struct poly *
map_terms(struct sizing *sizing, const struct poly *poly, const void *context,
          const struct poly *(*replace)(struct sizing *, const struct term *, const void *))
{
    const struct poly *sum = poly ? poly_constant(sizing->arena, 0) : NULL;
    for (size_t i = 0; poly && i < poly->count; i++) {
        const struct monomial *monomial = &poly->monomials[i];
        const struct poly *product = poly_constant(sizing->arena, 1);
        for (int j = 0; j < MAX_DEGREE && monomial->terms[j]; j++)
            product =
                poly_multiply(sizing->arena, product, replace(sizing, monomial->terms[j], context));
        sum = poly_add(sizing->arena, sum, monomial->factor, product);
    }
    return sum;
}

struct substitution {
    const struct term *term;
    const struct poly *value;
};

static const struct poly *substituted(struct sizing *sizing, const struct term *term,
                                      const void *context)
{
    const struct substitution *change = context;
    if (term == change->term)
        return change->value;
    if (!size_mentions(term->poly, change->term))
        return term->poly;
    return size_quotient(sizing, map_terms(sizing, term->dividend, change, substituted),
                         map_terms(sizing, term->divisor, change, substituted));
}

const struct poly *size_substitute(struct sizing *sizing, const struct poly *poly,
                                   const struct term *term, const struct poly *value)
{
    return map_terms(sizing, poly, &(struct substitution){term, value}, substituted);
}

// Constants become numbers, and a scalar's quotient by one a fraction of it.
static const struct poly *estimated(struct sizing *sizing, const struct term *term,
                                    const void *context)
{
    const struct size_name *name = sizing_name_of(sizing, term);
    if (name && (name->kind == SIZE_CONSTANT || name->kind == SIZE_GROUP))
        return name->value;
    if (name || !term_is_fixed(term))
        return term->poly;
    const struct poly *dividend = map_terms(sizing, term->dividend, context, estimated);
    long double divisor = size_value(sizing, term->divisor);
    if (!(divisor > 0))
        return term->poly;
    return poly_latest(dividend)
               ? poly_scale(sizing->arena, dividend, 1 / divisor, 0)
               : poly_constant(sizing->arena, truncl(poly_value(dividend) / divisor));
}

long double size_value(struct sizing *sizing, const struct poly *size)
{
    return poly_value(map_terms(sizing, size, NULL, estimated));
}

static int degree_of(const struct monomial *monomial)
{
    int degree = 0;
    while (degree < MAX_DEGREE && monomial->terms[degree])
        degree++;
    return degree;
}

enum order size_sign(struct sizing *sizing, const struct poly *poly)
{
    const struct poly *estimate = map_terms(sizing, poly, NULL, estimated);
    enum order sign = estimate ? ORDER_EQUAL : ORDER_UNKNOWN;
    int highest = -1;
    for (size_t i = 0; estimate && i < estimate->count; i++) {
        const struct monomial *monomial = &estimate->monomials[i];
        enum order own = monomial->factor > 0 ? ORDER_MORE : ORDER_LESS;
        if (fabsl(monomial->factor) < 1e-9L || degree_of(monomial) < highest)
            continue;
        sign = degree_of(monomial) > highest || sign == own ? own : ORDER_UNKNOWN;
        highest = degree_of(monomial);
    }
    return sign;
}

enum order size_compare(struct sizing *sizing, const struct poly *a, const struct poly *b)
{
    return size_sign(sizing, poly_add(sizing->arena, a, -1, b));
}

// False if something is left over.
static bool divide_monomial(struct monomial *a, const struct monomial *b)
{
    int kept = 0;
    int matched = 0;
    for (int i = 0; i < MAX_DEGREE; i++) {
        const struct term *term = a->terms[i];
        a->terms[i] = NULL;
        if (term && matched < MAX_DEGREE && term == b->terms[matched])
            matched++;
        else
            a->terms[kept++] = term;
    }
    bool is_whole = fmodl(a->factor, b->factor) == 0;
    a->factor /= b->factor;
    return is_whole && matched == degree_of(b);
}

struct division poly_divide(struct arena *arena, const struct poly *a, const struct poly *b)
{
    if (!a || !b || b->count == 0)
        return (struct division){0};
    const struct monomial *lead = b->monomials;
    for (size_t i = 1; i < b->count; i++)
        lead = degree_of(&b->monomials[i]) > degree_of(lead) ? &b->monomials[i] : lead;
    struct division result = {poly_constant(arena, 0), a};
    for (size_t i = 0, steps = 0; result.rest && i < result.rest->count && steps < MAX_MONOMIALS;) {
        struct monomial part = result.rest->monomials[i++];
        if (!divide_monomial(&part, lead))
            continue;
        const struct poly *times = poly_of_monomial(arena, &part);
        result.quotient = poly_add(arena, result.quotient, 1, times);
        result.rest = poly_add(arena, result.rest, -1, poly_multiply(arena, times, b));
        i = 0;
        steps++;
    }
    return result;
}

const struct poly *poly_divide_exactly(struct arena *arena, const struct poly *a,
                                       const struct poly *b)
{
    struct division division = poly_divide(arena, a, b);
    return poly_value(division.rest) == 0 ? division.quotient : NULL;
}

const struct poly *size_quotient(struct sizing *sizing, const struct poly *a, const struct poly *b)
{
    const struct poly *exact = poly_divide_exactly(sizing->arena, a, b);
    if (exact || poly_value(b) == 0)
        return exact;
    struct division division = poly_divide(sizing->arena, a, b);
    long double rest = poly_value(division.rest) / poly_value(b);
    if (!isnan(rest))
        return poly_scale(sizing->arena, division.quotient, 1, floorl(rest));
    return number_bounded(&sizing->ranges->algebra, &type_int, OP_QUOTIENT, a, b);
}

const struct poly *size_quotient_up(struct sizing *sizing, const struct poly *a,
                                    const struct poly *b)
{
    struct arena *arena = sizing->arena;
    const struct poly *exact = poly_divide_exactly(arena, a, b);
    return exact ? exact
                 : size_quotient(sizing, poly_add(arena, a, 1, poly_scale(arena, b, 1, -1)), b);
}

const struct poly *size_volume(struct sizing *sizing, const struct size_shape *shape)
{
    const struct poly *volume = poly_constant(sizing->arena, 1);
    for (int axis = 0; axis < shape->rank; axis++)
        volume = poly_multiply(sizing->arena, volume, shape->sizes[axis]);
    return volume;
}

void size_require(struct sizing *sizing, struct size_condition condition)
{
    long double value = size_value(sizing, condition.value);
    long double limit = size_value(sizing, condition.limit);
    bool has_names = poly_latest(condition.value) || poly_latest(condition.limit);
    if (!condition.value || !condition.limit ||
        size_has(sizing, condition.value, SIZE_GROUP_COUNT) ||
        size_has(sizing, condition.limit, SIZE_GROUP_COUNT) ||
        (!has_names &&
         (condition.divides ? fmodl(value, limit) == condition.remainder : value <= limit)))
        return;
    list_foreach (const struct size_condition *known, &sizing->conditions) {
        if (poly_equal(known->value, condition.value) &&
            poly_equal(known->limit, condition.limit) && known->divides == condition.divides)
            return;
    }
    struct size_condition *copy = arena_alloc(sizing->arena, sizeof *copy);
    *copy = condition;
    list_add(sizing->arena, &sizing->conditions, copy);
}

// Null if the polynomial holds no multiple of the quotient's divisor and the quotient.
static const struct poly *cancel_quotient(struct sizing *sizing, const struct poly *poly,
                                          const struct term *quotient, bool requires)
{
    struct arena *arena = sizing->arena;
    const struct poly *divisor = quotient->divisor;
    const struct poly *product = poly_multiply(arena, divisor, quotient->poly);
    struct division division = poly_divide(arena, poly, product);
    if (!division.quotient || division.quotient->count == 0)
        return NULL;
    // (n + d - 1) / d rounds up, and 2 * (n / 2) + 1 is an odd n.
    const struct poly *dividend = quotient->dividend;
    const struct poly *unrounded = poly_add(arena, dividend, -1, poly_scale(arena, divisor, 1, -1));
    bool rounds_up = unrounded && unrounded->count < dividend->count;
    bool is_odd = !rounds_up && poly_value(divisor) == 2 && poly_value(division.quotient) == 1 &&
                  poly_value(division.rest) == 1;
    const struct poly *whole = rounds_up ? unrounded : dividend;
    // Rounding down is exact as it stands, and among other scalars it is likely to be meant.
    long double remainder = fmodl(size_value(sizing, dividend), size_value(sizing, divisor));
    if (!rounds_up && !is_odd && remainder != 0 &&
        (remainder > 0 || isnan(size_value(sizing, division.rest))))
        return NULL;
    // The first element of the last run is there even if that run is short.
    const struct poly *slack = poly_add(arena, division.rest, 1, poly_scale(arena, divisor, 1, -1));
    if (rounds_up && poly_value(division.quotient) == 1 && size_value(sizing, slack) <= 0)
        return poly_add(arena, whole, 1, slack);
    // Code that halves a size means to leave an odd one out.
    if (requires && (rounds_up || is_odd || poly_value(divisor) != 2))
        size_require(sizing, (struct size_condition){whole, divisor, true, is_odd});
    return is_odd
               ? whole
               : poly_add(arena, division.rest, 1, poly_multiply(arena, division.quotient, whole));
}

const struct poly *size_cancel(struct sizing *sizing, const struct poly *poly, bool requires)
{
    poly_foreach_term(term, poly)
    {
        const struct poly *simpler = is_quotient(term) && term_is_fixed(term)
                                         ? cancel_quotient(sizing, poly, term, requires)
                                         : NULL;
        if (simpler)
            return size_cancel(sizing, simpler, requires);
    }
    // Constants that were chosen to suit each other may add up to nothing.
    const struct poly *constant = constant_part(sizing, poly);
    return size_value(sizing, constant) == 0 ? poly_add(sizing->arena, poly, -1, constant) : poly;
}
