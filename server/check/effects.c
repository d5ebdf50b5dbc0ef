// Which variables and arrays are read, and which are written.
#include "check/check.h"

#include "lang/place.h"

static void mark_written(struct symbol *root, void *has_changed)
{
    *(bool *)has_changed |= !root->is_written;
    root->is_written = true;
}

static void mark_uses(struct node *node);

// Setting a variable or a part of it does not read it. Setting an element reads an address.
static void mark_target(struct node *target)
{
    bool is_part = target->kind == NODE_MEMBER || target->kind == NODE_SWIZZLE;
    if (is_part)
        mark_target(node_at(target, 0));
    else if (target->kind != NODE_NAME)
        mark_uses(target);
    for (size_t i = 1; is_part && i < node_count(target); i++)
        mark_uses(node_at(target, i));
}

// x = x * y is printed as x *= y, which compilers do not count as a use of x.
static bool feeds_itself(const struct node *node)
{
    if (node->kind != NODE_ASSIGN || node->is_value || node->op != OP_NONE)
        return false;
    const struct node *target = node_at(node, 0);
    const struct node *value = node_at(node, 1);
    return target->kind == NODE_NAME && value->kind == NODE_OPERATION && node_count(value) == 2 &&
           node_at(value, 0)->kind == NODE_NAME && node_at(value, 0)->symbol == target->symbol;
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
            place_visit_roots(node_at(node, i), mark_written, &(bool){false});
        if (i == 0 && node->kind == NODE_ASSIGN && !node->is_value)
            mark_target(node_at(node, i));
        else
            mark_uses(feeds_itself(node) ? node_at(node_at(node, i), 1) : node_at(node, i));
    }
}

// What a pointer is set to is written if the pointer is written through. Going backwards follows
// most chains of pointers in one round.
static void follow_pointers(const struct node *node, bool *has_changed)
{
    for (size_t i = node_count(node); i-- > 0;)
        follow_pointers(node_at(node, i), has_changed);
    const struct symbol *pointer = node_moves_pointer(node)     ? node_at(node, 0)->symbol
                                   : node->kind == NODE_DECLARE ? node->symbol
                                                                : NULL;
    if (pointer && pointer->is_written && pointer->type->kind == TYPE_POINTER &&
        node_count(node) > 0)
        place_visit_roots(node_at(node, node_count(node) - 1), mark_written, has_changed);
}

void mark_effects(struct node *node)
{
    mark_uses(node);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        follow_pointers(node, &has_changed);
    }
}
