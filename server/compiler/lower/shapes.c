// On the device an array is only an address. This pass flattens its indices, and adds a
// parameter for each size that the kernel asks for.
#include "compiler/lower/lowering.h"

#include "compiler/analysis/accesses.h"
#include "compiler/lang/pattern.h"

// The sizes that are passed for all the arrays known to have one shape.
struct shared_shape {
    const struct symbol *owner;
    size_t parameter; // the position of one such array
    struct symbol *sizes[QUERY_COUNT];
};

struct flattening {
    struct lowering *lowering;
    const struct node *parameters;
    struct list shapes; // of struct shared_shape
    struct map shapes_by_owner;
    struct map positions; // of each parameter, by its symbol
};

static struct shared_shape *shape_of(struct flattening *flattening, const struct symbol *array)
{
    const struct symbol *owner = array->shape_owner ? array->shape_owner : array;
    struct shared_shape *shape = map_get_at(&flattening->shapes_by_owner, owner);
    if (shape)
        return shape;
    shape = arena_alloc(flattening->lowering->arena, sizeof *shape);
    shape->owner = owner;
    shape->parameter = map_count_at(&flattening->positions, array);
    map_set_at(flattening->lowering->arena, &flattening->shapes_by_owner, owner, shape);
    list_add(flattening->lowering->arena, &flattening->shapes, shape);
    return shape;
}

static struct node *size_of(struct flattening *flattening, const struct symbol *array,
                            enum query query)
{
    struct symbol **size = &shape_of(flattening, array)->sizes[query];
    if (!*size)
        *size = make_symbol(flattening->lowering, ROLE_ARGUMENT, query_name(query), &type_int);
    return make_name(flattening->lowering, *size);
}

static struct node *fixed_size(struct lowering *lowering, const struct symbol *array,
                               enum query query)
{
    struct node *product = NULL;
    for (int axis = 0; axis < array->type->rank; axis++) {
        if (query != QUERY_LENGTH && query != query_for_axis(array->type->rank, axis))
            continue;
        struct node *size = make_conversion(
            lowering, node_clone(lowering->arena, node_at(array->fixed_shape, axis)), &type_int);
        product = product ? make_operation(lowering, OP_MULTIPLY, product, size) : size;
    }
    return product;
}

static void flatten_element(struct flattening *flattening, struct node *node,
                            const struct symbol *array)
{
    struct lowering *lowering = flattening->lowering;
    struct node *offset = element_index(node);
    for (int axis = 1; axis < array->type->rank; axis++) {
        struct node *size = size_of(flattening, array, query_for_axis(array->type->rank, axis));
        offset =
            make_operation(lowering, OP_ADD, make_operation(lowering, OP_MULTIPLY, offset, size),
                           node_at(node, ACCESS_INDICES + axis));
    }
    node_set(node, ELEMENT_INDEX, offset);
    node->operands.count = ELEMENT_INDEX + 1;
    node->is_flattened = true;
    if (array->layout != LAYOUT_AOS)
        node_add(lowering->arena, node, size_of(flattening, array, QUERY_PITCH));
}

// An array that the device makes itself is a true C array, with sizes that are known.
static struct node *any_size(struct flattening *flattening, const struct symbol *array,
                             enum query query)
{
    return array->fixed_shape ? fixed_size(flattening->lowering, array, query)
                              : size_of(flattening, array, query);
}

static void pass_sizes_on(struct flattening *flattening, struct node *invocation)
{
    const struct node *parameters = routine_parameters(node_callee(invocation)->definition);
    for (size_t i = node_count(invocation) - INVOKE_ARGUMENTS; i < node_count(parameters); i++) {
        const struct size_parameter *size = node_at(parameters, i)->symbol->size_of;
        size_t operand = INVOKE_ARGUMENTS + size->position;
        node_add(flattening->lowering->arena, invocation,
                 any_size(flattening, node_at(invocation, operand)->symbol, size->query));
    }
}

