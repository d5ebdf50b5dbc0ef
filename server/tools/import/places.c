// What has a name or an address: variables, elements, fields and lanes.
#include "tools/import/translator.h"

#include <ctype.h>

struct value named_value(struct translator *t, struct syntax *node)
{
    struct syntax *target = node->target;
    if (target && target->size_of && !target->block_name)
        return typed(block_of(t, "array_size QUERY= ARRAY=", target->size_query, target->size_of),
                     &type_int);
    if (target && syntax_is(target, "EnumConstantDecl") && !target->block_name)
        return literal_of(t, node);
    if (!target || !target->block_name)
        return lacks_name(t, node->name);
    if (target->opaque_type)
        return lacks_type(t, node);
    const struct type *type = target->c.type;
    if (target->array_rank > 0)
        type = type_array(t->arena, type->element, target->array_rank);
    struct value value =
        typed(block_of(t, type->kind == TYPE_ARRAY ? "array_whole ARRAY=" : "var_get VAR=",
                       target->block_name),
              type);
    value.is_constant = target->is_block_constant && syntax_evaluate(t->tree, node);
    if (value.is_constant)
        value.low = value.high = node->value;
    return value;
}

struct value pointer_of(struct translator *t, struct value value)
{
    if (value.type->kind != TYPE_ARRAY)
        return value;
    const struct syntax *from = value.block->from;
    return typed(block_of(t, "pointer_address TARGET", value.block),
                 type_pointer(t->arena, value.type->element, from ? from->c.space : SPACE_GLOBAL));
}

