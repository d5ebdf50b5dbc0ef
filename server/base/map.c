#include "base/map.h"

#include "runtime/common/hash.h"

#include <string.h>

struct map_entry {
    const char *key;
    const void *value;
};

// Multiplying by 2^64 over the golden ratio mixes a word into the high bits.
static uint64_t mix(uint64_t word)
{
    word *= UINT64_C(0x9E3779B97F4A7C15);
    return word >> 32 | word << 32;
}

static size_t hash_key(const struct map *map, const char *key)
{
    if (map->has_addresses)
        return mix((uintptr_t)key);
    uint64_t hash = HASH_START;
    size_t length = strlen(key);
    for (uint64_t word = 0; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = mix(hash ^ word);
    }
    return mix(hash_bytes(hash, key, length));
}

static struct map_entry *find_slot(const struct map *map, const void *key)
{
    size_t mask = map->capacity - 1;
    for (size_t index = hash_key(map, key);; index++) {
        struct map_entry *slot = &map->entries[index & mask];
        if (!slot->key || slot->key == key || (!map->has_addresses && strcmp(slot->key, key) == 0))
            return slot;
    }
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
    map->has_addresses = true;
    map_set(arena, map, address, value);
}

void *map_get_at(const struct map *map, const void *address)
{
    return map_get(map, address);
}

void map_set_count_at(struct arena *arena, struct map *map, const void *address, size_t count)
{
    size_t *copy = arena_alloc(arena, sizeof *copy);
    *copy = count;
    map_set_at(arena, map, address, copy);
}

size_t map_count_at(const struct map *map, const void *address)
{
    const size_t *count = map_get_at(map, address);
    return count ? *count : 0;
}
