// Source text for what has no block. Its macros and types must mean what they meant.
#include "tools/import/macros.h"
#include "tools/import/translator.h"

struct copying {
    struct translator *t;
    struct map replacements; // by the address of a token
    struct buffer text;
};

static bool is_unparenthesized_macro(const struct translator *t, size_t token)
{
    const struct macro *macro = macro_named(t->tree->unit, token_at(t, token)->text);
    return macro && !macro->is_primary;
}

bool can_be_raw_value(const struct translator *t, struct syntax *node)
{
    const struct syntax *bare = syntax_bare(node);
    const struct syntax *user = syntax_user(node);
    // A part of what a macro stands for has no text of its own.
    bool is_part = (user->has_range && user->first == user->last &&
                    text_ends_with(syntax_text(user, "valueCategory"), "value")) ||
                   is_unparenthesized_macro(t, bare->first) ||
                   is_unparenthesized_macro(t, bare->last);
    return bare->has_range && !is_part && !syntax_is(bare, "InitListExpr") &&
           text_equal(syntax_text(node, "valueCategory"), "prvalue") &&
           (type_is_storable(node->c.type) || node->c.type == &type_bool);
}

// The last declaration of this kind and name before the token.
static struct syntax *declaration_named(const struct translator *t, size_t token, const char *kind)
{
    const struct list *namesakes = map_get(&t->tree->declarations, token_at(t, token)->text);
    struct syntax *found = NULL;
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        struct syntax *declaration = namesakes->items[i];
        const struct syntax *scope = syntax_enclosing(declaration, "CompoundStmt");
        if (syntax_is(declaration, kind) && declaration->last < token &&
            (!scope || scope->last > token))
            found = declaration;
    }
    return found;
}

static bool is_spelt_out(const struct syntax *alias)
{
    return !alias->refusal && type_is_storable(alias->c.type) && !alias->c.is_volatile &&
           alias->c.space == SPACE_PRIVATE;
}

static void replace_names(struct copying *copying, const struct syntax *node)
{
    struct translator *t = copying->t;
    const struct syntax *target = syntax_is(node, "DeclRefExpr") ? node->target : NULL;
    if (target && target->block_name && token_is(token_at(t, node->first), target->name)) {
        const char *name = target->block_name;
        if (target->opaque_type)
            name = arena_printf(t->arena, "((%s)%s)", target->opaque_type, name);
        map_set_at(t->arena, &copying->replacements, token_at(t, node->first), name);
    }
    for (size_t i = 0; i < node->children.count; i++)
        replace_names(copying, syntax_at(node, i));
}

static void copy_macro(struct copying *copying, const struct macro *macro)
{
    struct translator *t = copying->t;
    const struct syntax *sample = map_get(&t->tree->samples, macro->body);
    if (macro->is_primary && sample && map_get(&t->names, macro->name) == macro) {
        buffer_add_text(&copying->text, macro->name);
        return;
    }
    struct tokens body = tokens_scan(t->arena, macro->body);
    for (size_t i = 0; i < body.count; i++) {
        const struct macro *inner = macro_named(t->tree->unit, body.items[i].text);
        if (i > 0 && token_end(&body.items[i - 1]) < body.items[i].start)
            buffer_add_char(&copying->text, ' ');
        if (inner)
            copy_macro(copying, inner);
        else
            buffer_add_text(&copying->text, body.items[i].text);
    }
}

// Returns the last token that it has used.
static size_t copy_word(struct copying *copying, size_t at)
{
    struct translator *t = copying->t;
    const struct token *token = token_at(t, at);
    const struct macro *macro = macro_named(t->tree->unit, token->text);
    const char *text = map_get_at(&copying->replacements, token);
    bool is_field = at > 0 && (token_is(token - 1, ".") ||
                               (at > 1 && token_is(token - 1, ">") && token_is(token - 2, "-")));
    const struct syntax *alias = is_field ? NULL : declaration_named(t, at, "TypedefDecl");
    const struct syntax *tag = token_is(token, "struct")
                                   ? declaration_named(t, at + 1, "RecordDecl")
                               : token_is(token, "enum") ? declaration_named(t, at + 1, "EnumDecl")
                                                         : NULL;
    // Clang's tree has no node for a name inside a type.
    const struct syntax *item =
        text || is_field ? NULL : declaration_named(t, at, "EnumConstantDecl");
    text = item ? item->block_name : text;
    bool replaces_tag = !text && tag && !tag->refusal && type_is_storable(tag->c.type);
    if (!text && macro) {
        copy_macro(copying, macro);
    } else if (token_is(token, "__builtin_astype")) {
        size_t end = tokens_closing(t->tokens, at + 1);
        buffer_printf(&copying->text, "as_%s", token_at(t, end - 1)->text);
        map_set_at(t->arena, &copying->replacements, token_at(t, end - 2), "");
        map_set_at(t->arena, &copying->replacements, token_at(t, end - 1), "");
    } else {
        buffer_add_text(&copying->text, text                           ? text
                                        : replaces_tag                 ? tag->c.type->name
                                        : alias && is_spelt_out(alias) ? alias->c.type->name
                                                                       : token->text);
    }
    return at + replaces_tag;
}

