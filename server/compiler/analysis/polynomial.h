// Whole numbers in symbolic form, for the range analysis: polynomials over terms.
//
// A term is a number that is not known when compiling, such as an argument or a loop's counter.
// Terms and polynomials never change, so what is known of one stays true when a variable is set.
// The arithmetic is exact. A result that is too large to write down is null, and null operands give
// null.
#pragma once

#include "base/buffer.h"
#include "base/map.h"

enum { MAX_DEGREE = 4, MAX_MONOMIALS = 12 };

// Both ends belong to it, and may be infinite.
struct range {
    long double low, high;
};

// A list of claims that `poly >= 0`. A null `poly` stands for a test that was not understood.
struct fact {
    const struct poly *poly;
    const struct fact *next;
};

// What a term's definition says of it: that `poly >= 0` wherever all of `needs` are true.
struct bound {
    const struct poly *poly;
    const struct fact *needs;
    const struct bound *next;
};

// One value that a term may have, and what is true if it does: `facts`, up to `until`.
struct alternative {
    const struct poly *value;
    const struct fact *facts, *until;
    const struct alternative *next;
};

// Its bounds and alternatives mention only earlier terms.
struct term {
    uint64_t order;    // inputs come first, and the rest as they were made
    const char *input; // how the launcher finds it, if it is fixed before a launch starts
    bool is_counter;   // it takes every value that its bounds and the guards allow
    struct range range;
    const struct bound *bounds;
    const struct alternative *alternatives; // if there are any, it is one of them
    const struct poly *poly;                // the term alone
    const struct poly *dividend, *divisor;  // of a quotient or a remainder
    bool is_remainder;
};

struct monomial {
    long double factor;
    const struct term *terms[MAX_DEGREE]; // latest first, and then null
};

struct poly {
    size_t count;
    struct monomial monomials[]; // those with the latest terms first, so a constant comes last
};

// What one analysis shares.
struct algebra {
    struct arena *arena;
    uint64_t term_count;
    struct map results; // the terms that operations gave, so that equal operations give one term
    long proof_steps, witness_steps; // that the searches have taken
    bool ignores_wrapping;
};

struct term *term_create(struct algebra *algebra, struct range range);
const struct poly *term_create_input(struct algebra *algebra, const char *name, struct range range);
void term_add_bound(struct arena *arena, struct term *term, const struct poly *poly,
                    const struct fact *needs);
// Adds that low <= term <= high. Either may be null.
void term_confine(struct arena *arena, struct term *term, const struct poly *low,
                  const struct poly *high, const struct fact *needs);

const struct poly *poly_constant(struct arena *arena, long double value);
// a + factor * b
const struct poly *poly_add(struct arena *arena, const struct poly *a, long double factor,
                            const struct poly *b);
// factor * a + offset
const struct poly *poly_scale(struct arena *arena, const struct poly *a, long double factor,
                              long double offset);
const struct poly *poly_multiply(struct arena *arena, const struct poly *a, const struct poly *b);
// The `c` for which `poly` is `c * term` plus monomials without the term.
const struct poly *poly_coefficient(struct arena *arena, const struct poly *poly,
                                    const struct term *term);
// Puts `value` in the place of one factor `term` of each monomial.
const struct poly *poly_substitute(struct arena *arena, const struct poly *poly,
                                   const struct term *term, const struct poly *value);

// Null past the end of a monomial. `position` counts MAX_DEGREE places for each.
static inline const struct term *poly_term_at(const struct poly *poly, size_t position)
{
    return poly->monomials[position / MAX_DEGREE].terms[position % MAX_DEGREE];
}

// Visits each factor of each monomial. The polynomial may be null, and the body must not break.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define poly_foreach_term(name, poly)                                                              \
    for (size_t at_##name = 0; (poly) && at_##name < (poly)->count * MAX_DEGREE; at_##name++)      \
        for (const struct term *name = poly_term_at(poly, at_##name); name; name = NULL)
// NOLINTEND(bugprone-macro-parentheses)

// Null for a constant.
const struct term *poly_latest(const struct poly *poly);
// NaN, which no comparison holds for, unless the polynomial is a constant.
long double poly_value(const struct poly *poly);
// The factor with which `poly` has the terms of `like`, or 0.
long double poly_factor(const struct poly *poly, const struct monomial *like);
bool poly_mentions(const struct poly *poly, const struct term *term);
bool poly_has_only_inputs(const struct poly *poly);
bool poly_equal(const struct poly *a, const struct poly *b);
// From the ranges of its terms alone.
struct range poly_range(const struct poly *poly);
// In postfix form, as in "2 rows:0 * -1 +".
const char *poly_text(struct arena *arena, const struct poly *poly);

extern const struct fact fact_not_understood;

const struct fact *fact_add(struct arena *arena, const struct poly *poly, const struct fact *next);
// Adds that low <= value <= high.
const struct fact *fact_add_within(struct arena *arena, const struct poly *value,
                                   struct range range, const struct fact *next);
// A long list of `more` is cut short, and ends as if with a test that was not understood.
const struct fact *fact_add_all(struct arena *arena, const struct fact *more,
                                const struct fact *next);
