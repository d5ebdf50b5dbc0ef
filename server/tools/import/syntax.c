// Reads Clang's JSON into a tree, links names to declarations, and answers questions about it.
#include "tools/import/syntax.h"

#include "compiler/project/catalogue.h"
#include "tools/import/tree_reader.h"

#include <stdlib.h>

struct reading {
    struct syntax_tree *tree;
    struct map by_id;
};

bool syntax_is(const struct syntax *node, const char *kind)
{
    return node && text_equal(node->kind, kind);
}

struct syntax *syntax_at(const struct syntax *node, size_t index)
{
    static const struct syntax absent = {
        .kind = "", .opcode = "", .name = "", .c.type = &type_error, .is_evaluated = true};
    return index < node->children.count ? node->children.items[index] : (struct syntax *)&absent;
}

struct syntax *syntax_last(const struct syntax *node)
{
    return syntax_at(node, node->children.count - 1);
}

const char *syntax_text(const struct syntax *node, const char *key)
{
    const char *text = json_text_at(node->json, key);
    return text ? text : "";
}

const char *syntax_type_text(const struct syntax *node)
{
    const char *text = json_text_at(json_object_get(node->json, "type"), "qualType");
    return text ? text : "";
}

bool syntax_flag(const struct syntax *node, const char *key)
{
    return json_is_true(json_object_get(node->json, key));
}

struct syntax *syntax_attribute(const struct syntax *node, const char *kind)
{
    for (size_t i = 0; i < node->attributes.count; i++) {
        if (syntax_is(node->attributes.items[i], kind))
            return node->attributes.items[i];
    }
    return NULL;
}

struct syntax *syntax_parameter(const struct syntax *routine, const char *name)
{
    for (size_t i = 0; *name && i < routine->children.count; i++) {
        if (text_equal(syntax_at(routine, i)->name, name))
            return syntax_at(routine, i);
    }
    return NULL;
}

static bool is_paren(const struct syntax *node)
{
    return syntax_is(node, "ParenExpr") || syntax_is(node, "ConstantExpr");
}

struct syntax *syntax_skip_parens(struct syntax *node)
{
    while (is_paren(node))
        node = syntax_at(node, 0);
    return node;
}

struct syntax *syntax_bare(struct syntax *node)
{
    while (is_paren(node) || syntax_is(node, "ImplicitCastExpr"))
        node = syntax_at(node, 0);
    return node;
}

struct syntax *syntax_user(const struct syntax *node)
{
    struct syntax *user = node->parent;
    while (is_paren(user) || syntax_is(user, "ImplicitCastExpr"))
        user = user->parent;
    return user;
}

struct syntax *syntax_enclosing(const struct syntax *node, const char *kind)
{
    struct syntax *outer = node->parent;
    while (outer && !syntax_is(outer, kind))
        outer = outer->parent;
    return outer;
}

bool syntax_is_within(const struct syntax *node, const struct syntax *outer)
{
    while (node && node != outer)
        node = node->parent;
    return node != NULL;
}

struct syntax *syntax_find(struct syntax *node, const char *kind)
{
    struct syntax *found = text_equal(node->kind, kind) ? node : NULL;
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = syntax_find(syntax_at(node, i), kind);
    return found;
}

bool syntax_is_loop(const struct syntax *node)
{
    return syntax_is(node, "ForStmt") || syntax_is(node, "WhileStmt") || syntax_is(node, "DoStmt");
}

struct syntax *syntax_jump_target(const struct syntax *jump)
{
    struct syntax *outer = jump->parent;
    while (outer && !syntax_is_loop(outer) &&
           !(syntax_is(jump, "BreakStmt") && syntax_is(outer, "SwitchStmt")))
        outer = outer->parent;
    return outer;
}

bool syntax_has_effect(const struct syntax *node)
{
    bool has_effect = node->is_assignment || syntax_is(node, "StmtExpr") ||
                      (syntax_is(node, "CallExpr") &&
                       !text_starts_with(syntax_bare(syntax_at(node, 0))->name, "get_"));
    for (size_t i = 0; !has_effect && i < node->children.count; i++)
        has_effect = syntax_has_effect(syntax_at(node, i));
    return has_effect;
}

bool syntax_may_write(const struct syntax *use)
{
    const struct syntax *outer = use->parent;
    while (is_paren(outer))
        outer = outer->parent;
    return !text_equal(syntax_text(outer, "castKind"), "LValueToRValue") &&
           !syntax_is(outer, "UnaryExprOrTypeTraitExpr");
}

bool syntax_is_written(const struct syntax *variable)
{
    for (size_t i = 0; i < variable->uses.count; i++) {
        if (syntax_may_write(variable->uses.items[i]))
            return true;
    }
    return false;
}

static void find_range(const struct unit *unit, struct syntax *node)
{
    const json_t *packed = json_object_get(node->json, "range");
    node->has_range = packed;
    if (!node->has_range)
        return;
    struct text_range range = text_range_of(json_integer_value(packed));
    node->first = tokens_find(&unit->tokens, unit->text + range.first);
    // Clang's ++ is two of these tokens.
    node->last = tokens_find(&unit->tokens, unit->text + range.last + range.ends_in_pair);
}

