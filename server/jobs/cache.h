// Built code, kept on disk by the hash of what it was built from. No job sees the folder. Any
// entry may be lost or damaged, and is then built again.
#pragma once

#include "base/buffer.h"

#include <nettle/sha2.h>
#include <pthread.h>

enum { DEFAULT_CACHE_MB = 256 };

// A hash that resists forgery, since students share entries by it. Start with a zeroed struct.
struct cache_key {
    unsigned char bytes[SHA256_DIGEST_SIZE];
};

void cache_key_add(struct cache_key *key, const void *bytes, size_t length);
void cache_key_add_text(struct cache_key *key, const char *text);

struct cache {
    const char *folder; // null if the user has none
    size_t most_bytes;
    pthread_mutex_t lock;
    size_t bytes; // as far as this process knows; SIZE_MAX before it has looked
};

// Makes it if need be. Null if the user has no cache that can be written.
const char *cache_folder(struct arena *arena);

void cache_init(struct cache *cache, struct arena *arena, size_t most_bytes);

// `contents` must be empty, and stays so if there is no sound entry.
bool cache_get(struct cache *cache, const struct cache_key *key, struct buffer *contents);
// Makes room by removing the entries that were used longest ago.
void cache_put(struct cache *cache, const struct cache_key *key, const char *bytes, size_t length);
