#include "compiler/lang/place.h"

void place_visit_roots(const struct node *place, void (*visit)(struct symbol *root, void *context),
                       void *context)
{
    switch (place->kind) {
    case NODE_NAME:
        if (place->symbol)
            visit(place->symbol, context);
        break;
    case NODE_ELEMENT:
    case NODE_MEMBER:
    case NODE_SWIZZLE:
    case NODE_POINTEE:
    case NODE_ADDRESS:
    case NODE_REPOINT:
        place_visit_roots(node_first(place), visit, context);
        break;
    case NODE_PROBE:
        if (place->type->kind == TYPE_POINTER)
            place_visit_roots(probed_value(place), visit, context);
        break;
    case NODE_OPERATION:
    case NODE_CHOICE:
    case NODE_ASSIGN:
        for (size_t i = 0; i < node_count(place); i++) {
            if (node_at(place, i)->type->kind == TYPE_POINTER)
                place_visit_roots(node_at(place, i), visit, context);
        }
        break;
    default:
        break;
    }
}

static void keep_first(struct symbol *root, void *context)
{
    struct symbol **first = context;
    if (!*first)
        *first = root;
}

struct symbol *place_root(const struct node *place)
{
    struct symbol *first = NULL;
    place_visit_roots(place, keep_first, &first);
    return first;
}

enum space place_space(const struct node *place)
{
    if (place->type->kind == TYPE_POINTER)
        return place->type->space;
    if (place->kind == NODE_ELEMENT || place->kind == NODE_MEMBER || place->kind == NODE_SWIZZLE ||
        place->kind == NODE_POINTEE)
        return place_space(access_base(place));
    const struct symbol *symbol = place->kind == NODE_NAME ? place->symbol : NULL;
    bool has_space = symbol && (place->type->kind == TYPE_ARRAY ||
                                place->type->kind == TYPE_IMAGE || symbol->space == SPACE_LOCAL);
    return has_space ? symbol->space : SPACE_PRIVATE;
}

static void note_volatile(struct symbol *root, void *found)
{
    *(bool *)found |= root->is_volatile;
}

bool place_is_volatile(const struct node *place)
{
    bool found = false;
    place_visit_roots(place, note_volatile, &found);
    return found;
}

bool node_moves_pointer(const struct node *node)
{
    return node->kind == NODE_ASSIGN && assign_target(node)->type->kind == TYPE_POINTER;
}

bool node_changes(const struct node *node, size_t operand)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        return operand == 0;
    case NODE_CALL:
        return node->overload && operand < node->overload->parameter_count &&
               node->overload->parameters[operand].is_written;
    case NODE_INVOKE:
        return operand > 0 && node_parameter(node, operand)->is_written &&
               !type_is_storable(node_parameter(node, operand)->type);
    case NODE_RAW:
    case NODE_THREADS:
    case NODE_PATTERN:
    case NODE_LAUNCH:
        return node_at(node, operand)->is_changed;
    default:
        return false;
    }
}
