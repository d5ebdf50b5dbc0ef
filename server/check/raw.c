// Raw source text. The compiler trusts it, and only finds the names that it uses.
#include "check/checker.h"

#include "lang/raw_text.h"

#include <string.h>

static bool may_change(const struct checker *checker, const struct node *name)
{
    const struct symbol *symbol = name->symbol;
    if (name->type->kind == TYPE_ARRAY || name->type->kind == TYPE_POINTER)
        return place_space(name) != SPACE_CONSTANT;
    if (name->type->kind == TYPE_IMAGE)
        return name->type->is_writable;
    bool is_value = symbol->role == ROLE_ARGUMENT && type_is_storable(name->type);
    return (is_value || symbol->role == ROLE_VARIABLE) && symbol->place == checker->here.place;
}

void check_raw(struct checker *checker, struct node *node)
{
    size_t length = 0;
    for (const char *word = node->text; (word = raw_next_word(word, &length)); word += length) {
        struct node *name = node_create(checker->arena, NODE_NAME, node->origin);
        name->text = arena_copy(checker->arena, word, length);
        if (!map_get(&checker->values.by_name, name->text))
            continue;
        name->is_value = true;
        scope_bind(checker, name);
        name->is_changed = name->symbol && may_change(checker, name);
        node_add(checker->arena, node, name);
    }
    if (node->is_value && !node->text[strspn(node->text, " \t\n")])
        refuse(checker, node, "empty-socket", "This block needs some source text. Type it in.");
    else if (node->is_value)
        node->type = node->named_type;
}

void check_preamble(struct checker *checker, struct node *preamble)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (size_t i = 0; i < node_count(preamble); i++) {
        struct node *node = node_at(preamble, i);
        if (node->kind == NODE_EXTENSION &&
            (!text_starts_with(node->text, "cl") || node->text[strspn(node->text, letters)])) {
            refuse(checker, node, "unknown-name",
                   "“%s” is not the name of an extension. Write one such as cl_khr_fp16.",
                   node->text);
            discard(checker, node);
        }
    }
}
