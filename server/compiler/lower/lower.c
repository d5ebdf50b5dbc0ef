#include "compiler/lower/lowering.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

// A larger expression is not written twice.
enum { MAX_SQUARED_NODES = 64 };

// Stops counting once it is past the limit. A call of the user's function or of the host's library
// may take any time, so it counts as too large.
static void weigh(const struct node *node, size_t *weight)
{
    bool is_costly = node->kind == NODE_INVOKE ||
                     (node->kind == NODE_CALL && !node->overload->spelling[SIDE_DEVICE]);
    *weight += is_costly ? MAX_SQUARED_NODES + 1 : 1;
    for (size_t i = 0; i < node_count(node) && *weight <= MAX_SQUARED_NODES; i++)
        weigh(node_at(node, i), weight);
}

// x * x rounds as pow(x, 2) does, and is about 200 times as fast on PoCL.
static bool lower_square(struct lowering *lowering, struct node *node)
{
    const struct node *exponent = operation_right(node);
    if (exponent->kind == NODE_VECTOR && node_count(exponent) == 1)
        exponent = node_first(exponent);
    if (!exponent->is_constant || exponent->value != 2)
        return false;
    size_t weight = 0;
    weigh(operation_left(node), &weight);
    if (weight > MAX_SQUARED_NODES || node_contains(operation_left(node), node_has_effect))
        return false;
    node->op = OP_MULTIPLY;
    node_set(node, OPERATION_RIGHT, node_clone(lowering->arena, operation_left(node)));
    return true;
}

// Puts a built-in in the place of an operator that C lacks.
static void lower_call(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_OPERATION || (node->op == OP_POWER && lower_square(lowering, node)))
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
    struct node *host_code[] = {program->instances[SIDE_HOST], program->host};
    struct node *all_code[] = {program->constants, program->instances[SIDE_DEVICE],
                               program->kernels, host_code[0], host_code[1]};
    for (size_t i = 0; i < COUNT_OF(all_code); i++) {
        node_walk(all_code[i], lower_fill, &lowering);
        node_walk(all_code[i], lower_loop, &lowering);
        node_walk(all_code[i], lower_call, &lowering);
    }
    for (size_t i = 0; i < COUNT_OF(host_code); i++) {
        node_walk(host_code[i], lower_parallel, &lowering);
        node_walk(host_code[i], lower_pattern, &lowering);
        node_walk(host_code[i], lower_for_host, &lowering);
    }
    node_walk(program->instances[SIDE_DEVICE], lower_sampler, &lowering);
    node_walk(program->kernels, lower_sampler, &lowering);
    mark_accesses(program->constants);
    mark_accesses(program->preamble);
    mark_accesses(program->globals);
    // Callees first: a caller must pass the sizes that they ask for.
    node_foreach (struct node *function, program->instances[SIDE_DEVICE])
        lower_shapes(&lowering, function);
    node_foreach (struct node *kernel, program->kernels)
        lower_shapes(&lowering, kernel);
    for (size_t i = 0; i < COUNT_OF(host_code); i++)
        mark_accesses(host_code[i]);
    lower_names(&lowering);
}
