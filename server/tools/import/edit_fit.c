// Decides whether a block can stay. Its drafts from before and after the edit are walked side by
// side. They may differ only in what its sockets wrote, and in a name or number that a field wrote.
#include "tools/import/edit_merge.h"

#include "compiler/lang/literal.h"

struct fitting {
    struct merge *merge;
    struct old_block *block;
    struct fit *fit;
};

static struct old_block *owner_of(const struct fitting *fitting, const struct draft *before)
{
    return map_get_at(&fitting->merge->owners, before);
}

static bool is_hole(const struct fit *fit, const struct old_block *block, const char *socket)
{
    bool found = false;
    list_foreach (const struct hole *hole, &fit->holes)
        found |= hole->block == block && text_equal(hole->socket, socket);
    return found;
}

static bool add_hole(struct fitting *fitting, struct hole hole)
{
    if (is_hole(fitting->fit, hole.block, hole.socket))
        return false;
    struct hole *copy = arena_alloc(fitting->merge->arena, sizeof *copy);
    *copy = hole;
    list_add(fitting->merge->arena, &fitting->fit->holes, copy);
    return true;
}

// If the code has a socket's blocks twice, an edit of one copy is no edit of the socket.
static bool is_written_once(const struct fitting *fitting, const struct old_block *inner)
{
    // Other statements may write several pieces, but only a pack repeats them.
    if (inner->is_in_stack &&
        !block_type_of(fitting->merge->patch->edit, inner->parent->type)->from_pack)
        return true;
    bool is_once = true;
    list_foreach (const struct old_block *child, &inner->parent->children)
        is_once &= child->spans.count <= 1 || !text_equal(child->socket, inner->socket);
    return is_once;
}

static const char *type_of(const struct syntax *node, bool is_converted)
{
    while (is_converted &&
           (syntax_is(node->parent, "ImplicitCastExpr") || syntax_is(node->parent, "ParenExpr")))
        node = node->parent;
    return type_outline(node->c.type);
}

// A socket converts its value as before, so C must do the same.
static bool keeps_type(const struct syntax *before, const struct syntax *after)
{
    return before && after &&
           (text_equal(type_of(before, false), type_of(after, false)) ||
            text_equal(type_of(before, false), type_of(after, true)));
}

static bool fit_draft(struct fitting *fitting, const struct draft *before,
                      const struct draft *after);

static bool fit_value(struct fitting *fitting, const struct draft *before,
                      const struct draft *after)
{
    if (!before || !after)
        return before == after;
    struct old_block *inner = owner_of(fitting, before);
    if (!inner || !old_block_holds(fitting->block, inner->parent) ||
        !is_written_once(fitting, inner))
        return fit_draft(fitting, before, after);
    return keeps_type(before->from, after->from) &&
           add_hole(fitting, (struct hole){inner->parent, inner->socket, after, NULL, false});
}

// The outermost block inside the one that is fitted, whose part of a stack has the draft.
static struct old_block *inner_statement(const struct fitting *fitting, const struct draft *before)
{
    struct old_block *inner = owner_of(fitting, before);
    if (!inner || !old_block_holds(fitting->block, inner->parent))
        return NULL;
    while (inner->parent != fitting->block && inner->stack && inner->parent->stack == inner->stack)
        inner = inner->parent;
    return inner;
}

// A hint's draft goes with the statements around it, wherever its block is.
static const struct draft *skip_hints(const struct fitting *fitting, const struct draft *before,
                                      const struct draft *end)
{
    while (before != end && is_hint(before->type) &&
           (!owner_of(fitting, before) || is_hint(owner_of(fitting, before)->type)))
        before = before->next;
    return before;
}

// Returns the first draft that the socket of `inner` has not written.
static const struct draft *skip_socket(const struct fitting *fitting, const struct old_block *inner,
                                       const struct draft *before, const struct draft *end)
{
    for (; (before = skip_hints(fitting, before, end)) != end; before = before->next) {
        const struct old_block *other = inner_statement(fitting, before);
        if (!other || other->parent != inner->parent || !text_equal(other->socket, inner->socket))
            break;
    }
    return before;
}

static bool fit_stack(struct fitting *fitting, const struct draft *before,
                      const struct draft *before_end, const struct draft *after,
                      const struct draft *end)
{
    while (before != before_end) {
        const struct draft *next = skip_hints(fitting, before, before_end);
        struct old_block *inner = next != before_end ? inner_statement(fitting, next) : NULL;
        if (inner && is_written_once(fitting, inner)) {
            struct hole hole = {inner->parent, inner->socket, after, NULL, true};
            before = skip_socket(fitting, inner, next, before_end);
            while (after != end &&
                   (before == before_end || map_get_at(&fitting->merge->partners, after) != before))
                after = after->next;
            hole.end = after;
            if (!add_hole(fitting, hole))
                return false;
            continue;
        }
        const struct old_block *owner = owner_of(fitting, before);
        if (after == end || (owner && !old_block_holds(fitting->block, owner)) ||
            !fit_draft(fitting, before, after))
            return false;
        before = before->next;
        after = after->next;
    }
    return after == end;
}

