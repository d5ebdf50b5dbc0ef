// An entry is one file: its contents, then a hash of its key and contents.
#include "jobs/cache.h"

#include "base/files.h"
#include "base/replacement.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <nettle/base16.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 4096 };

void cache_key_add(struct cache_key *key, const void *bytes, size_t length)
{
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof key->bytes, key->bytes);
    sha256_update(&hash, length, bytes);
    sha256_digest(&hash, sizeof key->bytes, key->bytes);
}

void cache_key_add_text(struct cache_key *key, const char *text)
{
    cache_key_add(key, text, strlen(text));
}

const char *cache_folder(struct arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const char *folder = cache && *cache == '/' ? arena_printf(arena, "%s/blockcl", cache)
                         : home && *home == '/' ? arena_printf(arena, "%s/.cache/blockcl", home)
                                                : NULL;
    return folder && folder_make(folder, 0700) && access(folder, W_OK) == 0 ? folder : NULL;
}

void cache_init(struct cache *cache, struct arena *arena, size_t most_bytes)
{
    *cache = (struct cache){cache_folder(arena), most_bytes, PTHREAD_MUTEX_INITIALIZER,
                            .bytes = SIZE_MAX};
}

static void path_of(const struct cache *cache, const struct cache_key *key, char path[PATH_MAX])
{
    char name[BASE16_ENCODE_LENGTH(sizeof key->bytes) + 1] = "";
    base16_encode_update(name, sizeof key->bytes, key->bytes);
    snprintf(path, PATH_MAX, "%s/%s", cache->folder, name);
}

bool cache_get(struct cache *cache, const struct cache_key *key, struct buffer *contents)
{
    if (!cache->folder)
        return false;
    char path[PATH_MAX];
    path_of(cache, key, path);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0)
        return false;
    struct cache_key sum = *key;
    bool is_sound =
        file_read_descriptor(file, cache->most_bytes, contents) && contents->length >= sizeof sum;
    if (is_sound) {
        contents->length -= sizeof sum;
        cache_key_add(&sum, contents->bytes, contents->length);
        is_sound = memcmp(&sum, contents->bytes + contents->length, sizeof sum) == 0;
        contents->bytes[contents->length] = '\0';
        futimens(file, NULL);
    }
    close(file);
    if (!is_sound) {
        buffer_finish(contents);
        folder_remove(path);
    }
    return is_sound;
}

static size_t size_on_disk(size_t length)
{
    return (length / BLOCK_BYTES + 1) * BLOCK_BYTES;
}

struct entry {
    const char *name;
    double last_use;
    size_t bytes;
};

static int by_last_use(const void *left, const void *right)
{
    const struct entry *a = *(const struct entry *const *)left;
    const struct entry *b = *(const struct entry *const *)right;
    return (a->last_use > b->last_use) - (a->last_use < b->last_use);
}

// Files that a killed process left half written go the same way as entries.
static size_t trim(const struct cache *cache, size_t room_needed)
{
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return 0;
    struct arena arena = {0};
    struct list entries = {0};
    size_t total = room_needed;
    for (struct dirent *file = NULL; (file = readdir(folder));) {
        struct stat status;
        if ((file->d_name[0] == '.' && !text_starts_with(file->d_name, DRAFT_PREFIX)) ||
            fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        struct entry *entry = arena_alloc(&arena, sizeof *entry);
        *entry =
            (struct entry){arena_text(&arena, file->d_name),
                           (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9,
                           size_on_disk((size_t)status.st_size)};
        list_add(&arena, &entries, entry);
        total += entry->bytes;
    }
    // Going somewhat below the limit spares the next entries this search.
    size_t goal = total > cache->most_bytes ? cache->most_bytes / 8 * 7 : total;
    if (total > goal && entries.count > 0)
        qsort(entries.items, entries.count, sizeof *entries.items, by_last_use);
    for (size_t i = 0; total > goal && i < entries.count; i++) {
        const struct entry *entry = entries.items[i];
        unlinkat(dirfd(folder), entry->name, 0);
        total -= entry->bytes;
    }
    closedir(folder);
    arena_finish(&arena);
    return total;
}

void cache_put(struct cache *cache, const struct cache_key *key, const char *bytes, size_t length)
{
    size_t size = size_on_disk(length + sizeof *key);
    if (!cache->folder || size > cache->most_bytes / 2 || !folder_make(cache->folder, 0700))
        return;
    pthread_mutex_lock(&cache->lock);
    cache->bytes =
        cache->bytes > cache->most_bytes - size ? trim(cache, size) : cache->bytes + size;
    pthread_mutex_unlock(&cache->lock);

    char path[PATH_MAX];
    struct replacement entry;
    path_of(cache, key, path);
    if (!replacement_begin(&entry, path, 0))
        return;
    entry.syncs = false; // the sum shows an entry that a crash has spoilt
    struct cache_key sum = *key;
    cache_key_add(&sum, bytes, length);
    if (replacement_add(&entry, bytes, length) &&
        replacement_add(&entry, (const char *)&sum, sizeof sum))
        replacement_commit(&entry);
    replacement_cancel(&entry);
}
