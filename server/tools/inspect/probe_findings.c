// What the probes find: bad indices and arithmetic.
#include "tools/inspect/findings.h"

static const char *describe_bad_index(struct diagnostics *diagnostics, const struct site *site,
                                      const char *item, const char *index, long long size)
{
    switch (query_for_axis(site->rank, site->axis)) {
    case QUERY_LENGTH:
        return translate_printf(diagnostics,
                                "Work-item %s uses “%s[%s]”, but the length of “%s” is %lld. Test "
                                "the index first.",
                                item, site->name, index, site->name, size);
    case QUERY_COLUMNS:
        return translate_printf(diagnostics,
                                "Work-item %s uses column %s of “%s”, whose number of columns is "
                                "%lld. Test the index first.",
                                item, index, site->name, size);
    case QUERY_ROWS:
        return translate_printf(diagnostics,
                                "Work-item %s uses row %s of “%s”, whose number of rows is %lld. "
                                "Test the index first.",
                                item, index, site->name, size);
    default:
        return translate_printf(diagnostics,
                                "Work-item %s uses layer %s of “%s”, whose number of layers is "
                                "%lld. Test the index first.",
                                item, index, site->name, size);
    }
}

static const char *spell(struct arena *arena, const struct type *type, int64_t number)
{
    return type_lane(type)->is_signed ? arena_printf(arena, "%lld", (long long)number)
                                      : arena_printf(arena, "%llu", (unsigned long long)number);
}

// "50000 × 50000 = 2500000000". The result is left out where it is too long to be exact.
static const char *spell_operation(struct arena *arena, const struct site *site, int64_t a,
                                   int64_t b)
{
    long double x = a;
    long double y = b;
    if (site->op == OP_NEGATE)
        return arena_printf(arena, "−(%.0Lf) = %.0Lf", x, -x);
    const char *sign = site->op == OP_ADD        ? "+"
                       : site->op == OP_SUBTRACT ? "−"
                       : site->op == OP_MULTIPLY ? "×"
                                                 : "÷";
    long double result = site->op == OP_ADD        ? x + y
                         : site->op == OP_SUBTRACT ? x - y
                         : site->op == OP_MULTIPLY ? x * y
                                                   : -x;
    bool is_exact = result < 0x1p64L && result > -0x1p64L;
    return arena_printf(arena, is_exact ? "%.0Lf %s %.0Lf = %.0Lf" : "%.0Lf %s %.0Lf", x, sign, y,
                        result);
}

static const char *describe_arithmetic(struct diagnostics *diagnostics, const struct site *site,
                                       bool is_by_zero, const char *item, int64_t a, int64_t b)
{
    if (is_by_zero && site->is_host)
        return translate(diagnostics, "The host divides by zero here. Test the divisor first.");
    if (is_by_zero)
        return translate_printf(diagnostics,
                                "Work-item %s divides by zero here. Test the divisor first.", item);
    const char *operation = spell_operation(diagnostics->arena, site, a, b);
    const char *type = type_phrase(diagnostics, site->type);
    if (site->is_host)
        return translate_printf(
            diagnostics, "The host works out %s, which does not fit in %s. Use a wider type.",
            operation, type);
    return translate_printf(
        diagnostics, "Work-item %s works out %s, which does not fit in %s. Use a wider type.", item,
        operation, type);
}

void findings_add_fault(struct findings *findings, struct launch_facts *facts,
                        const struct site *site, double count, const int64_t *numbers)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    int64_t a = numbers[MAX_RANK];
    int64_t b = numbers[MAX_RANK + 1];
    bool is_index = site->kind == PROBE_INDEX;
    bool is_by_zero =
        b == 0 && (site->op == OP_QUOTIENT || site->op == OP_DIVIDE || site->op == OP_REMAINDER);
    // A read outside an array gives any value, and so may what is worked out after it.
    if (!is_index && !site->is_host && facts->has_bad_index)
        return;
    facts->has_bad_index |= is_index;
    struct finding *finding = findings_count(findings,
                                             is_index     ? "out-of-bounds"
                                             : is_by_zero ? "division-by-zero"
                                                          : "overflow",
                                             site->origin, site->origin, count);
    if (!finding)
        return;
    const char *item = launch_item_name(&facts->launch, diagnostics->arena, numbers);
    finding->message = is_index ? describe_bad_index(diagnostics, site, item,
                                                     spell(diagnostics->arena, site->type, a), b)
                                : describe_arithmetic(diagnostics, site, is_by_zero, item, a, b);
    if (is_index && a == b)
        finding->fixit = fixit_range_test(&findings->compilation->program, site, b);
}
