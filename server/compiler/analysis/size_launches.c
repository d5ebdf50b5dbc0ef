// How many work-items a kernel is for. Each dimension takes the best evidence that there is: a
// guard, an axis whose size is known, a comparison with a scalar, or else a name of its own.
#include "compiler/analysis/size_inference.h"

#include <math.h>

// The groups cover `length` positions, and each takes `span` of them.
struct coverage {
    const struct poly *length, *span;
    bool is_strided; // any number of work-items will do
    bool is_exact;   // spare ones would repeat the work of others
};

struct evidence {
    struct footprint *footprint;
    const struct dimension *dimension;
    int number; // of the dimension
    struct list layouts;
};

const struct poly *without_border(struct sizing *sizing, const struct poly *bound,
                                  const struct poly *lowest)
{
    const struct poly *whole = bound;
    bool has_border = size_sign(sizing, lowest) == ORDER_MORE;
    for (size_t i = 0; has_border && bound && i < bound->count; i++) {
        if (bound->monomials[i].factor < 0)
            whole = poly_add(sizing->arena, whole, -1,
                             poly_of_monomial(sizing->arena, &bound->monomials[i]));
    }
    return whole;
}

// Turns a guard on `id / w` into one on the id.
static const struct poly *without_quotient(struct sizing *sizing, const struct poly *guard)
{
    struct arena *arena = sizing->arena;
    const struct term *term = varying_term(guard);
    if (!term || !term->dividend || term->is_remainder ||
        poly_value(poly_coefficient(arena, guard, term)) != -1)
        return guard;
    const struct poly *bound = poly_scale(arena, poly_add(arena, guard, 1, term->poly), 1, 1);
    const struct poly *end = poly_multiply(arena, bound, term->divisor);
    return poly_scale(arena, poly_add(arena, end, -1, term->dividend), 1, -1);
}

// What `guard >= 0` lets through. The length is null if it does not limit this dimension.
static struct coverage read_guard(const struct evidence *evidence, const struct poly *guard)
{
    struct sizing *sizing = evidence->footprint->sizing;
    struct arena *arena = sizing->arena;
    const struct term *id = evidence->dimension->group_id;
    guard = without_quotient(sizing, without_minimum(sizing, guard));
    struct coverage found = {poly_scale(arena, fixed_part(sizing, guard), 1, 1),
                             poly_scale(arena, poly_coefficient(arena, guard, id), -1, 0),
                             .is_strided = false};
    if (dimension_of(evidence->footprint, guard) != evidence->number || varying_term(found.span) ||
        size_has(sizing, found.span, SIZE_GROUP_COUNT) ||
        size_sign(sizing, found.span) != ORDER_MORE)
        return (struct coverage){0};
    poly_foreach_term(term, guard)
    {
        const struct poly *step = poly_coefficient(arena, guard, term);
        if (term_is_fixed(term) || term == id || term == evidence->dimension->local_id)
            continue;
        found.is_strided |= size_has(sizing, step, SIZE_GROUP_COUNT);
        if (found.is_strided)
            continue;
        if (varying_term(step) || size_sign(sizing, step) != ORDER_LESS)
            return (struct coverage){0};
        // In `for (i = id; i < n; i += w)`, the ids fill one step.
        const struct poly *stride = poly_scale(arena, step, -1, 0);
        if (size_compare(sizing, stride, found.span) == ORDER_MORE)
            found = (struct coverage){stride, found.span, .is_exact = true};
    }
    // The second half of `i + get_global_size(0) < n` is no part of the bound.
    if (size_has(sizing, found.length, SIZE_GROUP_COUNT) ||
        size_sign(sizing, found.length) <= ORDER_EQUAL)
        return (struct coverage){0};
    return found;
}

// Whether `a` takes more groups.
static enum order compare(struct sizing *sizing, struct coverage a, struct coverage b)
{
    return size_compare(sizing, poly_multiply(sizing->arena, a.length, b.span),
                        poly_multiply(sizing->arena, b.length, a.span));
}

static struct coverage choose(struct sizing *sizing, struct coverage old, struct coverage other,
                              enum order better)
{
    return other.length && (!old.length || compare(sizing, other, old) == better) ? other : old;
}

