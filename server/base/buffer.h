// Growing text on the heap. A zeroed struct is an empty buffer.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <string.h>

struct buffer {
    char *bytes; // NUL-terminated, or null while nothing was added
    size_t length;
    size_t capacity;
};

void buffer_add(struct buffer *buffer, const char *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char character);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_drop_front(struct buffer *buffer, size_t length);

// Never null.
const char *buffer_text(const struct buffer *buffer);

// Moves the text into the arena and empties the buffer.
char *buffer_move(struct buffer *buffer, struct arena *arena);
void buffer_finish(struct buffer *buffer);

// Null equals nothing. Tables are searched with this, where most texts differ at once.
static inline bool text_equal(const char *left, const char *right)
{
    return left && right && *left == *right && strcmp(left, right) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// The position of the text among the names, or `count` if it is none of them.
size_t text_position(const char *const *names, size_t count, const char *text);
bool text_ends_with(const char *text, const char *suffix);
// Whether it is one of the words, which spaces or commas part.
bool text_has_word(const char *words, const char *word);

// The text as one word of a shell's command.
const char *shell_quoted(struct arena *arena, const char *text);
