// Clang's tree gives types as text. This reads them, and follows typedefs and records.
#include "tools/import/syntax.h"

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

#include <stdlib.h>

struct specifiers {
    struct c_type named;
    bool is_named;
    bool is_unsigned, is_writable, is_read_and_written;
    int bits, lanes;
};

static struct c_type plain(const struct type *type)
{
    size_t size = type && type_is_storable(type) ? type_size(type) : 0;
    return (struct c_type){
        .type = type ? type : &type_error, .size = size, .alignment = size, .space = SPACE_PRIVATE};
}

static struct c_type look_up(const struct syntax_tree *tree, const char *name)
{
    const struct c_type *known = map_get(&tree->types, name);
    if (text_equal(name, "sampler_t") || text_equal(name, "event_t"))
        return plain(*name == 's' ? &type_sampler : &type_copy);
    if (text_equal(name, "image2d_t") || text_equal(name, "image3d_t"))
        return plain(type_image(tree->arena, type_vector(&type_float, 4), name[5] - '0', false));
    if (text_equal(name, "half"))
        return (struct c_type){&type_error, .size = 2, .alignment = 2, .is_half = true};
    if (text_equal(name, "bool") || text_equal(name, "_Bool"))
        return plain(&type_bool);
    if (text_equal(name, "void"))
        return plain(&type_void);
    if (text_equal(name, "float") || text_equal(name, "double"))
        return plain(type_named(name));
    // From version 22, Clang has names of its own for the types of sizeof and of p - q.
    if (text_equal(name, "__size_t"))
        return plain(&type_ulong);
    if (text_equal(name, "__ptrdiff_t") || text_equal(name, "__signed_size_t"))
        return plain(&type_long);
    return known ? *known : plain(NULL);
}

// False if the word is none.
static bool take_qualifier(const char *word, struct c_type *qualified)
{
    for (enum space space = SPACE_GLOBAL; space <= SPACE_CONSTANT; space++) {
        if (text_starts_with(word, "__") && text_equal(word + 2, space_name(space))) {
            qualified->space = space;
            return true;
        }
    }
    qualified->is_volatile |= text_equal(word, "volatile");
    qualified->is_restrict |= text_ends_with(word, "restrict");
    return text_equal(word, "const") || text_equal(word, "volatile") ||
           text_equal(word, "restrict") || text_equal(word, "__restrict");
}

// Returns the last token that it has used.
static size_t take_specifier(const struct syntax_tree *tree, const struct tokens *tokens, size_t at,
                             struct specifiers *found)
{
    static const char *const widths[] = {"char", "short", "int", "long"};
    const struct token *token = &tokens->items[at];
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (token_is(token, widths[i])) {
            found->bits = found->bits == 64 && i == 3 ? 128 : 8 << i;
            return at;
        }
    }
    if (token_is(token, "__attribute__")) {
        size_t end = tokens_closing(tokens, at + 1);
        if (at + 5 < end && token_is(token + 3, "ext_vector_type"))
            found->lanes = (int)strtol(token[5].text, NULL, 10);
        else
            found->lanes = -1;
        return end;
    }
    bool is_tag = token_is(token, "struct") || token_is(token, "union") || token_is(token, "enum");
    found->is_unsigned |= token_is(token, "unsigned");
    found->is_writable |= token_is(token, "__write_only");
    found->is_read_and_written |= token_is(token, "__read_write");
    if (text_ends_with(token->text, "signed") || text_starts_with(token->text, "__read_") ||
        token_is(token, "__write_only"))
        return at;
    found->is_named = true;
    // One without a name is described in brackets. That ends with its line and column.
    size_t open = at + 1;
    while (is_tag && open + 3 < tokens->count && token_is(&tokens->items[open + 1], ":"))
        open += 3;
    bool is_unnamed = is_tag && token_is(&tokens->items[open], "(");
    size_t last = is_unnamed ? tokens_closing(tokens, open) : at + is_tag;
    found->named =
        look_up(tree, is_unnamed ? arena_printf(tree->arena, "%s:%s", tokens->items[last - 3].text,
                                                tokens->items[last - 1].text)
                      : is_tag   ? arena_printf(tree->arena, "%s %s", token->text, token[1].text)
                                 : token->text);
    return last;
}

