#include "base/files.h"

#include "base/replacement.h"
#include "base/translation.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char file_is_not_plain[] = PHRASE("it is a link, or no plain file");

bool file_read_descriptor(int descriptor, size_t limit, struct buffer *out)
{
    char chunk[64 * 1024];
    while (out->length <= limit) {
        ssize_t length = read(descriptor, chunk, sizeof chunk);
        if (length == 0)
            break;
        if (length > 0)
            buffer_add(out, chunk, (size_t)length);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool read_with(const char *path, int flags, size_t limit, struct buffer *out)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | flags);
    if (descriptor < 0)
        return false;
    bool ok = file_read_descriptor(descriptor, limit, out);
    close(descriptor);
    return ok;
}

bool file_read(const char *path, size_t limit, struct buffer *out)
{
    return read_with(path, 0, limit, out);
}

bool file_read_plain(const char *path, size_t limit, struct buffer *out)
{
    return read_with(path, O_NONBLOCK, limit, out);
}

const char *file_first_line(struct arena *arena, const char *path)
{
    struct buffer text = {0};
    file_read(path, PATH_MAX, &text);
    char *rest = buffer_move(&text, arena);
    return strsep(&rest, "\n");
}

bool folder_list(const char *path, struct arena *arena, struct list *names)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            list_add(arena, names, arena_text(arena, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool folder_make_above(const char *path, unsigned mode)
{
    char *prefix = require_memory(strdup(path));
    bool ok = true;
    for (char *slash = strchr(prefix, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = slash == prefix || mkdir(prefix, mode) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(prefix);
    return ok;
}

bool file_write(const char *path, const char *bytes, size_t length)
{
    return file_replace(path, REPLACE_MAKES_FOLDERS, bytes, length);
}

bool folder_make(const char *path, unsigned mode)
{
    return folder_make_above(path, mode) && (mkdir(path, mode) == 0 || errno == EEXIST);
}

char *folder_make_unique(struct arena *arena, const char *parent)
{
    return mkdtemp(arena_printf(arena, "%s/blockcl-XXXXXX", parent));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    if (path)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

struct list paths_matching(struct arena *arena, const char *const *patterns, size_t count)
{
    struct list paths = {0};
    for (size_t i = 0; i < count; i++) {
        glob_t found = {0};
        glob(patterns[i], 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++)
            list_add(arena, &paths, arena_text(arena, found.gl_pathv[j]));
        globfree(&found);
    }
    return paths;
}

const char *path_resolve(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return path ? arena_text(arena, realpath(path, resolved)) : NULL;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder) - text_ends_with(folder, "/");
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}
