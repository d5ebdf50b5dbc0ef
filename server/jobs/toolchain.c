#include "jobs/toolchain.h"

#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LIBRARY_BYTES = 64 * 1024 * 1024 };

// The linker needs a real file, and the job's files vanish with it. No user's text is in here.
static const char build_and_send[] =
    "\"$@\" -o \"$TMPDIR/host.so\" && exec cat \"$TMPDIR/host.so\" >&3";

static const char *find_first_program(struct arena *arena, const char *const *names, size_t count)
{
    const char *path = NULL;
    for (size_t i = 0; !path && i < count; i++)
        path = process_find_program(arena, names[i]);
    return path;
}

struct list toolchain_find(struct arena *arena)
{
    static const char *const usual[] = {"g++", "clang++", "c++"};
    struct list command = words_split(arena, getenv("CXX"), " \t");
    if (command.count == 0)
        list_add(arena, &command, find_first_program(arena, usual, COUNT_OF(usual)));
    else
        command.items[0] = (void *)process_find_program(arena, command.items[0]);
    return command.items[0] ? command : (struct list){0};
}

const char *clang_find(struct arena *arena)
{
    // By number first: Debian 12's plain clang is too old.
    enum { OLDEST = 15, NEWEST_SOUGHT = 30 };
    const char *wanted = environment_get("BLOCKCL_CLANG");
    const char *path = NULL;
    for (int version = OLDEST; !wanted && !path && version <= NEWEST_SOUGHT; version++)
        path = process_find_program(arena, arena_printf(arena, "clang-%d", version));
    return path ? path : process_find_program(arena, wanted ? wanted : "clang");
}

static void add_flags(struct job *job, const char *text)
{
    struct list flags = words_split(job->arena, text, " \t");
    list_add_all(job->arena, &job->arguments, &flags);
}

static void add_command(struct job *job, const struct list *compiler, bool uses_threads)
{
    struct arena *arena = job->arena;
    struct list *arguments = &job->arguments;
    ADD_WORDS(arena, arguments, "/bin/sh", "-c", build_and_send, "sh");
    list_add_all(arena, arguments, compiler);
    add_flags(job, HOST_LANGUAGE_FLAGS " -O2 -Wall -Wextra -Wno-psabi -pipe");
    // The library calls its own functions directly, as a program would.
    add_flags(job, "-shared -fPIC -fno-semantic-interposition -Wl,-Bsymbolic-functions");
    if (uses_threads)
        list_add(arena, arguments, "-fopenmp");
    if (process_find_program(arena, "ld.gold"))
        list_add(arena, arguments, "-fuse-ld=gold");
    add_flags(job, getenv("CXXFLAGS"));
    list_add(arena, arguments, "host.cpp");
}

static void add_headers(struct job *job, struct cache_key *key)
{
    for (const struct embedded_file *file = NULL; (file = embedded_next("runtime/", file));) {
        if (!text_ends_with(file->path, ".hpp"))
            continue;
        job_add_file(job, file->path, file->start, embedded_size(file));
        cache_key_add(key, file->start, embedded_size(file));
    }
}

struct collector {
    struct host_build *build;
    struct watch *watch;
};

static void collect(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct collector *collector = context;
    if (channel != CHANNEL_REPORT)
        process_collect(&collector->build->log, channel, bytes, length);
    else if (collector->build->library.length < MAX_LIBRARY_BYTES)
        buffer_add(&collector->build->library, bytes, length);
    else
        watch_end(collector->watch, (struct outcome){ENDING_EXITED, EXIT_FAILURE});
}

// An entry is the log, a NUL, and the library.
static bool recall(struct cache *cache, const struct cache_key *key, struct host_build *build)
{
    if (!cache_get(cache, key, &build->library))
        return false;
    buffer_add_text(&build->log, build->library.bytes);
    buffer_drop_front(&build->library, build->log.length + 1);
    return true;
}

static void remember(struct cache *cache, const struct cache_key *key,
                     const struct host_build *build)
{
    struct buffer entry = {0};
    buffer_add_text(&entry, buffer_text(&build->log));
    buffer_add_char(&entry, '\0');
    buffer_add(&entry, build->library.bytes, build->library.length);
    cache_put(cache, key, entry.bytes, entry.length);
    buffer_finish(&entry);
}

struct outcome toolchain_build(const struct list *compiler, struct host_source source,
                               struct cache *cache, struct job *job, struct host_build *build)
{
    struct cache_key key = {0};
    cache_key_add_text(&key, "host");
    cache_key_add(&key, source.text, strlen(source.text));
    job_add_file(job, "host.cpp", source.text, strlen(source.text));
    add_headers(job, &key);
    add_command(job, compiler, source.uses_threads);
    for (size_t i = 0; i < job->arguments.count; i++)
        cache_key_add_text(&key, job->arguments.items[i]);
    // An upgrade of the compiler changes its date.
    struct stat status = {0};
    stat(compiler->items[0], &status);
    cache_key_add(&key, &status.st_mtim, sizeof status.st_mtim);

    // A header of the user's own may change unseen.
    bool is_cached = !source.includes_own_header;
    if (is_cached && recall(cache, &key, build))
        return (struct outcome){ENDING_EXITED, 0};
    job->on_output = collect;
    job->context = &(struct collector){build, job->watch};
    struct outcome outcome = job_run(job);
    if (is_cached && outcome_is_success(outcome))
        remember(cache, &key, build);
    return outcome;
}