static struct c_type base_type(const struct syntax_tree *tree, const struct specifiers *found)
{
    struct c_type base = found->is_named
                             ? found->named
                             : plain(type_number(TYPE_INTEGER, found->bits, !found->is_unsigned));
    if (found->lanes != 0) {
        size_t size = base.size * (size_t)(found->lanes == 3 ? 4 : abs(found->lanes));
        bool is_half = base.is_half;
        base = plain(type_is_number(base.type) ? type_vector(base.type, found->lanes) : NULL);
        base.size = base.alignment = size;
        base.is_half = is_half;
    }
    if (base.type->kind == TYPE_IMAGE && (found->is_writable || found->is_read_and_written))
        base.type = found->is_writable
                        ? type_image(tree->arena, base.type->element, base.type->rank, true)
                        : &type_error;
    return base;
}

size_t c_type_elements(const struct c_type *type)
{
    size_t count = 1;
    for (int axis = 0; type->type->kind == TYPE_ARRAY && axis < type->type->rank; axis++)
        count *= type->sizes[axis];
    return count;
}

// A pointer to an array is one to its first element.
// The blocks keep halves in ushorts, which is right as long as only vload and vstore reach them.
static struct c_type pointer_to(const struct syntax_tree *tree, struct c_type target)
{
    const struct type *element = target.type == &type_void ? &type_uchar
                                 : target.is_half && target.size == 2 && !tree->computes_in_half
                                     ? &type_ushort
                                     : target.type;
    bool is_row = element->kind == TYPE_ARRAY;
    element = is_row ? element->element : element;
    bool has_block = type_is_storable(element) && !target.is_pointer;
    return (struct c_type){
        .type = has_block ? type_pointer(tree->arena, element, target.space) : &type_error,
        .target_size = target.size,
        .row_length = is_row ? c_type_elements(&target) : 0,
        .space = target.space,
        .is_pointer = true,
        .is_volatile = target.is_volatile,
        .record = target.record,
    };
}

static void add_axes(const struct syntax_tree *tree, struct c_type *type, const struct token *token)
{
    size_t sizes[MAX_RANK * 2];
    int rank = 0;
    for (; token_is(token, "[") && token[1].kind == TOKEN_NUMBER; token += 3, rank++) {
        size_t size = strtoull(token[1].text, NULL, 10);
        type->size *= size;
        if (rank < MAX_RANK)
            sizes[rank] = size;
    }
    const struct type *element = type->type;
    for (int axis = 0; element->kind == TYPE_ARRAY && axis < element->rank; axis++, rank++) {
        if (rank < MAX_RANK)
            sizes[rank] = type->sizes[axis];
    }
    element = element->kind == TYPE_ARRAY ? element->element : element;
    bool has_block = token->kind == TOKEN_END && rank <= MAX_RANK && type_is_storable(element);
    type->type = has_block ? type_array(tree->arena, element, rank) : &type_error;
    type->is_pointer = false;
    for (int axis = 0; has_block && axis < rank; axis++)
        type->sizes[axis] = sizes[axis];
}

struct c_type c_type_parse(const struct syntax_tree *tree, const char *text)
{
    struct tokens tokens = tokens_scan(tree->arena, text);
    struct specifiers found = {0};
    struct c_type qualifiers = {.space = SPACE_PRIVATE};
    size_t at = 0;
    for (; at < tokens.count && tokens.items[at].kind == TOKEN_IDENTIFIER; at++) {
        if (!take_qualifier(tokens.items[at].text, &qualifiers))
            at = take_specifier(tree, &tokens, at, &found);
    }
    // Without a typedef, a vector's attribute comes after the star or the axes.
    for (size_t i = at; i < tokens.count; i++) {
        if (token_is(&tokens.items[i], "__attribute__") &&
            take_specifier(tree, &tokens, i, &found) + 1 == tokens.count) {
            tokens.items[i] = tokens.items[tokens.count];
            tokens.count = i;
        }
    }
    struct c_type type = base_type(tree, &found);
    type.is_restrict |= qualifiers.is_restrict;
    if (!type.is_pointer) {
        type.is_volatile |= qualifiers.is_volatile;
        type.space = qualifiers.space != SPACE_PRIVATE ? qualifiers.space : type.space;
    }
    // As in `float (*)[4]`, the axes belong to what the pointer leads to.
    size_t close = token_is(&tokens.items[at], "(") ? tokens_closing(&tokens, at) : tokens.count;
    if (close + 1 < tokens.count && token_is(&tokens.items[close + 1], "[")) {
        add_axes(tree, &type, &tokens.items[close + 1]);
        tokens.count = close;
        qualifiers.space = type.space;
        for (at++; take_qualifier(tokens.items[at].text, &qualifiers); at++)
            type.space = qualifiers.space;
    }
    for (; at < tokens.count && !token_is(&tokens.items[at], "["); at++) {
        qualifiers.is_restrict = false;
        if (token_is(&tokens.items[at], "*"))
            type = pointer_to(tree, type);
        else if (take_qualifier(tokens.items[at].text, &qualifiers))
            type.is_restrict |= qualifiers.is_restrict;
        else
            return plain(NULL);
    }
    if (at < tokens.count)
        add_axes(tree, &type, &tokens.items[at]);
    return type;
}