// A socket that wrote nothing is known only by its name.
static bool fit_empty_stack(struct fitting *fitting, const char *name, const struct draft *after)
{
    const struct block_type *type =
        block_type_of(fitting->merge->patch->edit, fitting->block->type);
    bool is_empty =
        text_equal(json_text_at(map_get(&type->parts, name), "type"), "input_statement");
    list_foreach (const struct old_block *child, &fitting->block->children)
        is_empty &= !child->stack || !text_equal(child->socket, name);
    return is_empty && add_hole(fitting, (struct hole){fitting->block, name, after, NULL, true});
}

static bool fit_part(struct fitting *fitting, const struct draft_part *before,
                     const struct draft *draft, const struct draft_part *after)
{
    if (!text_equal(before->name, after->name))
        return false;
    if (after->is_stack && !before->block && after->block)
        return fit_empty_stack(fitting, after->name, after->block);
    if (after->is_stack)
        return fit_stack(fitting, before->block, NULL, after->block, NULL);
    if (!after->text)
        return fit_value(fitting, before->block, after->block);
    struct fit_field *field = arena_alloc(fitting->merge->arena, sizeof *field);
    *field = (struct fit_field){draft, after->name, before->text, after->text, NULL};
    list_add(fitting->merge->arena, &fitting->fit->fields, field);
    return true;
}

static void add_lines(struct arena *arena, const char **text, const char *lines)
{
    if (lines)
        *text = *text ? arena_printf(arena, "%s\n%s", *text, lines) : lines;
}

static bool fit_draft(struct fitting *fitting, const struct draft *before,
                      const struct draft *after)
{
    bool fits =
        draft_is(after, before->type) && before->parts.count == after->parts.count &&
        (before->mutation == after->mutation || text_equal(before->mutation, after->mutation));
    add_lines(fitting->merge->arena, &fitting->fit->comment_before, before->comment);
    add_lines(fitting->merge->arena, &fitting->fit->comment_after, after->comment);
    for (size_t i = 0; fits && i < after->parts.count; i++)
        fits = fit_part(fitting, before->parts.items[i], after, after->parts.items[i]);
    return fits;
}

static bool list_staying(struct fitting *fitting, struct old_block *block)
{
    bool is_free = !block->result && !is_distrusted(fitting->merge->patch->edit, block->id);
    list_add(fitting->merge->arena, &fitting->fit->staying, block);
    list_foreach (struct old_block *child, &block->children) {
        if (is_free && !is_hole(fitting->fit, block, child->socket))
            is_free = list_staying(fitting, child);
    }
    return is_free;
}

static bool is_same_number(const char *left, const char *right)
{
    long double numbers[2];
    return literal_parse(left, &numbers[0]) && literal_parse(right, &numbers[1]) &&
           (numbers[0] == numbers[1] || (float)numbers[0] == numbers[1]);
}

// The one field among the staying blocks that can have written this, if the outermost has it.
static const char *source_of(const struct fitting *fitting, const struct fit_field *field,
                             bool is_number)
{
    const struct document *document = &fitting->merge->patch->document;
    const char *wanted =
        name_in_blocks(fitting->merge, field->draft, field->name, field->before).name;
    const char *found = NULL;
    list_foreach (const struct old_block *block, &fitting->fit->staying) {
        for (xmlNode *part = xmlFirstElementChild(block->xml); part;
             part = xmlNextElementSibling(part)) {
            const char *name = document_attribute(document, part, "name");
            const char *text = name && !xmlFirstElementChild(part)
                                   ? document_field(document, block->xml, name)
                                   : "";
            if (!(is_number ? is_same_number(text, wanted) : text_equal(text, wanted)))
                continue;
            if (found || block != fitting->block)
                return NULL;
            found = name;
        }
    }
    return found;
}

// A name must have changed alike wherever it stood. A number may have stood only once, since the
// block's own text can have the same.
static bool takes_change(const struct fitting *fitting, struct fit_field *field)
{
    bool is_number = text_equal(field->name, "NUM");
    bool is_alike = is_number || text_has_word("NAME VAR ARRAY", field->name);
    list_foreach (const struct fit_field *other, &fitting->fit->fields) {
        if (other != field && text_equal(other->before, field->before))
            is_alike &= !is_number && text_equal(other->after, field->after);
    }
    field->own_name = is_alike ? source_of(fitting, field, is_number) : NULL;
    return field->own_name != NULL;
}

// An unchanged name may have come to mean a new declaration.
static bool keeps_meaning(const struct fitting *fitting, const struct fit_field *field)
{
    const struct old_block *block = fitting->block;
    return !draft_is(field->draft, block->type) || !text_has_word("VAR ARRAY", field->name) ||
           field_agrees(fitting->merge, block->xml, field->draft, field->name);
}

bool block_fits(struct merge *merge, struct old_block *block, const struct draft *first,
                const struct draft *end, struct fit *fit)
{
    struct fitting fitting = {merge, block, fit};
    *fit = (struct fit){0};
    bool fits = block->stack ? fit_stack(&fitting, block->first, block->end, first, end)
                             : fit_draft(&fitting, block->draft, first);
    fits = fits && list_staying(&fitting, block);
    for (size_t i = 0; fits && i < fit->fields.count; i++) {
        struct fit_field *field = fit->fields.items[i];
        fits = text_equal(field->before, field->after) ? keeps_meaning(&fitting, field)
                                                       : takes_change(&fitting, field);
    }
    return fits;
}
