#include "base/replacement.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with(int error)
{
    errno = error;
    return false;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// realpath would not do, since a link may lead to a file that is yet to be made.
static bool follow_links(char path[PATH_MAX], unsigned flags)
{
    enum { MOST_LINKS = 40 };
    char target[PATH_MAX];
    for (int links = 0;; links++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            return true;
        if (links == MOST_LINKS || flags & REPLACE_REFUSES_LINKS)
            return fail_with(ELOOP);
        int kept = target[0] == '/' ? 0 : folder_length(path);
        if (kept + length >= PATH_MAX)
            return fail_with(ENAMETOOLONG);
        memcpy(path + kept, target, (size_t)length);
        path[kept + length] = '\0';
    }
}

// These may lead to a plain file, but one that the shell has opened and goes on writing to.
static bool names_descriptor(const char *path)
{
    return text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/") ||
           text_starts_with(path, "/proc/");
}

static bool open_draft(struct replacement *replacement)
{
    static atomic_uint serial;
    const char *path = replacement->path;
    do {
        if (snprintf(replacement->draft, PATH_MAX, "%.*s" DRAFT_PREFIX "%d-%u", folder_length(path),
                     path, getpid(), serial++) >= PATH_MAX)
            return fail_with(ENAMETOOLONG);
        replacement->descriptor =
            open(replacement->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (replacement->descriptor < 0 && errno == EEXIST);
    return replacement->descriptor >= 0;
}

static bool open_in_place(struct replacement *replacement, unsigned flags)
{
    int mode = O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY;
    mode |= flags & REPLACE_NEVER_WAITS ? O_NONBLOCK : 0;
    mode |= flags & REPLACE_REFUSES_LINKS ? O_NOFOLLOW : 0;
    replacement->descriptor = open(replacement->path, mode);
    return replacement->descriptor >= 0;
}

bool replacement_begin(struct replacement *replacement, const char *path, unsigned flags)
{
    replacement->descriptor = -1;
    replacement->syncs = false;
    replacement->draft[0] = '\0';
    if (snprintf(replacement->path, PATH_MAX, "%s", path) >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    struct stat old;
    bool has_old = stat(path, &old) == 0;
    if (has_old && (!S_ISREG(old.st_mode) || names_descriptor(path)))
        return open_in_place(replacement, flags);
    // Renaming would get past a file's own protection.
    if (has_old ? access(path, W_OK) != 0 : errno != ENOENT || !*path)
        return false;
    if (!follow_links(replacement->path, flags))
        return false;
    if (!open_draft(replacement) &&
        !(errno == ENOENT && flags & REPLACE_MAKES_FOLDERS &&
          folder_make_above(replacement->path, 0777) && open_draft(replacement))) {
        replacement->draft[0] = '\0';
        return false;
    }
    // Only root can keep another's ownership, so a failure is no fault.
    if (has_old && fchown(replacement->descriptor, old.st_uid, old.st_gid) != 0)
        errno = 0;
    if (has_old)
        fchmod(replacement->descriptor, old.st_mode & ACCESSPERMS);
    replacement->syncs = has_old || flags & REPLACE_ALWAYS_SYNCS;
    return true;
}

bool replacement_add(struct replacement *replacement, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(replacement->descriptor, bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool replacement_close(struct replacement *replacement)
{
    int descriptor = replacement->descriptor;
    if (descriptor < 0)
        return true;
    if (replacement->syncs && fsync(descriptor) != 0)
        return false;
    replacement->descriptor = -1;
    return close(descriptor) == 0;
}

bool replacement_commit(struct replacement *replacement)
{
    if (!replacement_close(replacement) ||
        (replacement->draft[0] && rename(replacement->draft, replacement->path) != 0)) {
        replacement_cancel(replacement);
        return false;
    }
    replacement->draft[0] = '\0';
    return true;
}

void replacement_cancel(struct replacement *replacement)
{
    int error = errno;
    if (replacement->descriptor >= 0)
        close(replacement->descriptor);
    if (replacement->draft[0])
        unlink(replacement->draft);
    replacement->descriptor = -1;
    replacement->draft[0] = '\0';
    errno = error;
}

bool file_replace(const char *path, unsigned flags, const char *bytes, size_t length)
{
    struct replacement replacement;
    bool ok = replacement_begin(&replacement, path, flags) &&
              replacement_add(&replacement, bytes, length) && replacement_commit(&replacement);
    replacement_cancel(&replacement);
    return ok;
}
