#include "compiler/analysis/arithmetic.h"

#include "compiler/analysis/prover.h"

#include <math.h>

struct range range_of_type(const struct type *type)
{
    const struct type *closed = type->is_open ? &type_long : type;
    return (struct range){type_lowest(closed), type_highest(closed)};
}

const struct poly *number_unknown(struct algebra *algebra, const struct type *type)
{
    return term_create(algebra, range_of_type(type))->poly;
}

const struct alternative *alternative_add(struct arena *arena, struct alternative alternative)
{
    struct alternative *copy = arena_alloc(arena, sizeof *copy);
    *copy = alternative;
    return copy;
}

static struct range hull_of(const struct alternative *alternatives)
{
    struct range hull = {INFINITY, -INFINITY};
    for (const struct alternative *one = alternatives; one; one = one->next) {
        struct range range = poly_range(one->value);
        hull = (struct range){fminl(hull.low, range.low), fmaxl(hull.high, range.high)};
    }
    return hull;
}

const struct poly *number_among(struct algebra *algebra, const struct alternative *alternatives)
{
    struct term *term = term_create(algebra, hull_of(alternatives));
    term->alternatives = alternatives;
    return term->poly;
}

// Sets `*result` to the term for an operation. Returns it too if it is new, and needs its bounds.
static struct term *find_result(struct algebra *algebra, const char *operation,
                                const struct poly *a, const struct poly *b, struct range range,
                                const struct poly **result)
{
    struct arena *arena = algebra->arena;
    const char *key =
        arena_printf(arena, "%s(%s, %s)", operation, poly_text(arena, a), poly_text(arena, b));
    *result = map_get(&algebra->results, key);
    if (*result)
        return NULL;
    struct term *term = term_create(algebra, range);
    map_set(arena, &algebra->results, key, term->poly);
    *result = term->poly;
    return term;
}

// Wrapping is no fault, and hashes count on it. So only a proof that needs the value as it was asks
// whether it fits.
const struct poly *number_wrap(struct algebra *algebra, const struct type *type,
                               const struct poly *value, const struct fact *guards)
{
    const struct fact *fits = fact_add_within(algebra->arena, value, range_of_type(type), NULL);
    if (!value || algebra->ignores_wrapping || always_holds(algebra, fits, guards))
        return value;
    const struct poly *result = NULL;
    struct term *term =
        find_result(algebra, type->name, value, value, range_of_type(type), &result);
    if (term)
        term_confine(algebra->arena, term, value, value, fits);
    return result;
}

// NaN unless the count is a constant that no type of operand would reduce.
static long double factor_of_shift(const struct poly *count)
{
    struct range range = poly_range(count);
    long double places = range.low == range.high ? range.low : NAN;
    return places >= 0 && places < type_int.bits ? ldexpl(1, (int)places) : NAN;
}

const struct poly *number_exact(struct arena *arena, enum operator_kind op, const struct poly *a,
                                const struct poly *b)
{
    switch (op) {
    case OP_NEGATE:
    case OP_COMPLEMENT:
        return poly_scale(arena, a, -1, op == OP_NEGATE ? 0 : -1);
    case OP_ADD:
    case OP_SUBTRACT:
        return poly_add(arena, a, op == OP_ADD ? 1 : -1, b);
    case OP_MULTIPLY:
        return poly_multiply(arena, a, b);
    case OP_SHIFT_LEFT:
        return poly_multiply(arena, a, poly_constant(arena, factor_of_shift(b)));
    default:
        return NULL;
    }
}

// That divisor * quotient <= dividend < divisor * (quotient + 1). Rounding towards 0 breaks the
// first half for a dividend below 0.
static void bound_quotient(struct arena *arena, struct term *quotient, const struct poly *dividend,
                           const struct poly *divisor, bool rounds_down)
{
    const struct fact *divides = fact_add(arena, poly_scale(arena, divisor, 1, -1), NULL);
    const struct poly *rest =
        poly_add(arena, dividend, -1, poly_multiply(arena, divisor, quotient->poly));
    term_add_bound(arena, quotient, poly_add(arena, divides->poly, -1, rest), divides);
    term_add_bound(arena, quotient, rest,
                   rounds_down ? divides : fact_add(arena, dividend, divides));
}

