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

void check_launch(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Work-items cannot start other work-items."))
        return;
    checker->device_is_fixed = true;
    scope_bind_routine(checker, node_at(node, LAUNCH_KERNEL), ROLE_KERNEL);
    check_sizes(checker, node);
    struct symbol *kernel = node_at(node, LAUNCH_KERNEL)->symbol;
    if (kernel && check_arguments(checker, node, LAUNCH_ARGUMENTS, kernel))
        list_add(checker->arena, &kernel->launches, node);
    else
        discard(checker, node);
}
