// The shape of a buffer. An axis is as long as its stride says, or else as its highest index needs.
#include "compiler/analysis/size_inference.h"

#include <math.h>
#include <strings.h>

struct axis_needs {
    const struct poly *size; // null if a use has no limit
    bool follows_launch;
    bool may_be_less; // so the host must not require it
    enum doubt doubt;
};

struct array_needs {
    struct sized_buffer buffer;
    bool may_be_less;
};

static bool has_unread_test(const struct use *use)
{
    const struct fact *fact = use->facts;
    while (fact && fact->poly)
        fact = fact->next;
    return fact;
}

// Adds what a stride or a border leaves unused at the end of an axis.
static const struct poly *whole_axis(const struct footprint *footprint, const struct use *use,
                                     int axis, const struct poly *end, enum doubt *doubt)
{
    struct sizing *sizing = footprint->sizing;
    struct arena *arena = sizing->arena;
    const struct poly *index = use->indices[axis];
    const struct poly *lowest = index_lowest(sizing, index, use->facts);
    const struct poly *extra = constant_part(sizing, end);
    long double step = size_value(sizing, poly_coefficient(arena, index, varying_term(index)));
    long double overhang = size_value(sizing, extra);
    if (!isnan(size_value(sizing, end))) {
        const struct poly *gap = poly_constant(arena, poly_factor(end, &(struct monomial){0}));
        bool is_short = poly_value(gap) < 0 && (use->is_read || -poly_value(gap) < step);
        return is_short ? poly_add(arena, end, -1, gap) : without_border(sizing, end, lowest);
    }
    if (overhang > 0 && (has_unread_test(use) || extra->count > 2))
        *doubt = DOUBT_OUTSIDE;
    const struct poly *whole = poly_add(arena, end, -1, extra);
    bool is_meant_whole =
        use->array->type->kind == TYPE_IMAGE || (use->is_read && whole->count == 1);
    if (overhang < 0 && (is_meant_whole || -overhang < step))
        end = whole;
    return without_border(sizing, end, lowest);
}

static bool goes_below_zero(struct sizing *sizing, const struct use *use, int axis)
{
    return size_value(sizing, index_lowest(sizing, use->indices[axis], use->facts)) < 0;
}

// An index that is a scalar picks one place, and says nothing of how many there are.
static bool picks_by_scalar(struct sizing *sizing, const struct poly *index)
{
    return !varying_term(index) && size_has(sizing, index, SIZE_SCALAR);
}

// Where one group takes a whole axis, as in `l < n ? a[l] : 0`, the guard tells its size, and the
// host is to test that the group reaches the end. Null for any other axis.
static const struct poly *size_within_group(const struct footprint *footprint,
                                            const struct layout_of_uses *layout, int axis,
                                            enum doubt *doubt)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *size = NULL;
    const struct poly *reach = NULL;
    const struct use *furthest = NULL;
    list_foreach (const struct use *use, &layout->uses) {
        const struct poly *index = use->indices[axis];
        if (index && !varying_term(index))
            continue;
        const struct poly *end = end_within_group(footprint, index, use->facts);
        const struct poly *own_reach = index_end(footprint, use, index, false);
        if (!end)
            return NULL;
        if (!size || size_compare(sizing, end, size) == ORDER_MORE) {
            size = end;
            furthest = use;
        }
        if (!reach || size_compare(sizing, own_reach, reach) == ORDER_MORE)
            reach = own_reach;
    }
    size_require(sizing, (struct size_condition){size, reach, false, 0});
    return size ? whole_axis(footprint, furthest, axis, size, doubt) : NULL;
}

