// The endings of data files. blockcl lets a program reach only these in the project's folder.
#pragma once

#include <stddef.h>
#include <string.h>
#include <strings.h>

enum data_family { DATA_TEXT, DATA_NUMPY, DATA_PICTURE };

struct data_format {
    const char *ending;
    enum data_family family;
    int is_written;
};

// Null if the path has none of the endings.
static inline const struct data_format *data_format_of(const char *path)
{
    static const struct data_format formats[] = {
        {".csv", DATA_TEXT, 1},    {".tsv", DATA_TEXT, 1},     {".txt", DATA_TEXT, 1},
        {".npy", DATA_NUMPY, 1},   {".npz", DATA_NUMPY, 0},    {".png", DATA_PICTURE, 1},
        {".jpg", DATA_PICTURE, 0}, {".jpeg", DATA_PICTURE, 0},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(ending, formats[i].ending) == 0)
            return &formats[i];
    }
    return NULL;
}
