// The axes of a buffer. Its indices are divided by their strides, until each is a position along
// one axis. A stride is the size of the axis below it.
#include "compiler/analysis/size_inference.h"

#include <math.h>

// As for the channels of a pixel.
enum { MAX_CHANNELS = 16 };

const struct poly *with_counts(const struct footprint *footprint, const struct poly *poly)
{
    for (int d = 0; d < MAX_RANK; d++) {
        const struct dimension *dimension = &footprint->dimensions[d];
        if (dimension->count && size_mentions(poly, dimension->group_count))
            poly =
                size_substitute(footprint->sizing, poly, dimension->group_count, dimension->count);
    }
    return poly;
}

// A work-item may test `i` alone, and then use `i + group size` too.
static struct limit with_tile(const struct footprint *footprint, const struct poly *index,
                              struct limit limit)
{
    struct sizing *sizing = footprint->sizing;
    int d = dimension_of(footprint, index);
    const struct dimension *dimension = d >= 0 && d < MAX_RANK ? &footprint->dimensions[d] : NULL;
    const struct poly *end = poly_scale(sizing->arena, limit.value, 1, 1);
    const struct poly *overhang = constant_part(sizing, end);
    if (!dimension || !(size_value(sizing, dimension->group_size) > 1) ||
        !isnan(size_value(sizing, end)) ||
        !(size_value(sizing, poly_divide_exactly(sizing->arena, overhang, dimension->group_size)) >
          0))
        return limit;
    return (struct limit){limit.value, poly_add(sizing->arena, end, -1, overhang),
                          poly_coefficient(sizing->arena, index, dimension->group_id),
                          limit.may_be_loose};
}

const struct poly *index_end(const struct footprint *footprint, const struct use *use,
                             const struct poly *index, bool requires)
{
    struct sizing *sizing = footprint->sizing;
    int d = dimension_of(footprint, index);
    bool fills_step = d >= 0 && d < MAX_RANK && footprint->dimensions[d].fills_step;
    struct limit limit = fills_step ? index_highest(sizing, index, NULL) : (struct limit){0};
    if (!limit.value)
        limit = with_tile(footprint, index, index_highest(sizing, index, use->facts));
    const struct poly *end = poly_scale(sizing->arena, limit.value, 1, 1);
    long double overhang = size_value(sizing, poly_add(sizing->arena, end, -1, limit.bound));
    if (overhang > 0 && overhang < size_value(sizing, limit.run)) {
        end = limit.bound;
        if (requires)
            size_require(sizing, (struct size_condition){end, limit.run, true, 0});
    }
    return size_cancel(sizing, with_counts(footprint, end), requires);
}

// Whether one guard limits the index as a whole, as in a loop over a list by any step.
static bool is_tested_whole(const struct footprint *footprint, const struct use *use)
{
    struct arena *arena = footprint->sizing->arena;
    const struct poly *index = use->indices[0];
    const struct term *term = varying_term(index);
    for (const struct fact *fact = use->facts; fact; fact = fact->next) {
        const struct poly *guard = without_minimum(footprint->sizing, fact->poly);
        long double times = poly_value(poly_divide_exactly(
            arena, poly_coefficient(arena, index, term), poly_coefficient(arena, guard, term)));
        if (times < 0 && !varying_term(poly_add(arena, index, -times, guard)))
            return dimension_of(footprint, index) < MAX_RANK;
    }
    return false;
}

static bool is_local_id(const struct footprint *footprint, const struct term *term)
{
    bool found = false;
    for (int d = 0; d < MAX_RANK; d++)
        found |= term == footprint->dimensions[d].local_id;
    return found;
}

// Whether a constant stride has whole rows below it, and not just a tile or a pixel.
static bool parts_rows(const struct footprint *footprint, const struct use *use,
                       const struct poly *stride)
{
    struct sizing *sizing = footprint->sizing;
    struct division parts = poly_divide(sizing->arena, use->indices[0], stride);
    int low = dimension_of(footprint, parts.rest);
    int high = dimension_of(footprint, parts.quotient);
    if (size_has(sizing, stride, SIZE_GROUP) || footprint->launch->rank == 1 || low == MAX_RANK ||
        size_value(sizing, stride) <= 1)
        return false;
    if (low >= 0 &&
        size_compare(sizing, stride,
                     poly_coefficient(sizing->arena, parts.rest,
                                      footprint->dimensions[low].group_id)) != ORDER_MORE)
        return false;
    if (low >= 0)
        return high < 0 ? poly_latest(stride) || size_value(sizing, stride) > MAX_CHANNELS
                        : low != high;
    const struct term *below = varying_term(parts.rest);
    return below && !is_local_id(footprint, below) && high >= 0 && high < MAX_RANK &&
           size_value(sizing, stride) > MAX_CHANNELS &&
           size_compare(sizing, index_end(footprint, use, parts.rest, false), stride) ==
               ORDER_EQUAL &&
           !poly_mentions(parts.rest, footprint->dimensions[high].local_id);
}

