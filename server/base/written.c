#include "base/written.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct fingerprint finish(struct sha256_ctx *hash)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    struct fingerprint fingerprint = {0};
    sha256_digest(hash, sizeof digest, digest);
    base16_encode_update(fingerprint.text, sizeof digest, digest);
    return fingerprint;
}

struct fingerprint fingerprint_of(const char *bytes, size_t length)
{
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, length, (const uint8_t *)bytes);
    return finish(&hash);
}

static bool hash_descriptor(int file, struct sha256_ctx *hash)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        errno = EINVAL;
        return false;
    }
    uint8_t chunk[64 * 1024];
    ssize_t length = 0;
    while ((length = TEMP_FAILURE_RETRY(read(file, chunk, sizeof chunk))) > 0)
        sha256_update(hash, (size_t)length, chunk);
    return length == 0;
}

bool fingerprint_of_file(const char *path, struct fingerprint *fingerprint)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return false;
    struct sha256_ctx hash;
    sha256_init(&hash);
    bool ok = hash_descriptor(file, &hash);
    close(file);
    *fingerprint = finish(&hash);
    return ok;
}

// An empty file, named after the fingerprint.
static bool note_of(const struct fingerprint *fingerprint, char path[PATH_MAX])
{
    const char *state = getenv("XDG_STATE_HOME");
    bool has_own = state && *state == '/';
    const char *base = has_own ? state : getenv("HOME");
    return base && *base == '/' &&
           snprintf(path, PATH_MAX, "%s%s/blockcl/written/%s", base, has_own ? "" : "/.local/state",
                    fingerprint->text) < PATH_MAX;
}

void written_remember(const struct fingerprint *fingerprint)
{
    char path[PATH_MAX];
    if (note_of(fingerprint, path) && folder_make_above(path, 0700))
        file_write(path, "", 0);
}

void written_forget(const struct fingerprint *fingerprint)
{
    char path[PATH_MAX];
    if (note_of(fingerprint, path))
        unlink(path);
}

bool written_by_blockcl(const struct fingerprint *fingerprint)
{
    char path[PATH_MAX];
    return note_of(fingerprint, path) && access(path, F_OK) == 0;
}
