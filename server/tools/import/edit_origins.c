// What the merge needs to know of the project before the edit: its drafts, and which block wrote
// which tokens.
#include "tools/import/edit.h"

#include "compiler/project/block.h"
#include "compiler/project/pack.h"
#include "tools/import/rounds.h"

// Translation learns at most a few things about a tree that it has to start again for.
enum { MAX_TRIES = 8 };

const struct block_type *block_type_of(const struct edit *edit, const char *type)
{
    static const struct block_type unknown = {0};
    const struct block_type *found = catalogue_block_type(edit->before->catalogue, type);
    return found ? found : &unknown;
}

bool is_code_name_of(const struct edit *edit, const char *in_code, const char *name)
{
    return text_equal(in_code, name) || text_equal(map_get(&edit->local_names, in_code), name);
}

static void note_blocks(struct edit *edit, const struct block *block)
{
    struct arena *arena = edit->arena;
    for (; block; block = socket_content(&block->next)) {
        const char *id = block->origin.id;
        const struct block_type *type = block_type_of(edit, block->origin.type);
        const struct block_facts *facts = map_get(&edit->facts, id);
        // What a pack's function holds has the id of the pack's block.

        if (id && type->from_pack)
            map_set(arena, &edit->pack_uses, id, block);
        if (type->from_pack)
            map_set(arena, &edit->pack_functions, pack_function_name(arena, block->origin.type),
                    type);
        for (size_t i = 0; facts && i < facts->symbols.count; i++) {
            const struct symbol *symbol = facts->symbols.items[i];
            if (symbol->code_name)
                map_set(arena, &edit->local_names, symbol->code_name, symbol->name);
        }
        list_foreach (const struct socket *socket, &block->sockets)
            note_blocks(edit, socket_content(socket));
    }
}

static size_t line_end(const struct token *tokens, size_t count, size_t at, int line)
{
    while (at < count && tokens[at].line <= line)
        at++;
    return at;
}

// Clang's text has raw text's macros expanded, so a line agrees with the code only from its ends.
static void align_tokens(struct edit *edit)
{
    const struct token *own = edit->original->unit->tokens.items;
    const struct token *code = edit->code.items;
    size_t count = edit->original->unit->own_count;
    edit->in_code = arena_alloc(edit->arena, (count + 1) * sizeof(const struct token *));
    for (size_t first = 0, end = 0, code_end = 0; first < count; first = end) {
        int line = own[first].line;
        size_t code_first = line_end(code, edit->code.count, code_end, line - 1);
        code_end = line_end(code, edit->code.count, code_first, line);
        end = line_end(own, count, first, line);
        size_t at = first;
        for (; at < end && code_first < code_end && token_is(&own[at], code[code_first].text); at++)
            edit->in_code[at] = &code[code_first++];
        for (size_t back = 1; end - at >= back && code_end - code_first >= back &&
                              token_is(&own[end - back], code[code_end - back].text);
             back++)
            edit->in_code[end - back] = &code[code_end - back];
    }
}

void edit_read_origins(struct edit *edit)
{
    const struct writer *code = &edit->before->kernel;
    list_foreach (const struct block *stack, &edit->before->stacks)
        note_blocks(edit, stack);
    list_foreach (const struct span *span, &code->spans) {
        if (span->origin->id && span->end > span->start)
            list_add(edit->arena, &facts_of(edit->arena, &edit->facts, span->origin->id)->spans,
                     span);
    }
    edit->code = tokens_scan(edit->arena, buffer_text(&code->text));
    align_tokens(edit);
}

// Null unless the call can be a pack's block, which needs a socket for each argument.
static const struct block_type *pack_block_for(const struct edit *edit, const struct draft *call)
{
    const struct edit_item *item = map_get(&edit->items_by_name, draft_field(call, "FUNCTION"));
    const struct block_type *type =
        item && item->symbol && text_starts_with(call->type, "function_")
            ? map_get(&edit->pack_functions, item->symbol->name)
            : NULL;
    const json_t *operands = type ? json_object_get(type->meaning, "operands") : NULL;
    bool fits = json_array_size(operands) == call->parts.count && type &&
                (type->form == FORM_VALUE) == draft_is(call, "function_call");
    for (size_t i = 1; fits && i < call->parts.count; i++)
        fits = json_is_string(json_array_get(operands, i));
    return fits ? type : NULL;
}

static void restore_pack_blocks(const struct edit *edit, struct draft *draft)
{
    for (; draft; draft = draft->next) {
        const struct block_type *type = pack_block_for(edit, draft);
        if (type) {
            const json_t *operands = json_object_get(type->meaning, "operands");
            struct list parts = draft->parts;
            draft->type = json_text_at(type->entry, "type");
            draft->mutation = NULL;
            draft->parts = (struct list){0};
            for (size_t i = 1; i < parts.count; i++)
                draft_plug(draft, json_string_value(json_array_get(operands, i)),
                           ((struct draft_part *)parts.items[i])->block);
        }
        list_foreach (const struct draft_part *part, &draft->parts)
            restore_pack_blocks(edit, part->block);
    }
}

struct list edit_drafts(const struct edit *edit, struct translator *t)
{
    struct list drafts = {0};
    translate_unit(t);
    for (struct draft *constant = t->constants.first; constant; constant = constant->next)
        list_add(t->arena, &drafts, constant);
    list_add_all(t->arena, &drafts, &t->definitions);
    list_foreach (struct draft *draft, &drafts) {
        draft->next = NULL;
        restore_pack_blocks(edit, draft);
    }
    return drafts;
}

// A size that new raw text needs as a variable changes how each use of it is translated.
static void follow_sizes(const struct edit_item *item)
{
    for (size_t i = 0; item->before && item->after && i < item->before->children.count; i++) {
        struct syntax *before = syntax_at(item->before, i);
        const struct syntax *after =
            before->size_of ? syntax_parameter(item->after, before->name) : NULL;
        before->stays_in_place |= after && after->stays_in_place;
    }
}

// No block has written those variables.
static void drop_sizes(struct draft *routine)
{
    list_foreach (struct draft_part *part, &routine->parts) {
        for (struct draft **at = &part->block; part->is_stack && *at;) {
            if (draft_is(*at, "var_declare") && (*at)->from == routine->defines)
                *at = (*at)->next;
            else
                at = &(*at)->next;
        }
    }
}

void edit_draft_original(struct edit *edit)
{
    struct list drafts = {0};
    list_foreach (const struct edit_item *item, &edit->items)
        follow_sizes(item);
    bool must_repeat = true;
    for (int count = 0; must_repeat && count < MAX_TRIES; count++) {
        struct translator t = translator_for(edit->compilation, edit->original, "");
        drafts = edit_drafts(edit, &t);
        must_repeat = t.must_repeat;
    }
    struct map by_name = {0};
    list_foreach (struct draft *draft, &drafts) {
        drop_sizes(draft);
        if (draft->defines && !draft->raw_reason)
            map_set(edit->arena, &by_name, draft_field(draft, "NAME"), draft);
    }
    list_foreach (struct edit_item *item, &edit->items)
        item->draft_before = map_get(&by_name, item->name_before ? item->name_before : item->name);
}