static struct axis_needs find_needs(const struct footprint *footprint,
                                    const struct layout_of_uses *layout, int axis)
{
    struct sizing *sizing = footprint->sizing;
    struct axis_needs needs = {0};
    needs.size = size_within_group(footprint, layout, axis, &needs.doubt);
    if (needs.size)
        return needs;
    bool has_no_limit = false;
    bool underruns = false;
    list_foreach (const struct use *use, &layout->uses) {
        const struct poly *index = use->indices[axis];
        if (picks_by_scalar(sizing, index))
            continue;
        const struct poly *end = index_end(footprint, use, index, true);
        has_no_limit |= !end;
        if (!end)
            continue;
        struct limit limit = index_highest(sizing, index, use->facts);
        bool follows_launch = size_has(sizing, limit.value, SIZE_GROUP_COUNT);
        underruns |= goes_below_zero(sizing, use, axis);
        end = whole_axis(footprint, use, axis, end, &needs.doubt);
        enum order order = needs.size ? size_compare(sizing, end, needs.size) : ORDER_MORE;
        // What all the work-items use covers what a test picks out.
        if (order == ORDER_UNKNOWN && follows_launch != needs.follows_launch) {
            order = follows_launch ? ORDER_MORE : ORDER_LESS;
        } else if (order == ORDER_UNKNOWN && !layout->strides[axis]) {
            needs.doubt = DOUBT_MIXED;
            if (!size_equate(sizing, end, needs.size) && size_equate(sizing, needs.size, end))
                order = ORDER_MORE;
        }
        if (order == ORDER_MORE) {
            needs.size = end;
            needs.may_be_less = limit.may_be_loose;
        }
        needs.follows_launch |= follows_launch;
    }
    if (underruns && size_has(sizing, needs.size, SIZE_SCALAR))
        needs.size = poly_add(sizing->arena, needs.size, -1, constant_part(sizing, needs.size));
    needs.doubt = underruns ? DOUBT_OUTSIDE : needs.doubt;
    // A gather from an array that is also walked through keeps to the same elements.
    if (has_no_limit && !layout->strides[axis]) {
        needs.doubt = DOUBT_INDEX;
        needs.size = isnan(size_value(sizing, needs.size)) ? needs.size : NULL;
    }
    return needs;
}

// Holds what a kernel needs to a size that something else has decided.
static enum doubt hold_to(struct sizing *sizing, const struct poly *needed, const struct poly *size,
                          bool may_be_less)
{
    long double spare = size_value(sizing, poly_add(sizing->arena, size, -1, needed));
    if (!needed || !isnan(spare))
        return spare < 0 ? DOUBT_OUTSIDE : DOUBT_NONE;
    if (!may_be_less && size_equate(sizing, needed, size))
        return DOUBT_NONE;
    if (!may_be_less)
        size_require(sizing, (struct size_condition){needed, size, false, 0});
    return size_compare(sizing, needed, size) == ORDER_LESS ? DOUBT_NONE : DOUBT_MIXED;
}

// The same for a buffer that has its shape from the user or from another kernel. A scalar that is
// the length of that buffer is no guess.
static void hold_to_buffer(struct sizing *sizing, const struct poly *needed,
                           const struct poly *size, bool may_be_less, struct sized_buffer *buffer)
{
    struct size_name *scalar = (may_be_less ? size_take_as : size_equate)(sizing, needed, size);
    enum doubt doubt = scalar ? DOUBT_NONE : hold_to(sizing, needed, size, may_be_less);
    if (scalar)
        scalar->doubt = DOUBT_NONE;
    if (doubt && !buffer->is_given)
        buffer->doubt = doubt;
}

static bool is_named_as_width(const struct size_name *name)
{
    static const char *const words[] = {"w", "width", "nx", "cols", "columns", "ncols", "n_cols"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        found |= strcasecmp(name->name, words[i]) == 0;
    return found;
}

// Whether the kernel takes a position apart by this size, as in `i % w`.
static bool is_divisor(const struct footprint *footprint, const struct poly *size)
{
    list_foreach (const struct use *use, &footprint->uses) {
        poly_foreach_term(term, use->indices[0])
        {
            if (poly_equal(term->divisor, size) ||
                (!term_is_fixed(term) &&
                 poly_equal(poly_coefficient(footprint->sizing->arena, use->indices[0], term),
                            size)))
                return true;
        }
    }
    return false;
}

// A list of w * h elements is a matrix, or one file could not tell both.
static void unfold_product(const struct footprint *footprint, struct sized_buffer *buffer)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *length = buffer->shape.sizes[0];
    const struct term *const *terms = length->monomials[0].terms;
    if (length->count != 1 || !terms[1] || terms[2] || length->monomials[0].factor != 1)
        return;
    list_foreach (const struct sized_buffer *other, &sizing->buffers) {
        if (other->shape.rank == 2 && !other->is_open &&
            poly_equal(size_volume(sizing, &other->shape), length)) {
            buffer->shape = other->shape;
            return;
        }
    }
    // The terms come latest first, so these are in the order of the kernel's parameters.
    const struct size_name *names[] = {sizing_name_of(sizing, terms[1]),
                                       sizing_name_of(sizing, terms[0])};
    int evidence[2] = {0};
    for (int i = 0; i < 2; i++) {
        if (!names[i] || names[i]->kind != SIZE_SCALAR)
            return;
        evidence[i] = 2 * is_divisor(footprint, names[i]->poly) + is_named_as_width(names[i]);
    }
    int columns = evidence[0] > evidence[1] ? 0 : 1;
    buffer->shape = (struct size_shape){2, {names[1 - columns]->poly, names[columns]->poly}};
    if (evidence[0] == evidence[1] && names[0] != names[1])
        buffer->doubt = DOUBT_AXIS_ORDER;
}

