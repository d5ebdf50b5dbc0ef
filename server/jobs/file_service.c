#include "jobs/file_service.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// An empty file takes room too.
enum { BYTES_FOR_EACH_FILE = 4096, PART_BYTES = 64 * 1024 };

// In place of an errno, for a job that is being ended and would only report that as a second fault.
enum { NO_ANSWER = -1 };

// The runtime leaves what is in <> out of its messages.
static const char folder_lead[] = "<folder>/";

void file_service_add_flags(struct file_service *service, const struct list *uploads)
{
    struct arena *arena = service->job->arena;
    struct list *flags = &service->job->arguments;
    ADD_WORDS(arena, flags, "--folder",
              arena_printf(arena, "%s%s", folder_lead, service->shown_folder));
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = uploads->items[i];
        const char *slash = strrchr(upload->file_name, '/');
        const char *path =
            arena_printf(arena, "<upload %zu>/%s", i, slash ? slash + 1 : upload->file_name);
        map_set(arena, &service->uploads, path, upload);
        ADD_WORDS(arena, flags, "--in", arena_printf(arena, "%s=%s", upload->name, path));
    }
    for (size_t i = 0; i < service->inputs.count; i++)
        ADD_WORDS(arena, flags, "--in", service->inputs.items[i]);
    for (size_t i = 0; i < service->outputs.count; i++)
        ADD_WORDS(arena, flags, "--out", service->outputs.items[i]);
}

// An array's name may hold "=" too.
static bool is_named(const struct list *settings, const char *path)
{
    for (size_t i = 0; i < settings->count; i++) {
        for (const char *equals = settings->items[i]; (equals = strchr(equals, '='));) {
            if (text_equal(++equals, path))
                return true;
        }
    }
    return false;
}

// The name within the project's folder, or null. The runtime refuses the same names with a
// message, but raw text can go past it.
static const char *name_in_folder(const struct file_service *service, const char *path)
{
    static const char *const endings[] = {".csv", ".tsv", ".txt", ".npy", ".png"};
    if (!text_starts_with(path, folder_lead) ||
        !text_starts_with(path + strlen(folder_lead), service->shown_folder))
        return NULL;
    const char *name = path + strlen(folder_lead) + strlen(service->shown_folder);
    while (text_starts_with(name, "./"))
        name += strlen("./");
    const char *ending = strrchr(name, '.');
    bool is_data = false;
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        is_data |= strcasecmp(ending, endings[i]) == 0;
    // This keeps out hidden folders as well as "..".
    return is_data && *name != '.' && *name != '/' && !strstr(name, "/.") ? name : NULL;
}

static struct kept_file *find_kept(const struct file_service *service, const char *name)
{
    list_foreach (struct kept_file *file, &service->kept) {
        if (text_equal(file->name, name))
            return file;
    }
    return NULL;
}

// These return errno, or 0. A pipe may make them wait, but only as long as the job lives.
static int send_file(const struct job *job, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    int error = file < 0 ? errno : 0;
    for (ssize_t length = 1; !error && length != 0;) {
        char part[PART_BYTES];
        if (!descriptor_wait(file, POLLIN, job->watch->done_descriptor))
            error = ECANCELED;
        else if ((length = read(file, part, sizeof part)) < 0)
            error = errno == EAGAIN ? 0 : errno;
        else if (!job_answer_part(job, part, (size_t)length))
            error = EPIPE;
    }
    if (file >= 0)
        close(file);
    return error;
}

// It closes the file, which may be -1.
static int write_to(const struct job *job, int file, const struct buffer *contents)
{
    int error = file < 0 ? errno : 0;
    for (size_t done = 0; !error && done < contents->length;) {
        ssize_t length = write(file, contents->bytes + done, contents->length - done);
        if (length >= 0)
            done += (size_t)length;
        else if (errno != EAGAIN || !descriptor_wait(file, POLLOUT, job->watch->done_descriptor))
            error = errno;
    }
    return file >= 0 && close(file) != 0 && !error ? errno : error;
}

