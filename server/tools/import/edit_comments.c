// The lines above a statement are its block's comment, and those of its values, of a routine's
// parameters, and of groups that have no code. Each line that is still there stays with its block.
#include "tools/import/edit_merge.h"

static struct list lines_of(struct arena *arena, const char *text)
{
    struct list lines = {0};
    char *rest = arena_text(arena, text);
    for (char *line = NULL; (line = strsep(&rest, "\n"));) {
        for (size_t length = strlen(line); length > 0 && strchr(" \t\r", line[length - 1]);)
            line[--length] = '\0';
        if (*line)
            list_add(arena, &lines, line);
    }
    return lines;
}

// A parameter's first line has its name before it.
static bool has_line(const struct list *lines, const char *wanted)
{
    bool found = false;
    list_foreach (const char *line, lines) {
        const char *colon = strstr(line, ": ");
        found |= text_equal(line, wanted) || (colon && text_equal(colon + 2, wanted));
    }
    return found;
}

static struct list own_lines(const struct merge *merge, const xmlNode *block)
{
    return lines_of(merge->arena, document_field(&merge->patch->document, block, "comment"));
}

// The element stays, since it has the place and size of the comment's bubble.
static void set_lines(struct merge *merge, xmlNode *block, const struct list *lines)
{
    struct document *document = &merge->patch->document;
    struct list old = own_lines(merge, block);
    struct buffer text = {0};
    bool is_same = old.count == lines->count;
    for (size_t i = 0; i < lines->count; i++) {
        is_same = is_same && text_equal(old.items[i], lines->items[i]);
        buffer_printf(&text, "%s%s", i > 0 ? "\n" : "", (const char *)lines->items[i]);
    }
    xmlNode *comment = document_part(block, "comment");
    if (!is_same && lines->count == 0)
        document_remove(document, comment);
    else if (!is_same)
        set_text(comment ? comment : document_add(document, block, "<comment/>"), text.bytes);
    buffer_finish(&text);
}

void drop_comment_lines(struct merge *merge, xmlNode *block, const char *before, const char *after)
{
    struct list had = lines_of(merge->arena, before);
    struct list has = lines_of(merge->arena, after);
    struct list lines = own_lines(merge, block);
    struct list kept = {0};
    list_foreach (const char *line, &lines) {
        if (has_line(&has, line) || !has_line(&had, line))
            list_add(merge->arena, &kept, line);
    }
    set_lines(merge, block, &kept);
}

// Those whose comments go above the block's code.
static void list_inner(struct merge *merge, const xmlNode *block, struct list *inner)
{
    xmlNode *parameters = document_part(block, "PARAMETERS");
    for (xmlNode *part = block->children; part; part = part->next) {
        if (part != parameters && xmlStrcasecmp(part->name, BAD_CAST "value") != 0)
            continue;
        for (xmlNode *each = socket_block(part); each;
             each = socket_block(document_part(each, "next"))) {
            list_add(merge->arena, inner, each);
            list_inner(merge, each, inner);
        }
    }
}

void merge_comments(struct merge *merge, xmlNode *block, const char *before, const char *after)
{
    if (before == after || text_equal(before, after))
        return;
    struct arena *arena = merge->arena;
    struct list inner = {0};
    struct list held = {0};
    list_inner(merge, block, &inner);
    list_foreach (xmlNode *each, &inner) {
        drop_comment_lines(merge, each, before, after);
        struct list lines = own_lines(merge, each);
        list_add_all(arena, &held, &lines);
    }
    struct list had = lines_of(arena, before);
    struct list has = lines_of(arena, after);
    struct list own = own_lines(merge, block);
    struct list lines = {0};
    list_foreach (const char *line, &has) {
        if (has_line(&own, line) || !(has_line(&had, line) || has_line(&held, line)))
            list_add(arena, &lines, line);
    }
    set_lines(merge, block, &lines);
}
