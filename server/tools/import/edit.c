// Puts the changed parts of kernel.cl into the project. Whatever the edit has not touched keeps its
// blocks, the host above all.
#include "tools/import/edit_merge.h"

#include "base/text_file.h"
#include "tools/import/rounds.h"

const char *edit_fragment(struct translator *t, const struct draft *first, const char *place)
{
    draft_write(&t->writer, first, place);
    return buffer_move(&t->writer.xml, t->arena);
}

// From the body's brace to that of its first if: the indices and the guard.
static const char *prologue_of(struct arena *arena, const char *text)
{
    const char *start = strstr(text, "\n{\n");
    const char *end = start ? strstr(start + 2, "\n{\n") : NULL;
    return end ? arena_copy(arena, start, (size_t)(end - start)) : NULL;
}

static const char *element_name(const struct syntax *parameter)
{
    const struct type *type = parameter->c.type;
    return type->kind == TYPE_POINTER ? type->element->name : type->name;
}

// A loop takes what its body uses from the host, as the host has it.
static bool has_same_header(const struct edit_item *item)
{
    bool is_same = item->before && item->before->attributes.count == item->after->attributes.count;
    for (size_t i = 0; is_same && i < item->before->children.count; i++) {
        const struct syntax *before = syntax_at(item->before, i);
        const struct syntax *after = syntax_parameter(item->after, before->name);
        is_same = !after || (before->c.is_restrict == after->c.is_restrict &&
                             before->c.is_volatile == after->c.is_volatile &&
                             before->c.space == after->c.space &&
                             text_equal(element_name(before), element_name(after)));
    }
    return is_same;
}

// What the kernel's guard holds, as a draft of the loop's block. Null if the rest is not the
// loop's.
static struct draft *loop_draft(struct translator *t, const struct edit_item *item,
                                const struct draft *kernel)
{
    struct stack body = {0};
    const struct draft *guard = kernel ? draft_socket(kernel, "BODY") : NULL;
    for (; guard && !draft_is(guard, "controls_if"); guard = guard->next) {
        if (!draft_is(draft_socket(guard, "VALUE"), "array_size"))
            continue;
        struct draft *size = arena_alloc(t->arena, sizeof *size);
        *size = *guard;
        size->next = NULL;
        stack_push(&body, size);
    }
    if (!guard || guard->next || draft_socket(guard, "IF1") || draft_socket(guard, "ELSE"))
        return NULL;
    struct draft *inside = draft_socket(guard, "DO0");
    t->current = NULL;
    struct draft *loop = block_of(t, item->origin->type);
    if (comes_from(item, "fill_formula")) {
        if (!inside || inside->next || !text_starts_with(inside->type, "array_set"))
            return NULL;
        draft_plug(loop, "VALUE", draft_socket(inside, "VALUE"));
    } else {
        stack_push(&body, inside);
        draft_plug_stack(loop, "DO", body.first);
        loop->comment = kernel->comment;
    }
    return loop;
}

static void merge_loop(struct patch *patch, const struct edit_item *item,
                       const struct draft *kernel, xmlNode *block)
{
    struct arena *arena = patch->t->arena;
    const struct draft *before = loop_draft(patch->t, item, item->draft_before);
    const struct draft *after = loop_draft(patch->t, item, kernel);
    if (before && after && has_same_header(item) &&
        text_equal(prologue_of(arena, item->text_before), prologue_of(arena, item->text_after)))
        merge_into(patch, item, block, before, after);
    else
        report_error(
            patch->t->diagnostics, item->origin, "not-editable",
            "The header, the indices and the guard of “%s” come from its block. Edit only what is "
            "inside the guard, and change the rest in the block.",
            item->name);
}

