#include "compiler/analysis/polynomial.h"

#include <math.h>
#include <string.h>

// A long double holds every whole number below this.
static const long double exact_limit = 0x1p64L;
// An end of a range beyond this only says how wide a type is, and no launch should be held to it.
static const long double telling_limit = 0x1p16L;

enum { MAX_COPIED_FACTS = 32 };

// ---- Arithmetic

struct sum {
    size_t count;
    bool is_too_large;
    struct monomial monomials[MAX_MONOMIALS];
};

static uint64_t order_of(const struct term *term)
{
    return term ? term->order : 0;
}

// Above 0 if `a` comes before `b` in a polynomial.
static int compare(const struct monomial *a, const struct monomial *b)
{
    for (int i = 0; i < MAX_DEGREE; i++) {
        if (a->terms[i] != b->terms[i])
            return order_of(a->terms[i]) > order_of(b->terms[i]) ? 1 : -1;
    }
    return 0;
}

static void add_monomial(struct sum *sum, struct monomial monomial, long double factor)
{
    struct monomial *at = sum->monomials;
    struct monomial *end = at + sum->count;
    while (at < end && compare(at, &monomial) > 0)
        at++;
    monomial.factor *= factor;
    sum->is_too_large |= !(fabsl(monomial.factor) < exact_limit);
    if (at < end && compare(at, &monomial) == 0) {
        at->factor += monomial.factor;
        sum->is_too_large |= fabsl(at->factor) >= exact_limit;
        if (at->factor == 0) {
            memmove(at, at + 1, (size_t)(end - at - 1) * sizeof *at);
            sum->count--;
        }
    } else if (monomial.factor != 0 && sum->count < MAX_MONOMIALS) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = monomial;
        sum->count++;
    } else {
        sum->is_too_large |= monomial.factor != 0;
    }
}

static void add_poly(struct sum *sum, const struct poly *poly, long double factor)
{
    sum->is_too_large |= !poly;
    for (size_t i = 0; poly && i < poly->count; i++)
        add_monomial(sum, poly->monomials[i], factor);
}

static const struct poly *finish(struct arena *arena, const struct sum *sum)
{
    if (sum->is_too_large)
        return NULL;
    size_t size = sum->count * sizeof(struct monomial);
    struct poly *poly = arena_alloc(arena, sizeof *poly + size);
    poly->count = sum->count;
    memcpy(poly->monomials, sum->monomials, size);
    return poly;
}

const struct poly *poly_constant(struct arena *arena, long double value)
{
    return poly_scale(arena, &(struct poly){0}, 0, value);
}

const struct poly *poly_add(struct arena *arena, const struct poly *a, long double factor,
                            const struct poly *b)
{
    struct sum sum = {0};
    add_poly(&sum, a, 1);
    add_poly(&sum, b, factor);
    return finish(arena, &sum);
}

const struct poly *poly_scale(struct arena *arena, const struct poly *a, long double factor,
                              long double offset)
{
    struct sum sum = {0};
    add_poly(&sum, a, factor);
    add_monomial(&sum, (struct monomial){.factor = offset}, 1);
    return finish(arena, &sum);
}

static void add_product(struct sum *sum, const struct monomial *a, const struct monomial *b)
{
    struct monomial product = {.factor = a->factor};
    int i = 0;
    int j = 0;
    while (i + j < MAX_DEGREE && (a->terms[i] || b->terms[j])) {
        const struct term **next = &product.terms[i + j];
        *next = order_of(a->terms[i]) > order_of(b->terms[j]) ? a->terms[i++] : b->terms[j++];
    }
    sum->is_too_large |= (i < MAX_DEGREE && a->terms[i]) || (j < MAX_DEGREE && b->terms[j]);
    add_monomial(sum, product, b->factor);
}

