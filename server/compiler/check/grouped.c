// A parallel loop that names the size of its groups.
#include "compiler/check/checker.h"

struct node *check_loop_shape(struct checker *checker, struct node *loop)
{
    struct node *grouped = parallel_shape(loop);
    if (grouped->kind != NODE_GROUPED) {
        check_shape(checker, grouped);
        return grouped;
    }
    struct node *shape = grouped_shape(grouped);
    struct node *group = grouped_group(grouped);
    int rank = check_shape(checker, shape);
    int group_rank = check_shape(checker, group);
    grouped->is_value = true;
    grouped->type = shape->type;
    if (rank > 0 && group_rank > 0 && rank != group_rank)
        refuse(checker, grouped, "launch-size",
               "The work-items have %d dimension%s, but the groups have %d. Give both the same.",
               rank, rank == 1 ? "" : "s", group_rank);
    else if (group_rank > 0 && constant_volume(group) == 0)
        refuse(checker, grouped, "launch-size", "A group needs at least 1 work-item.");
    return shape;
}

void refuse_grouped(struct checker *checker, struct node *node)
{
    refuse(checker, node, "type-mismatch", "“In groups of” fits only the size of a parallel loop.");
    discard(checker, node);
}
