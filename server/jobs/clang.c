#include "jobs/clang.h"

#include "jobs/process.h"

#include <stdlib.h>

const char *clang_find(struct arena *arena)
{
    // PoCL brings the first on Debian 12.
    static const char *const usual[] = {"clang-15", "clang-16", "clang-17", "clang-18",
                                        "clang-19", "clang-20", "clang-21", "clang"};
    const char *wanted = getenv("BLOCKCL_CLANG");
    if (wanted && *wanted)
        return process_find_program(arena, wanted);
    const char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(usual); i++)
        path = process_find_program(arena, usual[i]);
    return path;
}