static void merge_item(struct patch *patch, const struct edit_item *item, const struct draft *draft,
                       xmlNode *block)
{
    const char *id = item->origin->id;
    if (map_get(&patch->replaced, id)) {
        report_error(patch->t->diagnostics, item->origin, "not-editable",
                     "The code has several copies of “%s”, and one block makes them all. Edit only "
                     "one of them.",
                     item->symbol->name);
    } else if (!has_own_block(item)) {
        merge_loop(patch, item, draft, block);
    } else if (text_starts_with(draft->type, "constant_") != comes_from(item, "constant_")) {
        edit_refuse(patch->edit, item);
    } else {
        patch->t->current = NULL;
        merge_into(patch, item, block,
                   item->draft_before ? item->draft_before : block_of(patch->t, "raw_definition"),
                   draft);
        map_set(patch->t->arena, &patch->replaced, id, id);
    }
}

// The host and the other definitions follow new names and parameters.
static void update_users(struct patch *patch, const struct edit_item *item,
                         const struct draft *draft)
{
    if (!has_own_block(item) && comes_from(item, "parallel_for"))
        edit_declare_new(patch, item, draft);
    else if (has_own_block(item) &&
             (draft_is(draft, "kernel_define") || draft_is(draft, "function_define")))
        edit_match_calls(patch, item, draft);
    else if (draft_is(draft, "record_define"))
        edit_rename_record(&patch->document, item->symbol->name, draft_field(draft, "NAME"));
}

// Raw definitions come in the order of their blocks, so an edited one takes the old one's place.
static xmlNode *vacant_block(struct patch *patch, const struct draft *draft)
{
    const struct edit_text *vacant = NULL;
    for (size_t i = 0; draft->raw_reason && i < patch->edit->texts.count; i++) {
        const struct edit_text *text = patch->edit->texts.items[i];
        if (text->is_kept && text->first < draft->first_token)
            vacant = NULL;
        else if (text->is_kept)
            break;
        else if (!vacant && !map_get(&patch->replaced, text->origin->id) &&
                 !map_get(&patch->edit->pack_uses, text->origin->id))
            vacant = text;
    }
    if (!vacant || !vacant->origin->id)
        return NULL;
    map_set(patch->t->arena, &patch->replaced, vacant->origin->id, vacant);
    return map_get(&patch->document.by_id, vacant->origin->id);
}

static void place_new(struct patch *patch, const struct draft *draft, xmlNode *block)
{
    struct document *document = &patch->document;
    xmlNode *vacant = vacant_block(patch, draft);
    bool is_constant = text_starts_with(draft->type, "constant_");
    if (vacant) {
        // Its comment is in the text, and so is the new block's already.
        document_remove(document, document_part(vacant, "comment"));
        xmlSetProp(block, BAD_CAST "id", BAD_CAST document_attribute(document, vacant, "id"));
        replace_block(document, vacant, block);
        return;
    }
    if (is_constant && patch->constant)
        move_into(document_add(document, patch->constant, "<next/>"), block);
    else
        place_loose(patch, block, draft_height(draft));
    patch->constant = is_constant ? block : patch->constant;
}

static const struct edit_item *item_of(const struct patch *patch, const struct draft *draft)
{
    const char *name =
        draft->raw_reason && draft->defines ? draft->defines->name : draft_field(draft, "NAME");
    const struct edit_item *item = map_get(&patch->edit->items_by_name, name);
    // What a function declares is new, whatever its name.
    return draft->defines && draft->defines->first < patch->t->tree->unit->own_count &&
                   syntax_enclosing(draft->defines, "FunctionDecl")
               ? NULL
               : item;
}

// Whether the project lacks it. Code that a block writes for itself is copied if the edit uses it.
static bool is_wanted(const struct patch *patch, const struct draft *draft,
                      const struct edit_item *item)
{
    const struct edit *edit = patch->edit;
    if (is_in_kept_text(edit, draft->raw_reason || !draft->defines ? draft->last_token
                                                                   : draft->defines->last))
        return false;
    // A pattern writes pragmas of its own, and a cast a typedef.
    if (!draft->defines)
        return draft->raw_reason ? !strstr(draft_field(draft, "TEXT"), "-Wunused-parameter")
                                 : !map_get(&edit->before->extensions, draft_field(draft, "NAME"));
    const struct syntax *routine = syntax_enclosing(draft->defines, "FunctionDecl");
    const struct edit_item *owner =
        routine ? map_get(&patch->edit->items_by_name, routine->name) : NULL;
    if (owner || (item && item->is_changed))
        return !owner || owner->is_changed;
    if (!item)
        return !text_starts_with(draft->defines->name, "bcl_any_");
    return !has_own_block(item) && !comes_from(item, "raw_definition") &&
           map_get(&patch->needed, item->name);
}

