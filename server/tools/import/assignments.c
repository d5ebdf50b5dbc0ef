// =, ++ and the operators that assign.
#include "tools/import/translator.h"

struct assignment {
    struct draft *target;
    const char *name; // of the operator, as the blocks have it
    struct value value;
};

static bool is_step(const struct syntax *node)
{
    const char *sign = syntax_text(node, "opcode");
    return text_equal(sign, "++") || text_equal(sign, "--");
}

bool is_assignment(const struct syntax *node)
{
    return is_step(node) || syntax_is(node, "CompoundAssignOperator") ||
           text_equal(syntax_text(node, "opcode"), "=");
}

// That of += or ++ is +.
static const char *sign_of(struct translator *t, const struct syntax *node)
{
    const char *sign = syntax_text(node, "opcode");
    return arena_copy(t->arena, sign, strlen(sign) - 1);
}

// The type in which C works the result out.
static const struct type *working_type(struct translator *t, const struct syntax *node)
{
    const struct type *type = node->c.type;
    if (!is_step(node))
        return c_type_at(t->tree, node, "computeResultType").type;
    return type == &type_bool ? &type_int : type_is_number(type) ? type_promoted(type) : type;
}

static struct value operand_of(struct translator *t, struct syntax *node)
{
    if (!is_step(node))
        return value_of(t, syntax_at(node, 1));
    struct value one = number_value(t, 1, &type_int);
    return node->c.is_pointer ? one : meaning(t, one, working_type(t, node));
}

static struct value combined(struct translator *t, struct syntax *node, struct value target,
                             struct value operand)
{
    const char *sign = sign_of(t, node);
    if (node->c.is_pointer)
        return typed(block_of(t, "math_arithmetic OP= A B", operator_name(sign, &type_int),
                              target.block, scaled(t, as_index(t, operand), node->c.row_length)),
                     node->c.type);
    const struct type *type = working_type(t, node);
    return meaning(t, operate(t, sign, meaning(t, target, type), operand, type), node->c.type);
}

struct value assigned_value(struct translator *t, struct syntax *node)
{
    if (!*sign_of(t, node))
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
    const char *sign = sign_of(t, node);
    struct value target = value_of(t, syntax_at(node, 0));
    struct value operand = operand_of(t, node);
    if (!*sign)
        return (struct assignment){target.block, "NONE", operand};
    const struct type *working = working_type(t, node);
    const char *name = operator_name(sign, working);
    bool adds = strchr("+-", *sign);
    if (node->c.is_pointer)
        return (struct assignment){
            target.block, name,
            typed(scaled(t, as_index(t, operand), node->c.row_length), &type_void)};
    if (strchr("<>", *sign) && type != &type_bool)
        return (struct assignment){target.block, name,
                                   typed(shift_count(t, operand, working).block, &type_void)};
    if (adds && adds_alike(type, working, operand))
        return (struct assignment){target.block, name, meaning(t, operand, type)};
    if (!adds && type != &type_bool && type_lane(type)->kind == type_lane(working)->kind) {
        if (type_is_number(type) && joint(target, operand) != working)
            operand = settled(t, operand);
        return (struct assignment){target.block, name, typed(operand.block, &type_void)};
    }
    if (syntax_has_effect(syntax_at(node, 0)))
        give_up(t, "This mixes types, and its target cannot be written twice.");
    return (struct assignment){target.block, "NONE", combined(t, node, target, operand)};
}

struct value assignment_of(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    if (is_step(node) && node->c.row_length > 1)
        return lacks_type(t, node);
    if (is_step(node))
        return typed(block_of(t, "increment OP= RESULT= TARGET",
                              operator_name(sign_of(t, node), type),
                              syntax_flag(node, "isPostfix") ? "OLD" : "NEW",
                              value_of(t, syntax_at(node, 0)).block),
                     type);
    struct assignment parts = read_assignment(t, node);
    return typed(block_of(t, "assign_value OP= TARGET VALUE", parts.name, parts.target,
                          stored(t, parts.value)),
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
    for (size_t i = 0; block && i < place->parts.count; i++)
        list_add(t->arena, &block->parts, place->parts.items[i]);
    return block;
}

struct draft *set_place(struct translator *t, struct draft *place, struct draft *value)
{
    struct draft *block = own_block(t, place, "set");
    block = block ? block : block_of(t, "assign OP=NONE TARGET", place);
    draft_plug(t->arena, block, "VALUE", value);
    return block;
}

struct draft *assignment_statement(struct translator *t, struct syntax *node)
{
    struct assignment parts = read_assignment(t, node);
    struct draft *value = stored(t, parts.value);
    if (text_equal(parts.name, "NONE"))
        return set_place(t, parts.target, value);
    bool counts_down =
        text_equal(syntax_text(node, "opcode"), "--") && type_is_number(node->c.type);
    struct draft *block =
        text_equal(parts.name, "ADD") || counts_down ? own_block(t, parts.target, "change") : NULL;
    if (!block)
        return block_of(t, "assign OP= TARGET VALUE", parts.name, parts.target, value);
    draft_plug(t->arena, block, "DELTA", counts_down ? number_block(t, -1) : value);
    return block;
}
