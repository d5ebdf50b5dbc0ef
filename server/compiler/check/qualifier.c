// C's volatile and restrict, which a block gives to a declaration above it.
#include "compiler/check/checker.h"

#include "compiler/analysis/flow.h"

// False after a report.
static bool qualify(struct checker *checker, struct node *node, struct symbol *symbol)
{
    const struct type *type = symbol->type;
    bool is_pointer =
        type->kind == TYPE_POINTER || (type->kind == TYPE_ARRAY && symbol->role == ROLE_ARGUMENT);
    bool is_restrict = node->is_restrict;
    if (symbol->role == ROLE_CONSTANT) {
        refuse(checker, node, "type-mismatch",
               "“%s” is a constant, which never changes and needs no hint.", symbol->name);
    } else if (symbol->side == SIDE_HOST) {
        refuse(checker, node, "wrong-place",
               "“%s” is made on the host. Give the hint to a kernel’s parameter, or to a pointer "
               "or variable made here.",
               symbol->name);
    } else if (is_restrict && !is_pointer) {
        refuse(checker, node, "type-mismatch",
               "Only a pointer or an array parameter can be restrict, and “%s” is neither.",
               symbol->name);
    } else if (type->kind == TYPE_IMAGE || type->kind == TYPE_HANDLE) {
        refuse(checker, node, "type-mismatch",
               "“%s” is %s, which cannot be volatile. Pick an array, a pointer or a variable.",
               symbol->name, type_phrase(checker->diagnostics, type));
    } else {
        symbol->is_restrict |= is_restrict;
        symbol->is_volatile |= !is_restrict;
        checker->has_volatile |= !is_restrict;
        return true;
    }
    return false;
}

void check_qualifier(struct checker *checker, struct node *node)
{
    struct node *name = qualified_name(node);
    if (checker->here.side == SIDE_HOST)
        refuse(checker, node, "wrong-place",
               "This block works only on the device. Move it into a kernel or a parallel loop.");
    else
        scope_bind(checker, name);
    bool ok = name->type != &type_error && qualify(checker, node, name->symbol);
    node_replace(node, node_create(checker->arena, ok ? NODE_SEQUENCE : NODE_ERROR, node->origin));
}

struct spreading {
    struct flow flow;
    const struct symbol *given; // the pointer or parameter that gets the roots being visited
};

static void note_heir(struct symbol *root, void *context)
{
    struct spreading *spreading = context;
    flow_connect(&spreading->flow, root, spreading->given);
    if (root->is_volatile)
        flow_start(&spreading->flow, root);
}

static void note_addresses(struct node *node, void *context)
{
    struct spreading *spreading = context;
    for (size_t i = 0; i < node_count(node); i++) {
        enum type_kind kind = node_at(node, i)->type->kind;
        if (kind != TYPE_POINTER && kind != TYPE_ARRAY)
            continue;
        spreading->given = node->kind == NODE_DECLARE ? node->symbol
                           : node_moves_pointer(node) ? assign_target(node)->symbol
                           : node->kind == NODE_INVOKE && i != CALLEE_NAME ? node_parameter(node, i)
                                                                           : NULL;
        if (spreading->given)
            place_visit_roots(node_at(node, i), note_heir, spreading);
    }
}

void spread_volatile(struct checker *checker, const struct program *program)
{
    struct spreading spreading = {.flow.arena = checker->arena};
    if (checker->has_volatile)
        program_walk(program, note_addresses, &spreading);
    flow_spread(&spreading.flow);
    list_foreach (struct symbol *symbol, &spreading.flow.reached)
        symbol->is_volatile = true;
}
