// =, ++ and the operators that assign.
#include "tools/import/translator.h"

struct assignment {
    enum operator_kind op;
    struct draft *target, *value;
};

// The type in which C works the result out.
static const struct type *working_type(struct translator *t, const struct syntax *node)
{
    const struct type *type = node->c.type;
    if (!node->is_increment)
        return c_type_at(t->tree, node, "computeResultType").type;
    return type == &type_bool ? &type_int : type_is_number(type) ? type_promoted(type) : type;
}

static struct value operand_of(struct translator *t, struct syntax *node)
{
    if (!node->is_increment)
        return value_of(t, syntax_at(node, 1));
    struct value one = number_value(t, 1, &type_int);
    return node->c.is_pointer ? one : implicit_cast(t, one, working_type(t, node));
}

static struct value combined(struct translator *t, struct syntax *node, struct value target,
                             struct value operand)
{
    if (node->c.is_pointer)
        return typed(operator_block(t, node->op, target.block,
                                    scaled(t, as_index(t, operand), node->c.row_length)),
                     node->c.type);
    const struct type *type = working_type(t, node);
    return implicit_cast(t, operate(t, node->op, implicit_cast(t, target, type), operand, type),
                         node->c.type);
}

struct value assigned_value(struct translator *t, struct syntax *node)
{
    if (node->op == OP_NONE)
        return value_of(t, syntax_at(node, 1));
    struct value target = value_of(t, syntax_at(node, 0));
    return combined(t, node, target, operand_of(t, node));
}

// The blocks convert a step to the type of what it changes, before they add it.
static bool adds_alike(const struct type *type, const struct type *working, struct value step)
{
    if (type == working || !type_is_number(type))
        return type != &type_bool;
    return type->kind == TYPE_INTEGER && working->kind == TYPE_INTEGER &&
           (!type->is_signed || type->bits < type_int.bits || (is_whole(step) && fits(step, type)));
}

static struct assignment read_assignment(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    struct value target = value_of(t, syntax_at(node, 0));
    struct value operand = operand_of(t, node);
    if (node->op == OP_NONE)
        return (struct assignment){OP_NONE, target.block, as_stored(t, operand)};
    const struct type *working = working_type(t, node);
    enum operator_kind op = operator_for(node->op, working);
    bool adds = op == OP_ADD || op == OP_SUBTRACT;
    if (node->c.is_pointer)
        return (struct assignment){op, target.block,
                                   scaled(t, as_index(t, operand), node->c.row_length)};
    if (is_shift(op) && type != &type_bool)
        return (struct assignment){op, target.block, shift_count(t, operand, working).block};
    if (adds && adds_alike(type, working, operand))
        return (struct assignment){op, target.block, as_stored(t, implicit_cast(t, operand, type))};
    if (!adds && type != &type_bool && type_lane(type)->kind == type_lane(working)->kind) {
        if (type_is_number(type) && common_type(target, operand) != working)
            operand = materialize(t, operand);
        return (struct assignment){op, target.block, operand.block};
    }
    if (syntax_has_effect(syntax_at(node, 0)))
        give_up(t, "This mixes types, and its target cannot be written twice.");
    return (struct assignment){OP_NONE, target.block,
                               as_stored(t, combined(t, node, target, operand))};
}

struct value assignment_of(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    if (node->is_increment && node->c.row_length > 1)
        return lacks_type(t, node);
    if (node->is_increment)
        return typed(block_of(t, "increment OP= RESULT= TARGET", operator_name(node->op),
                              syntax_flag(node, "isPostfix") ? "OLD" : "NEW",
                              value_of(t, syntax_at(node, 0)).block),
                     type);
    struct assignment parts = read_assignment(t, node);
    return typed(block_of(t, "assign_value OP= TARGET VALUE", operator_name(parts.op), parts.target,
                          parts.value),
                 type);
}

// The block that sets or changes what `place` gets, if there is one.
static struct draft *own_block(struct translator *t, const struct draft *place, const char *verb)
{
    const char *get = strstr(place->type, "_get");
    if (!get || text_starts_with(place->type, "record"))
        return NULL;
    const char *type =
        arena_printf(t->arena, "%.*s_%s%s", (int)(get - place->type), place->type, verb, get + 4);
    struct draft *block = catalogue_block_type(t->catalogue, type) ? block_of(t, type) : NULL;
    if (block)
        list_add_all(t->arena, &block->parts, &place->parts);
    return block;
}

struct draft *set_place(struct translator *t, struct draft *place, struct draft *value)
{
    struct draft *block = own_block(t, place, "set");
    block = block ? block : block_of(t, "assign OP=NONE TARGET", place);
    draft_plug(block, "VALUE", value);
    return block;
}

struct draft *assignment_statement(struct translator *t, struct syntax *node)
{
    struct assignment parts = read_assignment(t, node);
    if (parts.op == OP_NONE)
        return set_place(t, parts.target, parts.value);
    bool counts_down = text_equal(node->opcode, "--") && type_is_number(node->c.type);
    struct draft *block =
        parts.op == OP_ADD || counts_down ? own_block(t, parts.target, "change") : NULL;
    if (!block)
        return block_of(t, "assign OP= TARGET VALUE", operator_name(parts.op), parts.target,
                        parts.value);
    draft_plug(block, "DELTA", counts_down ? number_block(t, -1) : parts.value);
    return block;
}
