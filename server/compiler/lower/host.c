// What C++ says differently from OpenCL C.
#include "compiler/lower/lowering.h"

// A device takes a shift's count modulo the width. C++ leaves a larger one undefined.
static void wrap_shift_count(struct lowering *lowering, struct node *node)
{
    struct node *count = node_last(node);
    if (count->type->kind == TYPE_INTEGER && !count->type->is_open && !count->is_constant)
        node_set(node, node_count(node) - 1,
                 make_operation(lowering, OP_BIT_AND, count,
                                make_number(lowering, count->type->bits - 1, &type_int)));
}

static void choose_by_lane(struct lowering *lowering, struct node *node)
{
    struct node *call = make_call(lowering, "select", choice_else(node));
    node_add(lowering->arena, call, choice_then(node));
    node_add(lowering->arena, call, choice_condition(node));
    call->type = node->type;
    node_replace(node, call);
}

static void declare_guard(struct lowering *lowering, struct node *node)
{
    struct symbol *guard = make_symbol(lowering, ROLE_HANDLE, node->text, &type_guard);
    node_set(node, SCOPED_GUARD, make_declaration(lowering, guard, scoped_guard(node)));
}

void lower_for_host(struct node *node, void *context)
{
    struct lowering *lowering = context;
    lowering->origin = node->origin;
    if (operator_info(node->op)->precedence == PRECEDENCE_SHIFT && node_count(node) == 2)
        wrap_shift_count(lowering, node);
    else if (node->kind == NODE_CHOICE && choice_condition(node)->type->kind == TYPE_VECTOR)
        choose_by_lane(lowering, node);
    else if (node->kind == NODE_SCOPED && scoped_guard(node)->kind != NODE_SEQUENCE)
        declare_guard(lowering, node);
}
