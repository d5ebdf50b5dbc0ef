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
               "Atomic blocks work on arrays of int or uint, but “%s” holds %s. For fractions, add "
               "up each group's part in local memory.",
               array->name, target->type->name);
    else if (target->type != &type_error && array->space == SPACE_PRIVATE)
        refuse(checker, target, "wrong-place",
               "Only this work-item sees “%s”, so it needs no atomic block. Use “change”.",
               array->name);
    for (size_t i = 1; i < node_count(node); i++)
        check_value(checker, node_at(node, i), target->type);
    node->type = target->type;
}

static void check_plain_call(struct checker *checker, struct node *node)
{
    const struct type *array_type = NULL;
    for (size_t i = 0; i < node_count(node); i++) {
        struct node *argument = node_at(node, i);
        const struct type *wanted = node->overload->parameters[i];
        if (wanted != &type_any_array || array_type) {
            check_value(checker, argument, wanted == &type_any_array ? array_type : wanted);
            continue;
        }
        check_expression(checker, argument);
        if (argument->type->kind != TYPE_ARRAY)
            refuse_type(checker, argument, "an array");
        array_type = argument->type;
    }
    node->type = node->overload->result;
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
        refuse(checker, node, "wrong-place", "%s",
               checker->here.place == PLACE_HOST
                   ? "This block works only on the device. Move it into a kernel or a parallel "
                     "loop."
                   : "This block works only on the host. Move it out of the kernel or parallel "
                     "loop.");
}