static struct coverage rounded(struct sizing *sizing, struct coverage coverage)
{
    const struct poly *constant = constant_part(sizing, coverage.length);
    if (size_sign(sizing, constant) == ORDER_LESS)
        coverage.length = poly_add(sizing->arena, coverage.length, -1, constant);
    else if (poly_latest(coverage.length) && !isnan(size_value(sizing, coverage.length)))
        coverage.length =
            poly_scale(sizing->arena, coverage.length, 1,
                       fmaxl(-poly_factor(coverage.length, &(struct monomial){0}), 0));
    return coverage;
}

// The outermost guard is the one that the kernel starts with.
static struct coverage guard_of_use(const struct evidence *evidence, const struct use *use)
{
    struct sizing *sizing = evidence->footprint->sizing;
    struct coverage found = {0};
    for (const struct fact *fact = use->facts; fact; fact = fact->next) {
        struct coverage guard = read_guard(evidence, fact->poly);
        if (!guard.length)
            continue;
        const struct poly *position =
            poly_add(sizing->arena, fixed_part(sizing, fact->poly), -1, fact->poly);
        guard.length =
            without_border(sizing, guard.length, index_lowest(sizing, position, use->facts));
        guard.is_strided |= found.is_strided;
        found = rounded(sizing, guard);
    }
    return found;
}

static bool runs_along(const struct evidence *evidence, const struct use *use)
{
    const struct term *id = evidence->dimension->group_id;
    bool found = false;
    for (int axis = 0; axis < use->rank; axis++) {
        poly_foreach_term(term, use->indices[axis])
        {
            found |= term == id || poly_mentions(term->dividend, id);
            for (const struct alternative *one = term->alternatives; one; one = one->next)
                found |= poly_mentions(one->value, id);
        }
    }
    return found;
}

// A guard counts if it covers every use of some buffer, and a constant one if it covers all.
static struct coverage by_guards(const struct evidence *evidence)
{
    struct sizing *sizing = evidence->footprint->sizing;
    struct coverage widest = {0};
    bool all_are_guarded = true;
    list_foreach (const struct layout_of_uses *layout, &evidence->layouts) {
        struct coverage own = {0};
        bool is_guarded = true;
        list_foreach (const struct use *use, &layout->uses) {
            struct coverage guard = guard_of_use(evidence, use);
            is_guarded &= guard.length || !runs_along(evidence, use);
            // One work-item that is picked out, as by `id == 0`, tells nothing of the rest.
            if (!(size_value(sizing, guard.length) <= 1))
                own = choose(sizing, own, guard, ORDER_MORE);
        }
        all_are_guarded &= is_guarded;
        widest = is_guarded ? choose(sizing, widest, own, ORDER_MORE) : widest;
    }
    return all_are_guarded || isnan(size_value(sizing, widest.length)) ? widest
                                                                       : (struct coverage){0};
}

// The groups for which an index that ends at `end` just fills `size`.
static struct coverage fill(const struct evidence *evidence, const struct poly *end,
                            const struct poly *size)
{
    struct sizing *sizing = evidence->footprint->sizing;
    struct arena *arena = sizing->arena;
    const struct term *count = evidence->dimension->group_count;
    const struct poly *span = poly_coefficient(arena, end, count);
    const struct poly *rest =
        size_cancel(sizing, poly_substitute(arena, end, count, poly_constant(arena, 0)), false);
    if (size_sign(sizing, rest) == ORDER_LESS)
        rest = poly_constant(arena, 0);
    const struct poly *length = with_counts(evidence->footprint, poly_add(arena, size, -1, rest));
    bool is_known =
        size_sign(sizing, span) == ORDER_MORE && size_sign(sizing, length) != ORDER_LESS &&
        !size_has(sizing, span, SIZE_GROUP_COUNT) && !size_has(sizing, length, SIZE_GROUP_COUNT);
    return is_known ? (struct coverage){.length = length, .span = span} : (struct coverage){0};
}

static const struct poly *end_of(struct sizing *sizing, const struct use *use, int axis)
{
    return poly_scale(sizing->arena, index_highest(sizing, use->indices[axis], use->facts).value, 1,
                      1);
}

