// The words for what a test finds, and for the use of an unset value.
#include "tools/inspect/findings.h"

#include <math.h>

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
    if (site->op == OP_NONE)
        return arena_printf(arena, "|%.0Lf| = %.0Lf", x, -x);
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
    const char *type = type_phrase(diagnostics, type_lane(site->type));
    const char *advice = translate(
        diagnostics,
        type_lane(site->type)->bits < type_long.bits
            ? PHRASE("Use a wider type, or an unsigned one if it is meant to wrap around.")
            : PHRASE("Use a double, or a ulong if it is meant to wrap around."));
    if (site->is_host)
        return translate_printf(diagnostics, "The host works out %s, which does not fit in %s. %s",
                                operation, type, advice);
    return translate_printf(diagnostics, "Work-item %s works out %s, which does not fit in %s. %s",
                            item, operation, type, advice);
}

static const char *describe_conversion(struct diagnostics *diagnostics, const struct site *site,
                                       const char *item, int64_t bits)
{
    union {
        int64_t bits;
        float narrow;
        double wide;
    } real = {bits};
    bool is_narrow = type_lane(site->type) == &type_float;
    double value = is_narrow ? real.narrow : real.wide;
    const char *spelt =
        isnan(value) ? "NaN" : arena_printf(diagnostics->arena, "%.*g", is_narrow ? 9 : 17, value);
    const char *type = type_phrase(diagnostics, type_lane(site->node->type));
    if (site->is_host)
        return translate_printf(diagnostics,
                                "The host turns %s into %s, which cannot hold it. Clamp it first, "
                                "or use a wider type.",
                                spelt, type);
    return translate_printf(diagnostics,
                            "Work-item %s turns %s into %s, which cannot hold it. Clamp it first, "
                            "or use a wider type.",
                            item, spelt, type);
}

static const char *describe_factor(struct diagnostics *diagnostics, const struct site *site,
                                   const char *item, long long factor)
{
    const char *function = site->node->builtin->name;
    if (site->is_host)
        return translate_printf(diagnostics,
                                "The host gives %lld to “%s”, whose factors must fit in 24 bits. "
                                "Use an ordinary product.",
                                factor, function);
    return translate_printf(diagnostics,
                            "Work-item %s gives %lld to “%s”, whose factors must fit in 24 bits. "
                            "Use an ordinary product.",
                            item, factor, function);
}

static const char *describe_pointer(struct compilation *compilation, const struct launch *launch,
                                    const struct fault_record *record, const char *item)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    const struct site *site = probes_site(&compilation->probes, record->base - 1ULL);
    if (record->variety == FAULT_MISALIGNED)
        return translate_printf(
            diagnostics,
            "Work-item %s uses a pointer to “%s”, but its type needs an address "
            "that is a multiple of %lld bytes. Use “vload” or “vstore”, which "
            "need no more than a lane does.",
            item, describe_element(compilation, launch, record, record->facts[0]),
            (long long)record->facts[2]);
    if (!site || site->kind != PROBE_BASE)
        return translate_printf(
            diagnostics, "Work-item %s follows a null pointer. Set the pointer first.", item);
    return translate_printf(diagnostics,
                            "Work-item %s reaches outside “%s”, whose length is %.0f, from “%s” "
                            "on. Test the index first.",
                            item, site->name, base_at(launch, site, 0).length,
                            describe_element(compilation, launch, record, record->facts[0]));
}

// A pixel's coordinates are its column, its row and its layer.
static const char *describe_pixel(struct diagnostics *diagnostics, const struct site *site,
                                  const struct fault_record *record, const char *item)
{
    struct site axis = {.name = site->name,
                        .rank = MAX_RANK,
                        .axis = MAX_RANK - 1 - (int)(record->variety % MAX_RANK)};
    return describe_bad_index(diagnostics, &axis, item,
                              spell(diagnostics->arena, &type_int, record->facts[0]),
                              record->facts[1]);
}

static const char *describe_arrival(struct diagnostics *diagnostics, const struct site *site,
                                    const struct fault_record *record)
{
    if (site->is_copy)
        return translate(diagnostics, "The work-items of one group wait for different things here. "
                                      "Let them all reach the same block, with the same values.");
    return translate_printf(diagnostics,
                            "Only %ld of %ld work-items in a group arrived here, and all must. "
                            "Move this block out of its condition, or above the return.",
                            (long)record->facts[0], (long)record->facts[1]);
}

