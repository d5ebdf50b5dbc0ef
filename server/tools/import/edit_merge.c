// Builds the XML of an edited definition from the blocks that can stay, and from drafts.
#include "tools/import/edit_merge.h"

static xmlNode *merge_draft(struct merge *merge, const struct draft *after, bool has_lines);
static void merge_stack(struct merge *merge, xmlNode *parent, const char *socket,
                        const struct draft *after, const struct draft *end);

static void fill_hole(struct merge *merge, const struct hole *hole)
{
    if (hole->is_stack)
        merge_stack(merge, hole->block->xml, hole->socket, hole->first, hole->end);
    else
        fill_value(&merge->patch->document, hole->block->xml, hole->socket,
                   merge_draft(merge, hole->first, false));
}

static void keep_fields(struct merge *merge, const struct old_block *block, const struct fit *fit)
{
    list_foreach (const struct fit_field *field, &fit->fields)
        names_hide(merge, field->draft, block);
    list_foreach (const struct old_block *staying, &fit->staying)
        names_adopt(merge, staying);
    list_foreach (const struct fit_field *field, &fit->fields) {
        if (field->own_name && text_equal(field->name, "NAME"))
            names_declare(merge, field->draft, block);
        if (field->own_name)
            write_field(merge, block->xml, field->own_name, field->draft, field->name);
    }
}

static void keep(struct merge *merge, struct old_block *block, const struct fit *fit)
{
    list_foreach (struct old_block *staying, &fit->staying) {
        staying->result = staying->xml;
        staying->is_in_place = staying != block;
        note_kept(merge->patch->edit, staying->id);
    }
    keep_fields(merge, block, fit);
    list_foreach (const struct hole *hole, &fit->holes)
        fill_hole(merge, hole);
    if (block->draft) {
        merge_comments(merge, block->xml, fit->comment_before, fit->comment_after);
        return;
    }
    // Only braces: their comment stood above the first statement, and names end with them.
    list_foreach (const struct hole *hole, &fit->holes) {
        drop_comment_lines(merge, block->xml, block->first->comment,
                           hole->first ? hole->first->comment : NULL);
        for (const struct draft *draft = hole->first; draft && draft != hole->end;
             draft = draft->next)
            names_hide(merge, draft, block);
    }
}

static bool try_to_keep(struct merge *merge, struct old_block *block, const struct draft *after,
                        const struct draft *end)
{
    struct fit fit;
    bool fits = !block->result && block_fits(merge, block, after, end, &fit);
    if (fits)
        keep(merge, block, &fit);
    return fits;
}

// The draft's own element, in no socket yet. The rounds can then tell whose faults it has.
static xmlNode *new_block(struct merge *merge, const struct draft *after, const char *id)
{
    struct draft *bare = arena_alloc(merge->arena, sizeof *bare);
    *bare = *after;
    bare->id = id;
    bare->next = NULL;
    bare->comment = NULL;
    bare->parts = (struct list){0};
    list_foreach (const struct draft_part *part, &after->parts) {
        if (part->text)
            list_add(merge->arena, &bare->parts, part);
    }
    if (after->raw_reason && after->from)
        note_uses(merge->patch, after->from);
    return document_add(&merge->patch->document, NULL, edit_fragment(merge->patch->t, bare, ""));
}

// Whether the field or socket is as it was, though the block does not spell it as the draft does.
static bool is_left_to_block(struct merge *merge, const struct old_block *block,
                             const struct draft *before, const struct draft_part *part)
{
    const struct document *document = &merge->patch->document;
    if (!draft_is(before, block->type) || is_distrusted(merge->patch->edit, block->id))
        return false;
    if (part->text) {
        bool is_automatic = text_equal(part->name, "TYPE") &&
                            text_equal(document_field(document, block->xml, "TYPE"), "auto") &&
                            text_equal(part->text, draft_field(before, "TYPE"));
        if (is_automatic)
            note_kept(merge->patch->edit, block->id);
        return is_automatic;
    }
    // An empty socket may stand for a number.
    const struct draft *old = draft_socket(before, part->name);
    bool is_default = draft_is(old, "math_number") && draft_is(part->block, "math_number") &&
                      text_equal(draft_field(old, "NUM"), draft_field(part->block, "NUM"));
    list_foreach (const struct old_block *child, &block->children)
        is_default &= child->is_disabled || !text_equal(child->socket, part->name);
    for (size_t i = 0; is_default && i < block->children.count; i++) {
        struct old_block *child = block->children.items[i];
        child->is_in_place |= text_equal(child->socket, part->name);
    }
    return is_default;
}

// Gives a block of the draft's type the draft's mutation, and no other sockets.
static void reshape(struct merge *merge, const struct old_block *block, const struct draft *after,
                    xmlNode *fresh)
{
    struct document *document = &merge->patch->document;
    xmlNode *mutation = document_part(fresh, "mutation");
    document_remove(document, document_part(block->xml, "mutation"));
    if (mutation)
        move_into(block->xml, mutation);
    list_foreach (const struct old_block *child, &block->children) {
        if (!has_part(after, child->socket))
            document_remove(document, document_part(block->xml, child->socket));
    }
    document_remove(document, fresh);
}

static void write_parts(struct merge *merge, xmlNode *xml, const struct draft *after,
                        const struct old_block *same)
{
    const struct draft *before = map_get_at(&merge->partners, after);
    list_foreach (const struct draft_part *part, &after->parts) {
        if (same && is_left_to_block(merge, same, before, part))
            continue;
        if (part->text)
            write_field(merge, xml, part->name, after, part->name);
        else if (part->is_stack)
            merge_stack(merge, xml, part->name, part->block, NULL);
        else
            fill_value(&merge->patch->document, xml, part->name,
                       part->block ? merge_draft(merge, part->block, false) : NULL);
    }
}

