// A launch against its kernel: sizes and arguments.
#include "check/checker.h"

#include <math.h>

static void check_group_sizes(struct checker *checker, struct node *launch)
{
    const struct node *items = node_at(launch, LAUNCH_ITEMS);
    struct node *group = node_at(launch, LAUNCH_GROUP);
    for (size_t i = 0; group->kind == NODE_SHAPE && i < node_count(group); i++) {
        const struct node *size = node_at(group, i);
        const struct node *total = items->kind == NODE_SHAPE ? node_at(items, i) : NULL;
        if (size->is_constant && size->value == 0)
            refuse(checker, launch, "launch-size", "A group needs at least 1 work-item.");
        else if (size->is_constant && total && total->is_constant && !launch->rounds_up &&
                 fmodl(total->value, size->value) != 0)
            refuse(checker, launch, "launch-size",
                   "%.0Lf work-items cannot be split into groups of %.0Lf. Choose a group size "
                   "that divides %.0Lf, or “at least” with a test of the index in the kernel.",
                   total->value, size->value, total->value);
    }
}

static void check_sizes(struct checker *checker, struct node *launch)
{
    struct node *group = node_at(launch, LAUNCH_GROUP);
    int rank = check_shape(checker, node_at(launch, LAUNCH_ITEMS));
    if (group->kind == NODE_SHAPE && node_count(group) == 0)
        return;
    int group_rank = check_shape(checker, group);
    if (rank > 0 && rank == group_rank)
        check_group_sizes(checker, launch);
    else if (rank > 0 && group_rank > 0)
        refuse(checker, launch, "launch-size",
               "The work-items have %d dimension%s, but the groups have %d. Give both the same.",
               rank, rank == 1 ? "" : "s", group_rank);
}

static void check_argument(struct checker *checker, struct node *argument,
                           const struct symbol *parameter)
{
    if (parameter->space == SPACE_LOCAL) {
        check_whole_number(checker, argument);
        return;
    }
    check_expression(checker, argument);
    if (type_is_number(argument->type) && type_is_number(parameter->type))
        convert_for_storing(checker, argument, parameter->type);
    else if (argument->type != &type_error && !type_equal(argument->type, parameter->type))
        refuse(checker, argument, "type-mismatch", "The kernel takes %s as “%s”, but this is %s.",
               type_describe(checker->arena, parameter->type), parameter->name,
               type_describe(checker->arena, argument->type));
}

// False if the arguments cannot be paired with parameters.
static bool check_arguments(struct checker *checker, struct node *launch, struct symbol *kernel)
{
    const struct node *parameters = node_at(kernel->definition, KERNEL_PARAMETERS);
    size_t count = node_count(launch) - LAUNCH_ARGUMENTS;
    if (count != node_count(parameters)) {
        refuse(checker, launch, "argument-count",
               "The kernel “%s” has %zu parameter%s, but this launch gives it %zu. Give it one "
               "value for each.",
               kernel->name, node_count(parameters), node_count(parameters) == 1 ? "" : "s", count);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (!parameter)
            return false;
        check_argument(checker, node_at(launch, LAUNCH_ARGUMENTS + i), parameter);
    }
    return true;
}

void check_launch(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Work-items cannot start other work-items."))
        return;
    checker->device_is_fixed = true;
    scope_bind_kernel(checker, node_at(node, LAUNCH_KERNEL));
    check_sizes(checker, node);
    struct symbol *kernel = node_at(node, LAUNCH_KERNEL)->symbol;
    if (kernel && check_arguments(checker, node, kernel))
        list_add(checker->arena, &kernel->launches, node);
    else
        node_replace(node, node_create(checker->arena, NODE_ERROR, node->origin));
}