static void index_declaration(struct syntax_tree *tree, struct syntax *declaration)
{
    struct list *namesakes = map_get(&tree->declarations, declaration->name);
    if (!namesakes) {
        namesakes = arena_alloc(tree->arena, sizeof *namesakes);
        map_set(tree->arena, &tree->declarations, declaration->name, namesakes);
    }
    list_add(tree->arena, namesakes, declaration);
}

static void link_names(struct reading *reading, struct syntax *node)
{
    struct arena *arena = reading->tree->arena;
    const json_t *named = json_object_get(node->json, "referencedDecl");
    named = named ? named : json_object_get(node->json, "decl");
    const char *name = json_text_at(named, "name");
    node->name = name ? name : syntax_text(node, "name");
    node->target = map_get(&reading->by_id, named ? json_text_at(named, "id")
                                                  : syntax_text(node, "referencedMemberDecl"));
    if (node->target && syntax_is(node, "DeclRefExpr"))
        list_add(arena, &node->target->uses, node);
    if (!text_ends_with(node->kind, "Decl"))
        return;
    map_set(arena, &reading->by_id, syntax_text(node, "id"), node);
    if (node->has_range && !syntax_is(node, "FieldDecl") && !syntax_flag(node, "isImplicit"))
        index_declaration(reading->tree, node);
}

static void read_operator(struct arena *arena, struct syntax *node)
{
    const char *opcode = node->opcode = syntax_text(node, "opcode");
    node->is_increment = text_equal(opcode, "++") || text_equal(opcode, "--");
    node->is_assignment =
        node->is_increment || syntax_is(node, "CompoundAssignOperator") || text_equal(opcode, "=");
    node->op = node->is_assignment
                   ? operator_spelt(arena_copy(arena, opcode, strlen(opcode) - 1), false)
                   : operator_spelt(opcode, syntax_is(node, "UnaryOperator"));
}

static struct syntax *read_node(struct reading *reading, const json_t *json, struct syntax *parent)
{
    struct arena *arena = reading->tree->arena;
    struct syntax *node = arena_alloc(arena, sizeof *node);
    *node = (struct syntax){.json = json, .parent = parent, .c.type = &type_error};
    node->kind = syntax_text(node, "kind");
    node->json = *node->kind ? json : NULL;
    find_range(reading->tree->unit, node);
    link_names(reading, node);
    read_operator(arena, node);
    // A list that leaves elements out has its values after the filler, under that one's key.
    const json_t *filled = json_object_get(json, "array_filler");
    const json_t *inner = filled ? filled : json_object_get(json, "inner");
    for (size_t i = filled != NULL; i < json_array_size(inner); i++) {
        struct syntax *child = read_node(reading, json_array_get(inner, i), node);
        if (!text_ends_with(child->kind, "Comment"))
            list_add(arena,
                     text_ends_with(child->kind, "Attr") ? &node->attributes : &node->children,
                     child);
    }
    return node;
}

// Calls may name any of a function's declarations. They all go to its definition.
static void join_declarations(struct syntax_tree *tree, struct syntax *definition)
{
    const struct list *namesakes = map_get(&tree->declarations, definition->name);
    const json_t *symbol = json_object_get(definition->json, "mangledName");
    definition->definition = definition;
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        struct syntax *other = namesakes->items[i];
        if (other == definition || !syntax_is(other, "FunctionDecl") ||
            !json_equal(symbol, json_object_get(other->json, "mangledName")))
            continue;
        other->definition = definition;
        list_foreach (struct syntax *syntax, &other->uses) {
            syntax->target = definition;
            list_add(tree->arena, &definition->uses, syntax);
        }
    }
}

void syntax_tree_init(struct syntax_tree *tree, struct arena *arena, const struct unit *unit)
{
    *tree = (struct syntax_tree){.unit = unit, .arena = arena};
    tree->root = read_node(&(struct reading){.tree = tree}, unit->tree, NULL);
    for (size_t i = 0; i < tree->root->children.count; i++) {
        struct syntax *node = syntax_at(tree->root, i);
        if (!node->has_range || syntax_flag(node, "isImplicit"))
            continue;
        if (node->first < unit->own_count) {
            list_add(arena, &tree->own, node);
            if (syntax_is(syntax_last(node), "CompoundStmt"))
                join_declarations(tree, node);
        } else if (text_starts_with(node->name, SAMPLE_PREFIX)) {
            size_t index = strtoul(node->name + strlen(SAMPLE_PREFIX), NULL, 10);
            struct syntax *cast = syntax_at(syntax_last(node), 0);
            if (index < unit->samples.count && syntax_is(cast, "CStyleCastExpr") &&
                !syntax_find(cast, "RecoveryExpr"))
                map_set(arena, &tree->samples, unit->samples.items[index],
                        syntax_at(syntax_at(cast, 0), 0));
        }
    }
    syntax_resolve_types(tree);
}
