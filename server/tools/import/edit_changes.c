// Finds what an edit of kernel.cl has changed, and the block that each part came from.
#include "tools/import/edit.h"

#include "tools/import/macros.h"

bool comes_from(const struct edit_item *item, const char *type_prefix)
{
    return item->origin && item->origin->type && text_starts_with(item->origin->type, type_prefix);
}

bool has_own_block(const struct edit_item *item)
{
    return item->symbol && !item->symbol->is_generated && !item->is_from_pack &&
           (comes_from(item, "kernel_define") || comes_from(item, "function_define") ||
            comes_from(item, "record_define") || comes_from(item, "constant_"));
}

static struct edit_item *item_named(struct edit *edit, const char *name)
{
    struct edit_item *item = map_get(&edit->items_by_name, name);
    if (!item) {
        item = arena_alloc(edit->arena, sizeof *item);
        item->name = name;
        map_set(edit->arena, &edit->items_by_name, name, item);
        list_add(edit->arena, &edit->items, item);
    }
    return item;
}

static const char *text_with_comments(struct arena *arena, const struct unit *unit, size_t first,
                                      size_t last)
{
    const struct token *all = unit->tokens.items;
    // Comments after it belong to it on its own line, and at the end of the text.
    size_t end = last + 1;
    while (end < unit->own_count && all[end].line == all[last].line)
        end++;
    last = end - 1;
    while (end < unit->own_count && all[end].kind == TOKEN_COMMENT)
        end++;
    last = end == unit->own_count ? end - 1 : last;
    while (first > 0 && !token_is(&all[first - 1], ";") && !token_is(&all[first - 1], "}") &&
           all[first - 1].kind != TOKEN_DIRECTIVE && all[first - 1].line > 1)
        first--;
    struct buffer text = {0};
    for (size_t i = first; i <= last; i++)
        buffer_printf(&text, "%s\n", all[i].text);
    return buffer_move(&text, arena);
}

static struct edit_item *note_text(struct edit *edit, const char *name, const char *text,
                                   const char *signature, const struct token *token, bool is_after)
{
    struct edit_item *item = item_named(edit, name);
    *(is_after ? &item->text_after : &item->text_before) = text;
    *(is_after ? &item->signature_after : &item->signature_before) = signature;
    if (!is_after && !item->origin)
        item->origin = writer_origin_at(&edit->before->kernel, token->line, 0);
    return item;
}

static const char *signature_of(struct arena *arena, const struct syntax *node)
{
    const char *signature = syntax_type_text(node);
    for (size_t i = 0; !syntax_is(node, "VarDecl") && i < node->children.count; i++)
        signature = arena_printf(arena, "%s, %s %s", signature,
                                 syntax_type_text(syntax_at(node, i)), syntax_at(node, i)->name);
    return signature;
}

static void list_macros(struct edit *edit, const struct syntax_tree *tree, bool is_after)
{
    for (size_t i = 0; i < tree->unit->own_count; i++) {
        const struct token *token = &tree->unit->tokens.items[i];
        const struct macro *macro = macro_defined_by(tree->unit, edit->arena, token);
        if (!macro)
            continue;
        const struct syntax *sample = map_get(&tree->samples, macro->body);
        note_text(edit, macro->name,
                  arena_printf(edit->arena, "%s%s",
                               text_with_comments(edit->arena, tree->unit, i, i), macro->comment),
                  sample && macro->is_primary ? syntax_type_text(sample) : macro->body, token,
                  is_after);
    }
}

static void list_texts(struct edit *edit, const struct syntax_tree *tree, bool is_after)
{
    list_foreach (struct syntax *node, &tree->own) {
        bool is_sound_record = syntax_is(node, "RecordDecl") && node->c.type != &type_error;
        if (!is_sound_record && !syntax_is(node, "VarDecl") && node->definition != node)
            continue;
        struct edit_item *item = note_text(
            edit, is_sound_record ? node->c.type->name : node->name,
            text_with_comments(edit->arena, tree->unit, node->first, node->last),
            signature_of(edit->arena, node), &tree->unit->tokens.items[node->first], is_after);
        if (is_after)
            item->after = node;
        else
            item->before = node;
    }
    list_macros(edit, tree, is_after);
}

