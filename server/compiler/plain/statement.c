// A statement with no body, and the transfers before it.
#include "compiler/plain/plan.h"

struct list prepare_uses(struct plain *plain, const struct node *node)
{
    struct list in_operands = {0};
    struct list uses = {0};
    add_all_uses(plain, &uses, node);
    node_foreach (struct node *operand, node)
        add_all_uses(plain, &in_operands, operand);
    list_foreach (const struct use *use, &uses) {
        const struct use *early = find_use(&in_operands, use->array);
        if (early && early->writes && (use->needs | early->writes) == ON_BOTH)
            refuse_tracking(plain, use->array);
        make_fresh(plain, use->array, use->needs);
        if (use->sides & ON_HOST)
            await_host_copy(plain, use->array);
    }
    return uses;
}

void note_writes(const struct list *uses)
{
    list_foreach (const struct use *use, uses) {
        if (use->writes) {
            use->array->state.fresh = use->last_write;
            use->array->state.is_zeros = false;
        }
    }
}

// A function may use either copy of its arrays, and any queue or event.
static void prepare_invocations(struct plain *plain, const struct list *uses)
{
    list_foreach (const struct use *use, uses)
        await_host_copy(plain, use->array);
    list_foreach (const struct use *use, uses)
        pending_assume_any(pending_of(plain, use->array));
    forget_event(plain, NULL);
}

// Any statement that is printed much as it stands.
static void put_rewritten(struct plain *plain, struct node *node)
{
    bool is_requirement = is_call_of(node, "require");
    rewrite_expression(plain, node);
    if (node->kind == NODE_DECLARE && node_count(node) > 0)
        remember_value(plain, node->symbol, declared_value(node));
    const struct node *condition = is_requirement ? call_argument(node, 0) : NULL;
    bool is_met = condition && condition->kind == NODE_BOOLEAN && condition->value != 0;
    if (!node_is_jump(node) && !is_met)
        put(plain, node);
}

void rewrite_simple(struct plain *plain, struct node *node)
{
    size_t count = node_count(plain->out);
    const char *comment = plain->comment;
    plain->comment = "";
    struct list uses = prepare_uses(plain, node);
    bool stands_apart = node->kind == NODE_LAUNCH || count == node_count(plain->out);
    plain->comment = comment || stands_apart ? comment : "";
    if (node_contains_kind(node, NODE_INVOKE))
        prepare_invocations(plain, &uses);
    else
        note_waits(plain, node);

    if (node->kind == NODE_LAUNCH) {
        put_launch(plain, node);
    } else if (node->kind == NODE_ARRAY && array_of(plain, node)) {
        declare_array(plain, node);
    } else if (node->kind == NODE_DECLARE && node->symbol->type->kind == TYPE_HANDLE) {
        declare_handle(plain, node);
    } else if (node->kind == NODE_PRINT || node->kind == NODE_PRINT_ARRAYS) {
        put_print(plain, node);
    } else if (node->kind == NODE_ASSIGN && assign_value(node)->kind == NODE_LIST) {
        put_list(plain, node);
    } else if (command_kind(node) == COMMAND_TRANSFER) {
        put_transfer(plain, node);
    } else if (command_kind(node) == COMMAND_FILL) {
        put_fill(plain, node);
    } else if (is_call_of(node, "swap")) {
        put_swap(plain, node);
    } else if (is_call_of(node, "compare")) {
        put_comparison(plain, node);
    } else {
        put_rewritten(plain, node);
    }
    note_writes(&uses);
    if (node_is_jump(node))
        put_jump(plain, node);
}
