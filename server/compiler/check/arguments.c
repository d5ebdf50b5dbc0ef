// The arguments of a launch or a call, against the parameters that they are for.
#include "compiler/check/checker.h"

// An image has one, two or four channels. Reading narrow whole numbers as reals scales them to 1.
static bool suits_image(const struct type *array, const struct type *image)
{
    if (array->kind != TYPE_ARRAY || array->rank != image->rank)
        return false;
    const struct type *channel = type_lane(array->element);
    const struct type *wanted = type_lane(image->element);
    int lanes = type_lanes(array->element);
    if (lanes == 3 || lanes > 4 || channel->bits > 32)
        return false;
    if (wanted == &type_float)
        return channel == &type_float || (channel->kind == TYPE_INTEGER && channel->bits < 32);
    return channel->kind == TYPE_INTEGER && channel->is_signed == wanted->is_signed;
}

static void check_image(struct checker *checker, struct node *argument, const struct symbol *image)
{
    const struct type *pixel = type_lane(image->type->element);
    if (!suits_image(argument->type, image->type))
        refuse(checker, argument, "type-mismatch",
               "For the image “%s”, the kernel takes %s of %s, alone or in vectors of 2 or 4, but "
               "this is %s.",
               image->name, rank_phrase(image->type->rank),
               pixel == &type_float ? "float, uchar, char, ushort or short"
               : pixel->is_signed   ? "int, short or char"
                                    : "uint, ushort or uchar",
               type_phrase(checker->diagnostics, argument->type));
}

static bool is_regrouped(const struct type *given, const struct type *wanted)
{
    return given->kind == TYPE_ARRAY && wanted->kind == TYPE_ARRAY &&
           type_lane(given->element) == type_lane(wanted->element);
}

static bool is_passed_as_list(const struct node *argument, const struct type *wanted)
{
    return argument->is_row_by_row && argument->type->kind == TYPE_ARRAY &&
           wanted->kind == TYPE_ARRAY && wanted->rank == 1 &&
           argument->type->element == wanted->element;
}

static void check_argument(struct checker *checker, struct node *argument,
                           const struct symbol *parameter, bool is_launch)
{
    const struct type *type = parameter->type;
    if (parameter->space == SPACE_LOCAL) {
        check_expression(checker, argument);
        if (argument->type->kind == TYPE_ARRAY)
            refuse_type(checker, argument, "the length of the local list, which the kernel fills");
        require_whole_number(checker, argument);
        require_repeatable(checker, argument);
        return;
    }
    if (parameter->is_standard) {
        check_value(checker, argument, type);
        return;
    }
    check_expression(checker, argument);
    if (argument->type == &type_error ||
        (type->kind == TYPE_POINTER && !require_pointer(checker, argument)))
        return;
    // A function gets a copy for each kind of memory, so a pointer to any will do.
    if (type->kind == TYPE_POINTER && argument->type->element == type->element)
        return;
    if (type->kind == TYPE_IMAGE && is_launch)
        check_image(checker, argument, parameter);
    else if (type_is_number(argument->type) && type_is_numeric(type))
        fit_value(checker, argument, type);
    else if (!type_equal(argument->type, type) && !(is_launch && is_passed_as_list(argument, type)))
        refuse(checker, argument, "type-mismatch",
               is_launch ? "The kernel takes %s as “%s”, but this is %s.%s"
                         : "The function takes %s as “%s”, but this is %s.%s",
               type->kind == TYPE_POINTER
                   ? translate_printf(checker->diagnostics, "a pointer to %s", type->element->name)
                   : type_phrase(checker->diagnostics, type),
               parameter->name, type_phrase(checker->diagnostics, argument->type),
               is_regrouped(argument->type, type)
                   ? " To see it so, take it as it is, and use a pointer or vload."
                   : "");
}

bool check_arguments(struct checker *checker, struct node *node)
{
    const struct symbol *routine = node_callee(node);
    size_t first = first_argument(node);
    const struct node *parameters = routine_parameters(routine->definition);
    size_t count = node_count(node) - first;
    if (count != node_count(parameters)) {
        refuse(checker, node, "argument-count",
               routine->role == ROLE_KERNEL ? "The kernel “%s” has %zu parameter%s, but this block "
                                              "gives it %zu. Give it one value for each."
                                            : "The function “%s” has %zu parameter%s, but this "
                                              "block gives it %zu. Give it one value for each.",
               routine->name, node_count(parameters), node_count(parameters) == 1 ? "" : "s",
               count);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        // These are reported on the parameter.
        if (!parameter || parameter->type == &type_error ||
            (parameter->type->kind == TYPE_POINTER && routine->role == ROLE_KERNEL))
            return false;
        if (parameter->space == SPACE_LOCAL && routine->role == ROLE_FUNCTION) {
            report_error(checker->diagnostics, parameter->origin, "wrong-place",
                         "Only a kernel takes a local list. A function's array parameter accepts "
                         "local arrays too.");
            return false;
        }
        check_argument(checker, node_at(node, first + i), parameter, routine->role == ROLE_KERNEL);
    }
    return true;
}