struct c_type c_type_at(const struct syntax_tree *tree, const struct syntax *node, const char *key)
{
    const json_t *type = json_object_get(node->json, key);
    const char *text = json_text_at(type, "qualType");
    const char *desugared = json_text_at(type, "desugaredQualType");
    if (!text)
        return plain(NULL);
    bool is_indirect = desugared && (strstr(text, "typeof") || strstr(text, " ("));
    return c_type_parse(tree, is_indirect ? desugared : text);
}

static void name_type(struct syntax_tree *tree, const char *name, struct c_type type)
{
    struct c_type *copy = arena_alloc(tree->arena, sizeof *copy);
    *copy = type;
    map_set(tree->arena, &tree->types, name, copy);
}

// Before version 22, Clang wraps the other two in the first.
static bool is_tag_type(const struct syntax *type)
{
    return syntax_is(type, "ElaboratedType") || syntax_is(type, "RecordType") ||
           syntax_is(type, "EnumType");
}

// The typedef that names a record or an enum in the statement that defines it, or null.
static struct syntax *naming_typedef(const struct syntax *tag)
{
    const struct list *siblings = &tag->parent->children;
    for (size_t i = 0; i + 1 < siblings->count; i++) {
        struct syntax *next = siblings->items[i + 1];
        if (siblings->items[i] == tag && syntax_is(next, "TypedefDecl") &&
            next->first < tag->first && is_tag_type(syntax_at(next, 0)))
            return next;
    }
    return NULL;
}

static void name_tag(struct syntax_tree *tree, struct syntax *tag, const char *keyword)
{
    struct syntax *alias = naming_typedef(tag);
    const json_t *column = json_object_get(json_object_get(tag->json, "loc"), "col");
    name_type(tree,
              *tag->name
                  ? arena_printf(tree->arena, "%s %s", keyword, tag->name)
                  : arena_printf(tree->arena, "%d:%d", tree->unit->tokens.items[tag->first].line,
                                 (int)json_integer_value(column)),
              tag->c);
    if (!alias || *tag->name)
        return;
    // Clang calls it by its typedef, which may also be the tag of another.
    const struct list *namesakes = map_get(&tree->declarations, alias->name);
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        if (syntax_is(namesakes->items[i], tag->kind))
            alias->target = tag;
    }
    if (!alias->target)
        name_type(tree, arena_printf(tree->arena, "%s %s", keyword, alias->name), tag->c);
}

static size_t round_up(size_t size, size_t multiple)
{
    return multiple > 0 ? (size + multiple - 1) / multiple * multiple : size;
}

static size_t asked_alignment(struct syntax_tree *tree, const struct syntax *node)
{
    const struct syntax *attribute = node ? syntax_attribute(node, "AlignedAttr") : NULL;
    return attribute ? (size_t)syntax_value(tree, syntax_at(attribute, 0), 16) : 1;
}

// C keeps tags apart from other names, and has scopes for them. The blocks have one list.
static const char *record_name(struct syntax_tree *tree, const struct syntax *record,
                               const struct syntax *alias)
{
    const char *wanted = alias ? alias->name : *record->name ? record->name : "Unnamed";
    const char *name = wanted;
    const struct list *namesakes = map_get(&tree->declarations, wanted);
    bool is_taken = false;
    for (size_t i = 0; !alias && namesakes && i < namesakes->count; i++) {
        const struct syntax *other = namesakes->items[i];
        is_taken |=
            other->parent == tree->root && !syntax_is(other, "RecordDecl") &&
            !(syntax_is(other, "TypedefDecl") &&
              text_equal(syntax_type_text(other), arena_printf(tree->arena, "struct %s", wanted)));
    }
    for (int count = 2; is_taken || map_get(&tree->record_names, name); count++) {
        name = arena_printf(tree->arena, "%s_%d", wanted, count);
        is_taken = map_get(&tree->declarations, name);
    }
    map_set(tree->arena, &tree->record_names, name, name);
    return name;
}

