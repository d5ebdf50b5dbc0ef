#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
// A chunk per allocation lets the sanitizer see overruns.
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 64 * 1024 };
#endif
// A large project spent a fifth of its time in faults on small pages.
enum { HUGE_PAGE_SIZE = 2 * 1024 * 1024 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t used;
    size_t size;
    bool is_mapped;
    alignas(max_align_t) char bytes[];
};

void *require_memory(void *memory)
{
    if (!memory) {
        fputs("blockcl: out of memory\n", stderr);
        abort();
    }
    return memory;
}

static struct arena_chunk *add_chunk(struct arena_chunk **place, size_t size)
{
    struct arena_chunk *chunk = require_memory(calloc(1, sizeof *chunk + size));
    *chunk = (struct arena_chunk){.older = *place, .size = size};
    return *place = chunk;
}

static struct arena_chunk *add_huge_page(struct arena_chunk **place)
{
    void *page =
        mmap(NULL, HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct arena_chunk *chunk = require_memory(page == MAP_FAILED ? NULL : page);
    madvise(page, HUGE_PAGE_SIZE, MADV_HUGEPAGE); // small pages do if it is refused
    *chunk = (struct arena_chunk){
        .older = *place, .size = HUGE_PAGE_SIZE - sizeof *chunk, .is_mapped = true};
    return *place = chunk;
}

static struct arena_chunk *make_room(struct arena *arena, size_t size)
{
    // A large piece gets a chunk of its own, and the newest keeps its room.
    if (size > CHUNK_SIZE / 4 || CHUNK_SIZE == 0)
        return add_chunk(arena->newest ? &arena->newest->older : &arena->newest, size);
    if (arena->size >= HUGE_PAGE_SIZE / 4)
        return add_huge_page(&arena->newest);
    arena->size += CHUNK_SIZE;
    return add_chunk(&arena->newest, CHUNK_SIZE);
}

static void free_chunk(struct arena_chunk *chunk)
{
    if (chunk->is_mapped)
        munmap(chunk, HUGE_PAGE_SIZE);
    else
        free(chunk);
}

void *arena_alloc(struct arena *arena, size_t size)
{
    // A type's alignment divides its size, so short texts and small structs need no padding.
    size_t alignment = size % alignof(max_align_t) ? size & -size : alignof(max_align_t);
    struct arena_chunk *chunk = arena->newest;
    size_t start = chunk ? (chunk->used + alignment - 1) & -alignment : 0;
    if (!chunk || start + size > chunk->size) {
        chunk = make_room(arena, size);
        start = 0;
    }
    chunk->used = start + size;
    return chunk->bytes + start;
}

void arena_release(struct arena *arena, void *memory, size_t size)
{
    enum { WORTH_A_SEARCH = 256 * 1024 };
    for (struct arena_chunk **place = &arena->newest; size >= WORTH_A_SEARCH && *place;
         place = &(*place)->older) {
        struct arena_chunk *chunk = *place;
        if (chunk->bytes == memory && chunk->size == size) {
            *place = chunk->older;
            free_chunk(chunk);
            return;
        }
    }
}

void arena_finish(struct arena *arena)
{
    while (arena->newest) {
        struct arena_chunk *older = arena->newest->older;
        free_chunk(arena->newest);
        arena->newest = older;
    }
}

char *arena_copy(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length > 0)
        memcpy(copy, text, length);
    return copy;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    char *text = require_memory(length < 0 ? NULL : arena_alloc(arena, (size_t)length + 1));
    if ((size_t)length < sizeof short_text)
        memcpy(text, short_text, (size_t)length);
    else
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text;
}

char *arena_text(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void list_add(struct arena *arena, struct list *list, const void *item)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : 2;
        void **items = arena_alloc(arena, list->capacity * sizeof *items);
        if (list->count > 0)
            memcpy(items, list->items, list->count * sizeof *items);
        list->items = items;
    }
    list->items[list->count++] = (void *)item;
}

void list_add_all(struct arena *arena, struct list *list, const struct list *more)
{
    for (size_t i = 0; i < more->count; i++)
        list_add(arena, list, more->items[i]);
}

bool list_contains(const struct list *list, const void *item)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == item)
            return true;
    }
    return false;
}

struct list words_split(struct arena *arena, const char *text, const char *separators)
{
    struct list words = {0};
    for (char *rest = arena_text(arena, text); rest;) {
        const char *word = strsep(&rest, separators);
        if (*word)
            list_add(arena, &words, word);
    }
    return words;
}
