// What C++ says differently from OpenCL C.
#include "compiler/lower/lowering.h"

// A device takes a shift's count modulo the width. C++ leaves a larger one undefined.
static void wrap_shift_count(struct lowering *lowering, struct node *node)
{
    struct node *count = node_at(node, 1);
    if (count->type->kind == TYPE_INTEGER && !count->type->is_open && !count->is_constant)
        node->operands.items[1] = make_operation(
            lowering, OP_BIT_AND, count, make_number(lowering, count->type->bits - 1, &type_int));
}

static void choose_by_lane(struct lowering *lowering, struct node *node)
{
    struct node *call = make_call(lowering, "select", node_at(node, 2));
    node_add(lowering->arena, call, node_at(node, 1));
    node_add(lowering->arena, call, node_at(node, 0));
    call->type = node->type;
    node_replace(node, call);
}

static void declare_guard(struct lowering *lowering, struct node *node)
{
    struct symbol *guard = make_symbol(lowering, ROLE_HANDLE, node->text, &type_guard);
    node->operands.items[0] = make_declaration(lowering, guard, node_at(node, 0));
}

void lower_for_host(struct node *node, void *context)
{
    struct lowering *lowering = context;
    lowering->origin = node->origin;
    if (operator_info(node->op)->precedence == PRECEDENCE_SHIFT && node_count(node) == 2)
        wrap_shift_count(lowering, node);
    else if (node->kind == NODE_CHOICE && node_at(node, 0)->type->kind == TYPE_VECTOR)
        choose_by_lane(lowering, node);
    else if (node->kind == NODE_SCOPED && node_at(node, 0)->kind != NODE_SEQUENCE)
        declare_guard(lowering, node);
}
