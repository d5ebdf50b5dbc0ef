// Raw source text. The compiler trusts it, and only finds the names that it uses, or checks what
// fills the holes of a pack's block.
#include "compiler/check/checker.h"

#include "compiler/lang/raw_text.h"

#include <string.h>

static bool may_change(const struct checker *checker, const struct node *name)
{
    const struct symbol *symbol = name->symbol;
    if (name->type->kind == TYPE_ARRAY || name->type->kind == TYPE_POINTER)
        return place_space(name) != SPACE_CONSTANT;
    if (name->type->kind == TYPE_IMAGE)
        return name->type->is_writable;
    bool is_value = symbol->role == ROLE_ARGUMENT && type_is_storable(name->type);
    return (is_value || symbol->role == ROLE_VARIABLE) && symbol->side == checker->here.side;
}

static const struct raw_hole *hole_of(const struct node *node, size_t operand)
{
    return node->source->holes.items[operand];
}

static size_t count_uses(const struct node *node, size_t operand)
{
    if (!node->source)
        return 1;
    bool is_for_host = node->text == node->source->text[SIDE_HOST];
    return hole_of(node, operand)->uses[is_for_host ? SIDE_HOST : SIDE_DEVICE];
}

// How often the most repeated part of the node is written.
static size_t count_repeats(const struct node *node)
{
    size_t most = 1;
    for (size_t i = 0; i < node_count(node); i++) {
        size_t repeats = count_repeats(node_at(node, i)) * count_uses(node, i);
        most = repeats > most ? repeats : most;
    }
    return most;
}

static void check_socket(struct checker *checker, struct node *value, const struct raw_hole *hole)
{
    bool is_array = hole->type->kind == TYPE_ARRAY;
    if (!hole->is_changed && !is_array) {
        check_value(checker, value, hole->type);
        return;
    }
    check_expression(checker, value);
    if (!is_array && !require_changeable(checker, value))
        return;
    if (!type_equal(value->type, hole->type))
        refuse_type(checker, value, type_phrase(checker->diagnostics, hole->type));
    else if (!is_array)
        value->is_changed = true;
    else if (hole->is_changed && place_space(value) == SPACE_CONSTANT)
        refuse(checker, value, "read-only",
               "This array is constant, but the block changes it. Give it another array.");
    else
        value->is_changed = require_visible(checker, value) && hole->is_changed;
}

// A variable's name follows it into the code. Any other is left to the compiler.
static void check_name_field(struct checker *checker, struct node *name)
{
    if (map_get(&checker->values.by_name, name->text)) {
        check_expression(checker, name);
        name->is_changed = name->symbol && may_change(checker, name);
    } else if (raw_is_name(name->text)) {
        name->kind = NODE_RAW;
    } else {
        reject(checker, name, "unknown-name",
               "“%s” is not a name. Type that of a variable, or one of letters, digits and _.",
               name->text);
    }
}

static void check_values(struct checker *checker, struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        struct node *operand = node_at(node, i);
        if (hole_of(node, i)->kind == HOLE_VALUE) {
            check_socket(checker, operand, hole_of(node, i));
        } else if (hole_of(node, i)->kind == HOLE_NAME) {
            check_name_field(checker, operand);
        } else if (hole_of(node, i)->kind == HOLE_LITERAL) {
            check_expression(checker, operand);
            if (type_is_number(operand->type))
                convert(checker, operand, default_type(operand));
        }
    }
}

static bool has_loop(const char *text)
{
    for (size_t length = 0; (text = raw_next_word(text, &length)); text += length) {
        if ((length == 3 && text_starts_with(text, "for")) ||
            (length == 5 && text_starts_with(text, "while")))
            return true;
    }
    return false;
}

static void check_bodies(struct checker *checker, struct node *node)
{
    struct scope scope = scope_open(checker);
    for (size_t i = 0; i < node_count(node); i++) {
        if (hole_of(node, i)->kind == HOLE_BOUND)
            scope_declare(checker, node_at(node, i)->symbol);
    }
    for (size_t i = 0; i < node_count(node); i++) {
        if (hole_of(node, i)->kind == HOLE_STATEMENTS)
            check_inner_body(checker, node_at(node, i), has_loop(node->text));
    }
    scope_close(checker, &scope);
}

