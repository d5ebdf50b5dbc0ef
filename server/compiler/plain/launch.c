// A launch becomes clSetKernelArg for each argument, and clEnqueueNDRangeKernel.
#include "compiler/plain/plan.h"

// `sizes` are slowest first, and OpenCL's dimension 0 is the fastest.
static void declare_sizes(struct plain *plain, const char *declarator, struct node **sizes,
                          int rank)
{
    struct arena *arena = plain->make.arena;
    struct node *declaration = code(
        plain, arena_printf(arena, "%s[] = {@%s@}", declarator, code_slots(plain, (size_t)rank)),
        NULL);
    for (int axis = rank; axis-- > 0;) {
        bool needs_cast = sizes[axis]->kind != NODE_NUMBER && !is_code(sizes[axis]);
        node_add(arena, declaration,
                 needs_cast ? code(plain, "size_t($)", sizes[axis], NULL) : sizes[axis]);
    }
    put(plain, declaration);
}

// A constant list has no buffer of its own, so it gets one for this launch.
static struct node *lend_constant(struct plain *plain, const struct array *constant,
                                  const struct symbol *parameter)
{
    struct node *name =
        name_of(plain, derive_symbol(plain, parameter->code_name, "value", &type_void));
    put(plain, code(plain,
                    "cl_mem $ = clCreateBuffer(@context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, "
                    "$, $, &status@)",
                    name, array_bytes(plain, constant), host_address(plain, constant), NULL));
    put(plain, code(plain, "check(status, \"clCreateBuffer\")", NULL));
    list_add(plain->make.arena, &plain->cleanups,
             code(plain, "CHECK(clReleaseMemObject($))", name, NULL));
    return name;
}

// The size and the address that clSetKernelArg takes. A value needs a variable to be in.
static struct node *settle_argument(struct plain *plain, struct node *argument,
                                    const struct symbol *parameter)
{
    struct arena *arena = plain->make.arena;
    const struct array *array = argument->kind == NODE_NAME ? array_of(plain, argument) : NULL;
    if (array)
        return code(plain, "sizeof(cl_mem), &$",
                    array->symbol->role == ROLE_CONSTANT ? lend_constant(plain, array, parameter)
                                                         : device_copy(plain, array),
                    NULL);
    rewrite_expression(plain, argument);
    if (parameter->space == SPACE_LOCAL) {
        const struct type *element = parameter->type->element;
        struct node *size =
            type_is_numeric(element)
                ? code(plain, arena_printf(arena, "sizeof(cl_%s)", element->name), NULL)
                : make_number(&plain->make, (int)type_size(element), &type_int);
        return code(plain, "$, nullptr", make_operation(&plain->make, OP_MULTIPLY, argument, size),
                    NULL);
    }
    const struct type *type = parameter->type == &type_bool ? &type_int : parameter->type;
    if (argument->kind != NODE_NAME || argument->type != type) {
        struct symbol *holder = derive_symbol(plain, parameter->code_name, "value", type);
        put(plain, make_declaration(&plain->make, holder, argument));
        argument = name_of(plain, holder);
    }
    return code(plain, arena_printf(arena, "sizeof(%s), &$", type->host_name), argument, NULL);
}

// All values come first, since working one out may launch the same kernel.
static void set_arguments(struct plain *plain, const struct node *launch, struct node *handle)
{
    struct arena *arena = plain->make.arena;
    struct list settled = {0};
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++)
        list_add(arena, &settled,
                 settle_argument(plain, node_at(launch, i), node_parameter(launch, i)));
    for (size_t i = 0; i < settled.count; i++)
        put(plain, code(plain, arena_printf(arena, "CHECK(clSetKernelArg($, %zu, $))", i), handle,
                        settled.items[i], NULL));
}

