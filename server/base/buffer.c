#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_add(struct buffer *buffer, const char *bytes, size_t length)
{
    if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
        buffer->capacity = (buffer->length + length) / 2 * 3 + 64;
        buffer->bytes = require_memory(realloc(buffer->bytes, buffer->capacity));
    }
    if (length > 0)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char character)
{
    buffer_add(buffer, &character, 1);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    buffer_add(buffer, require_memory(length < 0 ? NULL : text), (size_t)length);
    free(text);
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
    if (length == 0)
        return;
    buffer->length -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_move(struct buffer *buffer, struct arena *arena)
{
    char *text = arena_copy(arena, buffer_text(buffer), buffer->length);
    buffer_finish(buffer);
    return text;
}

void buffer_finish(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

size_t text_position(const char *const *names, size_t count, const char *text)
{
    size_t position = 0;
    while (position < count && !text_equal(names[position], text))
        position++;
    return position;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool text_has_word(const char *words, const char *word)
{
    for (const char *at = words; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ", ");
        if (strlen(word) == length && strncmp(at, word, length) == 0)
            return true;
        at += length;
    }
    return false;
}

const char *shell_quoted(struct arena *arena, const char *text)
{
    static const char harmless[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._+-";
    if (*text && !text[strspn(text, harmless)])
        return text;
    struct buffer quoted = {0};
    buffer_add_char(&quoted, '\'');
    for (; *text; text++) {
        if (*text == '\'')
            buffer_add_text(&quoted, "'\\'");
        buffer_add_char(&quoted, *text);
    }
    buffer_add_char(&quoted, '\'');
    return buffer_move(&quoted, arena);
}
