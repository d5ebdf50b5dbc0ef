#include "lower/lowering.h"

#include "check/check.h"

// Puts a built-in in the place of an operator that C lacks.
void lower_call(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_OPERATION)
        return;
    const char *function = operator_info(node->op)->real_function;
    if (!function || (node->op == OP_REMAINDER && type_lane(node->type)->kind != TYPE_REAL))
        return;
    node->kind = NODE_CALL;
    node->builtin = catalogue_builtin(lowering->catalogue, function);
    node->overload = builtin_overload(node->builtin, TYPE_REAL);
}

void lower_program(struct arena *arena, const struct catalogue *catalogue, struct program *program)
{
    struct lowering lowering = {.arena = arena, .catalogue = catalogue, .program = program};
    struct node *host_code[] = {program->instances[PLACE_HOST], program->host};
    struct node *all_code[] = {program->constants, program->instances[PLACE_DEVICE],
                               program->kernels, host_code[0], host_code[1]};
    for (size_t i = 0; i < COUNT_OF(all_code); i++) {
        node_walk(all_code[i], lower_fill, &lowering);
        node_walk(all_code[i], lower_loop, &lowering);
        node_walk(all_code[i], lower_call, &lowering);
    }
    for (size_t i = 0; i < COUNT_OF(host_code); i++) {
        node_walk(host_code[i], lower_parallel, &lowering);
        node_walk(host_code[i], lower_for_host, &lowering);
    }
    node_walk(program->instances[PLACE_DEVICE], lower_sampler, &lowering);
    node_walk(program->kernels, lower_sampler, &lowering);
    mark_effects(program->constants);
    mark_effects(program->globals);
    // Callees first: a caller must pass the sizes that they ask for.
    struct node *device_code[] = {program->instances[PLACE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(device_code); i++) {
        for (size_t j = 0; j < node_count(device_code[i]); j++)
            lower_shapes(&lowering, node_at(device_code[i], j));
    }
    for (size_t i = 0; i < COUNT_OF(host_code); i++)
        mark_effects(host_code[i]);
    lower_names(&lowering);
}
