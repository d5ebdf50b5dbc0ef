// Reads a definition's blocks, and finds the one that wrote each draft of its code. The source map
// gives a statement's block by its line, and a value's by its tokens.
#include "tools/import/edit_merge.h"

#include "compiler/project/block.h"

struct reading {
    struct merge *merge;
    const struct edit *edit;
    const struct document *document;
    int first_line, last_line;
    struct old_block **statements; // the innermost on each of those lines
    struct map values;             // by their first and last token
    struct list hints;
};

bool is_hint(const char *type)
{
    return text_ends_with(type, "_hint");
}

bool old_block_holds(const struct old_block *outer, const struct old_block *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

struct old_block *old_block_for(const struct merge *merge, const struct draft *after)
{
    const struct draft *before = map_get_at(&merge->partners, after);
    return before ? map_get_at(&merge->owners, before) : NULL;
}

static const struct token *code_token(const struct edit *edit, size_t offset)
{
    return &edit->code
                .items[tokens_find(&edit->code, buffer_text(&edit->before->kernel.text) + offset)];
}

static const char *range_key(struct arena *arena, const struct token *first,
                             const struct token *last)
{
    return arena_printf(arena, "%p %p", (const void *)first, (const void *)last);
}

static void note_span(struct reading *reading, struct old_block *block, const struct span *span)
{
    int first = code_token(reading->edit, span->start)->line;
    int last = code_token(reading->edit, span->end - 1)->line;
    const struct span *previous =
        block->spans.count > 0 ? block->spans.items[block->spans.count - 1] : NULL;
    if (first < reading->first_line || last > reading->last_line ||
        (previous && previous->end > span->start))
        return;
    list_add(reading->merge->arena, &block->spans, span);
    // A value may write lines of its own, as the formula that fills an array does.
    struct old_block *statement = block;
    while (statement && !statement->is_in_stack)
        statement = statement->parent;
    if (!statement || statement->is_member || is_hint(statement->type))
        return;
    for (int line = first; line <= last; line++)
        reading->statements[line - reading->first_line] = statement;
}

// Of a value in several pieces, no piece is the value.
static void note_value(struct reading *reading, struct old_block *block)
{
    if (block->spans.count != 1 || block_type_of(reading->edit, block->type)->form != FORM_VALUE)
        return;
    const struct span *span = block->spans.items[0];
    const char *key = range_key(reading->merge->arena, code_token(reading->edit, span->start),
                                code_token(reading->edit, span->end - 1));
    if (!map_get(&reading->values, key))
        map_set(reading->merge->arena, &reading->values, key, block);
}

static void read_sockets(struct reading *reading, struct old_block *block,
                         const struct draft *only);

static struct old_block *read_block(struct reading *reading, xmlNode *xml, struct old_block place)
{
    const struct document *document = reading->document;
    struct old_block *block = arena_alloc(reading->merge->arena, sizeof *block);
    *block = place;
    block->xml = xml;
    block->type = document_attribute(document, xml, "type");
    block->id = document_attribute(document, xml, "id");
    block->id = map_get(&document->by_id, block->id) == xml ? block->id : NULL;
    block->is_disabled = is_disabled_by(document_attribute(document, xml, "disabled"),
                                        document_attribute(document, xml, "disabled-reasons"));
    return block;
}

static void read_child(struct reading *reading, struct old_block *block)
{
    struct arena *arena = reading->merge->arena;
    list_add(arena, &block->parent->children, block);
    if (block->is_disabled)
        return;
    map_set_at(arena, &reading->merge->patch->merged, block->xml, block);
    const struct block_facts *facts = map_get(&reading->edit->facts, block->id);
    for (size_t i = 0; facts && i < facts->spans.count; i++)
        note_span(reading, block, facts->spans.items[i]);
    note_value(reading, block);
    if (is_hint(block->type))
        list_add(arena, &reading->hints, block);
    read_sockets(reading, block, NULL);
}

bool has_part(const struct draft *draft, const char *name)
{
    bool found = false;
    list_foreach (const struct draft_part *part, &draft->parts)
        found |= text_equal(part->name, name);
    return found;
}

static void read_sockets(struct reading *reading, struct old_block *block, const struct draft *only)
{
    for (xmlNode *part = xmlFirstElementChild(block->xml); part;
         part = xmlNextElementSibling(part)) {
        const char *name = document_attribute(reading->document, part, "name");
        if (!name || (only && !has_part(only, name)))
            continue;
        struct old_block place = {.parent = block, .socket = name};
        place.is_in_stack = xmlStrcasecmp(part->name, BAD_CAST "statement") == 0;
        place.is_member = !block_type_of(reading->edit, block->type)->from_pack &&
                          text_has_word("PARAMETERS FIELDS CASES", name);
        for (xmlNode *xml = socket_block(part); xml; xml = socket_block(document_part(xml, "next")))
            read_child(reading, read_block(reading, xml, place));
    }
}

static void own(struct reading *reading, struct old_block *block, const struct draft *draft)
{
    map_set_at(reading->merge->arena, &reading->merge->owners, draft, block);
    block->draft = block->draft ? block->draft : draft;
}

// A draft has no node of its own for brackets, or for a cast that changes nothing.
static struct old_block *value_block(const struct reading *reading, const struct syntax *node)
{
    struct old_block *found = NULL;
    while (node && node->has_range && node->last < reading->edit->original->unit->own_count) {
        struct old_block *block = map_get(
            &reading->values, range_key(reading->merge->arena, reading->edit->in_code[node->first],
                                        reading->edit->in_code[node->last]));
        found = block && !block->draft ? block : found;
        node = node->parent;
        node = syntax_is(node, "ParenExpr") || text_ends_with(node->kind, "CastExpr") ? node : NULL;
    }
    return found;
}

static struct old_block *statement_block(const struct reading *reading, const struct draft *draft)
{
    const struct syntax *node = draft->from;
    if (node && syntax_is(node, "AttributedStmt") && !text_starts_with(draft->type, "loop_unroll"))
        node = syntax_at(node, 0);
    if (!draft->raw_reason && !(node && node->has_range))
        return NULL;
    size_t token = draft->raw_reason ? draft->first_token : node->first;
    int line = reading->edit->original->unit->tokens.items[token].line;
    return line >= reading->first_line && line <= reading->last_line
               ? reading->statements[line - reading->first_line]
               : NULL;
}

// A hint's code is a word in a declaration, wherever its block is.
static bool own_hint(struct reading *reading, const struct draft *draft)
{
    const char *variable = draft_field(draft, "VAR");
    const char *hint = draft_field(draft, "HINT");
    list_foreach (struct old_block *block, &reading->hints) {
        if (block->draft || !draft_is(draft, block->type) ||
            (hint && !text_equal(hint, document_field(reading->document, block->xml, "HINT"))) ||
            (variable && !is_code_name_of(reading->edit, variable,
                                          document_field(reading->document, block->xml, "VAR"))))
            continue;
        own(reading, block, draft);
        return block->is_anchored = true;
    }
    return false;
}

static void own_statement(struct reading *reading, const struct draft *stack,
                          const struct draft *draft)
{
    if (is_hint(draft->type) && own_hint(reading, draft))
        return;
    struct old_block *block = statement_block(reading, draft);
    if (block && (!block->stack || block->stack == stack))
        own(reading, block, draft);
    for (; block && block->parent && !block->is_member && (!block->stack || block->stack == stack);
         block = block->parent) {
        block->stack = stack;
        block->first = block->first ? block->first : draft;
        block->end = draft->next;
    }
}

static struct list enabled_in(struct arena *arena, const struct old_block *block,
                              const char *socket)
{
    struct list found = {0};
    for (size_t i = 0; block && i < block->children.count; i++) {
        const struct old_block *child = block->children.items[i];
        if (!child->is_disabled && text_equal(child->socket, socket))
            list_add(arena, &found, child);
    }
    return found;
}

// Members have no lines of their own, but there is a draft for each. False for other stacks.
static bool own_members(struct reading *reading, const struct old_block *outer,
                        const struct draft_part *part)
{
    struct list members = enabled_in(reading->merge->arena, outer, part->name);
    size_t count = 0;
    for (const struct draft *draft = part->block; draft; draft = draft->next)
        count++;
    if (count == 0 || count != members.count ||
        !((const struct old_block *)members.items[0])->is_member)
        return false;
    const struct draft *draft = part->block;
    list_foreach (struct old_block *member, &members) {
        own(reading, member, draft);
        member->stack = part->block;
        member->first = draft;
        member->end = draft = draft->next;
    }
    return true;
}

static void find_owners(struct reading *reading, const struct draft *outer)
{
    const struct old_block *outer_block = map_get_at(&reading->merge->owners, outer);
    list_foreach (const struct draft_part *part, &outer->parts) {
        bool has_statements = part->is_stack && !own_members(reading, outer_block, part);
        for (const struct draft *draft = part->block; has_statements && draft; draft = draft->next)
            own_statement(reading, part->block, draft);
        struct old_block *value =
            part->block && !part->is_stack ? value_block(reading, part->block->from) : NULL;
        if (value)
            own(reading, value, part->block);
        for (const struct draft *draft = part->block; draft; draft = draft->next)
            find_owners(reading, draft);
    }
}

static bool has_any_draft(const struct old_block *block)
{
    bool found = block->draft != NULL;
    list_foreach (const struct old_block *child, &block->children)
        found |= has_any_draft(child);
    return found;
}

// With another choice in a menu, the same socket may hold something else.
static bool has_same_sockets(const struct reading *reading, const struct old_block *block,
                             const struct draft *draft)
{
    if (!block || !draft_is(draft, block->type))
        return false;
    const struct map *parts = &block_type_of(reading->edit, draft->type)->parts;
    bool is_same = true;
    list_foreach (const struct draft_part *part, &draft->parts) {
        const char *text =
            part->text ? document_field(reading->document, block->xml, part->name) : NULL;
        if (text && text_equal(json_text_at(map_get(parts, part->name), "type"), "field_dropdown"))
            is_same &= text_equal(text, part->text);
    }
    return is_same;
}

// Clang's tree has no place for a macro's value or an array's size, so these go by their socket.
static void find_owners_by_socket(struct reading *reading, const struct draft *outer)
{
    const struct map *owners = &reading->merge->owners;
    const struct old_block *outer_block = map_get_at(owners, outer);
    bool is_alike = has_same_sockets(reading, outer_block, outer);
    list_foreach (const struct draft_part *part, &outer->parts) {
        if (is_alike && part->block && !part->is_stack && !map_get_at(owners, part->block)) {
            struct list held = enabled_in(reading->merge->arena, outer_block, part->name);
            if (held.count == 1 && !has_any_draft(held.items[0]))
                own(reading, held.items[0], part->block);
        }
        for (const struct draft *draft = part->block; draft; draft = draft->next)
            find_owners_by_socket(reading, draft);
    }
}

void read_old_blocks(struct merge *merge, xmlNode *block, const struct draft *before,
                     bool only_drafted)
{
    const struct edit *edit = merge->patch->edit;
    const struct syntax *node = merge->item->before;
    const struct token *tokens = edit->original->unit->tokens.items;
    struct reading reading = {.merge = merge,
                              .edit = edit,
                              .document = &merge->patch->document,
                              .first_line = node ? tokens[node->first].line : 0,
                              .last_line = node ? tokens[node->last].line : 0};
    reading.statements =
        arena_alloc(merge->arena, (size_t)(reading.last_line - reading.first_line + 1) *
                                      sizeof(struct old_block *));
    merge->root = read_block(&reading, block, (struct old_block){0});
    read_sockets(&reading, merge->root, only_drafted ? before : NULL);
    own(&reading, merge->root, before);
    find_owners(&reading, before);
    find_owners_by_socket(&reading, before);
}
