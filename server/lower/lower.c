#include "lower/lowering.h"

#include "check/check.h"

// Puts a built-in in the place of an operator that C lacks.
void lower_call(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_OPERATION)
        return;
    const char *function = operator_info(node->op)->real_function;
    if (!function || (node->op == OP_REMAINDER && node->type->kind != TYPE_REAL))
        return;
    node->kind = NODE_CALL;
    node->builtin = catalogue_builtin(lowering->catalogue, function);
    node->overload = builtin_overload(node->builtin, TYPE_REAL);
}

void lower_program(struct arena *arena, const struct catalogue *catalogue, struct program *program)
{
    struct lowering lowering = {.arena = arena, .catalogue = catalogue, .program = program};
    node_walk(program->host, lower_fill, &lowering);
    struct node *sides[] = {program->host, program->kernels};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        node_walk(sides[i], lower_loop, &lowering);
        node_walk(sides[i], lower_call, &lowering);
    }
    node_walk(program->host, lower_parallel, &lowering);
    for (size_t i = 0; i < node_count(program->kernels); i++)
        lower_shapes(&lowering, node_at(program->kernels, i));
    mark_effects(program->host);
    lower_names(&lowering);
}