void note_uses(struct patch *patch, const struct syntax *node)
{
    if (syntax_is(node, "DeclRefExpr"))
        map_set(patch->t->arena, &patch->needed, node->name, node->name);
    for (size_t i = 0; i < node->children.count; i++)
        note_uses(patch, syntax_at(node, i));
}

// By the host, or as another copy on the device.
static bool is_still_used(const struct edit *edit, const struct edit_item *function)
{
    const struct node *copies = edit->before->program.instances[SIDE_HOST];
    bool found = false;
    for (size_t i = 0; i < node_count(copies); i++)
        found |= node_at(copies, i)->symbol->origin == function->origin;
    list_foreach (const struct edit_item *other, &edit->items)
        found |= other->origin == function->origin && other->text_after;
    return found;
}

static void remove_gone(struct patch *patch)
{
    const struct edit *edit = patch->edit;
    struct document *document = &patch->document;
    list_foreach (const struct edit_item *item, &edit->items) {
        bool is_gone = item->is_changed && !item->text_after && !item->is_from_pack;
        if (is_gone && (comes_from(item, "kernel_define") ||
                        (comes_from(item, "function_define") && !is_still_used(edit, item))))
            document_remove(document, map_get(&document->by_id, item->origin->id));
    }
    list_foreach (const struct edit_text *text, &edit->texts) {
        if (!text->is_kept && !map_get(&edit->pack_uses, text->origin->id))
            document_remove(document, map_get(&document->by_id, text->origin->id));
    }
}

// Gives a definition and its parameters the project's names in the place of those in the code.
static void restore_names(struct patch *patch, const struct edit_item *item, struct draft *draft)
{
    const struct merge merge = {.patch = patch, .item = item};
    list_foreach (struct draft_part *part, &draft->parts) {
        if (part->text)
            part->text = name_in_blocks(&merge, draft, part->name, part->text).name;
    }
    for (struct draft *each = draft_socket(draft, "PARAMETERS"); each; each = each->next)
        restore_names(patch, item, each);
}

// A definition of the edited code that the project lacks.
struct change {
    const struct edit_item *item;
    struct draft *draft;
    xmlNode *new_block; // null if it went into a block of the project
};

static struct change *make_change(struct patch *patch, const struct edit_item *item,
                                  struct draft *draft)
{
    struct change *change = arena_alloc(patch->t->arena, sizeof *change);
    *change = (struct change){.item = item, .draft = draft};
    // What is unchanged and has no block of its own is only copied.
    bool replaces = item && item->symbol && (item->is_changed || has_own_block(item));
    xmlNode *block = replaces ? map_get(&patch->document.by_id, item->origin->id) : NULL;
    if (block)
        merge_item(patch, item, draft, block);
    else
        change->new_block = merge_new(patch, item, draft);
    return change;
}

static void place_all(struct patch *patch, const struct list *drafts)
{
    // Backwards, since code comes after what it uses.
    struct list changes = {0};
    for (size_t i = drafts->count; i-- > 0;) {
        const struct edit_item *item = item_of(patch, drafts->items[i]);
        if (is_wanted(patch, drafts->items[i], item))
            list_add(patch->t->arena, &changes, make_change(patch, item, drafts->items[i]));
    }
    for (size_t i = changes.count; i-- > 0;) {
        const struct change *change = changes.items[i];
        if (change->new_block) {
            place_new(patch, change->draft, change->new_block);
        } else {
            restore_names(patch, change->item, change->draft);
            update_users(patch, change->item, change->draft);
        }
    }
    remove_gone(patch);
}

