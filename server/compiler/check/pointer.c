// Pointers, which only the device has: the host's arrays move, so they have no lasting address.
#include "compiler/check/checker.h"

static bool require_device(struct checker *checker, struct node *node)
{
    if (checker->here.side == SIDE_HOST)
        refuse(checker, node, "wrong-place",
               "Pointers exist only on the device. Move this into a kernel or a parallel loop, or "
               "use an index.");
    return checker->here.side == SIDE_DEVICE;
}

bool require_pointer(struct checker *checker, struct node *node)
{
    if (node->type->kind == TYPE_ARRAY && require_device(checker, node))
        node_wrap(checker->arena, node, NODE_ADDRESS,
                  type_pointer(checker->arena, node->type->element, place_space(node)));
    if (node->type->kind != TYPE_POINTER)
        refuse_type(checker, node, "an array or a pointer, such as “address of” gives");
    return node->type->kind == TYPE_POINTER;
}

void check_address(struct checker *checker, struct node *node)
{
    struct node *place = address_place(node);
    check_expression(checker, place);
    if (place->type == &type_error || !require_device(checker, node))
        return;
    bool is_array = place->type->kind == TYPE_ARRAY;
    if (!is_array && (!type_is_storable(place->type) || place->type == &type_bool))
        refuse_type(checker, place, "an array, an element, a field or a variable of numbers");
    else if (is_array || require_addressable(checker, place))
        node->type = type_pointer(checker->arena, is_array ? place->type->element : place->type,
                                  place_space(place));
}

void check_null(struct checker *checker, struct node *node)
{
    if (require_device(checker, node) && node->named_type != &type_error)
        node->type = type_pointer(checker->arena, node->named_type, node->space);
    else
        discard(checker, node);
}

void check_pointee(struct checker *checker, struct node *node)
{
    check_expression(checker, access_base(node));
    if (access_base(node)->kind == NODE_NULL)
        warn_about(checker, node, "out-of-bounds",
                   "A null pointer leads nowhere, so there is no value at it.");
    if (require_pointer(checker, access_base(node)))
        node->type = access_base(node)->type->element;
}

void check_repoint(struct checker *checker, struct node *node)
{
    struct node *pointer = cast_value(node);
    check_expression(checker, pointer);
    if (require_pointer(checker, pointer) && node->named_type != &type_error)
        node->type = type_pointer(checker->arena, node->named_type, pointer->type->space);
}

void type_pointer_operation(struct checker *checker, struct node *node)
{
    struct node *left = operation_left(node);
    struct node *right = node_last(node);
    bool compares = operator_info(node->op)->family == FAMILY_COMPARISON;
    bool is_mirrored = left->type->kind != TYPE_POINTER;
    struct node *pointer = is_mirrored ? right : left;
    struct node *other = is_mirrored ? left : right;
    if (compares || (node->op == OP_SUBTRACT && other->type->kind == TYPE_POINTER)) {
        fit_value(checker, other, pointer->type);
        node->type = compares ? &type_bool : &type_long;
        // Their difference has the width of the device's addresses.
        if (!compares)
            node_wrap(checker->arena, node, NODE_CONVERT, &type_long);
    } else if (node->op == OP_ADD || (node->op == OP_SUBTRACT && !is_mirrored)) {
        require_whole_number(checker, other);
        node->type = pointer->type;
    } else {
        refuse(checker, node, "type-mismatch",
               "A pointer can only be moved with + or −, or compared. Use “value at” for what it "
               "points to.");
    }
}
