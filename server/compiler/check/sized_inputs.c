// Finds the sizes of sized inputs from which a size parameter can be worked out. In `3 × n` or
// `n + k − 1` that is the parameter that was declared last, if it stands there once and is only
// added and multiplied, or only divided by a constant. The rest of the size must be known by then.
#include "compiler/check/checker.h"

struct unknowns {
    struct symbol *latest; // parameter
    int count;             // of its uses
    bool has_other;        // something that is neither a parameter nor a constant
};

static void note_unknown(struct node *node, void *context)
{
    struct unknowns *found = context;
    if (node->is_constant || node->kind == NODE_OPERATION || node->kind == NODE_CONVERT)
        return;
    struct symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
    if (!symbol || symbol->role != ROLE_PARAMETER)
        found->has_other = true;
    else if (symbol == found->latest)
        found->count++;
    else if (!found->latest || symbol->position > found->latest->position)
        *found = (struct unknowns){symbol, 1, found->has_other};
}

static bool grows_evenly(const struct node *node, const struct symbol *parameter)
{
    bool keeps_steps = node->kind == NODE_CONVERT || node->op == OP_ADD ||
                       node->op == OP_SUBTRACT || node->op == OP_MULTIPLY;
    bool found = node->symbol == parameter;
    for (size_t i = 0; keeps_steps && i < node_count(node); i++)
        found |= grows_evenly(node_at(node, i), parameter);
    return found;
}

// Null unless the size is a name's quotient by a constant.
static const struct node *divisor_of(const struct node *size)
{
    while (size->kind == NODE_CONVERT)
        size = cast_value(size);
    if (size->op != OP_QUOTIENT || !operation_right(size)->is_constant)
        return NULL;
    const struct node *dividend = operation_left(size);
    while (dividend->kind == NODE_CONVERT)
        dividend = cast_value(dividend);
    return dividend->kind == NODE_NAME ? operation_right(size) : NULL;
}

void check_size_parameter(struct checker *checker, struct node *declaration)
{
    const struct type *type = declaration->symbol->type;
    if (type != &type_error && type->kind != TYPE_INTEGER)
        refuse(checker, declaration, "type-mismatch",
               "A size is a whole number. Choose a type such as int.");
}

void note_input_axes(struct checker *checker, struct node *array)
{
    const struct node *shape = array_shape(array);
    for (size_t i = 0; shape->kind == NODE_SHAPE && i < node_count(shape); i++) {
        struct unknowns found = {0};
        node_walk(node_at(shape, i), note_unknown, &found);
        if (found.has_other || found.count != 1 || !found.latest->follows_inputs ||
            !(grows_evenly(node_at(shape, i), found.latest) || divisor_of(node_at(shape, i))))
            continue;
        struct input_axis *axis = arena_alloc(checker->arena, sizeof *axis);
        *axis = (struct input_axis){array->symbol, (int)i, divisor_of(node_at(shape, i))};
        list_add(checker->arena, &found.latest->axes, axis);
        const struct symbol **reader = &array->symbol->read_before;
        if (!*reader || found.latest->position < (*reader)->position)
            *reader = found.latest;
    }
}