static bool join(const char *folder, const char *name, char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

// A full disk leaves an old file whole. What is no plain file, such as a pipe, is written in place.
static int write_file(const struct job *job, const char *path, int flags,
                      const struct buffer *contents)
{
    char draft[PATH_MAX];
    struct stat old;
    bool is_replaced = lstat(path, &old) == 0 && S_ISREG(old.st_mode) && access(path, W_OK) == 0 &&
                       snprintf(draft, sizeof draft, "%s.XXXXXX", path) < PATH_MAX;
    int file = is_replaced ? mkostemp(draft, O_CLOEXEC) : -1;
    if (file < 0 && is_replaced && errno == ENOSPC)
        return errno;
    if (file < 0) {
        flags |= O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
        return write_to(job, open(path, flags, 0666), contents);
    }
    fchmod(file, old.st_mode & ACCESSPERMS);
    int error = write_to(job, file, contents);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

// A link in a folder from elsewhere must not show the program the user's other files.
static int read_in_folder(struct file_service *service, const char *name)
{
    char path[PATH_MAX];
    char real_path[PATH_MAX];
    char real_folder[PATH_MAX];
    if (!join(service->folder, name, path))
        return ENAMETOOLONG;
    if (!realpath(path, real_path) || !realpath(service->folder, real_folder))
        return errno;
    return path_is_within(real_path, real_folder) ? send_file(service->job, real_path) : EACCES;
}

static int serve_read(struct file_service *service, const char *path)
{
    const struct upload *upload = map_get(&service->uploads, path);
    if (upload)
        return job_answer_part(service->job, upload->bytes, upload->length) ? 0 : EPIPE;
    if (is_named(&service->inputs, path))
        return send_file(service->job, path);
    const char *name = name_in_folder(service, path);
    if (!name)
        return EACCES;
    if (service->folder)
        return read_in_folder(service, name);
    const struct kept_file *kept = find_kept(service, name);
    service->missed_folder = !kept;
    return kept && job_answer_part(service->job, kept->contents.bytes, kept->contents.length)
               ? 0
               : ENOENT;
}

// Links must not lead a save out of the folder.
static int save_in_folder(struct file_service *service, const char *name)
{
    char path[PATH_MAX];
    char parent[PATH_MAX];
    char real_parent[PATH_MAX];
    char real_folder[PATH_MAX];
    if (!join(service->folder, name, path) || !join(service->folder, name, parent))
        return ENAMETOOLONG;
    if (!realpath(dirname(parent), real_parent) || !realpath(service->folder, real_folder))
        return errno;
    if (!path_is_within(real_parent, real_folder))
        return EACCES;
    int error = write_file(service->job, path, O_NOFOLLOW, &service->parts);
    return error == ELOOP ? EACCES : error;
}

static void keep(struct file_service *service, const char *name)
{
    struct arena *arena = service->job->arena;
    struct kept_file *file = find_kept(service, name);
    if (!file) {
        file = arena_alloc(arena, sizeof *file);
        file->name = arena_text(arena, name);
        list_add(arena, &service->kept, file);
    }
    buffer_finish(&file->contents);
    file->contents = service->parts;
    service->parts = (struct buffer){0};
}

static bool has_room_for(struct file_service *service, size_t bytes)
{
    bool fits = bytes <= megabytes_to_bytes(service->limits.disk_mb);
    if (!fits)
        watch_end(service->job->watch, (struct outcome){ENDING_DISK_LIMIT, 0});
    return fits;
}

// Saving a file again frees what it took before.
static bool count_file(struct file_service *service, const char *path)
{
    struct arena *arena = service->job->arena;
    size_t *size = map_get(&service->sizes, path);
    if (!size) {
        size = arena_alloc(arena, sizeof *size);
        map_set(arena, &service->sizes, arena_text(arena, path), size);
    }
    service->saved_bytes -= *size;
    *size = service->parts.length + BYTES_FOR_EACH_FILE;
    service->saved_bytes += *size;
    return has_room_for(service, service->saved_bytes);
}

// The file is only touched once all of it has come, so a run that is stopped leaves no half.
static int serve_save(struct file_service *service, const char *path)
{
    const char *name = name_in_folder(service, path);
    if (!name && !is_named(&service->outputs, path))
        return EACCES;
    if (!count_file(service, path))
        return NO_ANSWER;
    if (!name)
        return write_file(service->job, path, 0, &service->parts);
    if (service->folder)
        return save_in_folder(service, name);
    keep(service, name);
    return 0;
}

static int serve_may_save(const struct file_service *service, const char *path)
{
    if (!is_named(&service->outputs, path))
        return EACCES;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return errno == EEXIST ? 0 : errno;
    close(file);
    unlink(path);
    return 0;
}

void file_service_handle(struct file_service *service, const struct event *event)
{
    if (text_equal(event->name, "write")) {
        // Past the limit it stays there, so that the save is refused too.
        if (has_room_for(service, service->parts.length))
            buffer_add(&service->parts, event->text, event->text_length);
        return;
    }
    bool reads = text_equal(event->name, "read");
    bool saves = text_equal(event->name, "save");
    if (!reads && !saves && !text_equal(event->name, "may-save"))
        return;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)event->text_length, event->text);
    int error = event->text_length >= sizeof path ? ENAMETOOLONG
                : reads                           ? serve_read(service, path)
                : saves                           ? serve_save(service, path)
                                                  : serve_may_save(service, path);
    if (saves)
        buffer_finish(&service->parts);
    if (error != NO_ANSWER)
        job_answer_end(service->job, error);
}

void file_service_finish(struct file_service *service)
{
    buffer_finish(&service->parts);
    list_foreach (struct kept_file *file, &service->kept)
        buffer_finish(&file->contents);
}
