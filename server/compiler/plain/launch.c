// A launch: the waits before it, its sizes and its arguments.
#include "compiler/plain/target.h"

// A constant list has no buffer of its own, so it gets one for this launch.
static struct node *lend_constant(struct plain *plain, const struct array *constant,
                                  const struct symbol *parameter)
{
    struct node *name =
        name_of(plain, derive_symbol(plain, parameter->code_name, "value", &type_void));
    plain->target->create_constant(plain, name, constant);
    add_cleanup(plain, code(plain, plain->target->release_buffer, name));
    return name;
}

static struct node *evaluate_argument(struct plain *plain, struct node *argument,
                                      const struct symbol *parameter)
{
    const struct array *array = argument->kind == NODE_NAME ? array_of(plain, argument) : NULL;
    if (array)
        return code(plain, plain->target->buffer_argument,
                    array->symbol->role == ROLE_CONSTANT ? lend_constant(plain, array, parameter)
                                                         : device_copy(plain, array));
    rewrite_expression(plain, argument);
    return plain->target->value_argument(plain, argument, parameter);
}

bool asks_about_groups(const struct node *node)
{
    return is_call_of(node, "get_") && !is_call_of(node, "get_global_id");
}

// A parallel loop tests its indices, so its groups matter only if it asks about them, or they
// take much memory.
static bool sees_groups(const struct plain *plain, const struct symbol *kernel)
{
    return !kernel->is_generated || has_large_variables(plain) || plain->functions_see_groups ||
           node_contains(kernel->definition, asks_about_groups);
}

// Returns the condition for it to have any work-items, or null if it is sure to.
static struct node *evaluate_range(struct plain *plain, const struct node *node,
                                   struct launch *launch)
{
    launch->rank = evaluate_shape(plain, launch_items(node), "global", launch->items);
    struct node *has_items = all_positive(plain, launch->items, launch->rank);
    launch->has_group = evaluate_shape(plain, launch_group(node), "local", launch->group) > 0;
    launch->chooses_group =
        !launch->has_group && launch->rounds_up && sees_groups(plain, launch->kernel);
    plain->target->declare_range(plain, launch);
    launch->has_offset =
        evaluate_shape(plain, launch_offset(node), "global_offset", launch->offset) > 0;
    if (launch->has_offset)
        plain->target->declare_offset(plain, launch);
    return has_items;
}

void put_launch(struct plain *plain, struct node *node)
{
    struct arena *arena = plain->make.arena;
    struct launch launch = {.kernel = node_callee(node),
                            .rounds_up = node->rounds_up,
                            .group_may_shrink = node->may_shrink};
    struct list uses = {0};
    add_own_uses(plain, &uses, node);
    const char *comment = plain->comment;
    plain->comment = "";
    list_foreach (const struct use *use, &uses)
        await_device_copy(plain, use->array, use->writes != 0);

    plain->comment =
        comment ? comment : arena_printf(arena, "Launch %s.", launch.kernel->code_name);
    struct node *outer = begin_block(plain);
    size_t cleanup_count = plain->cleanups.count;
    struct node *has_items = evaluate_range(plain, node, &launch);
    // All values come first, since working one out may launch the same kernel.
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(node); i++)
        list_add(arena, &launch.arguments,
                 evaluate_argument(plain, node_at(node, i), node_parameter(node, i)));
    struct node *command = plain->target->launch(plain, &launch);

    // What a kernel prints must come between what the host prints before and after it.
    if (plain->kernels_print)
        put_code(plain, "std::#fflush(stdout)");
    struct node *block = begin_if(plain, has_items);
    put_command(plain, command);
    if (plain->kernels_print)
        put(plain, wait_for_queue(plain));
    end_block(plain, block);
    put_cleanups(plain, cleanup_count, plain->visible.count);
    plain->cleanups.count = cleanup_count;
    end_block(plain, outer);
    list_foreach (const struct use *use, &uses)
        mark_busy(plain, use->array, use->writes != 0);
    // If it is skipped, its event says nothing of the commands before it.
    if (has_items)
        forget_event(plain, NULL);
}