const struct poly *poly_multiply(struct arena *arena, const struct poly *a, const struct poly *b)
{
    struct sum sum = {.is_too_large = !a || !b};
    for (size_t i = 0; a && b && i < a->count; i++) {
        for (size_t j = 0; j < b->count; j++)
            add_product(&sum, &a->monomials[i], &b->monomials[j]);
    }
    return finish(arena, &sum);
}

// MAX_DEGREE if the monomial does not have the term.
static int position_of(const struct monomial *monomial, const struct term *term)
{
    int position = 0;
    while (position < MAX_DEGREE && monomial->terms[position] != term)
        position++;
    return position;
}

const struct poly *poly_coefficient(struct arena *arena, const struct poly *poly,
                                    const struct term *term)
{
    struct sum sum = {.is_too_large = !poly};
    for (size_t i = 0; poly && i < poly->count; i++) {
        struct monomial rest = poly->monomials[i];
        int position = position_of(&rest, term);
        for (int j = position; j < MAX_DEGREE; j++)
            rest.terms[j] = j + 1 < MAX_DEGREE ? rest.terms[j + 1] : NULL;
        if (position < MAX_DEGREE)
            add_monomial(&sum, rest, 1);
    }
    return finish(arena, &sum);
}

const struct poly *poly_substitute(struct arena *arena, const struct poly *poly,
                                   const struct term *term, const struct poly *value)
{
    if (!poly_mentions(poly, term))
        return poly;
    const struct poly *change = poly_add(arena, value, -1, term->poly);
    return poly_add(arena, poly, 1,
                    poly_multiply(arena, poly_coefficient(arena, poly, term), change));
}

// ---- Questions

const struct term *poly_latest(const struct poly *poly)
{
    return poly && poly->count > 0 ? poly->monomials[0].terms[0] : NULL;
}

long double poly_value(const struct poly *poly)
{
    return !poly || poly_latest(poly) ? NAN : poly->count > 0 ? poly->monomials[0].factor : 0;
}

long double poly_factor(const struct poly *poly, const struct monomial *like)
{
    for (size_t i = 0; i < poly->count; i++) {
        if (compare(&poly->monomials[i], like) == 0)
            return poly->monomials[i].factor;
    }
    return 0;
}

bool poly_mentions(const struct poly *poly, const struct term *term)
{
    for (size_t i = 0; poly && term && i < poly->count; i++) {
        if (position_of(&poly->monomials[i], term) < MAX_DEGREE)
            return true;
    }
    return false;
}

bool poly_has_only_inputs(const struct poly *poly)
{
    return poly && (!poly_latest(poly) || poly_latest(poly)->input);
}

bool poly_equal(const struct poly *a, const struct poly *b)
{
    bool is_equal = a && b && a->count == b->count;
    for (size_t i = 0; is_equal && i < a->count; i++)
        is_equal = poly_factor(b, &a->monomials[i]) == a->monomials[i].factor;
    return is_equal;
}

// Widens a range whose ends may have been rounded.
static struct range keep_exact(long double low, long double high)
{
    return (struct range){low <= -exact_limit ? -INFINITY : fminl(low, exact_limit - 1),
                          high >= exact_limit ? INFINITY : fmaxl(high, 1 - exact_limit)};
}

static struct range multiply_ranges(struct range a, struct range b)
{
    struct range product = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        long double x = corner & 1 ? a.low : a.high;
        long double y = corner & 2 ? b.low : b.high;
        long double value = x == 0 || y == 0 ? 0 : x * y;
        product = (struct range){fminl(product.low, value), fmaxl(product.high, value)};
    }
    return keep_exact(product.low, product.high);
}

struct range poly_range(const struct poly *poly)
{
    struct range total = poly ? (struct range){0, 0} : (struct range){-INFINITY, INFINITY};
    for (size_t i = 0; poly && i < poly->count; i++) {
        const struct monomial *monomial = &poly->monomials[i];
        struct range range = {monomial->factor, monomial->factor};
        for (int j = 0; j < MAX_DEGREE && monomial->terms[j]; j++)
            range = multiply_ranges(range, monomial->terms[j]->range);
        total = keep_exact(total.low + range.low, total.high + range.high);
    }
    return total;
}

