// A hash table from text to pointers, in an arena. A zeroed struct is an empty map.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct map {
    struct map_entry *entries;
    size_t count;
    size_t capacity;
    bool has_addresses; // for keys
};

// The key is not copied. A null value reads as absent.
void map_set(struct arena *arena, struct map *map, const char *key, const void *value);
// Null if the key is absent or null.
void *map_get(const struct map *map, const char *key);

// The same with an address for a key. A map takes one kind of key.
void map_set_at(struct arena *arena, struct map *map, const void *address, const void *value);
void *map_get_at(const struct map *map, const void *address);
// The same with a number for a value. An absent key gives 0.
void map_set_count_at(struct arena *arena, struct map *map, const void *address, size_t count);
size_t map_count_at(const struct map *map, const void *address);
