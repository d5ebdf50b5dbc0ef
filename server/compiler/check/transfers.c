// Follows the transfers that the host does not wait for. The runtime keeps them safe by waiting
// after all, but the same steps in plain OpenCL would give wrong data.
#include "compiler/check/checker.h"

struct transfer {
    const struct symbol *array;
    bool fills_array;
    const struct transfer *earlier;
};

struct flow {
    struct checker *checker;
    const struct transfer *open; // since the last wait
    bool is_in_loop;
};

static void check_use(struct flow *flow, const struct node *use, bool is_change)
{
    const struct symbol *array = place_root(use);
    for (const struct transfer *each = flow->open; each; each = each->earlier) {
        if (each->array != array || !(is_change || each->fills_array))
            continue;
        report_warning(flow->checker->diagnostics, use->origin, "unfinished-transfer",
                       "“%s” may still be on its way %s, so the host must not %s yet. "
                       "Record the transfer in an event, and wait for the event before this block.",
                       array->name, each->fills_array ? "from the device" : "to the device",
                       is_change ? "change it" : "read it");
        flow->open = NULL;
        return;
    }
}

static void begin_transfer(struct flow *flow, const struct node *call)
{
    for (size_t i = 0; i < node_count(call); i++) {
        const struct node *argument = node_at(call, i);
        if (argument->type->kind != TYPE_ARRAY || argument->symbol->role == ROLE_BUFFER ||
            call->overload->parameters[i].kind == SLOT_BUFFER)
            continue;
        struct transfer *transfer = arena_alloc(flow->checker->arena, sizeof *transfer);
        *transfer = (struct transfer){argument->symbol, node_changes(call, i), flow->open};
        flow->open = transfer;
    }
}

static void follow(struct flow *flow, const struct node *node);

// A wait in any branch is trusted, so that the warning is given only where it is sure to matter.
static void follow_branches(struct flow *flow, const struct node *node)
{
    const struct transfer *before = flow->open;
    const struct transfer *after = before;
    for (size_t i = 0; i < node_count(node); i++) {
        flow->open = before;
        follow(flow, node_at(node, i));
        if (flow->open != before && (after == before || !flow->open))
            after = flow->open;
    }
    flow->open = after;
}

static void follow_operands(struct flow *flow, const struct node *node)
{
    bool reads_arrays = node->kind == NODE_PRINT || node->kind == NODE_PRINT_ARRAYS ||
                        node->kind == NODE_ELEMENT ||
                        (node->kind == NODE_CALL && !node_uses_device(node));
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        if (node->kind == NODE_ASSIGN && i == 0)
            check_use(flow, operand, true);
        else if (reads_arrays && operand->type->kind == TYPE_ARRAY && !node_changes(node, i))
            check_use(flow, operand, false);
        follow(flow, operand);
    }
}

static void follow(struct flow *flow, const struct node *node)
{
    if (node->kind == NODE_PARALLEL || node->kind == NODE_PATTERN)
        return;
    if (node->kind == NODE_IF) {
        follow_branches(flow, node);
        return;
    }
    // A second round meets what the first left open.
    if (node_is_loop(node) && !flow->is_in_loop) {
        flow->is_in_loop = true;
        follow_operands(flow, node);
        follow_operands(flow, node);
        flow->is_in_loop = false;
        return;
    }
    follow_operands(flow, node);
    enum builtin_rule rule = node->kind == NODE_CALL ? node->builtin->rule : RULE_NONE;
    if (rule == RULE_TRANSFER && node->type != &type_error)
        begin_transfer(flow, node);
    else if (rule == RULE_WAITS || rule == RULE_MAPS || node->kind == NODE_FUNCTION ||
             (node->kind == NODE_INVOKE && node_uses_device(node)))
        flow->open = NULL;
}

void check_transfers(struct checker *checker, const struct node *code)
{
    follow(&(struct flow){.checker = checker}, code);
}
