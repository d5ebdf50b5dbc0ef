#include "block_tree.h"

#include <string.h>

struct block *block_make(struct arena *arena, const char *type)
{
    struct block *block = arena_alloc(arena, sizeof *block);
    block->origin.type = type;
    return block;
}

void block_add_field(struct arena *arena, struct list *fields, const char *name, const char *text)
{
    struct field *field = arena_alloc(arena, sizeof *field);
    *field = (struct field){.name = name, .text = text};
    list_add(arena, fields, field);
}

void block_add_socket(struct arena *arena, struct block *block, const char *name,
                      struct block *content)
{
    struct socket *socket = arena_alloc(arena, sizeof *socket);
    *socket = (struct socket){.name = name, .block = content};
    list_add(arena, &block->sockets, socket);
}

static void copy_fields(struct arena *arena, struct list *to, const struct list *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const struct field *field = from->items[i];
        block_add_field(arena, to, field->name, field->text);
    }
}

static struct block *copy_stack(struct arena *arena, const struct block *block)
{
    struct block *first = NULL;
    for (struct block **end = &first; block; block = socket_content(&block->next)) {
        *end = block_copy(arena, block);
        end = &(*end)->next.block;
    }
    return first;
}

struct block *block_copy(struct arena *arena, const struct block *block)
{
    struct block *copy = block_make(arena, block->origin.type);
    copy->origin.id = block->origin.id;
    copy_fields(arena, &copy->fields, &block->fields);
    copy_fields(arena, &copy->mutation, &block->mutation);
    copy_fields(arena, &copy->arguments, &block->arguments);
    for (size_t i = 0; i < block->sockets.count; i++) {
        const struct socket *socket = block->sockets.items[i];
        block_add_socket(arena, copy, socket->name, copy_stack(arena, socket_content(socket)));
    }
    return copy;
}

static void write_escaped(struct buffer *xml, const char *text)
{
    for (const char *at = text; *at; at++) {
        size_t length = strcspn(at, "<>&\"");
        buffer_add(xml, at, length);
        at += length;
        if (!*at)
            break;
        buffer_printf(xml, "&#%d;", *at);
    }
}

static void write_attribute(struct buffer *xml, const char *name, const char *value)
{
    if (!value)
        return;
    buffer_add_char(xml, ' ');
    buffer_add_text(xml, name);
    buffer_add_text(xml, "=\"");
    write_escaped(xml, value);
    buffer_add_char(xml, '"');
}

static void write_mutation(struct buffer *xml, const struct block *block)
{
    buffer_add_text(xml, "<mutation");
    for (size_t i = 0; i < block->mutation.count; i++) {
        const struct field *field = block->mutation.items[i];
        if (field_find(&block->mutation, field->name) == field)
            write_attribute(xml, field->name, field->text);
    }
    buffer_add_char(xml, '>');
    for (size_t i = 0; i < block->arguments.count; i++) {
        buffer_add_text(xml, "<arg");
        write_attribute(xml, "name", ((struct field *)block->arguments.items[i])->text);
        buffer_add_text(xml, "/>");
    }
    buffer_add_text(xml, "</mutation>");
}

static void write_stack(struct buffer *xml, const struct block *block);

static void write_parts(struct buffer *xml, const struct block *block)
{
    if (block->mutation.count + block->arguments.count > 0)
        write_mutation(xml, block);
    if (block->comment) {
        buffer_add_text(xml, "<comment>");
        write_escaped(xml, block->comment);
        buffer_add_text(xml, "</comment>");
    }
    for (size_t i = 0; i < block->fields.count; i++) {
        const struct field *field = block->fields.items[i];
        buffer_add_text(xml, "<field");
        write_attribute(xml, "name", field->name);
        write_attribute(xml, "id", field->id);
        buffer_add_char(xml, '>');
        write_escaped(xml, field->text);
        buffer_add_text(xml, "</field>");
    }
    // The reader takes <value> and <statement> alike.
    for (size_t i = 0; i < block->sockets.count; i++) {
        const struct socket *socket = block->sockets.items[i];
        buffer_add_text(xml, "<value");
        write_attribute(xml, "name", socket->name);
        buffer_add_char(xml, '>');
        write_stack(xml, socket_content(socket));
        buffer_add_text(xml, "</value>");
    }
}

static void write_stack(struct buffer *xml, const struct block *block)
{
    size_t open = 0;
    for (; block; block = socket_content(&block->next)) {
        buffer_add_text(xml, open++ > 0 ? "<next><block" : "<block");
        write_attribute(xml, "type", block->origin.type);
        write_attribute(xml, "id", block->origin.id);
        write_attribute(xml, "disabled", block->is_disabled ? "true" : NULL);
        buffer_add_char(xml, '>');
        write_parts(xml, block);
    }
    while (open-- > 0)
        buffer_add_text(xml, open > 0 ? "</block></next>" : "</block>\n");
}

void blocks_write(struct buffer *xml, const struct list *stacks)
{
    buffer_add_text(xml, "<xml>");
    for (size_t i = 0; i < stacks->count; i++)
        write_stack(xml, stacks->items[i]);
    buffer_add_text(xml, "</xml>");
}
