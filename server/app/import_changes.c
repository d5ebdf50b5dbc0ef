// Finds what an edit of kernel.cl has changed, and the block that each part came from.
#include "app/import_edit.h"

#include "import/macros.h"

bool comes_from(const struct edit_item *item, const char *type_prefix)
{
    return item->origin && item->origin->type && text_starts_with(item->origin->type, type_prefix);
}

bool has_own_block(const struct edit_item *item)
{
    return item->symbol && !item->symbol->is_generated &&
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

static const char *text_with_comments(struct arena *arena, const struct tokens *tokens,
                                      size_t first, size_t last)
{
    const struct token *all = tokens->items;
    while (first > 0 && !token_is(&all[first - 1], ";") && !token_is(&all[first - 1], "}") &&
           all[first - 1].kind != TOKEN_DIRECTIVE && all[first - 1].line > 1)
        first--;
    struct buffer text = {0};
    for (size_t i = first; i <= last; i++)
        buffer_printf(&text, "%s\n", all[i].text);
    return buffer_move(&text, arena);
}

static void note_text(struct edit *edit, struct edit_item *item, const char *text,
                      const struct token *token, bool is_after)
{
    *(is_after ? &item->text_after : &item->text_before) = text;
    if (!is_after && !item->origin)
        item->origin = writer_origin_at(&edit->before->kernel, token->line, 0);
}

static void list_texts(struct edit *edit, const struct syntax_tree *tree, bool is_after)
{
    const struct tokens *tokens = &tree->unit->tokens;
    for (size_t i = 0; i < tree->own.count; i++) {
        struct syntax *node = tree->own.items[i];
        bool is_record = syntax_is(node, "RecordDecl") && node->c.type != &type_error;
        const char *name = is_record ? node->c.type->name : node->name;
        if (!*name || (!is_record && !syntax_is(node, "VarDecl") && node->definition != node))
            continue;
        struct edit_item *item = item_named(edit, name);
        note_text(edit, item, text_with_comments(edit->arena, tokens, node->first, node->last),
                  &tokens->items[node->first], is_after);
        item->after = is_after ? node : NULL;
    }
    for (size_t i = 0; i < tree->unit->own_count; i++) {
        const struct token *token = &tokens->items[i];
        if (token->kind != TOKEN_DIRECTIVE)
            continue;
        struct tokens words = tokens_of_directive(edit->arena, token);
        const struct macro *macro =
            words.count > 1 ? macro_named(tree->unit, words.items[1].text) : NULL;
        if (macro)
            note_text(edit, item_named(edit, macro->name),
                      arena_printf(edit->arena, "%s%s",
                                   text_with_comments(edit->arena, tokens, i, i), macro->comment),
                      token, is_after);
        else if (!is_after)
            map_set(edit->arena, &edit->directives_before, token->text, token);
    }
}

static void note_name(struct edit *edit, const struct symbol *symbol)
{
    if (symbol && symbol->code_name && !text_equal(symbol->code_name, symbol->name))
        map_set(edit->arena, &edit->project_names, symbol->code_name, symbol->name);
}

static void list_symbols(struct edit *edit, const struct node *definitions)
{
    for (size_t i = 0; i < node_count(definitions); i++) {
        const struct node *definition = node_at(definitions, i);
        const struct symbol *symbol = definition->symbol;
        struct edit_item *item =
            !symbol ? NULL
                    : map_get(&edit->items_by_name,
                              symbol->code_name ? symbol->code_name : symbol->name);
        if (!item || item->symbol)
            continue;
        item->symbol = symbol;
        item->origin = symbol->origin ? symbol->origin : item->origin;
        if (has_own_block(item))
            note_name(edit, symbol);
        for (size_t j = 0;
             definition->kind == NODE_RECORD && j < node_count(node_at(definition, 0)); j++)
            note_name(edit, node_at(node_at(definition, 0), j)->symbol);
    }
}

const struct node *parameter_before(const struct edit_item *item, const char *name)
{
    const struct symbol *routine = item->symbol;
    if (!routine || (routine->role != ROLE_KERNEL && routine->role != ROLE_FUNCTION))
        return NULL;
    const struct node *parameters = node_at(routine->definition, KERNEL_PARAMETERS);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (parameter && text_equal(parameter->code_name, name))
            return node_at(parameters, i);
    }
    return NULL;
}

bool is_size_parameter(const struct symbol *parameter)
{
    return parameter->is_generated && parameter->shape_owner;
}

const struct symbol *host_variable(const struct edit *edit, const char *name)
{
    const struct program *program = &edit->before->program;
    const struct node *homes[] = {program->host, program->globals, program->constants};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        for (size_t j = 0; j < node_count(homes[i]); j++) {
            const struct node *node = node_at(homes[i], j);
            if ((node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) && node->symbol &&
                text_equal(node->symbol->name, name))
                return node->symbol;
        }
    }
    return NULL;
}

