// What belongs to the whole program: constants, enums and records, and the top level's order.
#include "tools/import/macros.h"
#include "tools/import/translator.h"

static void add_constant(struct translator *t, struct draft *block, const struct syntax *node)
{
    block->defines = node;
    add_block(t, &t->constants, block);
}

// Null unless the checker can work the value out.
static struct draft *fixed_value(struct translator *t, struct syntax *node)
{
    struct attempt attempt = attempt_begin(t, node);
    struct draft *block = as_stored(t, value_of(t, node));
    return attempt_end(t, attempt) || draft_holds_raw(block) ? NULL : block;
}

void define_macro(struct translator *t, const struct macro *macro)
{
    struct syntax *sample = map_get(&t->tree->samples, macro->body);
    if (!sample || !type_is_numeric(sample->c.type) || map_get(&t->names, macro->name) ||
        map_get(&t->tree->declarations, macro->name))
        return;
    struct draft *value = fixed_value(t, sample);
    if (!value)
        return;
    struct draft *block =
        block_of(t, "constant_declare NAME= TYPE= VALUE", macro->name, sample->c.type->name, value);
    block->from = sample;
    block->comment = comment_text(t, macro->comment);
    map_set(t->arena, &t->names, macro->name, macro);
    add_constant(t, block, sample);
}

// One that moves out of its function may meet another of its name, and any may meet what the
// starter host declares for a kernel's parameter.
static const char *top_name(struct translator *t, const struct syntax *node)
{
    const struct list *namesakes = map_get(&t->tree->declarations, node->name);
    bool is_shared = false;
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        const struct syntax *other = namesakes->items[i];
        is_shared |=
            other != node && (syntax_enclosing(node, "FunctionDecl") ||
                              (syntax_is(other, "ParmVarDecl") && other->parent->launch_rank > 0));
    }
    return is_shared ? fresh_name(t, node->name) : node->name;
}

static bool has_address_taken(const struct syntax *variable)
{
    for (size_t i = 0; i < variable->uses.count; i++) {
        if (text_equal(syntax_user(variable->uses.items[i])->opcode, "&") &&
            syntax_may_write(variable->uses.items[i]))
            return true;
    }
    return false;
}

static struct draft *constant_block(struct translator *t, struct syntax *node, const char *name)
{
    const struct type *type = node->c.type;
    struct syntax *written = syntax_at(node, 0);
    if (type->kind == TYPE_ARRAY) {
        const char *numbers = written->json ? listed_numbers(t, node) : NULL;
        return numbers ? block_of(t, "constant_array NAME= TYPE= NUMBERS= SHAPE", name,
                                  type->element->name, numbers, shape_of(t, node))
                       : NULL;
    }
    if (has_address_taken(node))
        return NULL;
    struct draft *value = written->json ? fixed_value(t, written) : NULL;
    bool is_item = syntax_is(node, "EnumConstantDecl");
    if (!value && (is_item || syntax_evaluate(t->tree, written)))
        value = number_value(t, is_item ? node->value : written->value, type).block;
    if (!value || !(type_is_numeric(type) || type == &type_bool || type == &type_sampler))
        return NULL;
    return block_of(t, "constant_declare NAME= TYPE= VALUE", name,
                    type == &type_sampler ? "auto" : type->name, value);
}

static void define_constant(struct translator *t, struct syntax *node)
{
    struct attempt attempt = attempt_begin(t, node);
    const char *name = top_name(t, node);
    struct draft *block = t->failure ? NULL : constant_block(t, node, name);
    const char *reason = attempt_end(t, attempt);
    if (!block || reason) {
        give_up(t, reason ? reason : "No block makes such a constant.");
        return;
    }
    take_own_comments(t, node->last);
    add_constant(t, block, node);
    node->block_name = name;
    node->is_block_constant = true;
}

static void define_record(struct translator *t, struct syntax *node)
{
    if (node->c.type == &type_error) {
        give_up(t, node->refusal
                       ? node->refusal
                       : "A record block has a name, and plain fields of numbers, vectors, "
                         "records and arrays.");
        return;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (!syntax_is(syntax_at(node, i), "FieldDecl"))
            define_item(t, syntax_at(node, i));
    }
    struct attempt attempt = attempt_begin(t, node);
    struct draft *record = block_of(t, "record_define NAME=", node->c.type->name);
    attach_comments(t, record);
    struct stack fields = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const struct syntax *field = syntax_at(node, i);
        const struct type *type = field->c.type;
        if (!syntax_is(field, "FieldDecl"))
            continue;
        take_own_comments(t, field->last);
        add_block(t, &fields,
                  type->kind == TYPE_ARRAY
                      ? block_of(t, "record_array_field NAME= TYPE= SHAPE", field->name,
                                 type->element->name, shape_of(t, field))
                      : block_of(t, "record_field NAME= TYPE=", field->name, type->name));
    }
    attempt_end(t, attempt);
    draft_plug_stack(record, "FIELDS", fields.first);
    record->defines = node;
    list_add(t->arena, &t->definitions, record);
}