static void visit_arrays(struct plain *plain, const struct list *uses,
                         void (*visit)(struct plain *plain, struct array *array, bool writes))
{
    for (size_t i = 0; i < uses->count; i++) {
        const struct use *use = uses->items[i];
        visit(plain, use->array, use->writes != 0);
    }
}

static bool asks_about_groups(const struct node *node)
{
    return is_call_of(node, "get_") && !is_call_of(node, "get_global_id");
}

// A parallel loop tests its indices, so its groups matter only if it asks about them, or they
// take much memory.
static bool sees_groups(const struct plain *plain, const struct symbol *kernel)
{
    return !kernel->is_generated || has_large_variables(plain) ||
           node_contains(kernel->definition, asks_about_groups) ||
           node_contains(plain->make.program->instances[SIDE_DEVICE], asks_about_groups);
}

// Returns whether the launch has a local size.
static bool declare_range(struct plain *plain, const struct node *launch, struct node **items,
                          int rank, struct node *handle)
{
    struct node *group[MAX_RANK];
    if (settle_shape(plain, launch_group(launch), "local", group) > 0) {
        for (int axis = 0; launch->rounds_up && axis < rank; axis++)
            items[axis] = code(plain, "round_up($, $)", items[axis], group[axis], NULL);
        declare_sizes(plain, "const size_t global_size", items, rank);
        declare_sizes(plain, "const size_t local_size", group, rank);
        return true;
    }
    bool needs_group = launch->rounds_up && sees_groups(plain, node_callee(launch));
    declare_sizes(plain, needs_group ? "size_t global_size" : "const size_t global_size", items,
                  rank);
    if (needs_group) {
        struct node *count = make_number(&plain->make, rank, &type_int);
        put(plain, code(plain, "size_t local_size[$]", count, NULL));
        put(plain, code(plain, "fit_groups($, $, global_size, local_size)", handle, count, NULL));
    }
    return needs_group;
}

void put_launch(struct plain *plain, struct node *launch)
{
    struct arena *arena = plain->make.arena;
    const struct symbol *kernel = node_callee(launch);
    struct node *handle = kernel_handle(plain, kernel);
    struct list uses = {0};
    add_own_uses(plain, &uses, launch);
    const char *comment = plain->comment;
    plain->comment = "";
    visit_arrays(plain, &uses, await_device_copy);

    plain->comment = comment ? comment : arena_printf(arena, "Launch %s.", kernel->code_name);
    struct node *outer = begin_block(plain);
    size_t cleanup_count = plain->cleanups.count;
    struct node *items[MAX_RANK];
    struct node *first[MAX_RANK];
    int rank = settle_shape(plain, launch_items(launch), "global", items);
    struct node *has_items = all_positive(plain, items, rank);
    bool has_group = declare_range(plain, launch, items, rank, handle);
    bool has_offset = settle_shape(plain, launch_offset(launch), "global_offset", first) > 0;
    if (has_offset)
        declare_sizes(plain, "const size_t global_offset", first, rank);
    set_arguments(plain, launch, handle);

    // What a kernel prints must come between what the host prints before and after it.
    if (plain->kernels_print)
        put(plain, code(plain, "std::fflush(stdout)", NULL));
    struct node *block = begin_if(plain, has_items);
    const char *pattern = arena_printf(arena, "$, %d, %s, global_size, %s", rank,
                                       has_offset ? "global_offset" : "nullptr",
                                       has_group ? "local_size" : "nullptr");
    enqueue(plain, "clEnqueueNDRangeKernel", code(plain, pattern, handle, NULL));
    if (plain->kernels_print)
        put(plain, code(plain, "CHECK(clFinish($))", name_of(plain, plain->queue), NULL));
    end_block(plain, block);
    put_cleanups(plain, cleanup_count, plain->visible.count);
    plain->cleanups.count = cleanup_count;
    end_block(plain, outer);
    visit_arrays(plain, &uses, mark_busy);
    // If it is skipped, its event says nothing of the commands before it.
    if (has_items)
        forget_event(plain, NULL);
}
