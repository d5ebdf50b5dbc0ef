#include "jobs/file_saving.h"

#include "base/replacement.h"
#include "base/written.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

// What this job last saved under one path.
struct saved_version {
    struct fingerprint fingerprint;
    bool was_known; // before the job, so that some other file may have these contents
};

// A pipe may make it wait, but only as long as the job lives.
static bool write_all(const struct job *job, int file, const struct buffer *contents)
{
    for (size_t done = 0; done < contents->length;) {
        ssize_t length = write(file, contents->bytes + done, contents->length - done);
        if (length >= 0)
            done += (size_t)length;
        else if (errno != EAGAIN || !descriptor_wait(file, POLLOUT, job->watch->done_descriptor))
            return false;
    }
    return true;
}

// Nothing is lost with a file that is empty, or that has the new contents already.
static bool is_users_file(const char *path, const struct fingerprint *fresh,
                          const struct saved_version *earlier)
{
    struct stat status;
    struct fingerprint old;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return false;
    return !fingerprint_of_file(path, &old) ||
           !(text_equal(old.text, fresh->text) || written_by_blockcl(&old) ||
             (earlier && text_equal(old.text, earlier->fingerprint.text)));
}

// A loop that saves one file a thousand times leaves one fingerprint behind.
static void remember(struct file_service *service, const char *path, struct fingerprint fresh)
{
    struct arena *arena = service->job->arena;
    struct saved_version *version = map_get(&service->versions_by_path, path);
    if (!version) {
        version = arena_alloc(arena, sizeof *version);
        map_set(arena, &service->versions_by_path, arena_text(arena, path), version);
        list_add(arena, &service->versions, version);
    } else if (!version->was_known) {
        written_forget(&version->fingerprint);
    }
    *version = (struct saved_version){fresh, written_by_blockcl(&fresh)};
    written_remember(&fresh);
}

int saving_write(struct file_service *service, const char *path, unsigned replacement_flags,
                 bool spares_users_file)
{
    const struct buffer *contents = &service->parts;
    struct replacement replacement;
    if (!replacement_begin(&replacement, path, replacement_flags | REPLACE_NEVER_WAITS))
        return errno;
    bool is_plain_file = replacement.draft[0];
    struct fingerprint fresh = fingerprint_of(buffer_text(contents), contents->length);
    int error = 0;
    if (is_plain_file && spares_users_file &&
        is_users_file(path, &fresh, map_get(&service->versions_by_path, path)))
        error = EEXIST;
    else if (!write_all(service->job, replacement.descriptor, contents) ||
             !replacement_commit(&replacement))
        error = errno;
    replacement_cancel(&replacement);
    if (!error && is_plain_file)
        remember(service, path, fresh);
    return error;
}

int saving_try(const char *path)
{
    // Opening a pipe would end its reader's wait.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : 0;
    struct replacement replacement;
    int error = replacement_begin(&replacement, path, 0) ? 0 : errno;
    replacement_cancel(&replacement);
    return error;
}

// One file's earlier contents, now forgotten, may be another's last.
void saving_finish(struct file_service *service)
{
    list_foreach (const struct saved_version *version, &service->versions) {
        if (!written_by_blockcl(&version->fingerprint))
            written_remember(&version->fingerprint);
    }
}
