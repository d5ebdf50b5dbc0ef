// Files on disk. A function that returns false leaves the reason in errno.
#pragma once

#include "base/buffer.h"

// Reads to the end, or until `out` is longer than `limit`.
bool file_read_descriptor(int descriptor, size_t limit, struct buffer *out);
bool file_read(const char *path, size_t limit, struct buffer *out);
// Why a link, a pipe or a device is passed over.
extern const char file_is_not_plain[];
// The same as file_read, but never waits, as it would for a named pipe.
bool file_read_plain(const char *path, size_t limit, struct buffer *out);

// Empty if the file cannot be read.
const char *file_first_line(struct arena *arena, const char *path);

// Atomically, as replacement.h tells. Makes the folders above the file too.
bool file_write(const char *path, const char *bytes, size_t length);

// Adds the names in it, in order, but for those that start with a dot.
bool folder_list(const char *path, struct arena *arena, struct list *names);
bool folder_make(const char *path, unsigned mode);
bool folder_make_above(const char *path, unsigned mode);
// A new folder that only this user can enter, under `parent`. Null on failure.
char *folder_make_unique(struct arena *arena, const char *parent);
// Takes null.
void folder_remove(const char *path);

// The paths that match any of a shell's patterns, in the patterns' order.
struct list paths_matching(struct arena *arena, const char *const *patterns, size_t count);

// The absolute path, without links. Null if `path` is null, or leads nowhere.
const char *path_resolve(struct arena *arena, const char *path);
// Whether `path` is `folder` or under it, going by the text alone.
bool path_is_within(const char *path, const char *folder);
