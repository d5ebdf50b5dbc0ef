// Calls of built-in functions, against their signatures.
#include "check/checker.h"

static void check_generic_call(struct checker *checker, struct node *node)
{
    if (!check_numbers(checker, node, 0, node_count(node)))
        return;
    struct node joined = *node_at(node, 0); // stands for the arguments so far
    bool has_negative = false;
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *argument = node_at(node, i);
        const struct type *type = joint_type(&joined, argument);
        has_negative |= may_be_negative(argument);
        if (type != &type_open_integer)
            joined = (struct node){.type = type};
        else if (default_type(argument) != &type_int)
            joined = *argument;
    }
    // As in a comparison, -1 stays below every uint.
    const struct type *type = joined.type == &type_uint && has_negative ? &type_long : joined.type;
    node->overload = builtin_overload(node->builtin, type->kind);
    if (node->builtin->keeps_whole_numbers && type->kind == TYPE_INTEGER) {
        node_replace(node, node_at(node, 0));
        return;
    }
    share_type(checker, node, 0,
               node->overload->result->kind == type->kind ? type : &type_open_real);
}

static void check_atomic_call(struct checker *checker, struct node *node)
{
    struct node *target = node_at(node, 0);
    check_expression(checker, target);
    const struct symbol *array = node_target(target);
    if (target->type != &type_error && target->type != &type_int && target->type != &type_uint)
        refuse(checker, target, "type-mismatch",
               "Atomic blocks work on arrays of int or uint, but “%s” holds %s. Change its type, "
               "or add fractions up with a reduction.",
               array->name, target->type->name);
    else if (target->type != &type_error && array->space == SPACE_PRIVATE)
        refuse(checker, target, "wrong-place",
               "Only this work-item sees “%s”, so it needs no atomic block. Use “change”.",
               array->name);
    for (size_t i = 1; i < node_count(node); i++)
        check_value(checker, node_at(node, i), target->type);
    node->type = target->type;
}

// The list that could hold this value; type_error, after a report, if there is none.
static const struct type *list_for_item(struct checker *checker, struct node *item)
{
    check_expression(checker, item);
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
    if (!type)
        type = node_count(node) > 0 ? list_for_item(checker, node_at(node, checked++))
                                    : type_list(&type_double);
    for (size_t i = checked; i < node_count(node); i++)
        check_value(checker, node_at(node, i), type->element ? type->element : type);
    node->type = type;
}

// Checks the first argument that stands for any array or list, and returns that array or list.
static const struct type *bind_container(struct checker *checker, struct node *argument,
                                         const struct type *wanted)
{
    if (wanted == &type_any_item)
        return list_for_item(checker, argument);
    check_expression(checker, argument);
    if (argument->type->kind != wanted->kind)
        refuse_type(checker, argument, wanted == &type_any_array ? "an array" : "a growing list");
    return argument->type;
}

static const struct type *fill_in(const struct type *wanted, const struct type *container)
{
    if (wanted == &type_any_item)
        return container->element ? container->element : &type_error;
    return wanted == &type_any_array || wanted == &type_any_list ? container : wanted;
}

static void check_plain_call(struct checker *checker, struct node *node)
{
    const struct type *container = &type_error;
    for (size_t i = 0; i < node_count(node); i++) {
        const struct type *wanted = node->overload->parameters[i];
        if (i == 0 && (wanted->kind == TYPE_ARRAY || wanted->kind == TYPE_LIST))
            container = bind_container(checker, node_at(node, i), wanted);
        else
            check_value(checker, node_at(node, i), fill_in(wanted, container));
    }
    node->type = fill_in(node->overload->result, container);
}

void check_call(struct checker *checker, struct node *node)
{
    const struct overload *first = node->builtin->overloads.items[0];
    node->overload = first;
    if (node_atomic_target(node))
        check_atomic_call(checker, node);
    else if (node->overload->result->is_open)
        check_generic_call(checker, node);
    else
        check_plain_call(checker, node);

    if (!first->spelling[checker->here.place])
        refuse(
            checker, node, "wrong-place", "%s",
            checker->here.place == PLACE_HOST
                ? "This block works only on the device. Move it into a kernel or a parallel loop."
                : "This block works only on the host. Move it out of the kernel or parallel loop.");
}