// The size of an axis from anything but this launch, or null.
static const struct poly *size_known(const struct evidence *evidence,
                                     const struct layout_of_uses *layout, int axis)
{
    struct sizing *sizing = evidence->footprint->sizing;
    const struct sized_buffer *buffer = sizing_buffer(sizing, layout->array->name);
    if (buffer->shape.rank == layout->rank && !buffer->is_open)
        return buffer->shape.sizes[axis];
    if (layout->strides[axis])
        return layout->strides[axis];
    if (buffer->shape.rank > 0 && !buffer->is_open) {
        const struct poly *rest = size_volume(sizing, &buffer->shape);
        for (int other = 1; other < layout->rank; other++)
            rest = size_quotient(sizing, rest, layout->strides[other]);
        return rest;
    }
    if (list_contains(&evidence->footprint->measured_images, layout->array))
        return axis_name(sizing, layout->array->name, layout->rank, axis);
    // Another use may go over the same axis in a loop.
    list_foreach (const struct use *use, &layout->uses) {
        const struct poly *end = end_of(sizing, use, axis);
        if (varying_term(use->indices[axis]) &&
            dimension_of(evidence->footprint, use->indices[axis]) < 0 &&
            size_lone_name(sizing, end) && size_lone_name(sizing, end)->kind != SIZE_GROUP &&
            !size_has(sizing, end, SIZE_GROUP_COUNT))
            return end;
    }
    return NULL;
}

static struct coverage by_axis(const struct evidence *evidence, const struct layout_of_uses *layout,
                               int axis)
{
    struct sizing *sizing = evidence->footprint->sizing;
    const struct poly *size = size_known(evidence, layout, axis);
    struct coverage narrowest = {0};
    // A read from an image may pass its edge.
    if (layout->array->type->kind == TYPE_IMAGE && size) {
        const struct use *use = layout->uses.items[0];
        const struct poly *span =
            poly_coefficient(sizing->arena, use->indices[axis], evidence->dimension->group_id);
        return fill(evidence,
                    poly_multiply(sizing->arena, span, evidence->dimension->group_count->poly),
                    size);
    }
    list_foreach (const struct use *use, &layout->uses) {
        narrowest =
            choose(sizing, narrowest, fill(evidence, end_of(sizing, use, axis), size), ORDER_LESS);
        // In a[n - 1 - i], the index must not fall below 0.
        narrowest = choose(sizing, narrowest, read_guard(evidence, use->indices[axis]), ORDER_LESS);
    }
    return narrowest;
}

static struct coverage by_axes(const struct evidence *evidence)
{
    struct coverage narrowest = {0};
    list_foreach (const struct layout_of_uses *layout, &evidence->layouts) {
        for (int axis = 0; axis < layout->rank; axis++)
            narrowest = choose(evidence->footprint->sizing, narrowest,
                               by_axis(evidence, layout, axis), ORDER_LESS);
    }
    return narrowest;
}

// With `wants_border`, only a test of a border such as `y == h - 1`. Any other scalar may be a
// threshold within the data.
static struct coverage by_comparisons(const struct evidence *evidence, bool wants_border)
{
    struct sizing *sizing = evidence->footprint->sizing;
    list_foreach (const struct poly *margin, &evidence->footprint->comparisons) {
        struct coverage found = read_guard(evidence, poly_scale(sizing->arena, margin, 1, -1));
        bool is_border = size_sign(sizing, constant_part(sizing, found.length)) == ORDER_LESS;
        if (size_has(sizing, found.length, SIZE_SCALAR) && is_border == wants_border)
            return rounded(sizing, found);
    }
    return (struct coverage){0};
}

// A group that takes a tile of positions counts as that many.
static const struct poly *usual_span(const struct evidence *evidence)
{
    struct sizing *sizing = evidence->footprint->sizing;
    const struct poly *least = NULL;
    list_foreach (const struct layout_of_uses *layout, &evidence->layouts) {
        list_foreach (const struct use *use, &layout->uses) {
            for (int axis = 0; axis < use->rank; axis++) {
                const struct poly *span = poly_coefficient(sizing->arena, use->indices[axis],
                                                           evidence->dimension->group_id);
                bool takes_tile = poly_mentions(use->indices[axis], evidence->dimension->local_id);
                if (takes_tile && size_value(sizing, span) >= 1 &&
                    (!least || size_compare(sizing, span, least) == ORDER_LESS))
                    least = span;
            }
        }
    }
    bool is_one_to_one = footprint_asks(evidence->footprint, GRID_GLOBAL_ID, evidence->number);
    return least           ? least
           : is_one_to_one ? evidence->dimension->group_size
                           : poly_constant(sizing->arena, 1);
}

