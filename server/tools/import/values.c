// Expressions: which kind each is, casts, and the lists in braces.
#include "tools/import/translator.h"

static bool is_null(const struct syntax *node)
{
    return text_equal(syntax_text(node, "castKind"), "NullToPointer") ||
           ((text_ends_with(node->kind, "CastExpr") || syntax_is(node, "ParenExpr")) &&
            node->c.is_pointer && is_null(syntax_at(node, 0)));
}

static struct value pointer_cast(struct translator *t, struct syntax *node)
{
    const struct syntax *user = syntax_user(node);
    struct syntax *inner = syntax_at(node, 0);
    if (node->c.type == &type_error)
        return lacks_type(t, node);
    if (is_null(node))
        return null_pointer(t, node->c.type);
    if (!inner->c.is_pointer)
        return give_up(t, "No block turns a number into a pointer, or a pointer into a number.");
    // A variable or a parameter takes the hint itself, and an atomic function needs none.
    if (node->c.is_volatile && !inner->c.is_volatile && !syntax_is(user, "VarDecl") &&
        !syntax_is(user, "CallExpr") && !user->is_assignment)
        return give_up(t, "No block makes a single access volatile.");
    struct value value = value_of(t, inner);
    if (draft_is(value.block, "pointer_cast")) {
        struct draft *first = draft_socket(value.block, "POINTER");
        value = typed(first, first->gives);
    }
    if (value.type->element == node->c.type->element)
        return value;
    return typed(block_of(t, "pointer_cast TYPE= POINTER", type_field(t, node->c.type->element),
                          value.block),
                 node->c.type);
}

static struct value cast_of(struct translator *t, struct syntax *node)
{
    const char *kind = syntax_text(node, "castKind");
    const struct type *type = node->c.type;
    struct syntax *inner = syntax_at(node, 0);
    if (text_equal(kind, "LValueToRValue") || text_equal(kind, "ArrayToPointerDecay"))
        return value_of(t, inner);
    if (text_equal(kind, "IntToOCLSampler"))
        return sampler_of(t, node);
    if (node->c.is_pointer)
        return pointer_cast(t, node);
    if (inner->c.is_pointer && type != &type_bool)
        return give_up(t, "No block turns a number into a pointer, or a pointer into a number.");
    if (type == &type_error || inner->c.type == &type_error)
        return lacks_type(t, type == &type_error ? node : inner);
    struct value value = value_of(t, inner);
    if (!type_is_numeric(type) && type != &type_bool)
        return value;
    if (inner->c.type->kind == TYPE_VECTOR)
        return reinterpreted(t, value, type);
    // A true lane has all its bits set.
    if (text_equal(kind, "BooleanToSignedIntegral"))
        return operate(t, OP_SUBTRACT, number_value(t, 0, &type_int),
                       implicit_cast(t, value, &type_int), &type_int);
    value = implicit_cast(t, value, type);
    return syntax_is(node, "ImplicitCastExpr") ? value : materialize(t, value);
}

struct draft *zero_of(struct translator *t, const struct c_type *type)
{
    if (type->type->kind == TYPE_RECORD)
        return block_of(t, "record_zero RECORD=", type->type->name);
    if (type->type->kind == TYPE_POINTER)
        return null_pointer(t, type->type).block;
    return type->type == &type_bool ? number_value(t, 0, type->type).block : number_block(t, 0);
}

static struct value list_of(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    if (type->kind == TYPE_ARRAY)
        return give_up(t, "No block fills an array inside a value.");
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_RECORD)
        return node->children.count == 1 ? value_of(t, syntax_at(node, 0)) : lacks_type(t, node);
    struct list parts = {0};
    bool is_zero = true;
    for (size_t i = 0; i < node->children.count; i++) {
        struct syntax *part = syntax_at(node, i);
        bool is_blank = syntax_is_zero(t->tree, part);
        is_zero &= is_blank;
        if (part->c.type->kind == TYPE_ARRAY && !is_blank)
            return give_up(t, "No block fills an array inside a value.");
        if (part->c.type->kind != TYPE_ARRAY)
            list_add(t->arena, &parts, as_stored(t, value_of(t, part)));
    }
    if (type->kind == TYPE_RECORD && is_zero)
        return typed(zero_of(t, &node->c), type);
    bool is_vector = type->kind == TYPE_VECTOR;
    struct draft *block =
        block_of(t, is_vector ? "vector_make TYPE=" : "record_new RECORD=", type->name);
    draft_plug_all(block, is_vector ? "PART" : "ARG", &parts);
    return typed(block, type);
}