static void bound_result(struct arena *arena, struct term *result, enum operator_kind op,
                         const struct poly *a, const struct poly *b)
{
    const struct poly *zero = poly_constant(arena, 0);
    const struct fact *a_is_natural = fact_add(arena, a, NULL);
    const struct poly *below_b = poly_scale(arena, b, 1, -1);
    if (op == OP_QUOTIENT) {
        bound_quotient(arena, result, a, b, false);
    } else if (op == OP_REMAINDER) {
        term_confine(arena, result, poly_scale(arena, below_b, -1, 0), below_b,
                     fact_add(arena, below_b, NULL));
        term_confine(arena, result, zero, a, a_is_natural);
    } else if (op == OP_SHIFT_RIGHT && factor_of_shift(b) >= 1) {
        bound_quotient(arena, result, a, poly_constant(arena, factor_of_shift(b)), true);
    } else if (op == OP_SHIFT_RIGHT || op == OP_BIT_AND) {
        term_confine(arena, result, zero, a, a_is_natural);
        if (op == OP_BIT_AND)
            term_confine(arena, result, zero, b, fact_add(arena, b, NULL));
    } else {
        term_confine(arena, result, zero, poly_add(arena, a, 1, b),
                     fact_add(arena, b, a_is_natural));
    }
}

static struct range range_of_result(const struct type *type, enum operator_kind op,
                                    const struct poly *a, const struct poly *b)
{
    struct range all = range_of_type(type);
    long double divisor = op == OP_QUOTIENT      ? poly_value(b)
                          : op == OP_SHIFT_RIGHT ? factor_of_shift(b)
                                                 : NAN;
    if (!(divisor >= 1))
        return all;
    struct range dividend = poly_range(a);
    return (struct range){floorl(fmaxl(dividend.low, all.low) / divisor),
                          truncl(fminl(dividend.high, all.high) / divisor)};
}

const struct poly *number_bounded(struct algebra *algebra, const struct type *type,
                                  enum operator_kind op, const struct poly *a, const struct poly *b)
{
    bool is_bits =
        operator_info(op)->family == FAMILY_BITS && op != OP_SHIFT_LEFT && op != OP_COMPLEMENT;
    if (!a || !b || (op != OP_QUOTIENT && op != OP_REMAINDER && !is_bits))
        return NULL;
    const char *name = arena_printf(algebra->arena, "%s %s", type->name, operator_info(op)->name);
    const struct poly *result = NULL;
    struct term *term = find_result(algebra, name, a, b, range_of_result(type, op, a, b), &result);
    if (!term)
        return result;
    bound_result(algebra->arena, term, op, a, b);
    term->is_remainder = op == OP_REMAINDER;
    term->divisor = op == OP_SHIFT_RIGHT ? poly_constant(algebra->arena, factor_of_shift(b))
                    : is_bits            ? NULL
                                         : b;
    term->dividend = term->divisor ? a : NULL;
    return result;
}

const struct poly *number_extreme(struct algebra *algebra, int side, const struct poly *a,
                                  const struct poly *b)
{
    struct arena *arena = algebra->arena;
    const struct poly *operands[] = {a, b};
    const struct alternative *alternatives = NULL;
    for (int i = 0; i < 2; i++) {
        const struct poly *lead = poly_add(arena, operands[i], -1, operands[1 - i]);
        const struct fact *wins = fact_add(arena, poly_scale(arena, lead, side, 0), NULL);
        alternatives = alternative_add(
            arena, (struct alternative){.value = operands[i], .facts = wins, .next = alternatives});
    }
    const struct poly *result = NULL;
    struct term *term =
        find_result(algebra, side < 0 ? "min" : "max", a, b, hull_of(alternatives), &result);
    for (int i = 0; term && i < 2; i++) {
        term->alternatives = alternatives;
        term_confine(arena, term, side > 0 ? operands[i] : NULL, side < 0 ? operands[i] : NULL,
                     NULL);
    }
    return result;
}

// OpenCL leaves the result open if the limits are the wrong way round.
const struct poly *number_clamp(struct algebra *algebra, const struct type *type,
                                const struct poly *low, const struct poly *high)
{
    struct term *term = term_create(algebra, range_of_type(type));
    term_confine(algebra->arena, term, low, high,
                 fact_add(algebra->arena, poly_add(algebra->arena, high, -1, low), NULL));
    return term->poly;
}
