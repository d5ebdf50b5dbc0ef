// Builds draft blocks, estimates their height, and writes them as Blockly's XML.
#include "tools/import/draft.h"

#include "base/unicode.h"

#include <stdlib.h>

static void add_part(struct draft *draft, struct draft_part part)
{
    struct draft_part *copy = arena_alloc(draft->arena, sizeof *copy);
    *copy = part;
    list_add(draft->arena, &draft->parts, copy);
}

static struct draft_part *find_part(const struct draft *draft, const char *name)
{
    list_foreach (struct draft_part *part, &draft->parts) {
        if (text_equal(part->name, name))
            return part;
    }
    return NULL;
}

void draft_set_field(struct draft *draft, const char *name, const char *text)
{
    struct draft_part *part = find_part(draft, name);
    if (part)
        part->text = text;
    else
        add_part(draft, (struct draft_part){.name = name, .text = text ? text : ""});
}

void draft_plug(struct draft *draft, const char *name, struct draft *value)
{
    add_part(draft, (struct draft_part){.name = name, .block = value});
}

void draft_plug_stack(struct draft *draft, const char *name, struct draft *first)
{
    add_part(draft, (struct draft_part){.name = name, .block = first, .is_stack = true});
}

void draft_plug_all(struct draft *draft, const char *prefix, const struct list *values)
{
    draft->mutation = arena_printf(draft->arena, "items=\"%zu\"", values->count);
    for (size_t i = 0; i < values->count; i++)
        draft_plug(draft, arena_printf(draft->arena, "%s%zu", prefix, i), values->items[i]);
}

struct draft *draft_make(struct arena *arena, const char *form, va_list arguments)
{
    struct draft *draft = arena_alloc(arena, sizeof *draft);
    char *rest = arena_copy(arena, form, strlen(form));
    *draft = (struct draft){.arena = arena, .type = strsep(&rest, " ")};
    for (char *word = NULL; (word = strsep(&rest, " "));) {
        char *mark = word + strcspn(word, "=:");
        char kind = *mark;
        *mark = '\0';
        if (kind == '=')
            draft_set_field(draft, word, mark[1] ? mark + 1 : va_arg(arguments, char *));
        else
            (kind ? draft_plug_stack : draft_plug)(draft, word, va_arg(arguments, struct draft *));
    }
    return draft;
}

bool draft_is(const struct draft *draft, const char *type)
{
    return draft && text_equal(draft->type, type);
}

const char *draft_field(const struct draft *draft, const char *name)
{
    const struct draft_part *part = find_part(draft, name);
    return part ? part->text : NULL;
}

struct draft *draft_socket(const struct draft *draft, const char *name)
{
    const struct draft_part *part = find_part(draft, name);
    return part ? part->block : NULL;
}

bool draft_holds_raw(const struct draft *value)
{
    bool found = value && value->raw_reason;
    for (size_t i = 0; value && !found && i < value->parts.count; i++)
        found = draft_holds_raw(((const struct draft_part *)value->parts.items[i])->block);
    return found;
}

int draft_height(const struct draft *first)
{
    enum { ROW = 40, NESTING = 8, LINE = 18 };
    int height = 0;
    for (const struct draft *draft = first; draft; draft = draft->next) {
        int own = ROW;
        int stacks = 0;
        list_foreach (const struct draft_part *part, &draft->parts) {
            int inner = draft_height(part->block);
            for (const char *at = part->text; at && (at = strchr(at, '\n')); at++)
                own += LINE;
            if (part->is_stack)
                stacks += inner + ROW;
            else if (inner + NESTING > own)
                own = inner + NESTING;
        }
        height += own + stacks;
    }
    return height;
}

void stack_push(struct stack *stack, struct draft *draft)
{
    *(stack->last ? &stack->last->next : &stack->first) = draft;
    stack->last = draft;
}

void stack_append(struct stack *stack, struct stack more)
{
    if (!more.first)
        return;
    stack_push(stack, more.first);
    stack->last = more.last;
}

// Null for a letter that stands for itself. XML holds no control characters.
static const char *escape_of(uint32_t letter, bool is_quoted)
{
    static const char *const entities[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['\r'] = ""};
    if (letter < COUNT_OF(entities) && entities[letter])
        return entities[letter];
    if (letter == '"' && is_quoted)
        return "&quot;";
    return (letter < ' ' && letter != '\n' && letter != '\t') || (letter | 1) == 0xFFFF ? " "
                                                                                        : NULL;
}

static void write_escaped(struct buffer *xml, const char *text, bool is_quoted)
{
    while (*text) {
        uint32_t letter = '?';
        text += utf8_decode(text, &letter);
        if (escape_of(letter, is_quoted))
            buffer_add_text(xml, escape_of(letter, is_quoted));
        else
            utf8_encode(xml, letter);
    }
}

static void write_inside(struct draft_writer *writer, const struct draft *draft)
{
    struct buffer *xml = &writer->xml;
    if (draft->mutation)
        buffer_printf(xml, "<mutation %s/>", draft->mutation);
    list_foreach (const struct draft_part *part, &draft->parts) {
        if (!part->text)
            continue;
        buffer_printf(xml, "<field name=\"%s\">", part->name);
        write_escaped(xml, part->text, false);
        buffer_add_text(xml, "</field>");
    }
    if (draft->comment) {
        buffer_add_text(xml, "<comment>");
        write_escaped(xml, draft->comment, false);
        buffer_add_text(xml, "</comment>");
    }
    list_foreach (const struct draft_part *part, &draft->parts) {
        const char *element = part->is_stack ? "statement" : "value";
        if (!part->block)
            continue;
        buffer_printf(xml, "<%s name=\"%s\">", element, part->name);
        draft_write(writer, part->block, "");
        buffer_printf(xml, "</%s>", element);
    }
}

void draft_write(struct draft_writer *writer, const struct draft *first, const char *place)
{
    size_t depth = 0;
    for (const struct draft *draft = first; draft; draft = draft->next, depth++) {
        // As in the toolbox, a number gives way to whatever is dropped on it.
        bool is_shadow = draft_is(draft, "math_number") || draft_is(draft, "group_automatic");
        buffer_printf(&writer->xml, "%s<%s%s type=\"%s\"", depth > 0 ? "<next>\n" : "",
                      is_shadow ? "shadow" : "block", depth > 0 ? "" : place, draft->type);
        list_add(writer->arena, &writer->written, draft);
        buffer_add_text(&writer->xml, " id=\"");
        if (draft->id) {
            map_set(writer->arena, &writer->kept_ids, draft->id, draft);
            write_escaped(&writer->xml, draft->id, true);
        } else {
            buffer_printf(&writer->xml, "%s%zu", writer->id_prefix, writer->written.count);
        }
        buffer_add_text(&writer->xml, "\">");
        write_inside(writer, draft);
        if (is_shadow) {
            buffer_add_text(&writer->xml, "</shadow>");
            return;
        }
    }
    while (depth-- > 0)
        buffer_add_text(&writer->xml, depth > 0 ? "</block></next>" : "</block>");
}

struct draft *draft_with_id(const struct draft_writer *writer, const char *id)
{
    if (!id || !text_starts_with(id, writer->id_prefix))
        return map_get(&writer->kept_ids, id);
    size_t number = strtoul(id + strlen(writer->id_prefix), NULL, 10);
    return number > 0 && number <= writer->written.count ? writer->written.items[number - 1] : NULL;
}