static struct value blank_of(struct translator *t, struct syntax *node)
{
    const struct type *type = node->c.type;
    if (!type_is_numeric(type))
        return typed(zero_of(t, &node->c), type);
    return implicit_cast(t, number_value(t, 0, &type_int), type);
}

static struct value size_of(struct translator *t, struct syntax *node)
{
    struct c_type measured =
        node->children.count > 0 ? syntax_at(node, 0)->c : c_type_at(t->tree, node, "argType");
    struct value value = literal_of(t, node);
    if (text_equal(node->name, "sizeof") && type_is_storable(measured.type)) {
        value.block = block_of(t, "type_size TYPE=", measured.type->name);
        value.block->gives = value.type = &type_int;
    }
    return value;
}

static struct value inner_of(struct translator *t, struct syntax *node)
{
    return value_of(t, syntax_at(node, 0));
}

static struct value bits_of(struct translator *t, struct syntax *node)
{
    return reinterpreted(t, inner_of(t, node), node->c.type);
}

static struct value result_of(struct translator *t, struct syntax *node)
{
    return call_of(t, node, false);
}

static struct value translate_value(struct translator *t, struct syntax *node)
{
    static const struct {
        const char *kind;
        struct value (*translate)(struct translator *, struct syntax *);
    } kinds[] = {
        {"ImplicitCastExpr", cast_of},
        {"DeclRefExpr", named_value},
        {"BinaryOperator", binary_of},
        {"IntegerLiteral", literal_of},
        {"FloatingLiteral", literal_of},
        {"CharacterLiteral", literal_of},
        {"CXXBoolLiteralExpr", literal_of},
        {"ParenExpr", inner_of},
        {"ConstantExpr", inner_of},
        {"CompoundLiteralExpr", inner_of},
        {"CStyleCastExpr", cast_of},
        {"ArraySubscriptExpr", element_of},
        {"MemberExpr", member_of},
        {"ExtVectorElementExpr", lanes_of},
        {"UnaryOperator", unary_of},
        {"ConditionalOperator", conditional_of},
        {"CallExpr", result_of},
        {"InitListExpr", list_of},
        {"ImplicitValueInitExpr", blank_of},
        {"UnaryExprOrTypeTraitExpr", size_of},
        {"AsTypeExpr", bits_of},
    };
    struct value value;
    if (macro_value(t, node, &value))
        return value;
    if (node->is_assignment)
        return assignment_of(t, node);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (syntax_is(node, kinds[i].kind))
            return kinds[i].translate(t, node);
    }
    return give_up(t, "No block stands for this kind of expression.");
}

struct value value_of(struct translator *t, struct syntax *node)
{
    if (!node->json)
        return give_up(t, "No block stands for this kind of expression.");
    struct attempt attempt = attempt_begin(t, node);
    struct value value = t->failure ? give_up(t, t->failure) : translate_value(t, node);
    const char *reason = attempt_end(t, attempt);
    if (!reason && is_whole(value) && value.type == node->c.type && syntax_evaluate(t->tree, node))
        value.low = value.high = node->value;
    if (!reason)
        return value;
    if (!can_be_raw_value(t, node))
        return give_up(t, reason);
    const struct syntax *bare = syntax_bare(node);
    struct draft *raw = raw_block(t, "raw_value", node, bare->first, bare->last, reason);
    draft_set_field(raw, "TYPE", node->c.type->name);
    return typed(raw, node->c.type);
}

struct draft *size_block(struct translator *t, const char *text, long double size)
{
    struct syntax *sample = map_get(&t->tree->samples, text);
    if (!sample || !syntax_evaluate(t->tree, sample) || sample->value != size)
        return number_block(t, size);
    struct attempt attempt = attempt_begin(t, sample);
    struct value value = value_of(t, sample);
    bool is_usable = !attempt_end(t, attempt) && value.is_constant && value.low == size;
    return is_usable && is_whole(value) ? value.block : number_block(t, size);
}