static void resolve_record(struct syntax_tree *tree, struct syntax *record)
{
    const struct syntax *alias = naming_typedef(record);
    const char *name = record_name(tree, record, alias);
    bool is_union = text_equal(syntax_text(record, "tagUsed"), "union");
    bool is_packed = syntax_attribute(record, "PackedAttr");
    bool has_block = !is_union && !is_packed && !record->refusal;
    struct c_type type = {.alignment = 1, .space = SPACE_PRIVATE, .record = record};
    for (size_t i = 0; i < record->children.count; i++) {
        const struct syntax *field = syntax_at(record, i);
        if (!syntax_is(field, "FieldDecl"))
            continue;
        size_t alignment = is_packed ? 1 : field->c.alignment;
        has_block &= *field->name && !field->c.is_volatile &&
                     (type_is_storable(field->c.type) || field->c.type->kind == TYPE_ARRAY) &&
                     !syntax_attribute(field, "PackedAttr") &&
                     asked_alignment(tree, field) <= alignment;
        alignment = round_up(asked_alignment(tree, field), alignment);
        size_t end = (is_union ? 0 : round_up(type.size, alignment)) + field->c.size;
        type.size = end > type.size ? end : type.size;
        type.alignment = alignment > type.alignment ? alignment : type.alignment;
    }
    size_t asked = round_up(asked_alignment(tree, record), asked_alignment(tree, alias));
    has_block &= type.size > 0 && asked <= type.alignment;
    type.alignment = round_up(asked, type.alignment);
    type.size = round_up(type.size, type.alignment);
    type.type = &type_error;
    if (has_block) {
        if (!record->record_type)
            record->record_type = arena_alloc(tree->arena, sizeof *record->record_type);
        *record->record_type = (struct type){.kind = TYPE_RECORD, .name = name};
        type.type = record->record_type;
    }
    record->c = type;
    name_tag(tree, record, is_union ? "union" : "struct");
}

static void resolve_enum(struct syntax_tree *tree, struct syntax *declaration)
{
    long double next = 0;
    bool has_negative = false;
    for (size_t i = 0; i < declaration->children.count; i++) {
        struct syntax *item = syntax_at(declaration, i);
        item->value = syntax_value(tree, syntax_at(item, 0), next);
        item->is_evaluated = item->is_constant = true;
        has_negative |= item->value < 0;
        next = item->value + 1;
    }
    declaration->c = plain(has_negative ? &type_int : &type_uint);
    name_tag(tree, declaration, "enum");
}

static void resolve(struct syntax_tree *tree, struct syntax *node)
{
    node->block_name = node->opaque_type = NULL;
    node->is_declared_later = node->is_block_constant = node->is_raw = false;
    for (size_t i = 0; i < node->attributes.count; i++)
        resolve(tree, node->attributes.items[i]);
    for (size_t i = 0; !syntax_is(node, "TypedefDecl") && i < node->children.count; i++)
        resolve(tree, syntax_at(node, i));
    // A name may have been given to another type since the declaration.
    bool names_value = node->target && !syntax_is(node->target, "FunctionDecl");
    node->c = names_value && syntax_is(node, "DeclRefExpr") ? node->target->c
                                                            : c_type_at(tree, node, "type");
    if (syntax_is(node, "RecordDecl") && syntax_flag(node, "completeDefinition")) {
        resolve_record(tree, node);
    } else if (syntax_is(node, "EnumDecl")) {
        resolve_enum(tree, node);
    } else if (syntax_is(node, "TypedefDecl")) {
        node->c = node->target ? node->target->c : node->c;
        if (asked_alignment(tree, node) > node->c.alignment && node->c.alignment > 0)
            node->c.type = &type_error;
        name_type(tree, node->name, node->c);
    }
}

static bool has_half_value(const struct syntax *node)
{
    bool found = node->c.is_half && node->has_range && !syntax_is(node, "TypedefDecl");
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = has_half_value(syntax_at(node, i));
    return found;
}

// `typedef struct Body Body;` may come before the record's fields, so the first pass finds those.
void syntax_resolve_types(struct syntax_tree *tree)
{
    tree->types = tree->record_names = (struct map){0};
    resolve(tree, tree->root);
    tree->computes_in_half = has_half_value(tree->root);
    tree->record_names = (struct map){0};
    resolve(tree, tree->root);
}