struct size_shape size_per_work_item(struct sizing *sizing, const struct sized_launch *launch,
                                     const struct symbol *array)
{
    const struct size_shape *items = &launch->items;
    struct size_shape shape = {array->type->rank, {size_volume(sizing, items)}};
    for (int d = 0; shape.rank > 1 && d < shape.rank; d++)
        shape.sizes[shape.rank - 1 - d] =
            d < items->rank ? items->sizes[d] : poly_constant(sizing->arena, 1);
    return shape;
}

static const struct poly *spaced_length(const struct footprint *footprint,
                                        const struct layout_of_uses *layout)
{
    struct layout_of_uses rows = *layout;
    list_foreach (struct use *use, &rows.uses)
        use->indices[0] = split_index(footprint, use, layout->spacing).quotient;
    return poly_multiply(footprint->sizing->arena, find_needs(footprint, &rows, 0).size,
                         with_counts(footprint, layout->spacing));
}

// For an image that the kernel measures, or reads at positions that were not followed. A launch
// that has no other size takes that of an image that it reads.
static const struct poly *own_image_size(const struct footprint *footprint,
                                         const struct symbol *image, int axis,
                                         const struct poly *needed)
{
    struct sizing *sizing = footprint->sizing;
    const struct size_shape *items = &footprint->launch->items;
    const struct poly *size = axis_name(sizing, image->name, image->type->rank, axis);
    int d = image->type->rank - 1 - axis;
    if (image->type->is_writable) {
        size_take_as(sizing, size, needed ? needed : items->sizes[d]);
    } else if (d < items->rank) {
        struct size_name *scalar = size_take_as(sizing, items->sizes[d], size);
        if (scalar)
            scalar->doubt = DOUBT_TAKEN_AS;
    }
    return size;
}

// The size of one axis, or null.
static const struct poly *size_axis(const struct footprint *footprint,
                                    const struct layout_of_uses *layout, int axis,
                                    struct array_needs *all)
{
    struct sizing *sizing = footprint->sizing;
    struct sized_buffer *found = &all->buffer;
    const struct symbol *array = layout->array;
    struct axis_needs needs = find_needs(footprint, layout, axis);
    const struct poly *size = layout->spacing ? spaced_length(footprint, layout) : needs.size;
    found->follows_launch |= needs.follows_launch;
    all->may_be_less |= needs.may_be_less && !layout->strides[axis];
    if (array->type->kind == TYPE_IMAGE &&
        (list_contains(&footprint->measured_images, array) || (!size && !array->type->is_writable)))
        return own_image_size(footprint, array, axis, size);
    enum doubt doubt = needs.doubt;
    if (layout->strides[axis]) {
        size = layout->strides[axis];
        if (size_has(sizing, size, SIZE_GROUP_COUNT))
            size = size_cancel(sizing, with_counts(footprint, size), true);
        doubt = doubt ? doubt : hold_to(sizing, needs.size, size, needs.may_be_less);
    } else if (!size && layout->rank > 1 && array->type->kind != TYPE_IMAGE) {
        size = axis_name(sizing, array->name, layout->rank, axis);
        doubt = DOUBT_INDEX;
    } else if (layout->rank > 1 && size_lone_name(sizing, layout->strides[1])) {
        // A matrix that keeps all its columns keeps the rows that a guard leaves out too.
        const struct poly *whole = without_border(sizing, size, layout->strides[1]);
        size = size_lone_name(sizing, whole) &&
                       size_value(sizing, poly_add(sizing->arena, whole, -1, size)) > 0
                   ? whole
                   : size;
    }
    found->doubt = doubt ? doubt : found->doubt;
    return size;
}

