// The ranges of reals that are held between constants, so that a whole type is known to hold them.
// A range's ends are whole numbers that a float holds exactly, so no rounding can cross them.
#include "compiler/analysis/range_walk.h"

#include <math.h>

static const long double exact_in_float = 0x1p24L;

static const struct range *keep(struct ranges *ranges, struct range range)
{
    struct range *kept = arena_alloc(ranges->algebra.arena, sizeof *kept);
    *kept = range;
    return kept;
}

const struct range *reals_around(struct ranges *ranges, struct range range)
{
    bool is_small = range.low >= -exact_in_float && range.high <= exact_in_float;
    return is_small ? keep(ranges, (struct range){floorl(range.low), ceill(range.high)}) : NULL;
}

// The device passes over a NaN, so a result with one finite end is a number.
static struct range pick(long double (*extreme)(long double, long double), struct range a,
                         struct range b)
{
    return (struct range){extreme(a.low, b.low), extreme(a.high, b.high)};
}

const struct range *reals_of_call(struct ranges *ranges, const struct node *call,
                                  const struct value arguments[3])
{
    const char *name = call->builtin->name;
    struct range of[3];
    for (size_t i = 0; i < COUNT_OF(of); i++)
        of[i] = arguments[i].reals ? *arguments[i].reals : (struct range){-INFINITY, INFINITY};
    if (text_equal(name, "min") || text_equal(name, "fmin"))
        return keep(ranges, pick(fminl, of[0], of[1]));
    if (text_equal(name, "max") || text_equal(name, "fmax"))
        return keep(ranges, pick(fmaxl, of[0], of[1]));
    if (text_equal(name, "clamp") && of[1].high <= of[2].low)
        return keep(ranges, pick(fminl, pick(fmaxl, of[0], of[1]), of[2]));
    return NULL;
}