// The least factor of a varying term that can be the length of a row, or null. It has a scalar, or
// else is a constant that divides `outer`.
static const struct poly *least_stride(const struct footprint *footprint, const struct list *uses,
                                       bool is_constant, const struct poly *outer)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *least = outer;
    list_foreach (const struct use *use, uses) {
        if (!varying_term(use->indices[0]) || is_tested_whole(footprint, use))
            continue;
        poly_foreach_term(term, use->indices[0])
        {
            const struct poly *stride = poly_coefficient(sizing->arena, use->indices[0], term);
            if (size_sign(sizing, stride) == ORDER_LESS)
                stride = poly_scale(sizing->arena, stride, -1, 0);
            if (term_is_fixed(term) || varying_term(stride) ||
                size_has_divisor(sizing, stride, SIZE_GROUP_COUNT) ||
                is_constant == (bool)isnan(size_value(sizing, stride)) ||
                (least && size_compare(sizing, stride, least) != ORDER_LESS))
                continue;
            if (!is_constant || ((!outer || poly_divide_exactly(sizing->arena, outer, stride)) &&
                                 parts_rows(footprint, use, stride)))
                least = stride;
        }
    }
    return least;
}

// In 2 * y * w + 2 * x, the rows are of w if the columns fit, and of 2 * w if they fill that.
static const struct poly *without_skipped_rows(const struct footprint *footprint,
                                               const struct list *uses, const struct poly *stride)
{
    struct sizing *sizing = footprint->sizing;
    struct monomial row = stride->monomials[0];
    row.factor = 1;
    const struct poly *single = poly_of_monomial(sizing->arena, &row);
    bool skips = false;
    bool fills = stride->count > 1 || !row.terms[0] || poly_equal(single, stride);
    list_foreach (const struct use *use, uses) {
        const struct poly *column = poly_divide(sizing->arena, use->indices[0], stride).rest;
        const struct poly *end = index_end(footprint, use, column, false);
        skips |= poly_value(poly_divide(sizing->arena, column, single).quotient) > 0 ||
                 (end && !size_has(sizing, end, SIZE_GROUP_COUNT) &&
                  isnan(size_value(sizing, poly_add(sizing->arena, stride, -1, end))));
    }
    return skips && !fills ? single : stride;
}

// In k * n + k, the last k is a column, and no padding of the rows.
static const struct poly *without_diagonal(const struct footprint *footprint,
                                           const struct list *uses, const struct poly *stride)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *row = poly_add(sizing->arena, stride, -1, constant_part(sizing, stride));
    bool fits = row && row->count > 0 && row->count < stride->count;
    list_foreach (const struct use *use, uses) {
        const struct poly *column = poly_divide(sizing->arena, use->indices[0], row).rest;
        fits = fits &&
               size_compare(sizing, index_end(footprint, use, column, false), row) <= ORDER_EQUAL;
    }
    return fits ? row : stride;
}

struct division split_index(const struct footprint *footprint, const struct use *use,
                            const struct poly *stride)
{
    struct sizing *sizing = footprint->sizing;
    struct arena *arena = sizing->arena;
    struct division parts = poly_divide(arena, use->indices[0], stride);
    // y * w + (w - 1 - x) has lent a row to the quotient.
    if (size_sign(sizing, index_highest(sizing, parts.rest, use->facts).value) == ORDER_LESS)
        parts = (struct division){poly_scale(arena, parts.quotient, 1, -1),
                                  poly_add(arena, parts.rest, 1, stride)};
    return parts;
}

static void insert_axis(struct layout_of_uses *layout, int axis, const struct poly *size)
{
    for (int later = layout->rank++; later > axis; later--) {
        layout->strides[later] = layout->strides[later - 1];
        list_foreach (struct use *use, &layout->uses)
            use->indices[later] = use->indices[later - 1];
    }
    layout->strides[axis] = size;
}

// Turns `y * w + x < w * h` into `y < h`.
static const struct fact *guards_by_row(struct sizing *sizing, const struct use *use,
                                        const struct poly *row, const struct poly *stride)
{
    struct arena *arena = sizing->arena;
    const struct fact *reversed = NULL;
    const struct fact *guards = NULL;
    for (const struct fact *fact = use->facts; fact; fact = fact->next) {
        const struct poly *end =
            poly_scale(arena, poly_add(arena, fact->poly, 1, use->indices[0]), 1, 1);
        const struct poly *rows =
            varying_term(end) ? NULL : poly_divide_exactly(arena, end, stride);
        reversed = fact_add(
            arena, rows ? poly_scale(arena, poly_add(arena, rows, -1, row), 1, -1) : fact->poly,
            reversed);
    }
    for (; reversed; reversed = reversed->next)
        guards = fact_add(arena, reversed->poly, guards);
    return guards;
}

static void split_first_axis(const struct footprint *footprint, struct layout_of_uses *layout,
                             const struct poly *stride)
{
    insert_axis(layout, 1, stride);
    list_foreach (struct use *use, &layout->uses) {
        struct division parts = split_index(footprint, use, stride);
        use->facts = guards_by_row(footprint->sizing, use, parts.quotient, stride);
        use->indices[0] = parts.quotient;
        use->indices[1] = parts.rest;
    }
}