// Nobody makes an input's length by dividing by a scalar, or from the parts that groups take.
static bool is_credible(struct sizing *sizing, const struct poly *size, bool is_input)
{
    return size && size_sign(sizing, size) > ORDER_EQUAL &&
           !size_has(sizing, size, SIZE_GROUP_COUNT) &&
           !(is_input && (size_has_divisor(sizing, size, SIZE_SCALAR) ||
                          (size->count > 1 && size_has_divisor(sizing, size, SIZE_GROUP))));
}

static struct array_needs needs_of(const struct footprint *footprint, struct layout_of_uses layout)
{
    const struct symbol *array = layout.array;
    if (list_contains(&footprint->measured_images, array))
        layout.rank = array->type->rank;
    struct array_needs needs = {.buffer = {.name = array->name, .shape.rank = layout.rank}};
    struct sized_buffer *found = &needs.buffer;
    found->is_open = layout.rank == 0;
    list_foreach (const struct use *use, &layout.uses)
        found->is_input |= use->is_read;
    for (int axis = 0; axis < layout.rank; axis++) {
        found->shape.sizes[axis] = size_axis(footprint, &layout, axis, &needs);
        found->is_open |=
            !is_credible(footprint->sizing, found->shape.sizes[axis], found->is_input);
    }
    if (found->is_open) {
        found->shape = size_per_work_item(footprint->sizing, footprint->launch, array);
        found->doubt =
            layout.rank > 0 || (array->is_read && footprint->is_partial) ? DOUBT_INDEX : DOUBT_NONE;
        found->follows_launch |= found->doubt != DOUBT_NONE;
    } else if (layout.rank == 1 && !layout.spacing) {
        unfold_product(footprint, found);
    }
    return needs;
}

static void hold_to_shape(struct sizing *sizing, const struct array_needs *needs,
                          struct sized_buffer *buffer)
{
    const struct size_shape *shape = &needs->buffer.shape;
    if (shape->rank != buffer->shape.rank)
        hold_to_buffer(sizing, size_volume(sizing, shape), size_volume(sizing, &buffer->shape),
                       needs->may_be_less, buffer);
    for (int axis = 0; shape->rank == buffer->shape.rank && axis < shape->rank; axis++)
        hold_to_buffer(sizing, shape->sizes[axis], buffer->shape.sizes[axis], needs->may_be_less,
                       buffer);
}

// A size that the user has padded needs no test that whole tiles fit the unpadded one.
static void drop_tests_of_tiles(struct sizing *sizing, size_t first)
{
    struct list *conditions = &sizing->conditions;
    size_t kept = first;
    for (size_t i = first; i < conditions->count; i++) {
        if (!((const struct size_condition *)conditions->items[i])->divides)
            conditions->items[kept++] = conditions->items[i];
    }
    conditions->count = kept;
}

bool infer_shape(const struct footprint *footprint, const struct symbol *array)
{
    struct sizing *sizing = footprint->sizing;
    struct sized_buffer *buffer = sizing_buffer(sizing, array->name);
    struct layout_of_uses layout = split_axes(footprint, array);
    // What seem to be rows may be windows that overlap, if the user says that it is a list.
    if (buffer->is_given && buffer->shape.rank < layout.rank)
        layout = uses_of(footprint, array);
    size_t earlier_conditions = sizing->conditions.count;
    struct array_needs needs = needs_of(footprint, layout);
    const struct sized_buffer *found = &needs.buffer;
    if (buffer->shape.rank == 0 || (buffer->is_open && !found->is_open)) {
        *buffer = *found;
        return !found->follows_launch;
    }
    buffer->is_input |= found->is_input && buffer->is_given;
    if (buffer->is_given &&
        !poly_equal(size_volume(sizing, &found->shape), size_volume(sizing, &buffer->shape)))
        drop_tests_of_tiles(sizing, earlier_conditions);
    if (!found->is_open)
        hold_to_shape(sizing, &needs, buffer);
    return !found->follows_launch;
}
