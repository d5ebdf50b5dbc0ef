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
        node_foreach (const struct node *operand, place) {
            if (operand->type->kind == TYPE_POINTER)
                place_visit_roots(operand, visit, context);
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

int place_index_count(const struct node *place)
{
    if (!place->is_flattened)
        return (int)node_count(place) - ACCESS_INDICES;
    const struct type *base = access_base(place)->type;
    return base->kind == TYPE_ARRAY ? base->rank : 1;
}

// A flattened index is (layer * rows + row) * columns + column.
struct node *place_index(const struct node *place, int axis)
{
    if (!place->is_flattened)
        return node_at(place, ACCESS_INDICES + (size_t)axis);
    struct node *index = element_index(place);
    for (int later = place_index_count(place) - 1; later > axis; later--)
        index = operation_left(operation_left(index));
    return axis == 0 ? index : operation_right(index);
}
