// The projects in the served folder. A function that returns false leaves the reason in errno.
#pragma once

#include "base/buffer.h"

// Whether NAME.xml can be one of them: not hidden, not elsewhere, and valid UTF-8.
bool project_name_is_valid(const char *name);
// Only a plain file is read: a link could lead out of the folder, and a named pipe would block.
bool project_read(const char *path, struct buffer *contents);
// The old file stays whole unless the new one is whole and on the disk.
bool project_write(const char *path, const struct buffer *contents);
const char *project_etag(struct arena *arena, const struct buffer *contents);

// Keeps other threads and other servers out between a comparison and a change.
int project_folder_lock(const char *folder);
// Also puts the change of name on the disk.
void project_folder_unlock(int lock);
