#include "base/embedded.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const struct embedded_file *)file)->path);
}

const struct embedded_file *embedded_find(const char *path)
{
    return bsearch(path, embedded_files, embedded_file_count, sizeof embedded_files[0],
                   compare_path);
}

const struct embedded_file *embedded_next(const char *prefix, const struct embedded_file *previous)
{
    const struct embedded_file *file = previous ? previous + 1 : embedded_files;
    for (; file < embedded_files + embedded_file_count; file++) {
        if (text_starts_with(file->path, prefix))
            return file;
    }
    return NULL;
}

size_t embedded_size(const struct embedded_file *file)
{
    return (size_t)(file->end - file->start);
}