const char *poly_text(struct arena *arena, const struct poly *poly)
{
    struct buffer text = {0};
    for (size_t i = 0; i < poly->count; i++) {
        const struct monomial *monomial = &poly->monomials[i];
        buffer_printf(&text, "%s%s%llu", i > 0 ? " " : "", monomial->factor < 0 ? "-" : "",
                      (unsigned long long)fabsl(monomial->factor));
        for (int j = 0; j < MAX_DEGREE && monomial->terms[j]; j++) {
            const struct term *term = monomial->terms[j];
            if (term->input)
                buffer_printf(&text, " %s *", term->input);
            else
                buffer_printf(&text, " #%llu *", (unsigned long long)term->order);
        }
        buffer_printf(&text, "%s", i > 0 ? " +" : "");
    }
    return poly->count > 0 ? buffer_move(&text, arena) : "0";
}

// ---- Terms

static struct term *make_term(struct algebra *algebra, const char *input, struct range range)
{
    struct term *term = arena_alloc(algebra->arena, sizeof *term);
    uint64_t order = ++algebra->term_count + (input ? 0 : UINT32_MAX);
    *term = (struct term){.order = order, .input = input, .range = range};
    term->poly = finish(algebra->arena, &(struct sum){.count = 1, .monomials = {{1, {term}}}});
    return term;
}

struct term *term_create(struct algebra *algebra, struct range range)
{
    struct arena *arena = algebra->arena;
    struct term *term = make_term(algebra, NULL, range);
    if (fabsl(range.low) <= telling_limit)
        term_add_bound(arena, term, poly_scale(arena, term->poly, 1, -range.low), NULL);
    if (fabsl(range.high) <= telling_limit)
        term_add_bound(arena, term, poly_scale(arena, term->poly, -1, range.high), NULL);
    return term;
}

const struct poly *term_create_input(struct algebra *algebra, const char *name, struct range range)
{
    return make_term(algebra, name, range)->poly;
}

void term_add_bound(struct arena *arena, struct term *term, const struct poly *poly,
                    const struct fact *needs)
{
    struct bound *bound = arena_alloc(arena, sizeof *bound);
    *bound = (struct bound){poly, needs, term->bounds};
    term->bounds = bound;
}

void term_confine(struct arena *arena, struct term *term, const struct poly *low,
                  const struct poly *high, const struct fact *needs)
{
    while (needs && poly_range(needs->poly).low >= 0)
        needs = needs->next;
    if (low)
        term_add_bound(arena, term, poly_add(arena, term->poly, -1, low), needs);
    if (high)
        term_add_bound(arena, term, poly_add(arena, high, -1, term->poly), needs);
    if (!needs)
        term->range = (struct range){fmaxl(term->range.low, poly_range(low).low),
                                     fminl(term->range.high, poly_range(high).high)};
}

// ---- Facts

const struct fact fact_not_understood = {0};

const struct fact *fact_add(struct arena *arena, const struct poly *poly, const struct fact *next)
{
    struct fact *fact = arena_alloc(arena, sizeof *fact);
    *fact = (struct fact){poly, next};
    return fact;
}

const struct fact *fact_add_within(struct arena *arena, const struct poly *value,
                                   struct range range, const struct fact *next)
{
    return fact_add(arena, poly_scale(arena, value, 1, -range.low),
                    fact_add(arena, poly_scale(arena, value, -1, range.high), next));
}

const struct fact *fact_add_all(struct arena *arena, const struct fact *more,
                                const struct fact *next)
{
    for (int count = 0; more && count < MAX_COPIED_FACTS; count++, more = more->next)
        next = fact_add(arena, more->poly, next);
    return more ? fact_add(arena, NULL, next) : next;
}