static void flatten(struct node *node, void *context)
{
    struct flattening *flattening = context;
    flattening->lowering->origin = node->origin;
    if (node->type == &type_error)
        return;
    if (node->kind == NODE_INVOKE)
        pass_sizes_on(flattening, node);
    else if (node->kind == NODE_QUERY && node->query != QUERY_SHAPE)
        node_replace(node, any_size(flattening, query_array(node)->symbol, node->query));
    else if (node->kind == NODE_ELEMENT && !access_base(node)->symbol->fixed_shape)
        flatten_element(flattening, node, access_base(node)->symbol);
}

static void pass_size(struct flattening *flattening, struct symbol *kernel,
                      const struct shared_shape *shape, enum query query, bool needs_prefix)
{
    struct lowering *lowering = flattening->lowering;
    struct symbol *size = shape->sizes[query];
    const struct symbol *array = node_at(flattening->parameters, shape->parameter)->symbol;
    // "length" alone is a function of OpenCL C.
    if (needs_prefix || query == QUERY_LENGTH)
        size->name = arena_printf(lowering->arena, "%s_%s", array->name, size->name);
    lowering->origin = kernel->origin;
    add_parameter(lowering, kernel, size);
    struct size_parameter *passed = arena_alloc(lowering->arena, sizeof *passed);
    *passed = (struct size_parameter){array, shape->parameter, query};
    size->size_of = passed;
    list_foreach (struct node *launch, &kernel->launches) {
        struct node *argument =
            node_clone(lowering->arena, node_at(launch, LAUNCH_ARGUMENTS + shape->parameter));
        lowering->origin = launch->origin;
        // For a local list, the launch gives the length itself.
        if (array->space == SPACE_LOCAL) {
            argument = make_conversion(lowering, argument, &type_int);
        } else {
            argument = make(lowering, NODE_QUERY, &type_int, argument, NULL);
            argument->query = query;
        }
        node_add(lowering->arena, launch, argument);
    }
}

// The operands from `first` on stand for the kernel's parameters.
static void keep_read(const struct symbol *kernel, struct node *node, size_t first)
{
    const struct node *parameters = routine_parameters(kernel->definition);
    size_t own_count = kernel->pattern ? kernel->pattern->own_count : 0;
    size_t kept = first;
    for (size_t i = 0; i < node_count(parameters); i++) {
        if (node_at(parameters, i)->symbol->is_read || i < own_count)
            node_set(node, kept++, node_at(node, first + i));
    }
    node->operands.count = kept;
}

// A parallel loop may have captured an array for its size alone.
static void drop_unread_parameters(const struct symbol *kernel)
{
    list_foreach (struct node *launch, &kernel->launches)
        keep_read(kernel, launch, LAUNCH_ARGUMENTS);
    // The parameters go last, because they say which arguments stay.
    keep_read(kernel, routine_parameters(kernel->definition), 0);
}

static bool shares_one_shape(const struct flattening *flattening)
{
    const struct shared_shape *first = flattening->shapes.items[0];
    node_foreach (struct node *parameter, flattening->parameters) {
        const struct symbol *symbol = parameter->symbol;
        if (symbol && symbol->type->kind == TYPE_ARRAY && symbol != first->owner &&
            symbol->shape_owner != first->owner)
            return false;
    }
    return true;
}

void lower_shapes(struct lowering *lowering, struct node *routine)
{
    struct flattening flattening = {.lowering = lowering,
                                    .parameters = routine_parameters(routine)};
    for (size_t i = 0; i < node_count(flattening.parameters); i++) {
        if (node_at(flattening.parameters, i)->symbol)
            map_set_count_at(lowering->arena, &flattening.positions,
                             node_at(flattening.parameters, i)->symbol, i);
    }
    node_walk(routine_body(routine), flatten, &flattening);
    bool needs_prefix = flattening.shapes.count > 0 && !shares_one_shape(&flattening);
    list_foreach (const struct shared_shape *shape, &flattening.shapes) {
        for (enum query query = 0; query < QUERY_COUNT; query++) {
            if (shape->sizes[query])
                pass_size(&flattening, routine->symbol, shape, query, needs_prefix);
        }
    }
    mark_accesses(routine);
    if (routine->kind == NODE_KERNEL && routine->symbol->is_generated)
        drop_unread_parameters(routine->symbol);
}
