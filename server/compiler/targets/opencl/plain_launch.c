// A launch becomes clSetKernelArg for each argument, and clEnqueueNDRangeKernel.
#include "compiler/targets/opencl/plain.h"

struct node *opencl_kernel_handle(struct plain *plain, const struct symbol *kernel)
{
    return name_of(plain, derive_symbol(plain, kernel->code_name, "kernel", &type_void));
}

// `sizes` are slowest first, and OpenCL's dimension 0 is the fastest.
static void declare_sizes(struct plain *plain, const char *declarator, struct node *const *sizes,
                          int rank)
{
    struct arena *arena = plain->make.arena;
    struct node *declaration = code(plain, arena_printf(arena, "%s[] = {@$...@}", declarator));
    for (int axis = rank; axis-- > 0;) {
        bool needs_cast = sizes[axis]->kind != NODE_NUMBER && !is_code(sizes[axis]);
        node_add(arena, declaration,
                 needs_cast ? code(plain, "size_t($)", sizes[axis]) : sizes[axis]);
    }
    put(plain, declaration);
}

static void declare_shrinking_range(struct plain *plain, const struct launch *launch)
{
    declare_sizes(plain, "size_t global_size", launch->items, launch->rank);
    declare_sizes(plain, "size_t local_size", launch->group, launch->rank);
    put_code(plain,
             launch->rounds_up ? "#shrink_groups($, $, global_size, local_size, true)"
                               : "#shrink_groups($, $, global_size, local_size, false)",
             opencl_kernel_handle(plain, launch->kernel),
             make_number(&plain->make, launch->rank, &type_int));
}

void opencl_declare_range(struct plain *plain, struct launch *launch)
{
    if (launch->group_may_shrink) {
        declare_shrinking_range(plain, launch);
        return;
    }
    for (int axis = 0; launch->has_group && launch->rounds_up && axis < launch->rank; axis++)
        launch->items[axis] =
            code(plain, "#round_up($, $)", launch->items[axis], launch->group[axis]);
    declare_sizes(plain, launch->chooses_group ? "size_t global_size" : "const size_t global_size",
                  launch->items, launch->rank);
    if (launch->has_group)
        declare_sizes(plain, "const size_t local_size", launch->group, launch->rank);
    if (launch->chooses_group) {
        struct node *rank = make_number(&plain->make, launch->rank, &type_int);
        put_code(plain, "size_t local_size[$]", rank);
        put_code(plain, "#fit_groups($, $, global_size, local_size)",
                 opencl_kernel_handle(plain, launch->kernel), rank);
    }
}

void opencl_declare_offset(struct plain *plain, const struct launch *launch)
{
    declare_sizes(plain, "const size_t global_offset", launch->offset, launch->rank);
}

// The size and the address that clSetKernelArg takes. A value needs a variable to be in.
struct node *opencl_value_argument(struct plain *plain, struct node *value,
                                   const struct symbol *parameter)
{
    struct arena *arena = plain->make.arena;
    if (parameter->space == SPACE_LOCAL) {
        const struct type *element = parameter->type->element;
        struct node *size = type_is_numeric(element)
                                ? code(plain, arena_printf(arena, "sizeof(cl_%s)", element->name))
                                : make_number(&plain->make, (int)type_size(element), &type_int);
        return code(plain, "$, nullptr", make_operation(&plain->make, OP_MULTIPLY, value, size));
    }
    const struct type *type = parameter->type == &type_bool ? &type_int : parameter->type;
    if (value->kind != NODE_NAME || value->type != type) {
        struct symbol *holder = derive_symbol(plain, parameter->code_name, "value", type);
        put(plain, make_declaration(&plain->make, holder, value));
        value = name_of(plain, holder);
    }
    return code(plain, arena_printf(arena, "sizeof(%s), &$", type->host_name), value);
}

struct node *opencl_launch(struct plain *plain, const struct launch *launch)
{
    struct arena *arena = plain->make.arena;
    struct node *handle = opencl_kernel_handle(plain, launch->kernel);
    list_foreach (const struct symbol *kernel, plain->sources->unmasked) {
        if (kernel == launch->kernel)
            put_code(plain, arena_printf(arena, "#refuse_early_pocl(\"%s\")", kernel->code_name));
    }
    for (size_t i = 0; i < launch->arguments.count; i++)
        put_code(plain, arena_printf(arena, "#CHECK(clSetKernelArg($, %zu, $))", i), handle,
                 launch->arguments.items[i]);
    const char *pattern =
        arena_printf(arena, "$, %d, %s, global_size, %s", launch->rank,
                     launch->has_offset ? "global_offset" : "nullptr",
                     launch->has_group || launch->chooses_group ? "local_size" : "nullptr");
    return opencl_enqueue(plain, "clEnqueueNDRangeKernel", code(plain, pattern, handle));
}
