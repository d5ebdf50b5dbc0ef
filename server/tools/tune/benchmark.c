#include "tools/tune/benchmark.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DIGEST_BYTES = 64 * 1024 * 1024, BYTES_FOR_EACH_DIGEST = 128 };

// Another order of a float's sums stays well within this, and a lost term does not.
static const double tolerance = 1e-4;

struct chunk {
    uint64_t hash;
    double sum, norm;
};

// Of one lane or field of an array.
struct digest {
    const char *name, *shape;
    long elements_each;
    size_t count;
    struct chunk *chunks;
};

// Its text is the name, a NUL, the shape, a NUL, and the chunks.
static void add_digest(struct benchmark *benchmark, const struct event *event)
{
    const char *end = event->text + event->text_length;
    const char *name_end = memchr(event->text, 0, event->text_length);
    const char *shape_end = name_end ? memchr(name_end + 1, 0, (size_t)(end - name_end - 1)) : NULL;
    benchmark->digest_bytes += event->text_length + BYTES_FOR_EACH_DIGEST;
    benchmark->is_cut |= benchmark->digest_bytes > MAX_DIGEST_BYTES;
    if (!shape_end || benchmark->is_cut)
        return;
    struct digest *digest = arena_alloc(&benchmark->arena, sizeof *digest);
    digest->name = arena_printf(&benchmark->arena, "%.1024s", event->text);
    digest->shape = arena_printf(&benchmark->arena, "%.64s", name_end + 1);
    digest->elements_each = event->line;
    digest->count = (size_t)(end - shape_end - 1) / sizeof(struct chunk);
    digest->chunks = arena_alloc(&benchmark->arena, (digest->count + 1) * sizeof(struct chunk));
    memcpy(digest->chunks, shape_end + 1, digest->count * sizeof(struct chunk));
    list_add(&benchmark->arena, &benchmark->digests, digest);
}

static void on_event(struct run *run, void *state, const struct event *event)
{
    (void)run;
    struct benchmark *benchmark = state;
    // No launch takes a year, and JSON has no infinity.
    const double longest_ms = 3e10;
    if (benchmark->round_count == MAX_ROUNDS)
        return;
    if (text_equal(event->name, "launch") && event->number >= 0 && event->number < longest_ms)
        benchmark->round_ms[benchmark->round_count] += event->number;
    else if (text_equal(event->name, "round"))
        benchmark->round_count++;
    else if (text_equal(event->name, "digest"))
        add_digest(benchmark, event);
}

void benchmark_attach(struct run *run, struct benchmark *benchmark)
{
    run_set_variable(run, "BLOCKCL_BENCHMARK", "1");
    run_attach(run, (struct run_mode){.on_event = on_event, .state = benchmark});
}

void benchmark_finish(struct benchmark *benchmark)
{
    arena_finish(&benchmark->arena);
}

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

// Sorts them.
static double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
    return count == 0 ? 0 : values[(count - 1) / 2] / 2 + values[count / 2] / 2;
}

struct timing benchmark_timing(const struct benchmark *benchmark)
{
    if (benchmark->round_count < 2)
        return (struct timing){0};
    double times[MAX_ROUNDS];
    size_t count = benchmark->round_count - 1;
    memcpy(times, benchmark->round_ms + 1, count * sizeof *times);
    double median = median_of(times, count);
    return (struct timing){median, times[0], times[count - 1], median > 0 ? count : 0};
}

// A sum that cancels to nearly 0 has the rounding errors of its terms, so small values are held
// to the size of a usual one. A mean would let a few huge markers excuse everything.
static double usual_norm(const struct digest *digest)
{
    double *norms = require_memory(calloc(digest->count + 1, sizeof *norms));
    size_t count = 0;
    for (size_t i = 0; i < digest->count; i++) {
        if (isfinite(digest->chunks[i].norm))
            norms[count++] = digest->chunks[i].norm;
    }
    double median = median_of(norms, count);
    free(norms);
    return median;
}

// The count if there is none.
static size_t first_difference(const struct digest *wanted, const struct digest *got)
{
    double usual = usual_norm(wanted);
    for (size_t i = 0; i < wanted->count; i++) {
        const struct chunk *a = &wanted->chunks[i];
        const struct chunk *b = &got->chunks[i];
        // A sum of huge values may overflow, and then says nothing more.
        bool is_close = isfinite(a->sum) ? fabs(a->sum - b->sum) <= tolerance * fmax(a->norm, usual)
                                         : !isfinite(b->sum);
        if (a->hash != b->hash || !is_close)
            return i;
    }
    return wanted->count;
}

static const char *describe_difference(const struct digest *wanted, const struct digest *got,
                                       struct diagnostics *diagnostics)
{
    if (!text_equal(wanted->shape, got->shape) || wanted->count != got->count)
        return translate_printf(diagnostics, "“%s” has the size %s, where it first had %s.",
                                wanted->name, got->shape, wanted->shape);
    size_t at = first_difference(wanted, got);
    if (at == wanted->count)
        return NULL;
    return translate_printf(diagnostics,
                            "“%s” differs from the first result, from about element %zu.",
                            wanted->name, at * (size_t)wanted->elements_each);
}

const char *benchmark_difference(const struct benchmark *first, const struct benchmark *other,
                                 struct diagnostics *diagnostics)
{
    const char *difference = NULL;
    if (first->digests.count != other->digests.count)
        return translate(diagnostics, "Its arrays have other fields than they first had.");
    for (size_t i = 0; !difference && i < first->digests.count; i++)
        difference =
            describe_difference(first->digests.items[i], other->digests.items[i], diagnostics);
    return difference;
}