static bool starts_with_tokens(const struct token *text, const struct token *start, size_t count)
{
    size_t same = 0;
    while (same < count && token_is(&text[same], start[same].text))
        same++;
    return same == count;
}

// Counts lines as it goes forward through a text.
struct line_cursor {
    const char *text;
    size_t offset;
    int line;
};

static int line_at(struct line_cursor *cursor, size_t offset)
{
    while (cursor->offset < offset)
        cursor->line += cursor->text[cursor->offset++] == '\n';
    return cursor->line;
}

// Raw text has no parts with names, so it is kept only if all of it is still there.
static void find_raw_texts(struct edit *edit, const struct unit *before, const struct unit *after)
{
    const struct writer *code = &edit->before->kernel;
    struct line_cursor cursor = {.text = buffer_text(&code->text), .line = 1};
    const struct token *first = before->tokens.items; // only moves forward, as the spans do
    const struct token *end = first + before->own_count;
    list_foreach (const struct span *span, &code->spans) {
        if (!text_equal(span->origin->type, "raw_definition") &&
            !text_equal(span->origin->type, "extension_enable"))
            continue;
        int first_line = line_at(&cursor, span->start);
        int last_line = line_at(&cursor, span->end > span->start ? span->end - 1 : span->start);
        while (first < end && (first->line < first_line || first->kind == TOKEN_COMMENT))
            first++;
        size_t count = 0;
        while (first + count < end && first[count].line <= last_line)
            count++;
        size_t at = 0;
        while (at + count <= after->own_count &&
               !starts_with_tokens(&after->tokens.items[at], first, count))
            at++;
        struct edit_text *text = arena_alloc(edit->arena, sizeof *text);
        *text = (struct edit_text){span->origin, at + count <= after->own_count, at, at + count,
                                   (size_t)(first - before->tokens.items)};
        list_add(edit->arena, &edit->texts, text);
    }
}

bool is_in_kept_text(const struct edit *edit, size_t token)
{
    bool found = false;
    list_foreach (const struct edit_text *text, &edit->texts)
        found |= text->is_kept && text->first <= token && token < text->end;
    return found;
}

static void note_name(struct edit *edit, const struct symbol *symbol)
{
    if (symbol && symbol->code_name && !text_equal(symbol->code_name, symbol->name))
        map_set(edit->arena, &edit->project_names, symbol->code_name, symbol->name);
}

static void list_symbols(struct edit *edit, const struct node *definitions)
{
    node_foreach (const struct node *definition, definitions) {
        const struct symbol *symbol = definition->symbol;
        struct edit_item *item =
            !symbol ? NULL
                    : map_get(&edit->items_by_name,
                              symbol->code_name ? symbol->code_name : symbol->name);
        if (!item || item->symbol)
            continue;
        item->symbol = symbol;
        item->origin = symbol->origin ? symbol->origin : item->origin;
        item->is_from_pack = item->origin && map_get(&edit->pack_uses, item->origin->id);
        if (has_own_block(item))
            note_name(edit, symbol);
        for (size_t j = 0;
             definition->kind == NODE_RECORD && j < node_count(record_fields(definition)); j++)
            note_name(edit, node_at(record_fields(definition), j)->symbol);
    }
}

static bool is_routine(const struct symbol *symbol)
{
    return symbol && (symbol->role == ROLE_KERNEL || symbol->role == ROLE_FUNCTION);
}

const struct symbol *parameter_before(const struct edit_item *item, const char *name)
{
    if (!is_routine(item->symbol))
        return NULL;
    const struct node *parameters = routine_parameters(item->symbol->definition);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (parameter && text_equal(parameter->code_name, name))
            return parameter;
    }
    return NULL;
}

static const struct symbol *declared_in(const struct node *node, const char *name)
{
    bool declares = (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) && node->symbol;
    const struct symbol *found =
        declares && text_equal(node->symbol->name, name) ? node->symbol : NULL;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = declared_in(node_at(node, i), name);
    return found;
}