static size_t indent_of(const struct translator *t, const struct token *token)
{
    const char *line = token->start;
    while (line > t->tree->unit->text && line[-1] != '\n')
        line--;
    return strspn(line, " \t");
}

static void copy_gap(struct copying *copying, const struct token *token, size_t margin)
{
    const char *gap = token_end(token - 1);
    size_t length = (size_t)(token->start - gap);
    size_t indent = indent_of(copying->t, token);
    if (memchr(gap, '\n', length))
        buffer_printf(&copying->text, "\n%*s", (int)(indent > margin ? indent - margin : 0), "");
    else if (length > 0 && !text_equal(map_get_at(&copying->replacements, token), ""))
        buffer_add_char(&copying->text, ' ');
}

static const char *raw_text(struct translator *t, const struct syntax *node, size_t first,
                            size_t last)
{
    struct copying copying = {.t = t};
    if (node)
        replace_names(&copying, node);
    for (size_t at = first; at <= last; at++) {
        const struct token *token = token_at(t, at);
        if (text_starts_with(token->text, "#define"))
            continue;
        if (at > first)
            copy_gap(&copying, token, indent_of(t, token_at(t, first)));
        at = copy_word(&copying, at);
    }
    return buffer_move(&copying.text, t->arena);
}

const char *raw_note(struct translator *t, const struct draft *raw)
{
    return arena_printf(t->arena, "%s %s", translate(t->diagnostics, PHRASE("Kept as text:")),
                        raw->raw_reason);
}

struct draft *raw_block(struct translator *t, const char *form, struct syntax *node, size_t first,
                        size_t last, const char *reason)
{
    // The macros that it defines become constants like any other.
    for (size_t at = first; node && at <= last; at++) {
        const struct macro *macro = macro_defined_by(t->tree->unit, t->arena, token_at(t, at));
        if (macro)
            define_macro(t, macro);
    }
    struct draft *draft = block_of(t, form);
    draft->from = node;
    draft->first_token = first;
    draft->last_token = last;
    draft_set_field(draft, "TEXT", raw_text(t, node, first, last));
    draft->raw_reason = reason;
    draft->comment = raw_note(t, draft);
    return draft;
}

static bool refuse(struct translator *t, struct syntax *declaration, const char *reason)
{
    bool is_new = !declaration->refusal;
    if (is_new)
        declaration->refusal = translate(t->diagnostics, reason);
    return is_new;
}

static bool claim_uses(struct translator *t, const struct syntax *node)
{
    struct syntax *target = syntax_is(node, "DeclRefExpr") ? node->target : NULL;
    bool changed = false;
    if (target && target->definition) {
        changed = refuse(t, target->definition,
                         "Raw text calls this function, and cannot call one made of blocks.");
    } else if (target && target->c.row_length > 0 && target->block_name) {
        // The blocks have made it a pointer to elements.
        changed =
            refuse(t, target->parent, "Raw text uses a pointer to rows that is declared here.");
    } else if (target && (target->is_declared_later || target->size_of)) {
        changed = !target->stays_in_place;
        target->stays_in_place = true;
    }
    for (size_t i = 0; i < node->children.count; i++)
        changed |= claim_uses(t, syntax_at(node, i));
    return changed;
}

static bool claim_alias(struct translator *t, struct syntax *alias)
{
    return alias && !alias->is_raw && !is_spelt_out(alias) &&
           refuse(t, alias, "Raw text names this type.");
}

bool raw_claim_names(struct translator *t, const struct draft *draft)
{
    if (!draft->from)
        return false;
    bool changed = claim_uses(t, draft->from) || !t->tree->has_raw_text;
    t->tree->has_raw_text = true;
    for (size_t at = draft->first_token; at <= draft->last_token; at++)
        changed |= claim_alias(t, declaration_named(t, at, "TypedefDecl"));
    return changed;
}
