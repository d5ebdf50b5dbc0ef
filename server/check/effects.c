#include "check/check.h"

void mark_effects(struct node *node)
{
    // Lowering can remove uses, so the marks start afresh at the declaration.
    if (node->kind == NODE_DECLARE)
        node->symbol->is_read = node->symbol->is_written = false;
    if (node->kind == NODE_NAME && node->symbol)
        node->symbol->is_read = true;

    if (node_atomic_target(node) && node_target(node_atomic_target(node)))
        node_target(node_atomic_target(node))->is_written = true;

    for (size_t i = 1; node->kind == NODE_INVOKE && i < node_count(node); i++) {
        if (node_at(node, i)->symbol && node_parameter(node, i)->is_written)
            node_at(node, i)->symbol->is_written = true;
    }

    size_t first_read = 0;
    if (node->kind == NODE_ASSIGN && node_target(node_at(node, 0))) {
        node_target(node_at(node, 0))->is_written = true;
        // Setting a variable does not read it, but setting an element reads the array's address.
        first_read = node_at(node, 0)->kind == NODE_NAME;
    }
    for (size_t i = first_read; i < node_count(node); i++)
        mark_effects(node_at(node, i));
}