// The passes to come find each variable in a declaration of its own, before the text.
static void declare_for_followers(struct checker *checker, struct node *node)
{
    struct node *sequence = node_create(checker->arena, NODE_SEQUENCE, node->origin);
    for (size_t i = 0; i < node_count(node); i++) {
        if (hole_of(node, i)->kind != HOLE_DECLARED)
            continue;
        struct node *name = node_create(checker->arena, NODE_NAME, node->origin);
        name->symbol = node_at(node, i)->symbol;
        name->text = name->symbol->name;
        name->type = name->symbol->type;
        name->is_value = name->is_changed = true;
        scope_declare(checker, name->symbol);
        node_add(checker->arena, sequence, node_at(node, i));
        node_set(node, i, name);
    }
    if (node_count(sequence) == 0)
        return;
    struct node *text = arena_alloc(checker->arena, sizeof *text);
    *text = *node;
    sequence->stands_for_text = true;
    node_replace(node, node_add(checker->arena, sequence, text));
}

static void check_pack_block(struct checker *checker, struct node *node)
{
    node->text = node->source->text[checker->here.side];
    if (!node->text) {
        reject(
            checker, node, "wrong-place",
            checker->here.side == SIDE_HOST
                ? "This block has code only for the device. Move it into a kernel or a parallel "
                  "loop, or give it code for the host."
                : "This block has code only for the host. Move it there, or give it code for the "
                  "device.");
        return;
    }
    check_values(checker, node);
    check_bodies(checker, node);
    if (node->is_value)
        node->type = node->named_type;
    bool repeats = false;
    for (size_t i = 0; i < node_count(node); i++) {
        // The text may compute with the value, so it must really have the signature's type.
        node_at(node, i)->is_implied = false;
        repeats |= count_uses(node, i) > 1;
    }
    if (repeats && count_repeats(node) > MAX_REPEATS) {
        reject(checker, node, "too-many-copies",
               "These nested blocks would write one value more than %d times. Store it in a "
               "variable first.",
               MAX_REPEATS);
    } else {
        declare_for_followers(checker, node);
    }
}

// Makes an operand of each word that names something, unless it is one of the text's `own`.
static void bind_words(struct checker *checker, struct node *node, const struct map *own)
{
    bool is_on_device = node->is_for_device || checker->here.side == SIDE_DEVICE;
    const char *previous = "";
    size_t length = 0;
    for (const char *word = node->text; (word = raw_next_word(word, &length)); word += length) {
        struct node *name = node_create(checker->arena, NODE_NAME, node->origin);
        name->text = arena_copy(checker->arena, word, length);
        name->is_value = true;
        struct symbol *record =
            is_on_device ? map_get(&checker->records_by_name, name->text) : NULL;
        bool is_tag = record && text_equal(previous, "struct");
        previous = name->text;
        if (map_get(own, name->text))
            continue;
        if (map_get(&checker->values.by_name, name->text) && !is_tag) {
            scope_bind(checker, name);
            name->is_changed = name->symbol && may_change(checker, name);
        } else if (record) {
            name->symbol = record;
            name->type = record->type;
            record->has_tag |= is_tag;
        } else {
            continue;
        }
        node_add(checker->arena, node, name);
    }
}

void check_raw(struct checker *checker, struct node *node)
{
    if (node->source) {
        check_pack_block(checker, node);
        return;
    }
    bind_words(checker, node, &(struct map){0});
    if (node->is_value && !node->text[strspn(node->text, " \t\n")])
        refuse(checker, node, "empty-socket", "This block needs some source text. Type it in.");
    else if (node->is_value)
        node->type = node->named_type;
}

// The words that a definition declares, sets or calls, which therefore mean no constant there.
static struct map own_words(struct checker *checker, const char *text)
{
    static const char spaces[] = " \t\r\n";
    struct map own = {0};
    const char *declared = NULL; // where the name after the last type would start
    for (size_t length = 0; (text = raw_next_word(text, &length)); text += length) {
        const char *word = arena_copy(checker->arena, text, length);
        const char *next = text + length + strspn(text + length, spaces);
        bool is_set = next[0] == '=' && next[1] != '=';
        if (type_named(word) || text_equal(word, "size_t") || text_equal(word, "unsigned") ||
            map_get(&checker->records_by_name, word))
            declared = next + strspn(next, "* \t");
        else if (text == declared || is_set || *next == '(')
            map_set(checker->arena, &own, word, word);
    }
    return own;
}

void check_preamble(struct checker *checker, struct node *preamble)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    node_foreach (struct node *node, preamble) {
        if (node->kind == NODE_RAW && node->is_for_device) {
            struct map own = own_words(checker, node->text);
            bind_words(checker, node, &own);
        }
        if (node->kind == NODE_EXTENSION &&
            (!text_starts_with(node->text, "cl") || node->text[strspn(node->text, letters)]))
            reject(checker, node, "unknown-name",
                   "“%s” is not the name of an extension. Write one such as cl_khr_fp16.",
                   node->text);
    }
}
