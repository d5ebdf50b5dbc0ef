#include "run/toolchain.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/map.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Far beyond any real project; it only ends a compiler that hangs.
enum { COMPILE_TIMEOUT_SECONDS = 300 };

static const char runtime_prefix[] = "templates/runtime/";

static void add_words(struct arena *arena, struct list *list, const char *text)
{
    while (text && *(text += strspn(text, " \t"))) {
        size_t length = strcspn(text, " \t");
        list_add(arena, list, arena_copy(arena, text, length));
        text += length;
    }
}

bool toolchain_init(struct toolchain *toolchain, struct arena *arena, int cancel_descriptor)
{
    static const char *const usual[] = {"g++", "clang++", "c++"};
    *toolchain = (struct toolchain){.arena = arena, .cancel_descriptor = cancel_descriptor};
    struct list *command = &toolchain->command;
    add_words(arena, command, getenv("CXX"));
    for (size_t i = 0; command->count == 0 && i < COUNT_OF(usual); i++) {
        if (process_find_program(arena, usual[i]))
            list_add(arena, command, usual[i]);
    }
    const char *path = command->count > 0 ? process_find_program(arena, command->items[0]) : NULL;
    if (!path)
        return false;
    command->items[0] = (void *)path;
    add_words(arena, command, HOST_LANGUAGE_FLAGS " -O2 -Wall -Wextra -Wno-psabi -DBLOCKCL_PNG");
    add_words(arena, command, getenv("CXXFLAGS"));
    return true;
}

static struct outcome compile(const struct toolchain *toolchain, const char *folder,
                              const char *const *words, struct buffer *log)
{
    struct list arguments = {0};
    for (size_t i = 0; i < toolchain->command.count; i++)
        list_add(toolchain->arena, &arguments, toolchain->command.items[i]);
    for (; *words; words++)
        list_add(toolchain->arena, &arguments, *words);
    return process_run(&(struct process){
        .arguments = &arguments,
        .folder = folder,
        // A compiler that is killed then leaves nothing outside the folder.
        .variables = {arena_printf(toolchain->arena, "TMPDIR=%s", folder)},
        .timeout_seconds = COMPILE_TIMEOUT_SECONDS,
        .cancel_descriptor = toolchain->cancel_descriptor,
        .on_output = process_collect,
        .context = log,
    });
}

// Changes with the runtime's source, the flags, and an upgrade of the compiler.
static uint64_t runtime_key(const struct toolchain *toolchain)
{
    uint64_t key = HASH_START;
    for (const struct embedded_file *file = NULL; (file = embedded_next(runtime_prefix, file));)
        key = hash_bytes(key, file->start, embedded_size(file) + 1);
    for (size_t i = 0; i < toolchain->command.count; i++)
        key = hash_bytes(key, toolchain->command.items[i], strlen(toolchain->command.items[i]) + 1);
    struct stat compiler = {0};
    stat(toolchain->command.items[0], &compiler);
    return hash_bytes(key, &compiler.st_mtime, sizeof compiler.st_mtime);
}

// Null if the user has no cache that can be written.
static const char *cache_folder(struct arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const char *folder = cache && *cache == '/' ? arena_printf(arena, "%s/blockcl", cache)
                         : home && *home == '/' ? arena_printf(arena, "%s/.cache/blockcl", home)
                                                : NULL;
    return folder && folder_make(folder, 0700) && access(folder, W_OK) == 0 ? folder : NULL;
}

// Renames into place, so that a run beside this one never sees half a file.
static void keep_in_cache(struct arena *arena, const char *built, const char *cached)
{
    struct buffer contents = {0};
    const char *partial = arena_printf(arena, "%s.%d", cached, gettid());
    if (!file_read(built, SIZE_MAX, &contents) ||
        !file_write(partial, contents.bytes, contents.length) || rename(partial, cached) != 0)
        remove(partial);
    buffer_finish(&contents);
}

struct outcome toolchain_build_runtime(const struct toolchain *toolchain, const char *folder,
                                       const char **object, struct buffer *log)
{
    struct arena *arena = toolchain->arena;
    const char *cache = cache_folder(arena);
    const char *cached =
        cache ? arena_printf(arena, "%s/runtime-%016" PRIx64 ".o", cache, runtime_key(toolchain))
              : NULL;
    struct stat status;
    if (cached && stat(cached, &status) == 0 && status.st_size > 0) {
        *object = cached;
        return (struct outcome){ENDING_EXITED, 0};
    }

    // As one file, the standard headers are read only once.
    struct buffer source = {0};
    for (const struct embedded_file *file = NULL; (file = embedded_next(runtime_prefix, file));) {
        if (text_ends_with(file->path, ".cpp"))
            buffer_printf(&source, "#include \"%s\"\n", file->path + strlen("templates/"));
    }
    bool written =
        file_write(arena_printf(arena, "%s/runtime.cpp", folder), source.bytes, source.length);
    struct outcome outcome =
        written ? compile(toolchain, folder,
                          (const char *[]){"-c", "runtime.cpp", "-o", "runtime.o", NULL}, log)
                : (struct outcome){ENDING_NOT_STARTED, errno};
    buffer_finish(&source);
    *object = arena_printf(arena, "%s/runtime.o", folder);
    if (cached && outcome_is_success(outcome))
        keep_in_cache(arena, *object, cached);
    return outcome;
}

struct outcome toolchain_build_host(const struct toolchain *toolchain, const char *folder,
                                    const char *runtime_object, bool uses_threads,
                                    struct buffer *log)
{
    return compile(toolchain, folder,
                   (const char *[]){"host.cpp", runtime_object, "-o", "program", "-lOpenCL",
                                    "-lpng", "-pthread", uses_threads ? "-fopenmp" : NULL, NULL},
                   log);
}
