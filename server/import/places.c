// What has a name or an address: variables, elements, fields and lanes.
#include "import/translator.h"

#include <ctype.h>

struct value named_value(struct translator *t, struct syntax *node)
{
    struct syntax *target = node->target;
    if (target && target->size_owner && !target->stays_in_place)
        return typed(block_of(t, "array_size QUERY= ARRAY=", target->size_query,
                              target->size_owner->block_name),
                     &type_int);
    if (target && syntax_is(target, "EnumConstantDecl") && !target->block_name)
        return literal_of(t, node);
    if (!target || !target->block_name || target->is_opaque)
        return give_up(t, "It uses something that is declared in raw text.");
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
    char *space = arena_printf(t->arena, "%s", space_name(type->space));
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
        draft_plug_all(t->arena, element, "INDEX", indices);
        return element;
    }
    struct draft *element = block_of(t, types[indices->count - 1]);
    draft_set_field(t->arena, element, "ARRAY",
                    draft_field(array, draft_is(array, "var_get") ? "VAR" : "ARRAY"));
    for (size_t i = 0; i < indices->count; i++)
        draft_plug(t->arena, element,
                   indices->count == 1 ? "INDEX" : sockets[MAX_RANK - indices->count + i],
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

static struct value through_pointer(struct translator *t, struct value pointer, struct draft *index,
                                    const struct type *type)
{
    return typed(
        block_of(t, "pointer_value POINTER",
                 block_of(t, "math_arithmetic OP=ADD A B", pointer_of(t, pointer).block, index)),
        type);
}

static bool is_size(const struct draft *size, const struct draft *array, const char *query)
{
    return draft_is(size, "array_size") && text_equal(draft_field(size, "QUERY"), query) &&
           text_equal(draft_field(size, "ARRAY"), draft_field(array, "ARRAY"));
}

// Takes row * columns + column apart again, for a kernel whose array has more than one index.
static bool unfold(struct translator *t, const struct draft *array, struct draft *index, int rank,
                   struct list *indices)
{
    if (rank > 1) {
        const struct draft *product = draft_socket(index, "A");
        if (!text_equal(draft_field(index, "OP"), "ADD") ||
            !text_equal(draft_field(product, "OP"), "MULTIPLY") ||
            !is_size(draft_socket(product, "B"), array,
                     rank == array->gives->rank ? "columns" : "rows") ||
            !unfold(t, array, draft_socket(product, "A"), rank - 1, indices))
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

// An index that is known to be outside is an error in the block for elements. It is legal C, so
// it goes through a pointer, and the checked run finds it.
static struct value outside_element(struct translator *t, const struct syntax *base,
                                    struct value array, const struct list *indices)
{
    struct draft *flat = indices->items[0];
    for (size_t i = 1; i < indices->count; i++)
        flat = block_of(
            t, "math_arithmetic OP=ADD A B",
            block_of(t, "math_arithmetic OP=MULTIPLY A B", flat, number_block(t, base->c.sizes[i])),
            indices->items[i]);
    return through_pointer(t, array, flat, array.type->element);
}

struct value element_of(struct translator *t, struct syntax *node)
{
    if (syntax_at(node, 0)->c.type->kind == TYPE_VECTOR)
        return lane_at(t, node);
    if (node->c.type == &type_error)
        return give_up(t, "The blocks have no such type.");
    struct syntax *subscripts[MAX_RANK];
    size_t count = 0;
    struct syntax *base = node;
    do {
        subscripts[count++] = subscript_part(base, true);
        base = subscript_part(base, false);
        base = syntax_bare(base)->c.type->kind == TYPE_ARRAY ? syntax_bare(base) : base;
    } while (count < MAX_RANK && syntax_is(base, "ArraySubscriptExpr"));
    struct value array = value_of(t, base);
    bool is_array = array.type->kind == TYPE_ARRAY;
    bool is_fixed = base->c.type->kind == TYPE_ARRAY;
    struct list indices = {0};
    bool is_outside = false;
    for (size_t i = 0; i < count; i++) {
        struct value index = value_of(t, subscripts[count - 1 - i]);
        list_add(t->arena, &indices, as_index(t, index));
        is_outside |= is_array && index.is_constant &&
                      (index.low < 0 || (is_fixed && index.low >= base->c.sizes[i]));
    }
    if (t->failure || (!is_fixed && (count > 1 || node->c.type->kind == TYPE_ARRAY)))
        return give_up(t, "The blocks have no such pointer.");
    if (!is_fixed && is_array && array.type->rank > 1) {
        struct list unfolded = {0};
        if (!unfold(t, array.block, indices.items[0], array.type->rank, &unfolded))
            return through_pointer(t, array, indices.items[0], node->c.type);
        indices = unfolded;
    }
    if (!is_array && !draft_is(array.block, "var_get"))
        return through_pointer(t, array, indices.items[0], node->c.type);
    while (is_array && (int)indices.count < array.type->rank)
        list_add(t->arena, &indices, number_block(t, 0));
    struct value element = is_outside
                               ? outside_element(t, base, array, &indices)
                               : typed(element_at(t, array.block, &indices), array.type->element);
    if (node->c.type->kind != TYPE_ARRAY)
        return element;
    // A row stands for the address of its first element.
    return typed(block_of(t, "pointer_address TARGET", element.block),
                 type_pointer(t->arena, array.type->element, base->c.space));
}

struct value member_of(struct translator *t, struct syntax *node)
{
    struct syntax *base = syntax_at(node, 0);
    if (base->c.type == &type_error || node->c.type == &type_error)
        return give_up(t, "It uses something that is declared in raw text.");
    struct value record = value_of(t, base);
    struct draft *block = record.type->kind == TYPE_ARRAY ? pointee_of(t, record) : record.block;
    return typed(block_of(t, "record_get FIELD= RECORD", node->name, block), node->c.type);
}

struct value lanes_of(struct translator *t, struct syntax *node)
{
    struct syntax *base = syntax_at(node, 0);
    struct value vector = value_of(t, base);
    char *lanes = arena_printf(t->arena, "%s", token_at(t, node->last)->text);
    bool is_colour = strspn(lanes, "rgba") == strlen(lanes);
    for (char *letter = lanes; *letter; letter++)
        *letter = (char)(is_colour ? "xyzw"[strcspn("rgba", (char[]){*letter, 0})]
                                   : tolower((unsigned char)*letter));
    return typed(block_of(t, "vector_lanes LANES= VECTOR", lanes,
                          base->c.is_pointer ? pointee_of(t, vector) : vector.block),
                 node->c.type);
}
