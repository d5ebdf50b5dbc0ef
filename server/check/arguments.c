// The arguments of a launch or a call, against the parameters that they are for.
#include "check/checker.h"

static void check_argument(struct checker *checker, struct node *argument,
                           const struct symbol *parameter, const char *noun)
{
    if (parameter->space == SPACE_LOCAL) {
        check_whole_number(checker, argument);
        require_repeatable(checker, argument);
        return;
    }
    if (parameter->is_standard) {
        check_value(checker, argument, parameter->type);
        return;
    }
    check_expression(checker, argument);
    if (type_is_number(argument->type) && type_is_number(parameter->type))
        convert_for_storing(checker, argument, parameter->type);
    else if (argument->type != &type_error && !type_equal(argument->type, parameter->type))
        refuse(checker, argument, "type-mismatch", "The %s takes %s as “%s”, but this is %s.", noun,
               type_describe(checker->arena, parameter->type), parameter->name,
               type_describe(checker->arena, argument->type));
}

bool check_arguments(struct checker *checker, struct node *node, size_t first,
                     const struct symbol *routine)
{
    const char *noun = routine->role == ROLE_KERNEL ? "kernel" : "function";
    const struct node *parameters = node_at(routine->definition, KERNEL_PARAMETERS);
    size_t count = node_count(node) - first;
    if (count != node_count(parameters)) {
        refuse(checker, node, "argument-count",
               "The %s “%s” has %zu parameter%s, but this block gives it %zu. Give it one value "
               "for each.",
               noun, routine->name, node_count(parameters), node_count(parameters) == 1 ? "" : "s",
               count);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (!parameter)
            return false;
        if (parameter->space == SPACE_LOCAL && routine->role == ROLE_FUNCTION) {
            report_error(checker->diagnostics, parameter->origin, "wrong-place",
                         "Only a kernel takes a local list. A function's array parameter accepts "
                         "local arrays too.");
            return false;
        }
        check_argument(checker, node_at(node, first + i), parameter, noun);
    }
    return true;
}
