// What all parts of the translator use: new blocks, failures and fresh names.
#include "tools/import/translator.h"

struct draft *block_of(struct translator *t, const char *form, ...)
{
    va_list arguments;
    va_start(arguments, form);
    struct draft *draft = draft_make(t->arena, form, arguments);
    va_end(arguments);
    draft->from = t->current;
    return draft;
}

struct value give_up(struct translator *t, const char *reason)
{
    if (!t->failure)
        t->failure = translate(t->diagnostics, reason);
    return typed(block_of(t, "math_number NUM=0"), &type_error);
}

struct value lacks_type(struct translator *t, const struct syntax *node)
{
    const char *type = syntax_type_text(node);
    type += text_starts_with(type, "__private ") ? strlen("__private ") : 0;
    return give_up(
        t, translate_printf(t->diagnostics, "The blocks have no type “%s”.",
                            strchr(type, '(')
                                ? arena_printf(t->arena, "%.*s…", (int)strcspn(type, "("), type)
                                : type));
}

struct value lacks_name(struct translator *t, const char *name)
{
    return give_up(t, translate_printf(t->diagnostics,
                                       "“%s” is declared in raw text, which blocks cannot see.",
                                       name));
}

struct value lacks_function(struct translator *t, const char *name)
{
    return give_up(
        t, translate_printf(t->diagnostics, "No block stands for this call of “%s”.", name));
}

struct attempt attempt_begin(struct translator *t, struct syntax *node)
{
    struct attempt attempt = {t->current, t->failure};
    t->current = node;
    t->failure = node->refusal;
    node->was_attempted = true;
    return attempt;
}

const char *attempt_end(struct translator *t, struct attempt attempt)
{
    const char *reason = t->failure;
    t->current = attempt.current;
    t->failure = attempt.failure;
    return reason;
}

const char *fresh_name(struct translator *t, const char *wanted)
{
    const char *name = wanted;
    for (int count = 2; map_get(&t->tree->declarations, name) || map_get(&t->names, name) ||
                        map_get(&t->tree->unit->macros, name);
         count++)
        name = arena_printf(t->arena, "%s_%d", wanted, count);
    map_set(t->arena, &t->names, name, name);
    return name;
}

const struct token *token_at(const struct translator *t, size_t index)
{
    return &t->tokens->items[index < t->tokens->count ? index : t->tokens->count];
}

const char *type_field(struct translator *t, const struct type *type)
{
    if (type_is_storable(type) || type == &type_bool || type == &type_void)
        return type->name;
    give_up(t, "The blocks have no such type.");
    return "int";
}