static const char *describe_use(struct findings *findings, struct finding *finding,
                                const struct fault_record *record, const char *item)
{
    const struct site *source = probes_site(&findings->compilation->probes, record->base - 1ULL);
    bool is_known = source && source->kind == PROBE_BASE;
    const char *name = is_known ? source->name : "?";
    finding->other = is_known ? source->origin : NULL;
    return translate_printf(&findings->compilation->diagnostics,
                            is_known && source->symbol->type->kind == TYPE_ARRAY
                                ? "Work-item %s uses a value of “%s” that was never set. Set "
                                  "every element before it is read."
                                : "Work-item %s uses a value of “%s” that was never set. Set "
                                  "it before it is read.",
                            item, name);
}

static const char *name_item(struct compilation *compilation, const struct launch *launch,
                             const struct fault_record *record)
{
    const int64_t id[MAX_RANK] = {record->id[0], record->id[1], record->id[2]};
    return launch ? launch_item_name(launch, compilation->diagnostics.arena, id) : "";
}

const char *describe_failed_test(struct compilation *compilation, const struct launch *launch,
                                 const struct site *site, const struct fault_record *record)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    const char *item = name_item(compilation, launch, record);
    const int64_t *facts = record->facts;
    switch (site->kind) {
    case PROBE_INDEX:
        return describe_bad_index(diagnostics, site, item,
                                  spell(diagnostics->arena, site->type, facts[0]), facts[1]);
    case PROBE_POINTER:
        return describe_pointer(compilation, launch, record, item);
    case PROBE_PIXEL:
        return describe_pixel(diagnostics, site, record, item);
    case PROBE_CONVERSION:
        return describe_conversion(diagnostics, site, item, facts[0]);
    case PROBE_FACTOR:
        return describe_factor(diagnostics, site, item, facts[0]);
    case PROBE_WAIT:
        return translate(diagnostics,
                         "The group ends without waiting for this copy, so the copy may "
                         "never end. Add a “wait for copy” block.");
    case PROBE_ARRIVAL:
        return describe_arrival(diagnostics, site, record);
    default:
        return describe_arithmetic(diagnostics, site, record->variety == FAULT_ZERO_DIVISOR, item,
                                   facts[0], facts[1]);
    }
}

static const char *code_of(const struct site *site, uint32_t variety)
{
    switch (site->kind) {
    case PROBE_POINTER:
        return variety == FAULT_MISALIGNED ? "misaligned" : "out-of-bounds";
    case PROBE_INDEX:
    case PROBE_PIXEL:
        return "out-of-bounds";
    case PROBE_WAIT:
        return "unfinished-transfer";
    case PROBE_ARRIVAL:
        return "barrier-divergence";
    case PROBE_USE:
        return "uninitialised";
    default:
        return variety == FAULT_ZERO_DIVISOR ? "division-by-zero" : "overflow";
    }
}

void findings_add_test(struct findings *findings, const struct launch *launch,
                       const struct site *site, const struct fault_record *record)
{
    // One unset value spreads to all that is made from it, so only its first use is news.
    const struct site *source = probes_site(&findings->compilation->probes, record->base - 1ULL);
    const void *key = site->kind == PROBE_USE && source ? source->origin : site->origin;
    struct finding *finding =
        findings_count(findings, code_of(site, record->variety), key, NULL, record);
    if (!finding || finding->message)
        return;
    const int64_t id[MAX_RANK] = {record->id[0], record->id[1], record->id[2]};
    struct compilation *compilation = findings->compilation;
    finding->origin = site->origin;
    finding->message =
        site->kind == PROBE_USE
            ? describe_use(findings, finding, record, name_item(compilation, launch, record))
            : describe_failed_test(compilation, launch, site, record);
    if (site->kind == PROBE_INDEX && record->facts[0] == record->facts[1])
        finding->fixit = fixit_range_test(&compilation->program, site, record->facts[1]);
    if (launch && !launch->kernel->symbol->pattern)
        finding->trace = trace_of_item(launch->number, launch->rank, id, NULL);
}
