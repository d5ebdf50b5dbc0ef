#include "jobs/file_service.h"

#include "base/files.h"
#include "base/replacement.h"
#include "jobs/file_saving.h"
#include "runtime/common/data_formats.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
    for (size_t i = 0; i < service->columns.count; i++)
        ADD_WORDS(arena, flags, "--columns", service->columns.items[i]);
    for (size_t i = 0; i < service->outputs.count; i++)
        ADD_WORDS(arena, flags, "--out", service->outputs.items[i]);
}

// An array's name may hold "=" too.
static bool is_named(const struct list *settings, const char *path,
                     bool (*are_equal)(const char *, const char *))
{
    for (size_t i = 0; i < settings->count; i++) {
        for (const char *equals = settings->items[i]; (equals = strchr(equals, '='));) {
            if (are_equal(++equals, path))
                return true;
        }
    }
    return false;
}

static bool are_one_file(const char *path, const char *other_path)
{
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

// The name within the project's folder, or null. The runtime refuses the same names with a
// message, but raw text can go past it.
static const char *name_in_folder(const struct file_service *service, const char *path)
{
    if (!text_starts_with(path, folder_lead) ||
        !text_starts_with(path + strlen(folder_lead), service->shown_folder))
        return NULL;
    const char *name = path + strlen(folder_lead) + strlen(service->shown_folder);
    while (text_starts_with(name, "./"))
        name += strlen("./");
    // This keeps out hidden folders as well as "..".
    return data_format_of(name) && *name != '.' && *name != '/' && !strstr(name, "/.") ? name
                                                                                       : NULL;
}

static struct kept_file *find_kept(const struct file_service *service, const char *name)
{
    list_foreach (struct kept_file *file, &service->kept) {
        if (text_equal(file->name, name))
            return file;
    }
    return NULL;
}

static void stop_reading(struct file_service *service)
{
    if (service->reading.is_on_disk)
        close(service->reading.descriptor);
    service->reading = (struct open_file){0};
}

// These return errno, or 0. An answer to "read" is the size, after which the job asks for parts.
// A descriptor would be quicker still, but /proc would let the job open its file anew, for writing.
static int begin_reading(struct file_service *service, struct open_file file)
{
    service->reading = file;
    int64_t size = (int64_t)file.length;
    return job_answer_part(service->job, (const char *)&size, sizeof size) ? 0 : EPIPE;
}

// It has no size, so all of it follows a negative one. That waits only as long as the job lives.
static int send_pipe(const struct job *job, int file)
{
    int error = job_answer_part(job, (const char *)&(int64_t){-1}, sizeof(int64_t)) ? 0 : EPIPE;
    for (ssize_t length = 1; !error && length != 0;) {
        char part[PART_BYTES];
        if (!descriptor_wait(file, POLLIN, job->watch->done_descriptor))
            error = ECANCELED;
        else if ((length = read(file, part, sizeof part)) < 0)
            error = errno == EAGAIN ? 0 : errno;
        else if (!job_answer_part(job, part, (size_t)length))
            error = EPIPE;
    }
    return error;
}

static int read_from_disk(struct file_service *service, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return errno;
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        return begin_reading(service, (struct open_file){true, file, NULL, (size_t)status.st_size});
    int error = send_pipe(service->job, file);
    close(file);
    return error;
}

static int read_from_memory(struct file_service *service, const char *bytes, size_t length)
{
    return begin_reading(service, (struct open_file){.bytes = bytes, .length = length});
}

// The event's text is an offset and a count.
static int serve_part(const struct file_service *service, const struct event *event)
{
    const struct open_file *file = &service->reading;
    uint64_t range[2];
    if (event->text_length != sizeof range)
        return EINVAL;
    memcpy(range, event->text, sizeof range);
    if (range[0] >= file->length)
        return 0;
    size_t length = range[1] < file->length - range[0] ? range[1] : file->length - range[0];
    bool ok = file->is_on_disk
                  ? job_answer_from_file(service->job, file->descriptor, (off_t)range[0], length)
                  : job_answer_part(service->job, file->bytes + range[0], length);
    return ok ? 0 : EIO;
}

static bool join(const char *folder, const char *name, char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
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
    return path_is_within(real_path, real_folder) ? read_from_disk(service, real_path) : EACCES;
}

static int serve_read(struct file_service *service, const char *path)
{
    const struct upload *upload = map_get(&service->uploads, path);
    if (upload)
        return upload->path ? read_from_disk(service, upload->path)
                            : read_from_memory(service, upload->bytes, upload->length);
    if (is_named(&service->inputs, path, text_equal))
        return read_from_disk(service, path);
    const char *name = name_in_folder(service, path);
    if (!name)
        return EACCES;
    if (service->folder)
        return read_in_folder(service, name);
    const struct kept_file *kept = find_kept(service, name);
    service->missed_folder = !kept;
    return kept ? read_from_memory(service, kept->contents.bytes, kept->contents.length) : ENOENT;
}

static bool user_has_named(const struct file_service *service, const char *name, const char *path)
{
    for (size_t i = 0; i < service->replaceable.count; i++) {
        if (text_equal(service->replaceable.items[i], name))
            return true;
    }
    return service->replaces_any || is_named(&service->outputs, path, are_one_file);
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
    int error =
        saving_write(service, path, REPLACE_REFUSES_LINKS, !user_has_named(service, name, path));
    if (error == EEXIST)
        service->spared = arena_text(service->job->arena, name);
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
    if (name ? !data_format_of(name)->is_written : !is_named(&service->outputs, path, text_equal))
        return EACCES;
    if (!count_file(service, path))
        return NO_ANSWER;
    if (!name)
        return saving_write(service, path, 0, false);
    if (service->folder)
        return save_in_folder(service, name);
    keep(service, name);
    return 0;
}

static int serve_may_save(const struct file_service *service, const char *path)
{
    return is_named(&service->outputs, path, text_equal) ? saving_try(path) : EACCES;
}

void file_service_handle(struct file_service *service, const struct event *event)
{
    if (text_equal(event->name, "write")) {
        // Past the limit it stays there, so that the save is refused too.
        if (has_room_for(service, service->parts.length))
            buffer_add(&service->parts, event->text, event->text_length);
        return;
    }
    if (text_equal(event->name, "read-part")) {
        job_answer_end(service->job, serve_part(service, event));
        return;
    }
    bool reads = text_equal(event->name, "read");
    bool saves = text_equal(event->name, "save");
    if (!reads && !saves && !text_equal(event->name, "may-save"))
        return;
    stop_reading(service);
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
    stop_reading(service);
    saving_finish(service);
    buffer_finish(&service->parts);
    list_foreach (struct kept_file *file, &service->kept)
        buffer_finish(&file->contents);
}