static bool is_used(const struct footprint *footprint, int d)
{
    return footprint_asks(footprint, GRID_GLOBAL_ID, d) ||
           footprint_asks(footprint, GRID_GROUP_ID, d);
}

// Whether the kernel divides its data among however many groups there are.
static bool shares_out_data(const struct evidence *evidence)
{
    list_foreach (const struct use *use, &evidence->footprint->uses) {
        poly_foreach_term(term, use->indices[0])
        {
            if (size_mentions(term->divisor, evidence->dimension->group_count) &&
                term_is_fixed(term))
                return true;
        }
    }
    return false;
}

static struct coverage by_own_name(const struct evidence *evidence)
{
    const struct footprint *footprint = evidence->footprint;
    struct sizing *sizing = footprint->sizing;
    const struct poly *one = poly_constant(sizing->arena, 1);
    if (!is_used(footprint, evidence->number) && !footprint->is_partial)
        return (struct coverage){.length = one, .span = one};
    if (shares_out_data(evidence))
        return (struct coverage){size_name_for_shares(sizing)->poly, one, .is_strided = true};
    const struct poly *items =
        size_name_for_items(sizing, footprint->launch->rank, evidence->number)->poly;
    size_equate(sizing, by_comparisons(evidence, false).length, items);
    return (struct coverage){.length = items, .span = usual_span(evidence)};
}

static struct coverage find_coverage(const struct evidence *evidence)
{
    struct coverage found = by_guards(evidence);
    evidence->footprint->has_guard |= found.length && !found.is_exact;
    struct coverage border = by_comparisons(evidence, true);
    if (!found.length)
        found = border.length ? border : by_axes(evidence);
    return found;
}

static void cover(struct footprint *footprint, int d, struct coverage coverage)
{
    struct sizing *sizing = footprint->sizing;
    struct dimension *dimension = &footprint->dimensions[d];
    dimension->fills_step = coverage.is_exact;
    dimension->count = size_quotient_up(sizing, coverage.length, coverage.span);
    footprint->launch->items.sizes[d] =
        poly_equal(coverage.span, dimension->group_size)
            ? coverage.length
            : poly_multiply(sizing->arena, dimension->count, dimension->group_size);
}

static struct list layouts_of(const struct footprint *footprint)
{
    struct list layouts = {0};
    node_foreach (const struct node *parameter, routine_parameters(footprint->launch->kernel)) {
        struct layout_of_uses *layout = arena_alloc(footprint->sizing->arena, sizeof *layout);
        if (parameter->symbol->space != SPACE_LOCAL)
            *layout = split_axes(footprint, parameter->symbol);
        if (layout->rank > 0)
            list_add(footprint->sizing->arena, &layouts, layout);
    }
    return layouts;
}

void infer_items(struct footprint *footprint)
{
    struct sized_launch *launch = footprint->launch;
    const struct size_shape given = launch->items;
    struct list layouts = layouts_of(footprint);
    launch->is_strided = true;
    launch->items.rank = given.rank > 0 ? given.rank : launch->rank;
    for (int d = 0; d < MAX_RANK; d++) {
        struct evidence evidence = {footprint, &footprint->dimensions[d], d, layouts};
        const struct poly *size = evidence.dimension->group_size;
        struct coverage found = d < launch->rank ? find_coverage(&evidence) : (struct coverage){0};
        launch->bounds[d] = poly_equal(found.span, size) ? found.length : NULL;
        launch->is_strided &= d >= launch->rank || found.is_strided;
        if (d >= launch->items.rank)
            found = (struct coverage){.length = size, .span = size};
        else if (given.rank > 0)
            found = (struct coverage){.length = given.sizes[d], .span = size};
        cover(footprint, d, found.length ? found : by_own_name(&evidence));
    }
    if (given.rank == 0 && footprint->is_partial)
        launch->doubt = DOUBT_NOT_FOLLOWED;
}
