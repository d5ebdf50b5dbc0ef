#include "tools/inspect/places.h"

#include <math.h>

static const int64_t *shape_of_argument(const struct launch *launch, const struct symbol *symbol)
{
    const struct node *parameters = routine_parameters(launch->kernel);
    for (size_t i = 0; i < node_count(parameters) && i < launch->argument_count; i++) {
        if (node_at(parameters, i)->symbol == symbol)
            return launch->shapes[i];
    }
    return NULL;
}

struct base base_at(const struct launch *launch, const struct site *site, uint64_t address)
{
    const struct symbol *symbol = site->symbol;
    struct base base = {site, address, symbol->type, 0, {1, 1, 1}, 1};
    if (symbol->type->kind != TYPE_ARRAY && symbol->type->kind != TYPE_IMAGE)
        return base;
    base.element = symbol->type->element;
    base.rank = symbol->type->rank;
    const int64_t *given = shape_of_argument(launch, symbol);
    for (int axis = 0; axis < MAX_RANK && (given || axis < base.rank); axis++) {
        int64_t size = given                 ? given[axis]
                       : symbol->fixed_shape ? (int64_t)node_at(symbol->fixed_shape, axis)->value
                                             : 0;
        base.sizes[axis] = size;
        base.length *= (double)size;
    }
    if (given && symbol->space == SPACE_LOCAL)
        base.length /= (double)type_size(base.element);
    // A kernel may see a matrix as a list.
    if (base.rank == 1)
        base.sizes[0] = base.length < INT32_MAX ? (int64_t)base.length : INT32_MAX;
    return base;
}

// In bytes, as if the elements lay one after another.
static int64_t offset_of(const struct base *base, uint64_t address)
{
    enum layout layout = base->site->symbol->layout;
    uint64_t offset = address - base->address;
    // The sizes come from the program, and may be anything.
    int64_t length = (int64_t)fmin(fmax(base->length, 0), INT32_MAX);
    if (layout == LAYOUT_AOS || offset >= (uint64_t)layout_bytes(layout, base->element, length))
        return (int64_t)offset;
    return layout_unsplit(layout, base->element, length, (int64_t)offset);
}

bool base_holds(const struct base *base, enum space space, uint64_t address)
{
    return base->site->space == space && (double)(uint64_t)offset_of(base, address) <
                                             base->length * (double)type_size(base->element);
}

static int64_t index_at(int64_t offset, size_t bytes)
{
    return offset / (int64_t)bytes - (offset % (int64_t)bytes < 0);
}

int64_t base_index(const struct base *base, uint64_t address)
{
    return index_at(offset_of(base, address), type_size(base->element));
}

static void add_indices(struct buffer *out, int64_t index, const int64_t *sizes, int rank)
{
    int64_t indices[MAX_RANK] = {0};
    for (int axis = rank - 1; axis > 0 && sizes[axis] > 0; axis--) {
        indices[axis] = index % sizes[axis];
        index /= sizes[axis];
    }
    indices[0] = index;
    for (int axis = 0; axis < rank; axis++)
        buffer_printf(out, "%s%lld", axis > 0 ? ", " : "[", (long long)indices[axis]);
    buffer_add_text(out, rank > 0 ? "]" : "");
}

static void add_fields(struct buffer *out, const struct type *whole, size_t offset,
                       const struct type *wanted)
{
    if (whole == wanted || whole->kind != TYPE_RECORD)
        return;
    const struct symbol *field = record_field_at(whole, offset);
    struct items held = field_items(field);
    offset -= field->offset;
    buffer_printf(out, ".%s", field->name);
    add_indices(out, (int64_t)(offset / type_size(held.type)), held.sizes, held.rank);
    add_fields(out, held.type, offset % type_size(held.type), wanted);
}

// The offsets of an image count its pixels.
void base_describe_offset(struct buffer *out, const struct launch *launch, const struct site *site,
                          int64_t offset)
{
    struct base base = base_at(launch, site, 0);
    bool has_bytes = type_is_storable(base.element) && site->symbol->type->kind != TYPE_IMAGE;
    buffer_add_text(out, site->name);
    add_indices(out, index_at(offset, has_bytes ? type_size(base.element) : 1), base.sizes,
                base.rank);
}

void base_describe(struct buffer *out, const struct base *base, uint64_t address,
                   const struct type *type)
{
    buffer_add_text(out, base->site->name);
    add_indices(out, base_index(base, address), base->sizes, base->rank);
    if (type)
        add_fields(out, base->element,
                   (uint64_t)offset_of(base, address) % type_size(base->element), type);
}