// Splits the first axis in two. False if it has no rows.
static bool split_rows(const struct footprint *footprint, struct layout_of_uses *layout)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *stride = least_stride(footprint, &layout->uses, true,
                                             least_stride(footprint, &layout->uses, false, NULL));
    if (!stride)
        return false;
    stride = without_skipped_rows(footprint, &layout->uses,
                                  without_diagonal(footprint, &layout->uses, stride));
    bool has_columns = false;
    list_foreach (const struct use *use, &layout->uses)
        has_columns |= isnan(size_value(sizing, split_index(footprint, use, stride).rest));
    if (!has_columns) {
        layout->spacing = layout->rank == 1 && stride->count == 1 ? stride : NULL;
        return false;
    }
    split_first_axis(footprint, layout, stride);
    return true;
}

// The rows y, h + y and 2 * h + y are of three planes, if y goes up to h.
static void split_planes(const struct footprint *footprint, struct layout_of_uses *layout)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *height = NULL;
    list_foreach (const struct use *use, &layout->uses) {
        const struct term *term = poly_latest(fixed_part(sizing, use->indices[0]));
        if (term && size_has(sizing, term->poly, SIZE_SCALAR) &&
            poly_value(split_index(footprint, use, term->poly).quotient) > 0)
            height = term->poly;
    }
    bool has_planes = height;
    list_foreach (const struct use *use, &layout->uses) {
        struct division parts = split_index(footprint, use, height);
        const struct poly *end = index_end(footprint, use, parts.rest, false);
        has_planes &= poly_value(parts.quotient) >= 0 &&
                      size_value(sizing, poly_add(sizing->arena, height, -1, end)) >= 0;
    }
    if (has_planes)
        split_first_axis(footprint, layout, height);
}

// The rows of (y * w + x) * 3 + c are of pixels.
static void split_channels(const struct footprint *footprint, struct layout_of_uses *layout)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *row = layout->strides[1];
    long double count = row->count == 1 && poly_latest(row) ? row->monomials[0].factor : 1;
    const struct poly *channels = poly_constant(sizing->arena, count);
    bool has_pixels = count > 1 && count <= MAX_CHANNELS;
    list_foreach (const struct use *use, &layout->uses) {
        struct division parts = poly_divide(sizing->arena, use->indices[1], channels);
        has_pixels &= varying_term(parts.quotient) &&
                      size_value(sizing, index_end(footprint, use, parts.rest, false)) <= count &&
                      size_value(sizing, index_lowest(sizing, parts.rest, use->facts)) >= 0;
    }
    if (!has_pixels)
        return;
    insert_axis(layout, 2, channels);
    layout->strides[1] = poly_divide_exactly(sizing->arena, row, channels);
    list_foreach (struct use *use, &layout->uses) {
        struct division parts = poly_divide(sizing->arena, use->indices[1], channels);
        use->indices[1] = parts.quotient;
        use->indices[2] = parts.rest;
    }
}

// A sampler makes up what lies outside an image, so only the ids in a position tell its size.
static const struct poly *without_offsets(const struct footprint *footprint,
                                          const struct poly *index)
{
    struct arena *arena = footprint->sizing->arena;
    int d = dimension_of(footprint, index);
    if (d < 0 || d == MAX_RANK)
        return index;
    const struct dimension *dimension = &footprint->dimensions[d];
    const struct term *ids[] = {dimension->group_id, dimension->local_id};
    const struct poly *position = poly_constant(arena, 0);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        position =
            poly_add(arena, position, 1,
                     poly_multiply(arena, poly_coefficient(arena, index, ids[i]), ids[i]->poly));
    return position;
}

struct layout_of_uses uses_of(const struct footprint *footprint, const struct symbol *array)
{
    struct arena *arena = footprint->sizing->arena;
    struct layout_of_uses layout = {.array = array};
    bool is_image = array->type->kind == TYPE_IMAGE;
    list_foreach (const struct use *use, &footprint->uses) {
        if (use->array != array)
            continue;
        struct use *copy = arena_alloc(arena, sizeof *copy);
        *copy = *use;
        for (int axis = 0; is_image && axis < use->rank; axis++)
            copy->indices[axis] = without_offsets(footprint, use->indices[axis]);
        list_add(arena, &layout.uses, copy);
        layout.rank = array->type->rank;
    }
    return layout;
}

struct layout_of_uses split_axes(const struct footprint *footprint, const struct symbol *array)
{
    struct layout_of_uses layout = uses_of(footprint, array);
    if (array->type->kind == TYPE_IMAGE)
        return layout;
    while (layout.rank > 0 && layout.rank < MAX_RANK && split_rows(footprint, &layout))
        continue;
    if (layout.rank == 2)
        split_planes(footprint, &layout);
    if (layout.rank == 2)
        split_channels(footprint, &layout);
    return layout;
}
