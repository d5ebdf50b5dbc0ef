// Numbers, strings, and the macros that stand for numbers.
#include "tools/import/macros.h"
#include "tools/import/translator.h"

#include "base/unicode.h"
#include "compiler/lang/literal.h"

#include <ctype.h>
#include <stdlib.h>

// The author's digits, if a number block reads them as C does.
static const char *own_spelling(struct translator *t, const struct syntax *node)
{
    const struct token *token = token_at(t, node->first);
    bool is_real = node->c.type->kind == TYPE_REAL;
    const char *digits =
        arena_copy(t->arena, token->text, strcspn(token->text, is_real ? "fFlL" : "uUlL"));
    long double read = 0;
    if (!node->has_range || token->kind != TOKEN_NUMBER || !literal_parse(digits, &read))
        return NULL;
    if (node->c.type == &type_float)
        return (float)read == node->value ? arena_printf(t->arena, "%sf", digits) : NULL;
    bool is_same = is_real ? (double)read == node->value : read == node->value;
    return is_same && (is_real || *digits != '0' || !isdigit((unsigned char)digits[1])) ? digits
                                                                                        : NULL;
}

struct value literal_of(struct translator *t, struct syntax *node)
{
    if (!syntax_evaluate(t->tree, node))
        return node->c.type == &type_error ? lacks_type(t, node)
                                           : give_up(t, "The blocks have no such type.");
    struct value value = number_value(t, node->value, node->c.type);
    const char *text = text_ends_with(node->kind, "Literal") ? own_spelling(t, node) : NULL;
    if (text)
        draft_set_field(value.block, "NUM", text);
    return value;
}

static bool has_same_shape(const struct syntax *left, const struct syntax *right)
{
    bool is_same = text_equal(left->kind, right->kind) &&
                   left->children.count == right->children.count &&
                   text_equal(left->opcode, right->opcode);
    for (size_t i = 0; is_same && i < left->children.count; i++)
        is_same = has_same_shape(syntax_at(left, i), syntax_at(right, i));
    return is_same;
}

static bool limit_value(struct translator *t, const struct syntax *node, struct value *value)
{
    const char *name = token_at(t, node->first)->text;
    name = text_equal(name, "MAXFLOAT")         ? "FLT_MAX"
           : text_starts_with(name, "HUGE_VAL") ? "INFINITY"
                                                : name;
    const struct builtin *limit = isupper((unsigned char)*name) && !node->target
                                      ? catalogue_builtin(t->catalogue, name)
                                      : NULL;
    if (!limit)
        return false;
    const struct type *type = ((const struct overload *)limit->overloads.items[0])->result.type;
    *value = typed(block_of(t, "math_limit FUNCTION=", name), type);
    value->meant = node->c.type;
    return true;
}

bool macro_value(struct translator *t, struct syntax *node, struct value *value)
{
    if (!node->has_range || node->first != node->last || syntax_is(node, "ImplicitCastExpr") ||
        syntax_is(node, "ConstantExpr") || !type_is_number(node->c.type))
        return false;
    const struct macro *macro = macro_named(t->tree->unit, token_at(t, node->first)->text);
    if (!macro)
        return limit_value(t, node, value);
    const struct syntax *sample = map_get(&t->tree->samples, macro->body);
    // In 2 * N, where N is 4 + 4, no node is N.
    if (map_get(&t->names, macro->name) != macro || !has_same_shape(node, sample))
        return false;
    *value = typed(block_of(t, "var_get VAR=", macro->name), node->c.type);
    value->is_constant = syntax_evaluate(t->tree, node);
    if (value->is_constant)
        value->low = value->high = node->value;
    return true;
}

const char *string_of(struct translator *t, const struct syntax *node)
{
    static const char letters[] = "nt\\\"'";
    static const char meanings[] = "\n\t\\\"'";
    const char *at = syntax_text(node, "value");
    if (!syntax_is(node, "StringLiteral") || *at++ != '"')
        return NULL;
    struct buffer text = {0};
    bool is_plain = true;
    for (; is_plain && *at && *at != '"'; at++) {
        char letter = *at;
        if (letter == '\\' && isdigit((unsigned char)at[1])) {
            letter = (char)strtol(arena_copy(t->arena, at + 1, 3), NULL, 8);
            is_plain = (unsigned char)letter >= 0x80;
            at += 3;
        } else if (letter == '\\') {
            const char *escape = strchr(letters, *++at);
            is_plain = escape != NULL;
            letter = meanings[escape ? escape - letters : 0];
        }
        buffer_add_char(&text, letter);
    }
    is_plain &= utf8_is_valid(buffer_text(&text), text.length);
    const char *moved = buffer_move(&text, t->arena);
    return is_plain ? moved : NULL;
}