void define_item(struct translator *t, struct syntax *node)
{
    bool is_prototype = syntax_is(node, "FunctionDecl") && node->definition != node;
    if (syntax_is(node, "VarDecl")) {
        define_constant(t, node);
    } else if (syntax_is(node, "EnumDecl")) {
        for (size_t i = 0; i < node->children.count; i++)
            define_constant(t, syntax_at(node, i));
    } else if (syntax_is(node, "RecordDecl") && syntax_flag(node, "completeDefinition")) {
        define_record(t, node);
    } else if (is_prototype && !(node->definition && node->definition->block_name)) {
        give_up(t, "It declares a function that is not made of blocks.");
    } else if (syntax_is(node, "FunctionDecl") && !is_prototype) {
        define_routine(t, node);
    } else if (node->refusal) {
        give_up(t, node->refusal);
    } else if (!is_prototype && !syntax_is(node, "TypedefDecl") && !syntax_is(node, "RecordDecl") &&
               !syntax_is(node, "EmptyDecl") && !syntax_is(node, "StaticAssertDecl")) {
        give_up(t, "No block stands for this kind of statement.");
    }
}

// Attributes may stand before the first token that Clang gives a declaration.
static size_t start_of(const struct translator *t, const struct syntax *node)
{
    size_t start = node->first;
    for (size_t at = node->first; at > t->cursor; at--) {
        const struct token *token = token_at(t, at - 1);
        if (token_is(token, ";") || token_is(token, "}"))
            break;
        start = token_is_code(token) ? at - 1 : start;
    }
    return start;
}

// Translates the declarations from `first` to before `end`, which are one statement.
static void define_group(struct translator *t, size_t first, size_t end)
{
    struct syntax **nodes = (struct syntax **)t->tree->own.items;
    struct syntax *last = nodes[end - 1];
    size_t start = start_of(t, last->first < nodes[first]->first ? last : nodes[first]);
    take_trivia(t, NULL, start);
    const char *pending = t->pending;
    struct stack constants = t->constants;
    size_t definitions = t->definitions.count;
    struct attempt attempt = attempt_begin(t, last);
    for (size_t i = first; !t->failure && i < end; i++)
        define_item(t, nodes[i]);
    const char *reason = attempt_end(t, attempt);
    if (!reason && t->definitions.count > definitions) {
        take_own_comments(t, last->last);
        attach_comments(t, t->definitions.items[t->definitions.count - 1]);
    }
    if (!reason)
        return;
    // The next round leaves out whatever else the statement has declared.
    if (t->constants.last != constants.last || t->definitions.count != definitions ||
        last->block_name) {
        for (size_t i = first; i < end; i++) {
            t->must_repeat |= !nodes[i]->refusal;
            nodes[i]->refusal = reason;
        }
    }
    size_t stop = last->last;
    while (last->definition != last && stop < t->tokens->count && !token_is(token_at(t, stop), ";"))
        stop++;
    struct draft *raw = raw_block(t, "raw_definition SIDE=DEVICE", last, start, stop, reason);
    raw->defines = last;
    for (size_t i = first; i < end; i++)
        nodes[i]->is_raw = true;
    t->pending = pending;
    t->cursor = stop + 1;
    take_own_comments(t, stop);
    attach_comments(t, raw);
    list_add(t->arena, &t->definitions, raw);
}

void translate_unit(struct translator *t)
{
    const struct list *own = &t->tree->own;
    struct syntax **nodes = (struct syntax **)own->items;
    for (size_t i = 0; i < own->count; i++) {
        if (nodes[i]->definition == nodes[i])
            name_routine(t, nodes[i]);
    }
    for (size_t first = 0, end = 1; first < own->count; first = end++) {
        while (end < own->count && nodes[end]->first <= nodes[end - 1]->last)
            end++;
        define_group(t, first, end);
    }
    take_trivia(t, NULL, t->tree->unit->own_count);
    if (t->definitions.count > 0)
        attach_comments(t, t->definitions.items[t->definitions.count - 1]);
    else if (t->constants.last)
        attach_comments(t, t->constants.last);
}
