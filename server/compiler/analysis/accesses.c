#include "compiler/analysis/accesses.h"

#include "compiler/analysis/flow.h"

bool node_moves_pointer(const struct node *node)
{
    return node->kind == NODE_ASSIGN && assign_target(node)->type->kind == TYPE_POINTER;
}

// A number is passed as a copy. So is the length that a launch gives for a local array.
static bool callee_changes(const struct node *call, size_t operand)
{
    if (operand < first_argument(call))
        return false;
    const struct symbol *parameter = node_parameter(call, operand);
    bool is_copy = call->kind == NODE_LAUNCH ? node_at(call, operand)->type->kind != TYPE_ARRAY
                                             : type_is_storable(parameter->type);
    return parameter->is_written && !is_copy;
}

bool node_changes(const struct node *node, size_t operand)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        return operand == ASSIGN_TARGET;
    case NODE_CALL:
        return node->overload && operand < node->overload->parameter_count &&
               node->overload->parameters[operand].is_written;
    case NODE_INVOKE:
    case NODE_LAUNCH:
        // A lowered pattern's targets are written by its template.
        return node_at(node, operand)->is_changed || callee_changes(node, operand);
    case NODE_RAW:
    case NODE_THREADS:
    case NODE_PATTERN:
        return node_at(node, operand)->is_changed;
    default:
        return false;
    }
}

static bool sets(const struct node *node, const struct symbol *symbol)
{
    bool found = node->kind == NODE_DECLARE && node->symbol == symbol;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = (node_changes(node, i) && place_root(node_at(node, i)) == symbol) ||
                sets(node_at(node, i), symbol);
    return found;
}

bool is_changed_by(const struct node *value, const struct node *code)
{
    bool is_changed = value->kind == NODE_NAME && sets(code, value->symbol);
    for (size_t i = 0; !is_changed && value->kind != NODE_QUERY && i < node_count(value); i++)
        is_changed = is_changed_by(node_at(value, i), code);
    return is_changed;
}

static void mark_written(struct symbol *root, void *context)
{
    (void)context;
    root->is_written = true;
}

static void mark_uses(struct node *node);

// Setting a variable or a part of it does not read it. Setting an element reads an address.
static void mark_target(struct node *target)
{
    bool is_part = target->kind == NODE_MEMBER || target->kind == NODE_SWIZZLE;
    if (is_part)
        mark_target(access_base(target));
    else if (target->kind != NODE_NAME)
        mark_uses(target);
    for (size_t i = ACCESS_INDICES; is_part && i < node_count(target); i++)
        mark_uses(node_at(target, i));
}

// x = x * y is printed as x *= y, which compilers do not count as a use of x.
static bool feeds_itself(const struct node *node)
{
    if (node->kind != NODE_ASSIGN || node->is_value || node->op != OP_NONE)
        return false;
    const struct node *target = assign_target(node);
    const struct node *value = assign_value(node);
    return target->kind == NODE_NAME && value->kind == NODE_OPERATION && node_count(value) == 2 &&
           operation_left(value)->kind == NODE_NAME &&
           operation_left(value)->symbol == target->symbol;
}

static void mark_uses(struct node *node)
{
    // Lowering can remove uses, so the marks start afresh at the declaration.
    bool is_device_array = node->kind == NODE_ARRAY && (node->symbol->space == SPACE_PRIVATE ||
                                                        node->symbol->space == SPACE_LOCAL);
    if (node->kind == NODE_DECLARE || is_device_array)
        node->symbol->is_read = node->symbol->is_written = false;
    if (node->kind == NODE_NAME && node->symbol)
        node->symbol->is_read = true;

    for (size_t i = 0; i < node_count(node); i++) {
        if (node_changes(node, i) && !node_moves_pointer(node))
            place_visit_roots(node_at(node, i), mark_written, NULL);
        if (i == ASSIGN_TARGET && node->kind == NODE_ASSIGN && !node->is_value)
            mark_target(node_at(node, i));
        else
            mark_uses(feeds_itself(node) ? operation_right(node_at(node, i)) : node_at(node, i));
    }
}

struct writes {
    struct flow flow;
    const struct symbol *pointer; // the one that is set to the roots being visited
};

static void note_target(struct symbol *root, void *context)
{
    struct writes *writes = context;
    flow_connect(&writes->flow, writes->pointer, root);
}

static void note_pointer(struct node *node, void *context)
{
    struct writes *writes = context;
    const struct symbol *pointer = node_moves_pointer(node)     ? assign_target(node)->symbol
                                   : node->kind == NODE_DECLARE ? node->symbol
                                                                : NULL;
    if (!pointer || node_count(node) == 0 || !pointer->type || pointer->type->kind != TYPE_POINTER)
        return;
    writes->pointer = pointer;
    place_visit_roots(node_last(node), note_target, writes);
    if (pointer->is_written)
        flow_start(&writes->flow, pointer);
}

void mark_accesses(struct node *node)
{
    mark_uses(node);
    // What a pointer is set to is written if the pointer is written through.
    struct arena arena = {0};
    struct writes writes = {.flow.arena = &arena};
    node_walk(node, note_pointer, &writes);
    flow_spread(&writes.flow);
    list_foreach (struct symbol *symbol, &writes.flow.reached)
        symbol->is_written = true;
    arena_finish(&arena);
}
