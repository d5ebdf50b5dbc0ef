// Array declarations, and the indices of the blocks that visit every position of a shape.
#include "compiler/check/checker.h"

// For one kernel or function. A CPU driver keeps a whole group's copies on one stack.
enum { MAX_PRIVATE_BYTES = 8192 };

void declare_indices(struct checker *checker, struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++) {
        node_at(node, i)->symbol->type = &type_int;
        scope_declare(checker, node_at(node, i)->symbol);
    }
}

bool indices_match(struct checker *checker, struct node *node, size_t first, int rank)
{
    if (rank > 0 && rank != (int)(node_count(node) - first))
        refuse(checker, node, "type-mismatch", "This goes over %s, so use the block with %s.",
               rank_phrase(rank), indices_phrase(rank));
    return rank == (int)(node_count(node) - first);
}

long double constant_volume(const struct node *shape)
{
    long double volume = shape->kind == NODE_SHAPE ? 1 : -1;
    for (size_t i = 0; volume >= 0 && i < node_count(shape); i++)
        volume = node_at(shape, i)->is_constant ? volume * node_at(shape, i)->value : -1;
    return volume;
}

// False if the array cannot be made here.
static bool check_array_place(struct checker *checker, struct node *node)
{
    const struct symbol *symbol = node->symbol;
    bool is_input = symbol->role == ROLE_INPUT;
    if ((is_input || symbol->role == ROLE_CONSTANT) && checker->here.is_nested)
        refuse(checker, node, "wrong-place",
               "%s belongs to the whole program. Move it out of this loop, branch or kernel.",
               is_input ? "An input array" : "A constant array");
    else if (symbol->is_flat && array_shape(node)->type->rank > 1)
        refuse(checker, node, "type-mismatch",
               "A flat input is a list, so its size is one number. For rows and columns, choose "
               "“input array”.");
    else if (symbol->role == ROLE_BUFFER && checker->here.side == SIDE_DEVICE)
        refuse(checker, node, "wrong-place", "Only the host makes buffers. Use an array here.");
    else
        return symbol->space != SPACE_LOCAL || require_kernel_top(checker, node);
    return false;
}

bool fix_shape(struct checker *checker, struct node *shape)
{
    if (shape->kind == NODE_QUERY && query_array(shape)->symbol->fixed_shape)
        node_replace(shape, node_clone(checker->arena, query_array(shape)->symbol->fixed_shape));
    bool is_fixed = constant_volume(shape) > 0;
    for (size_t i = 0; is_fixed && i < node_count(shape); i++)
        make_integer_constant(checker, node_at(shape, i));
    return is_fixed;
}

// False if the size does not suit an array that kernel.cl declares.
static bool check_device_size(struct checker *checker, struct node *node,
                              const struct type *element)
{
    enum space space = node->symbol->space;
    if (!fix_shape(checker, array_shape(node)))
        refuse(checker, node, "not-constant",
               "%s needs a fixed size above 0, from numbers and constants. For another size, %s.",
               space == SPACE_CONSTANT ? "A constant array" : "An array made on the device",
               space == SPACE_LOCAL ? "let the kernel take a local list" : "make it on the host");
    else if (space == SPACE_PRIVATE &&
             (checker->private_bytes += constant_volume(array_shape(node)) * type_size(element)) >
                 MAX_PRIVATE_BYTES)
        refuse(checker, node, "bad-size",
               "Every work-item gets its own copy of the arrays made here, so together they can "
               "take at most %d bytes. Make this one on the host.",
               MAX_PRIVATE_BYTES);
    else
        return true;
    return false;
}

// Returns the type of the elements.
static const struct type *check_sub_buffer(struct checker *checker, struct node *node)
{
    struct node *whole = sub_buffer_parent(node);
    check_expression(checker, whole);
    check_whole_number(checker, sub_buffer_start(node));
    if (whole->type->kind != TYPE_ARRAY || whole->symbol->role != ROLE_BUFFER)
        refuse_type(checker, whole, "a buffer");
    return whole->type == &type_error ? &type_error : whole->type->element;
}

// The 3 of `3 * w * h`.
static long double constant_factor(const struct node *size)
{
    if (size->is_constant)
        return size->value;
    if (size->kind == NODE_CONVERT)
        return constant_factor(cast_value(size));
    if (size->kind == NODE_OPERATION && size->op == OP_MULTIPLY)
        return constant_factor(operation_left(size)) * constant_factor(operation_right(size));
    return 1;
}

static int run_of(const struct node *shape)
{
    if (shape->kind != NODE_SHAPE)
        return 0;
    size_t rank = node_count(shape);
    const struct node *last = node_at(shape, rank - 1);
    if (rank == 3 && !last->is_constant)
        return 0;
    long double factor = rank == 3 || (rank == 1 && !last->is_constant) ? constant_factor(last) : 1;
    return factor == 3 || factor == 4 ? (int)factor : 1;
}

static void note_shape(struct symbol *array, struct node *shape)
{
    struct symbol *model = shape->kind == NODE_QUERY ? query_array(shape)->symbol : NULL;
    array->run = model ? model->run : run_of(shape);
    if (model) {
        array->shape_owner = model->shape_owner ? model->shape_owner : model;
        array->fixed_shape = model->fixed_shape;
    } else if (array->role != ROLE_INPUT && constant_volume(shape) >= 0) {
        array->fixed_shape = shape;
    }
}

void check_array(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    checker->has_arrays = true;
    if (!symbol->type)
        symbol->type = check_sub_buffer(checker, node);
    const struct type *element = symbol->type;
    if (checker->here.side == SIDE_DEVICE && symbol->space == SPACE_GLOBAL)
        symbol->space = SPACE_PRIVATE;
    bool on_device = symbol->space != SPACE_GLOBAL;

    size_t errors_before = checker->diagnostics->error_count;
    int rank = check_shape(checker, array_shape(node));
    bool size_is_sound =
        rank > 0 && (!on_device || checker->diagnostics->error_count == errors_before);
    bool ok = check_array_place(checker, node) && size_is_sound && element != &type_error &&
              (!on_device || check_device_size(checker, node, element));
    if (node_count(node) == ARRAY_FILL + 1)
        check_fill(checker, node, element, rank);

    symbol->type = ok ? type_array(checker->arena, element, rank) : &type_error;
    if (ok)
        note_shape(symbol, array_shape(node));
    else
        discard(checker, node);
    if (ok && symbol->is_sized) {
        symbol->definition = node;
        note_input_axes(checker, node);
    }
    if (!ok && symbol->role == ROLE_CONSTANT)
        symbol->role = ROLE_ARRAY;
    scope_declare(checker, symbol);
}