const struct symbol *host_variable(const struct edit *edit, const char *name)
{
    const struct program *program = &edit->before->program;
    const struct node *homes[] = {program->host, program->globals, program->constants,
                                  program->instances[SIDE_HOST]};
    const struct symbol *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(homes); i++)
        found = declared_in(homes[i], name);
    return found;
}

static const struct symbol *shape_key(const struct symbol *array)
{
    return array->shape_owner ? array->shape_owner : array;
}

// The code has only pointers and ints where the blocks have arrays that know their sizes.
static void adopt_parameters(const struct edit *edit, const struct edit_item *item,
                             struct syntax *routine)
{
    bool is_loop = item->symbol->is_generated;
    for (size_t i = 0; i < routine->children.count; i++) {
        struct syntax *parameter = syntax_at(routine, i);
        const struct symbol *before = parameter_before(item, parameter->name);
        const struct symbol *symbol =
            !before && is_loop ? host_variable(edit, parameter->name) : before;
        if (!symbol || !symbol->type)
            continue;
        if (symbol->type->kind == TYPE_ARRAY && parameter->c.is_pointer) {
            parameter->project_rank = symbol->type->rank;
            parameter->shape_key = shape_key(symbol);
        } else if (before && symbol->size_of && symbol->size_of->query <= QUERY_COLUMNS) {
            const struct symbol *array = symbol->size_of->array;
            const char *name = array->code_name ? array->code_name : array->name;
            parameter->size_of = is_loop || syntax_parameter(routine, name) ? name : NULL;
            parameter->size_query = query_name(symbol->size_of->query);
            parameter->shape_key = shape_key(array);
        }
    }
    const struct list *launches = &item->symbol->launches;
    if (launches->count > 0)
        routine->launch_rank = launch_items(launches->items[0])->type->rank;
}

static bool has_planes(const struct symbol *routine)
{
    const struct node *parameters = routine_parameters(routine->definition);
    bool found = false;
    for (size_t i = 0; i < node_count(parameters); i++)
        found |=
            node_at(parameters, i)->symbol && node_at(parameters, i)->symbol->layout != LAYOUT_AOS;
    return found;
}

static bool is_record(const struct syntax *node)
{
    return syntax_is(node, "RecordDecl");
}

// A kernel or a record under a new name is the same one, if it is the only one that came and went.
static void follow_renaming(struct edit *edit, const char *type,
                            bool (*is_of_kind)(const struct syntax *))
{
    struct list gone = {0};
    struct list come = {0};
    list_foreach (struct edit_item *item, &edit->items) {
        if (comes_from(item, type) && !item->is_from_pack && item->text_before && !item->text_after)
            list_add(edit->arena, &gone, item);
        else if (!item->symbol && !item->text_before && item->after && is_of_kind(item->after))
            list_add(edit->arena, &come, item);
    }
    if (gone.count != 1 || come.count != 1)
        return;
    struct edit_item *before = gone.items[0];
    struct edit_item *after = come.items[0];
    after->symbol = before->symbol;
    after->origin = before->origin;
    after->before = before->before;
    after->name_before = before->name;
    *before = (struct edit_item){.name = before->name};
}

void edit_refuse(const struct edit *edit, const struct edit_item *item)
{
    report_error(edit->diagnostics, item->origin, "not-editable",
                 "“%s” is written by a block that cannot take this change. Undo it, and change "
                 "the block instead.",
                 item->name);
}

static void check_change(struct edit *edit, const struct edit_item *item)
{
    const struct symbol *symbol = item->symbol;
    bool is_loop = is_routine(symbol) && !symbol->pattern && item->after && !item->is_from_pack &&
                   (comes_from(item, "parallel_for") || comes_from(item, "fill_formula"));
    bool is_gone = !item->text_after && !(symbol && symbol->role == ROLE_KERNEL);
    if (!item->is_changed || is_gone || comes_from(item, "raw_definition") ||
        (!item->text_before && !symbol))
        return;
    if (is_routine(symbol) && has_planes(symbol))
        report_error(edit->diagnostics, NULL, "not-editable",
                     "The code of “%s” depends on its arrays’ layout, which text would fix. Change "
                     "its blocks instead, or set the layout to aos first.",
                     item->name);
    else if ((!has_own_block(item) && !is_loop) || !item->origin->id)
        edit_refuse(edit, item);
}

