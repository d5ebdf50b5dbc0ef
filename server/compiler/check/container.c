// Finds the array, growing list or image that a call's signature stands for.
#include "compiler/check/checker.h"

// The list that could hold this checked value; type_error, after a report, if there is none.
static const struct type *list_for_item(struct checker *checker, struct node *item)
{
    if (type_is_number(item->type))
        convert(checker, item, &type_double);
    const struct type *list = type_list(item->type == &type_text ? &type_string : item->type);
    if (!list)
        refuse_type(checker, item, "a number, text, true or false");
    return list ? list : &type_error;
}

void check_items(struct checker *checker, struct node *node, const struct type *type)
{
    if (!require_host(checker, node, "Use an array here."))
        return;
    size_t checked = 0;
    if (!type && node_count(node) > 0) {
        check_expression(checker, node_at(node, checked++));
        type = list_for_item(checker, node_first(node));
    }
    type = type ? type : type_list(&type_double);
    for (size_t i = checked; i < node_count(node); i++)
        check_value(checker, node_at(node, i), type->element ? type->element : type);
    node->type = type;
}

static void require_container(struct checker *checker, struct node *argument,
                              const struct slot *slot)
{
    const struct type *type = argument->type;
    if (slot->kind == SLOT_LIST && type->kind != TYPE_LIST)
        refuse_type(checker, argument, "a growing list");
    else if (slot->kind == SLOT_IMAGE && type->kind != TYPE_IMAGE)
        refuse_type(checker, argument, "an image that the kernel takes");
    else if (slot->kind == SLOT_IMAGE && slot->is_written && !type->is_writable)
        refuse(checker, argument, "read-only",
               "A kernel either reads an image or writes it. Take a second image for writing.");
    else if (slot->kind <= SLOT_MEMORY && type->kind != TYPE_ARRAY)
        refuse_type(checker, argument, slot->kind == SLOT_BUFFER ? "a buffer" : "an array");
    else if (slot->kind == SLOT_ARRAY)
        require_visible(checker, argument);
    // What a function is given may be either.
    else if (slot->kind == SLOT_BUFFER && argument->symbol->role != ROLE_BUFFER &&
             argument->symbol->role != ROLE_ARGUMENT)
        refuse(checker, argument, "type-mismatch",
               "“%s” is an array, which moves by itself. Pick a buffer.", argument->symbol->name);
}

const struct type *container_slot_type(enum slot_kind kind, const struct type *container)
{
    if (kind == SLOT_COORDINATES || kind == SLOT_DIMENSIONS)
        return type_vector(&type_int, container->rank == 2 ? 2 : 4);
    return kind == SLOT_ITEM ? container->element : container;
}

static void fit_to_container(struct checker *checker, struct node *call, size_t index,
                             const struct type *container)
{
    struct node *argument = node_at(call, index);
    enum slot_kind kind = call->overload->parameters[index].kind;
    if (kind == SLOT_SHAPE && argument->type->rank != container->rank)
        refuse(checker, argument, "type-mismatch",
               container->rank == 1   ? "A list needs 1 number here, not %d."
               : container->rank == 2 ? "A matrix needs 2 numbers here, not %d."
                                      : "A 3D array needs 3 numbers here, not %d.",
               argument->type->rank);
    if (kind < SLOT_ARRAY)
        return;
    const struct type *type = container_slot_type(kind, container);
    // A sampler can read between pixels.
    if (kind == SLOT_COORDINATES && !container->is_writable &&
        type_lane(argument->type)->kind == TYPE_REAL)
        type = type_vector(&type_float, type->lanes);
    fit_value(checker, argument, type);
}

const struct type *bind_container(struct checker *checker, struct node *call)
{
    const struct type *container = NULL;
    for (size_t i = 0; i < node_count(call); i++) {
        struct node *argument = node_at(call, i);
        const struct slot *slot = &call->overload->parameters[i];
        if (slot->kind >= SLOT_ARRAY && slot->kind <= SLOT_IMAGE)
            require_container(checker, argument, slot);
        if (container && argument->type != &type_error)
            fit_to_container(checker, call, i, container);
        else if (slot->kind >= SLOT_ARRAY)
            container = slot->kind == SLOT_ITEM ? list_for_item(checker, argument) : argument->type;
        if (container && argument->type == &type_error)
            return &type_error;
    }
    return container;
}