static bool has_parameter(const struct syntax *routine, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < routine->inner.count; i++)
        found |= text_equal(syntax_at(routine, i)->name, name);
    return found;
}

static const struct symbol *shape_key(const struct symbol *array)
{
    return array->shape_owner ? array->shape_owner : array;
}

// The code has only pointers and ints where the blocks have arrays that know their sizes.
static void adopt_parameters(const struct edit *edit, const struct edit_item *item)
{
    bool is_loop = item->symbol->is_generated;
    for (size_t i = 0; i < item->after->inner.count; i++) {
        struct syntax *parameter = syntax_at(item->after, i);
        const struct node *before = parameter_before(item, parameter->name);
        const struct symbol *symbol = before    ? before->symbol
                                      : is_loop ? host_variable(edit, parameter->name)
                                                : NULL;
        if (!symbol || !symbol->type)
            continue;
        if (symbol->type->kind == TYPE_ARRAY && parameter->c.is_pointer) {
            parameter->project_rank = symbol->type->rank;
            parameter->shape_key = shape_key(symbol);
        } else if (before && is_size_parameter(symbol) && before->query <= QUERY_COLUMNS) {
            const struct symbol *array = symbol->shape_owner;
            const char *name = array->code_name ? array->code_name : array->name;
            parameter->size_of = is_loop || has_parameter(item->after, name) ? name : NULL;
            parameter->size_query = query_name(before->query);
            parameter->shape_key = shape_key(array);
        }
    }
    const struct list *launches = &item->symbol->launches;
    if (launches->count > 0)
        item->after->launch_rank = node_at(launches->items[0], LAUNCH_ITEMS)->type->rank;
}

static bool has_planes(const struct symbol *routine)
{
    const struct node *parameters = node_at(routine->definition, KERNEL_PARAMETERS);
    bool found = false;
    for (size_t i = 0; i < node_count(parameters); i++)
        found |=
            node_at(parameters, i)->symbol && node_at(parameters, i)->symbol->layout != LAYOUT_AOS;
    return found;
}

static bool is_routine(const struct symbol *symbol)
{
    return symbol && (symbol->role == ROLE_KERNEL || symbol->role == ROLE_FUNCTION);
}

// A kernel under a new name is the same kernel, if it is the only one that came and went.
static void follow_renaming(struct edit *edit)
{
    struct list gone = {0};
    struct list come = {0};
    for (size_t i = 0; i < edit->items.count; i++) {
        struct edit_item *item = edit->items.items[i];
        if (comes_from(item, "kernel_define") && !item->text_after)
            list_add(edit->arena, &gone, item);
        else if (!item->symbol && !item->text_before && item->after && is_kernel(item->after))
            list_add(edit->arena, &come, item);
    }
    if (gone.count != 1 || come.count != 1)
        return;
    struct edit_item *before = gone.items[0];
    struct edit_item *after = come.items[0];
    after->symbol = before->symbol;
    after->origin = before->origin;
    *before = (struct edit_item){.name = before->name};
}

static void refuse_change(struct edit *edit, const struct edit_item *item)
{
    const struct symbol *symbol = item->symbol;
    bool is_loop = is_routine(symbol) && !symbol->pattern && item->after &&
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
        report_error(edit->diagnostics, item->origin, "not-editable",
                     "“%s” is written by a block that cannot take this change. Undo it, and change "
                     "the block instead.",
                     item->name);
}

// A raw definition is kept whole, unless something in it has changed.
static void settle_raw_definition(struct edit *edit, struct edit_item *item)
{
    for (size_t i = 0; i < edit->items.count; i++) {
        const struct edit_item *other = edit->items.items[i];
        item->is_changed |= other->origin == item->origin && other->is_changed;
    }
    if (!item->is_changed && item->after)
        item->after->refusal = translate(edit->diagnostics, "It is raw text in the project.");
}

bool edit_compare(struct edit *edit, struct syntax_tree *before, struct syntax_tree *after)
{
    const struct program *program = &edit->before->program;
    list_texts(edit, before, false);
    list_texts(edit, after, true);
    const struct node *homes[] = {program->kernels, program->instances[PLACE_DEVICE],
                                  program->records, program->constants, program->functions};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        list_symbols(edit, homes[i]);
    follow_renaming(edit);
    for (size_t i = 0; i < edit->items.count; i++) {
        struct edit_item *item = edit->items.items[i];
        item->is_changed = item->text_before != item->text_after &&
                           !text_equal(item->text_before, item->text_after);
        refuse_change(edit, item);
    }
    for (size_t i = 0; i < edit->items.count; i++) {
        struct edit_item *item = edit->items.items[i];
        if (comes_from(item, "raw_definition"))
            settle_raw_definition(edit, item);
        else if (item->after && is_routine(item->symbol) &&
                 (has_own_block(item) || item->symbol->role == ROLE_KERNEL))
            adopt_parameters(edit, item);
    }
    return edit->diagnostics->error_count == 0;
}