static bool has_lost_its_text(const struct edit *edit, const struct edit_item *item)
{
    bool found = false;
    list_foreach (const struct edit_text *text, &edit->texts)
        found |= text->origin == item->origin && !text->is_kept;
    return found;
}

static void mark_users(struct edit *edit, const struct edit_item *used)
{
    const char *word = arena_printf(edit->arena, "\n%s\n", used->name);
    const char *in_macro = arena_printf(edit->arena, " %s", used->name);
    list_foreach (struct edit_item *item, &edit->items) {
        if (item->is_changed || !item->text_after || item->is_from_pack ||
            !strstr(item->text_after, item->after ? word : in_macro))
            continue;
        // Raw text means whatever the name means now, but a function that it calls must stay text.
        if (!comes_from(item, "raw_definition")) {
            item->is_changed = true;
            check_change(edit, item);
        } else if (used->after && used->after->definition) {
            used->after->refusal =
                translate(edit->diagnostics,
                          "Raw text calls this function, and cannot call one made of blocks.");
        }
    }
}

bool edit_propagate(struct edit *edit)
{
    list_foreach (struct edit_item *item, &edit->items) {
        bool turns_raw = has_own_block(item) && item->after && item->after->is_raw;
        bool has_new_signature = item->signature_before && item->signature_after &&
                                 !text_equal(item->signature_before, item->signature_after);
        if (item->is_propagated ||
            !(turns_raw || has_new_signature || has_lost_its_text(edit, item)))
            continue;
        item->is_propagated = item->is_changed = true;
        mark_users(edit, item);
    }
    return edit->diagnostics->error_count == 0;
}

static void keep_raw(struct edit *edit, struct syntax_tree *before, struct syntax_tree *after)
{
    const char *reason = translate(edit->diagnostics, "It is raw text in the project.");
    list_foreach (struct syntax *node, &after->own) {
        if (is_in_kept_text(edit, node->first))
            node->refusal = reason;
    }
    list_foreach (struct syntax *node, &before->own) {
        list_foreach (const struct edit_text *text, &edit->texts) {
            if (text->is_kept && node->first - text->first_before < text->end - text->first)
                node->refusal = reason;
        }
    }
}

// The text at the top of a file that a pack's block needs may go, but it cannot change.
static void check_pack_texts(const struct edit *edit)
{
    list_foreach (const struct edit_item *item, &edit->items) {
        if (comes_from(item, "raw_definition") && map_get(&edit->pack_uses, item->origin->id) &&
            item->text_after && has_lost_its_text(edit, item))
            edit_refuse(edit, item);
    }
}

bool edit_compare(struct edit *edit, struct syntax_tree *before, struct syntax_tree *after)
{
    const struct program *program = &edit->before->program;
    list_texts(edit, before, false);
    list_texts(edit, after, true);
    find_raw_texts(edit, before->unit, after->unit);
    const struct node *homes[] = {program->kernels, program->instances[SIDE_DEVICE],
                                  program->records, program->constants, program->functions};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        list_symbols(edit, homes[i]);
    follow_renaming(edit, "kernel_define", is_kernel);
    follow_renaming(edit, "record_define", is_record);
    list_foreach (struct edit_item *item, &edit->items) {
        item->is_changed = !comes_from(item, "raw_definition") &&
                           item->text_before != item->text_after &&
                           !text_equal(item->text_before, item->text_after);
        check_change(edit, item);
        if (!is_routine(item->symbol) ||
            !(comes_from(item, "function_define") || item->symbol->role == ROLE_KERNEL))
            continue;
        if (item->before)
            adopt_parameters(edit, item, item->before);
        if (item->after)
            adopt_parameters(edit, item, item->after);
    }
    keep_raw(edit, before, after);
    check_pack_texts(edit);
    return edit_propagate(edit);
}