// The block takes what the draft says, or else a new one takes its place. `block` may be null.
static xmlNode *write_draft(struct merge *merge, const struct draft *after, struct old_block *block,
                            bool has_lines)
{
    bool is_same = block && draft_is(after, block->type);
    xmlNode *xml = new_block(merge, after, block ? block->id : NULL);
    if (is_same)
        reshape(merge, block, after, xml);
    else if (block)
        inherit_looks(&merge->patch->document, xml, block->xml);
    xml = is_same ? block->xml : xml;
    if (block)
        block->result = xml;
    names_declare(merge, after, block);
    write_parts(merge, xml, after, is_same ? block : NULL);
    const struct draft *before = block ? map_get_at(&merge->partners, after) : NULL;
    if (has_lines || after->raw_reason)
        merge_comments(merge, xml, before ? before->comment : NULL, after->comment);
    return xml;
}

static xmlNode *merge_draft(struct merge *merge, const struct draft *after, bool has_lines)
{
    struct old_block *block = old_block_for(merge, after);
    block = block && !block->result ? block : NULL;
    if (block && !block->stack && try_to_keep(merge, block, after, NULL))
        return block->xml;
    // A value of another type is another value.
    bool is_successor = block && (has_lines || draft_is(after, block->type));
    return write_draft(merge, after, is_successor ? block : NULL, has_lines);
}

// The end of the drafts from `after` on that come from the block.
static const struct draft *end_of_part(const struct merge *merge, const struct old_block *block,
                                       const struct draft *after, const struct draft *end)
{
    const struct draft *last = after;
    bool is_single = block->draft == block->first && block->first->next == block->end;
    for (after = after->next; !is_single && after != end; after = after->next) {
        const struct old_block *other = old_block_for(merge, after);
        if (other && !old_block_holds(block, other))
            break;
        last = other ? after : last;
    }
    return last->next;
}

// One block may have written several statements, as a group does. Tries the outermost first.
static struct old_block *keep_statement(struct merge *merge, struct old_block *block,
                                        const struct draft **after, const struct draft *end)
{
    struct old_block *outer = block->parent->stack == block->stack && !block->is_member
                                  ? keep_statement(merge, block->parent, after, end)
                                  : NULL;
    if (outer || block->was_tried)
        return outer;
    block->was_tried = true;
    const struct draft *own_end = end_of_part(merge, block, *after, end);
    if (!try_to_keep(merge, block, *after, own_end))
        return NULL;
    *after = own_end;
    return block;
}

// False if the hint needs a block here. It may have one elsewhere, or follow from another's.
static bool leave_hint(struct merge *merge, const struct draft *after)
{
    struct old_block *block = old_block_for(merge, after);
    const struct draft *before = map_get_at(&merge->partners, after);
    if (!block)
        return draft_is(before, after->type) &&
               text_equal(draft_field(before, "VAR"), draft_field(after, "VAR"));
    block->is_anchored &= draft_is(after, block->type) && !block->result &&
                          !is_distrusted(merge->patch->edit, block->id);
    if (block->is_anchored)
        merge_draft(merge, after, true);
    return block->is_anchored;
}

// Moves on past the drafts that the result stands for. Null if they need no block here.
static xmlNode *merge_statement(struct merge *merge, const struct draft **after,
                                const struct draft *end)
{
    const struct draft *draft = *after;
    struct old_block *block = old_block_for(merge, draft);
    const struct old_block *kept =
        block && block->stack ? keep_statement(merge, block, after, end) : NULL;
    if (kept)
        return kept->xml;
    *after = draft->next;
    if (is_hint(draft->type) && leave_hint(merge, draft))
        return NULL;
    if (block)
        block->is_anchored = false;
    return merge_draft(merge, draft, true);
}

static void merge_stack(struct merge *merge, xmlNode *parent, const char *socket,
                        const struct draft *after, const struct draft *end)
{
    struct list blocks = {0};
    size_t outer_count = merge->visible.count;
    while (after && after != end) {
        const struct draft *draft = after;
        size_t visible_count = merge->visible.count;
        xmlNode *block = merge_statement(merge, &after, end);
        if (block)
            list_add(merge->arena, &blocks, block);
        if (text_starts_with(draft->type, "loop_") && after == draft->next)
            names_leave_scope(merge, visible_count);
    }
    if (!text_equal(socket, "PARAMETERS"))
        names_leave_scope(merge, outer_count);
    fill_stack(&merge->patch->document, parent, socket, &blocks);
}

xmlNode *merge_new(struct patch *patch, const struct edit_item *item, const struct draft *draft)
{
    struct merge merge = {.patch = patch, .arena = patch->t->arena, .item = item};
    return write_draft(&merge, draft, NULL, true);
}

void merge_into(struct patch *patch, const struct edit_item *item, xmlNode *block,
                const struct draft *before, const struct draft *after)
{
    struct merge merge = {.patch = patch, .arena = patch->t->arena, .item = item};
    pair_drafts(&merge, before, after);
    read_old_blocks(&merge, block, before, !has_own_block(item));
    names_adopt(&merge, merge.root);
    xmlNode *result = merge_draft(&merge, after, true);
    restore_idle_blocks(&merge, merge.root);
    if (result != block)
        replace_block(&patch->document, block, result);
}
