// The blocks may call something “my sum” or “i” where the code says my_sum or i_2. The merge goes
// through the code in order, so it meets each declaration before the uses.
#include "tools/import/edit_merge.h"

static const json_t *part_of(const struct merge *merge, const struct draft *draft,
                             const char *field)
{
    return map_get(&block_type_of(merge->patch->edit, draft->type)->parts, field);
}

bool is_name_field(const struct merge *merge, const struct draft *draft, const char *field)
{
    const char *kind = json_text_at(part_of(merge, draft, field), "type");
    return kind && text_has_word("field_declaration field_reference field_type", kind);
}

static bool names_variable(const struct merge *merge, const struct draft *draft, const char *field)
{
    return is_name_field(merge, draft, field) && !text_starts_with(draft->type, "record_") &&
           !text_ends_with(draft->type, "_define") && !text_has_word("TYPE FUNCTION", field);
}

// Null unless the draft declares a name.
static const char *declared_name(const struct merge *merge, const struct draft *draft)
{
    return names_variable(merge, draft, "NAME") ? draft_field(draft, "NAME") : NULL;
}

static void set_name(struct merge *merge, const char *in_code, struct code_name name)
{
    struct code_name *copy = arena_alloc(merge->arena, sizeof *copy);
    *copy = name;
    copy->in_code = in_code;
    copy->outer = map_get(&merge->names, in_code);
    map_set(merge->arena, &merge->names, in_code, copy);
    list_add(merge->arena, &merge->visible, copy);
}

void names_leave_scope(struct merge *merge, size_t visible_count)
{
    while (merge->visible.count > visible_count) {
        const struct code_name *name = merge->visible.items[--merge->visible.count];
        map_set(merge->arena, &merge->names, name->in_code, name->outer);
    }
}

static struct list symbols_of(const struct merge *merge, const struct old_block *block)
{
    const struct block_facts *facts = block ? map_get(&merge->patch->edit->facts, block->id) : NULL;
    return facts ? facts->symbols : (struct list){0};
}

void names_adopt(struct merge *merge, const struct old_block *block)
{
    struct list symbols = symbols_of(merge, block);
    list_foreach (const struct symbol *symbol, &symbols) {
        if (!symbol->code_name)
            continue;
        bool is_renamed = !text_equal(symbol->name, symbol->code_name);
        struct code_name *outer = is_renamed ? map_get(&merge->names, symbol->name) : NULL;
        if (outer)
            outer->needs_id = true;
        set_name(merge, symbol->code_name,
                 (struct code_name){symbol->name, symbol->id, .needs_id = outer != NULL});
    }
}

static bool declares(const struct merge *merge, const struct old_block *block, const char *in_code)
{
    bool found = false;
    struct list symbols = symbols_of(merge, block);
    list_foreach (const struct symbol *symbol, &symbols)
        found |= text_equal(symbol->code_name, in_code);
    return found;
}

void names_declare(struct merge *merge, const struct draft *draft, const struct old_block *block)
{
    const char *name = declared_name(merge, draft);
    if (name && declares(merge, block, name))
        names_adopt(merge, block);
    else if (name)
        set_name(merge, name, (struct code_name){.name = name});
}

void names_hide(struct merge *merge, const struct draft *draft, const struct old_block *block)
{
    const char *name = declared_name(merge, draft);
    if (name)
        set_name(merge, name, (struct code_name){name, .hidden_by = block->id});
}

struct code_name name_in_blocks(const struct merge *merge, const struct draft *draft,
                                const char *field, const char *text)
{
    if (names_variable(merge, draft, field)) {
        const struct code_name *known = map_get(&merge->names, text);
        const struct symbol *parameter = merge->item ? parameter_before(merge->item, text) : NULL;
        if (known)
            return *known;
        if (parameter && !parameter->size_of)
            return (struct code_name){parameter->name, .id = parameter->id};
    }
    const char *name = is_name_field(merge, draft, field)
                           ? map_get(&merge->patch->edit->project_names, text)
                           : NULL;
    return (struct code_name){.name = name ? name : text};
}

static bool holds(const struct merge *merge, const xmlNode *block, const char *own_name,
                  struct code_name name, bool is_local)
{
    const struct document *document = &merge->patch->document;
    const xmlNode *element = document_part(block, own_name);
    const char *id = element ? document_attribute(document, element, "id") : NULL;
    return text_equal(document_field(document, block, own_name), name.name) &&
           (!id || !is_local || text_equal(id, name.id));
}

bool field_agrees(const struct merge *merge, const xmlNode *block, const struct draft *draft,
                  const char *field)
{
    const char *text = draft_field(draft, field);
    const struct code_name *local = map_get(&merge->names, text);
    return !local || local->hidden_by || holds(merge, block, field, *local, true);
}

void write_field(struct merge *merge, xmlNode *block, const char *own_name,
                 const struct draft *draft, const char *field)
{
    struct patch *patch = merge->patch;
    const char *text = draft_field(draft, field);
    struct code_name name = name_in_blocks(merge, draft, field, text);
    if (is_name_field(merge, draft, field))
        map_set(merge->arena, &patch->needed, text, text);
    if (name.hidden_by && distrust(patch->edit, name.hidden_by))
        patch->t->must_repeat = true;
    bool is_local = names_variable(merge, draft, field) && map_get(&merge->names, text);
    bool needs_id = name.needs_id && name.id && !text_equal(field, "NAME");
    if (!needs_id && holds(merge, block, own_name, name, is_local))
        return;
    xmlNode *element = document_part(block, own_name);
    if (!element) {
        element = document_add(&patch->document, block, "<field/>");
        xmlSetProp(element, BAD_CAST "name", BAD_CAST own_name);
    }
    set_text(element, name.name);
    xmlUnsetProp(element, BAD_CAST "id");
    if (needs_id)
        xmlSetProp(element, BAD_CAST "id", BAD_CAST name.id);
}
