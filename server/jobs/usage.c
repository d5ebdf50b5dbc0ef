#include "jobs/usage.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// An empty file takes the kernel's memory too.
enum { BYTES_FOR_EACH_FILE = 4096, PATH_SIZE = 600 };

static int open_folder(int parent, const char *path)
{
    return openat(parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

void sandbox_view_open(struct sandbox_view *view, pid_t first_process)
{
    if (view->processes >= 0)
        return;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/root", first_process);
    int root = open_folder(AT_FDCWD, path);
    if (root < 0)
        return;
    // Until bubblewrap has changed the root, this is ours or a half-built one.
    struct stat ours;
    struct stat theirs;
    if (stat("/", &ours) == 0 && fstatat(root, SANDBOX_JOB_FOLDER, &theirs, 0) == 0 &&
        theirs.st_dev != ours.st_dev) {
        view->processes = open_folder(root, "proc");
        view->scratch = open_folder(root, SANDBOX_SCRATCH_FOLDER);
    }
    close(root);
}

void sandbox_view_close(struct sandbox_view *view)
{
    if (view->processes >= 0)
        close(view->processes);
    if (view->scratch >= 0)
        close(view->scratch);
    *view = (struct sandbox_view){-1, -1};
}

static size_t field(const char *status, const char *name)
{
    const char *at = strstr(status, name);
    return at ? strtoul(at + strlen(name), NULL, 10) : 0;
}

static struct usage read_status(int folder, const char *path)
{
    char text[8192];
    int file = openat(folder, path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, sizeof text - 1);
    if (file >= 0)
        close(file);
    text[length < 0 ? 0 : length] = '\0';
    size_t kilobytes = field(text, "\nVmRSS:") - field(text, "\nRssFile:") +
                       field(text, "\nVmSwap:") + field(text, "\nVmPTE:");
    return (struct usage){kilobytes * 1024, field(text, "\nThreads:"), 0};
}

static DIR *list_folder(int parent, const char *path)
{
    int folder = open_folder(parent, path);
    return folder < 0 ? NULL : fdopendir(folder);
}

static struct usage read_process(int processes, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/status", name);
    struct usage usage = read_status(processes, path);
    if (usage.memory_bytes > 0 || usage.threads <= 1)
        return usage;
    // Once its first thread has ended, only the others show a process's memory.
    snprintf(path, sizeof path, "%s/task", name);
    DIR *threads = list_folder(processes, path);
    for (struct dirent *thread = NULL;
         threads && usage.memory_bytes == 0 && (thread = readdir(threads));) {
        snprintf(path, sizeof path, "%s/status", thread->d_name);
        usage.memory_bytes = read_status(dirfd(threads), path).memory_bytes;
    }
    if (threads)
        closedir(threads);
    return usage;
}

struct usage usage_of_process(pid_t process)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d", process);
    return read_process(AT_FDCWD, path);
}

struct usage usage_of_sandbox(const struct sandbox_view *view, size_t most_threads)
{
    struct usage total = {0};
    struct statvfs disk;
    if (view->scratch >= 0 && fstatvfs(view->scratch, &disk) == 0)
        total.disk_bytes = (disk.f_blocks - disk.f_bfree) * disk.f_frsize +
                           (disk.f_files - disk.f_ffree) * BYTES_FOR_EACH_FILE;
    DIR *processes = view->processes < 0 ? NULL : list_folder(view->processes, ".");
    for (struct dirent *entry = NULL;
         processes && total.threads <= most_threads && (entry = readdir(processes));) {
        if (!isdigit((unsigned char)entry->d_name[0]))
            continue;
        struct usage usage = read_process(view->processes, entry->d_name);
        total.memory_bytes += usage.memory_bytes;
        total.threads += usage.threads;
    }
    if (processes)
        closedir(processes);
    return total;
}
