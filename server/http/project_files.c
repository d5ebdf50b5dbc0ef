#include "http/project_files.h"

#include "base/files.h"
#include "base/replacement.h"
#include "base/unicode.h"
#include "compiler/project/xml_reader.h"
#include "runtime/common/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool project_name_is_valid(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || name[i] == '/')
            return false;
    }
    return length > 0 && length + strlen(".xml") <= NAME_MAX && *name != '.' &&
           utf8_is_valid(name, length);
}

bool project_read(const char *path, struct buffer *contents)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return false;
    struct stat status;
    int problem = fstat(file, &status) != 0 || !S_ISREG(status.st_mode)     ? EINVAL
                  : status.st_size > MAX_PROJECT_BYTES                      ? EFBIG
                  : file_read_descriptor(file, MAX_PROJECT_BYTES, contents) ? 0
                                                                            : errno;
    close(file);
    errno = problem;
    return problem == 0;
}

bool project_write(const char *path, const struct buffer *contents)
{
    return file_replace(path, REPLACE_REFUSES_LINKS | REPLACE_ALWAYS_SYNCS, contents->bytes,
                        contents->length);
}

const char *project_etag(struct arena *arena, const struct buffer *contents)
{
    return arena_printf(arena, "\"%zx-%016" PRIx64 "\"", contents->length,
                        hash_bytes(HASH_START, buffer_text(contents), contents->length));
}

int project_folder_lock(const char *folder)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return lock;
}

void project_folder_unlock(int lock)
{
    if (lock < 0)
        return;
    fsync(lock);
    // Not left to close: a run's child may hold a copy of the descriptor for a moment.
    flock(lock, LOCK_UN);
    close(lock);
}