struct value null_pointer(struct translator *t, const struct type *type)
{
    char *space = arena_text(t->arena, space_name(type->space));
    for (char *letter = space; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return typed(block_of(t, "pointer_null SPACE= TYPE=", space, type_field(t, type->element)),
                 type);
}

struct draft *element_at(struct translator *t, const struct draft *array,
                         const struct list *indices)
{
    static const char *const types[] = {"array_get", "array_get_2d", "array_get_3d"};
    static const char *const sockets[] = {"LAYER", "ROW", "COLUMN"};
    if (draft_is(array, "record_get")) {
        struct draft *element =
            block_of(t, "record_get_element FIELD= RECORD", draft_field(array, "FIELD"),
                     draft_socket(array, "RECORD"));
        draft_plug_all(element, "INDEX", indices);
        return element;
    }
    struct draft *element = block_of(t, types[indices->count - 1]);
    draft_set_field(element, "ARRAY",
                    draft_field(array, draft_is(array, "var_get") ? "VAR" : "ARRAY"));
    for (size_t i = 0; i < indices->count; i++)
        draft_plug(element, indices->count == 1 ? "INDEX" : sockets[MAX_RANK - indices->count + i],
                   indices->items[i]);
    return element;
}

struct draft *pointee_of(struct translator *t, struct value pointer)
{
    struct draft *target = draft_socket(pointer.block, "TARGET");
    if (draft_is(pointer.block, "pointer_address") && target->gives &&
        target->gives->kind != TYPE_ARRAY)
        return target;
    return block_of(t, "pointer_value POINTER", pointer.block);
}

struct value address_of(struct translator *t, struct value place, const struct type *type)
{
    return typed(draft_is(place.block, "pointer_value")
                     ? draft_socket(place.block, "POINTER")
                     : block_of(t, "pointer_address TARGET", place.block),
                 type);
}

static bool is_size(const struct draft *size, const struct draft *array, const char *query)
{
    return draft_is(size, "array_size") && text_equal(draft_field(size, "QUERY"), query) &&
           size->from->target->shape_key == array->from->target->shape_key;
}

// Takes row * columns + column apart again, for a kernel whose array has more than one index.
static bool delinearize(struct translator *t, const struct draft *array, struct draft *index,
                        int rank, struct list *indices)
{
    if (rank > 1) {
        const struct draft *product = draft_socket(index, "A");
        if (!text_equal(draft_field(index, "OP"), "ADD") ||
            !text_equal(draft_field(product, "OP"), "MULTIPLY") ||
            !is_size(draft_socket(product, "B"), array,
                     rank == array->gives->rank ? "columns" : "rows") ||
            !delinearize(t, array, draft_socket(product, "A"), rank - 1, indices))
            return false;
        index = draft_socket(index, "B");
    }
    list_add(t->arena, indices, index);
    return true;
}

// C also allows 2[a].
static struct syntax *subscript_part(const struct syntax *node, bool wants_index)
{
    bool is_mirrored = syntax_at(node, 1)->c.is_pointer;
    return syntax_at(node, wants_index != is_mirrored);
}

static struct value lane_at(struct translator *t, struct syntax *node)
{
    struct syntax *index = syntax_at(node, 1);
    if (!syntax_evaluate(t->tree, index) || index->value < 0 || index->value >= MAX_LANES)
        return give_up(t, "No block picks a lane by a number that can change.");
    return typed(block_of(t, "vector_lanes LANES= VECTOR",
                          arena_printf(t->arena, "s%x", (unsigned)index->value),
                          value_of(t, syntax_at(node, 0)).block),
                 node->c.type);
}

struct draft *scaled(struct translator *t, struct draft *index, size_t length)
{
    if (length <= 1)
        return index;
    // A long, since C does not overflow here either.
    bool is_literal = draft_is(index, "math_number");
    return operator_block(t, OP_MULTIPLY,
                          is_literal || (index->gives && index->gives->bits == 64)
                              ? index
                              : block_of(t, "math_convert TYPE=long VALUE", index),
                          number_block(t, length));
}

// a[i][j], taken apart.
struct subscripts {
    struct syntax *base;
    struct value array;
    struct list indices;
    struct draft *flat; // the one index that reaches the same element
    bool is_outside;
};

static struct subscripts read_subscripts(struct translator *t, struct syntax *node, int depth)
{
    struct syntax *base = subscript_part(node, false);
    base = syntax_bare(base)->c.type->kind == TYPE_ARRAY ? syntax_bare(base) : base;
    struct subscripts found = syntax_is(base, "ArraySubscriptExpr") && depth < MAX_RANK
                                  ? read_subscripts(t, base, depth + 1)
                                  : (struct subscripts){.base = base, .array = value_of(t, base)};
    struct value index = value_of(t, subscript_part(node, true));
    struct draft *block = as_index(t, index);
    struct draft *part = scaled(t, block, c_type_elements(&node->c));
    list_add(t->arena, &found.indices, block);
    found.flat = found.flat ? operator_block(t, OP_ADD, found.flat, part) : part;
    found.is_outside |=
        index.is_constant &&
        (index.low < 0 || (base->c.type->kind == TYPE_ARRAY && index.low >= base->c.sizes[0]));
    return found;
}

static struct draft *element_block(struct translator *t, struct subscripts found)
{
    const struct type *type = found.array.type;
    struct list indices = {0};
    // An index that is known to be outside is an error in the block for elements. It is legal C,
    // so it goes through a pointer, and the checked run finds it.
    bool is_element = type->kind == TYPE_ARRAY && !found.is_outside;
    if (draft_is(found.array.block, "var_get")) {
        list_add(t->arena, &indices, found.flat);
    } else if (is_element && found.base->c.type->kind == TYPE_ARRAY) {
        indices = found.indices;
        while ((int)indices.count < type->rank)
            list_add(t->arena, &indices, number_block(t, 0));
    } else if (!is_element ||
               !delinearize(t, found.array.block, found.flat, type->rank, &indices)) {
        struct draft *first = pointer_of(t, found.array).block;
        return block_of(t, "pointer_value POINTER", operator_block(t, OP_ADD, first, found.flat));
    }
    return element_at(t, found.array.block, &indices);
}

struct value element_of(struct translator *t, struct syntax *node)
{
    if (syntax_at(node, 0)->c.type->kind == TYPE_VECTOR)
        return lane_at(t, node);
    struct subscripts found = read_subscripts(t, node, 1);
    if (t->failure || node->c.type == &type_error || !found.array.type->element)
        return lacks_type(t, node);
    struct value element = typed(element_block(t, found), found.array.type->element);
    // A row stands for the address of its first element.
    return node->c.type->kind != TYPE_ARRAY
               ? element
               : address_of(t, element, type_pointer(t->arena, element.type, node->c.space));
}

struct value member_of(struct translator *t, struct syntax *node)
{
    struct syntax *base = syntax_at(node, 0);
    if (base->c.type == &type_error || node->c.type == &type_error)
        return lacks_type(t, base->c.type == &type_error ? base : node);
    struct value record = value_of(t, base);
    struct draft *block = record.type->kind == TYPE_ARRAY ? pointee_of(t, record) : record.block;
    return typed(block_of(t, "record_get FIELD= RECORD", node->name, block), node->c.type);
}

struct value lanes_of(struct translator *t, struct syntax *node)
{
    struct syntax *base = syntax_at(node, 0);
    struct value vector = value_of(t, base);
    char *lanes = arena_text(t->arena, token_at(t, node->last)->text);
    bool is_colour = strspn(lanes, "rgba") == strlen(lanes);
    for (char *letter = lanes; *letter; letter++)
        *letter = (char)(is_colour ? "xyzw"[strcspn("rgba", (char[]){*letter, 0})]
                                   : tolower((unsigned char)*letter));
    return typed(block_of(t, "vector_lanes LANES= VECTOR", lanes,
                          base->c.is_pointer ? pointee_of(t, vector) : vector.block),
                 node->c.type);
}
