// base/ holds what every other folder uses, and knows nothing of blocks or OpenCL: memory, lists,
// buffers and maps; diagnostics and their translations; text; and files, on disk or in the binary.
//
// Nearly all memory comes from an arena, which hands out pieces of large chunks and frees them all
// at once. A compile has one arena, so its trees and texts may point at each other freely and need
// no owners. A zeroed struct is an empty arena, and the same goes for lists, buffers and maps.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct arena {
    struct arena_chunk *newest;
    size_t size; // of its shared chunks, counted until they are huge pages
};

// A growing list of pointers in an arena. A zeroed struct is an empty list.
struct list {
    void **items;
    size_t count;
    size_t capacity;
};

// Returns `memory`, or aborts if it is null. Input limits bound every allocation, so running out
// is not a state to recover from.
void *require_memory(void *memory);

// The memory is zeroed.
void *arena_alloc(struct arena *arena, size_t size);
// Frees a large piece early, and leaves a small one. Nothing may use it afterwards.
void arena_release(struct arena *arena, void *memory, size_t size);
void arena_finish(struct arena *arena);

char *arena_copy(struct arena *arena, const char *text, size_t length);
// Null gives null.
char *arena_text(struct arena *arena, const char *text);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

void list_add(struct arena *arena, struct list *list, const void *item);
void list_add_all(struct arena *arena, struct list *list, const struct list *more);
bool list_contains(const struct list *list, const void *item);
// The pieces between any of the separators, without empty ones. A null text has none.
struct list words_split(struct arena *arena, const char *text, const char *separators);

// `list_foreach (struct span *span, &spans)` visits each item, and those that the loop adds too.
#define list_foreach(declaration, list) LIST_FOREACH_AS(declaration, list, __LINE__)
// A loop cannot declare variables of two types, so there are two. If a break leaves the inner one,
// `inside` stays set, and that ends the outer. The line number keeps nested loops' names apart.
#define LIST_FOREACH_AS(declaration, list, line) LIST_FOREACH(declaration, list, line)
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in brackets
#define LIST_FOREACH(declaration, list, line)                                                      \
    for (size_t at_##line = 0, inside_##line = 0;                                                  \
         !inside_##line && at_##line < (list)->count && (inside_##line = 1); at_##line++)          \
        for (declaration = (list)->items[at_##line]; inside_##line; inside_##line = 0)
// NOLINTEND(bugprone-macro-parentheses)
