#include "base/map.h"

#include <stdio.h>
#include <string.h>

struct map_entry {
    const char *key;
    const void *value;
};

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static struct map_entry *find_slot(const struct map *map, const char *key)
{
    size_t mask = map->capacity - 1;
    size_t index = hash_bytes(HASH_START, key, strlen(key)) & mask;
    while (map->entries[index].key && strcmp(map->entries[index].key, key) != 0)
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 4;
    map->entries = arena_alloc(arena, map->capacity * sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key)
            *find_slot(map, old.entries[i].key) = old.entries[i];
    }
    arena_release(arena, old.entries, old.capacity * sizeof *old.entries);
}

void map_set(struct arena *arena, struct map *map, const char *key, const void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    struct map_entry *slot = find_slot(map, key);
    if (!slot->key)
        map->count++;
    *slot = (struct map_entry){key, value};
}

void *map_get(const struct map *map, const char *key)
{
    return key && map->capacity ? (void *)find_slot(map, key)->value : NULL;
}

void map_set_at(struct arena *arena, struct map *map, const void *address, const void *value)
{
    map_set(arena, map, arena_printf(arena, "%p", address), value);
}

void *map_get_at(const struct map *map, const void *address)
{
    char key[32];
    snprintf(key, sizeof key, "%p", address);
    return map_get(map, key);
}