static void write_project(struct translator *t, void *context)
{
    enum { COLUMN_WIDTH = 1100 };
    struct patch patch = {.edit = context, .t = t};
    struct list drafts = edit_drafts(patch.edit, t);
    edit_draft_original(patch.edit);
    patch.edit->kept.count = 0;
    if (edit_propagate(patch.edit) &&
        document_read(&patch.document, patch.edit->project, t->diagnostics)) {
        document_corner(&patch.document, &patch.y, &patch.x);
        patch.x += COLUMN_WIDTH;
        place_all(&patch, &drafts);
        buffer_add_text(&t->writer.xml, document_text(&patch.document));
    }
    document_finish(&patch.document);
}

static const char *unused_id_prefix(struct arena *arena, const char *project)
{
    const char *prefix = "e1_";
    for (int count = 2; strstr(project, prefix); count++)
        prefix = arena_printf(arena, "e%d_", count);
    return prefix;
}

static enum status apply_edit(struct compilation *compilation, struct edit *edit,
                              const struct unit *original, const struct unit *edited,
                              struct import_result *result)
{
    struct syntax_tree before;
    struct syntax_tree after;
    syntax_tree_init(&before, edit->arena, original);
    syntax_tree_init(&after, edit->arena, edited);
    result->kernels = kernel_names(&after);
    const char *id_prefix = unused_id_prefix(edit->arena, edit->project);
    edit->original = &before;
    edit_read_origins(edit);
    if (!edit_compare(edit, &before, &after))
        return STATUS_PROJECT_FAULT;

    result->xml = rounds_run(
        &(struct rounds){compilation, &after, id_prefix, write_project, edit, true, edit_review});
    if (!result->xml)
        return STATUS_PROJECT_FAULT;
    struct translator speller = translator_for(compilation, &after, id_prefix);
    edit_warn_of_sizes(edit, &speller, result->xml);
    return STATUS_OK;
}

// The blocks' own code, which the edit is compared with.
static bool read_before(struct compilation *before, const struct source *edited, struct edit *edit,
                        struct unit *unit)
{
    const char *bytes = text_file_encode(&before->arena, edit->project);
    compilation_check(before, bytes, strlen(bytes));
    survey_blocks(edit->arena, &before->program, &edit->facts);
    compilation_emit(before);
    struct source source = {.main = {edited->main.name, buffer_text(&before->kernel.text)},
                            .sandbox = edited->sandbox,
                            .limits = edited->limits};
    struct diagnostics ignored = {.arena = &before->arena};
    return before->program.host && unit_read(unit, &source, &ignored) == STATUS_OK;
}

enum status import_into_project(struct compilation *compilation, const struct source *source,
                                const char *project, struct import_result *result)
{
    struct compilation before;
    compilation_init(&before, compilation->catalogue);
    struct edit edit = {.compilation = compilation,
                        .arena = &compilation->arena,
                        .diagnostics = &compilation->diagnostics,
                        .project = project,
                        .source = source->main.text,
                        .before = &before};
    struct unit original = {0};
    struct unit edited;
    *result = (struct import_result){0};
    enum status status = unit_read(&edited, source, edit.diagnostics);
    if (status == STATUS_OK && read_before(&before, source, &edit, &original)) {
        status = apply_edit(compilation, &edit, &original, &edited, result);
    } else if (status == STATUS_OK) {
        report_error(edit.diagnostics, NULL, "not-editable",
                     "The blocks have errors, so their code has gaps. Mend those first.");
        status = STATUS_PROJECT_FAULT;
    }
    // The places of these are in the arena that is about to end.
    list_foreach (struct diagnostic *diagnostic, &edit.diagnostics->items) {
        struct origin *origin = &diagnostic->origin;
        *origin = origin_copy(edit.arena, origin);
        origin->line = 0;
    }
    unit_finish(&original);
    unit_finish(&edited);
    compilation_finish(&before);
    return status;
}
