// The blocks that start work-items: a launch, against its kernel, and a parallel loop.
#include "compiler/check/checker.h"

#include "compiler/analysis/local_indices.h"

#include <math.h>

static void refuse_empty_group(struct checker *checker, struct node *node)
{
    refuse(checker, node, "launch-size", "A group needs at least 1 work-item.");
}

// False, after refusing the node, if both ranks are known and they differ.
static bool require_group_rank(struct checker *checker, struct node *node, int rank, int group_rank)
{
    if (rank == 0 || group_rank == 0 || rank == group_rank)
        return true;
    refuse(checker, node, "launch-size",
           "The work-items have %d dimension%s, but the groups have %d. Give both the same.", rank,
           rank == 1 ? "" : "s", group_rank);
    return false;
}

static void check_group_sizes(struct checker *checker, struct node *launch)
{
    const struct node *items = launch_items(launch);
    struct node *group = launch_group(launch);
    for (size_t i = 0; group->kind == NODE_SHAPE && i < node_count(group); i++) {
        const struct node *size = node_at(group, i);
        const struct node *total = items->kind == NODE_SHAPE ? node_at(items, i) : NULL;
        if (size->is_constant && size->value == 0)
            refuse_empty_group(checker, launch);
        else if (size->is_constant && total && total->is_constant && !launch->rounds_up &&
                 fmodl(total->value, size->value) != 0)
            refuse(checker, launch, "launch-size",
                   "%.0Lf work-items cannot be split into groups of %.0Lf. Choose a group size "
                   "that divides %.0Lf, or “at least” with a test of the index in the kernel.",
                   total->value, size->value, total->value);
    }
}

static bool is_automatic(const struct node *group)
{
    return group->kind == NODE_SHAPE && node_count(group) == 0;
}

static void check_group(struct checker *checker, struct node *launch)
{
    int rank = launch_items(launch)->type->rank;
    int group_rank = launch_group(launch)->type->rank;
    if (require_group_rank(checker, launch, rank, group_rank) && rank > 0 && group_rank > 0)
        check_group_sizes(checker, launch);
}

static void check_sizes(struct checker *checker, struct node *launch)
{
    const struct node *items = launch_items(launch);
    int offset_rank = 0;
    if (items->kind == NODE_OFFSET) {
        node_set(launch, LAUNCH_ITEMS, offset_items(items));
        node_set(launch, LAUNCH_OFFSET, offset_first(items));
        offset_rank = check_shape(checker, offset_first(items));
    }
    int rank = check_shape(checker, launch_items(launch));
    if (rank > 0 && offset_rank > 0 && rank != offset_rank)
        refuse(checker, launch_offset(launch), "launch-size",
               "The work-items have %d dimension%s, but their first id has %d. Give both the same.",
               rank, rank == 1 ? "" : "s", offset_rank);
    if (is_automatic(launch_group(launch)))
        return;
    check_shape(checker, launch_group(launch));
    check_group(checker, launch);
}

void check_launch(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Work-items cannot start other work-items."))
        return;
    checker->device_is_used = true;
    scope_bind_routine(checker, callee_name(node), ROLE_KERNEL);
    check_sizes(checker, node);
    struct symbol *kernel = node_callee(node);
    if (kernel && check_arguments(checker, node))
        list_add(checker->arena, &kernel->launches, node);
    else
        discard(checker, node);
}

static void apply_required_group(struct checker *checker, struct node *launch,
                                 const struct node *required)
{
    struct node *group = launch_group(launch);
    if (is_automatic(group)) {
        node_replace(group, node_clone(checker->arena, required));
        check_group(checker, launch);
        return;
    }
    // The runtime tests a size that is not constant.
    bool differs = constant_volume(group) >= 0 && node_count(group) != node_count(required);
    for (size_t i = 0; !differs && constant_volume(group) >= 0 && i < node_count(group); i++)
        differs = node_at(group, i)->value != node_at(required, i)->value;
    if (differs)
        refuse(
            checker, launch, "launch-size",
            "The kernel says that it needs groups of another size. Give that size, or “any size”.");
}

static void infer_groups(struct checker *checker, const struct program *program,
                         const struct node *kernel)
{
    struct local_indices indices = {0};
    bool has_looked = false;
    list_foreach (struct node *launch, &kernel->symbol->launches) {
        if (!is_automatic(launch_group(launch)))
            continue;
        if (!has_looked)
            indices = local_indices_find(checker->arena, program, kernel);
        has_looked = true;
        infer_group(checker, launch, &indices);
    }
}

void check_launches_of(struct checker *checker, const struct program *program, struct node *kernel)
{
    const struct node *hint = node_hint(kernel, HINT_REQUIRED_GROUP);
    if (!hint && checker->diagnostics->error_count == 0)
        infer_groups(checker, program, kernel);
    list_foreach (struct node *launch, &kernel->symbol->launches) {
        if (hint)
            apply_required_group(checker, launch, hint_group(hint));
        for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
            const struct symbol *parameter = node_parameter(launch, i);
            struct node *argument = node_at(launch, i);
            if (parameter->is_written && argument->type->kind == TYPE_ARRAY &&
                place_space(argument) == SPACE_CONSTANT)
                refuse(
                    checker, argument, "read-only",
                    "This array is constant, but the kernel changes “%s”. Use an ordinary array.",
                    parameter->name);
        }
    }
}

// Returns the loop's shape without any group size.
static struct node *check_loop_shape(struct checker *checker, struct node *loop)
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
    if (require_group_rank(checker, grouped, rank, group_rank) && group_rank > 0 &&
        constant_volume(group) == 0)
        refuse_empty_group(checker, grouped);
    return shape;
}

void check_parallel(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node,
                      "Use a counting loop here, or give the outer loop more indices."))
        return;
    checker->device_is_used = true;
    struct node *shape = check_loop_shape(checker, node);
    int rank = shape->type->kind == TYPE_SHAPE ? shape->type->rank : 0;
    require_repeatable(checker, shape);

    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here =
        (struct surroundings){.side = SIDE_DEVICE, .in_parallel = true, .is_nested = true};
    checker->private_bytes = 0;
    declare_indices(checker, node, PARALLEL_INDICES);
    check_body(checker, parallel_body(node), checker->here);
    scope_close(checker, &scope);
    checker->here = outer;
    for (size_t i = PARALLEL_INDICES; i < node_count(node); i++)
        mark_as_index(node_at(node, i)->symbol, 1U << (node_count(node) - 1 - i));
    struct device_body code = {.body = parallel_body(node),
                               .is_alone = constant_volume(shape) == 1,
                               .is_parallel_loop = true};
    if (indices_match(checker, node, PARALLEL_INDICES, rank))
        code.axes = axes_of(shape);
    else
        discard(checker, node);
    note_device_body(checker, code);
}
