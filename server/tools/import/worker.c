// The server writes the request and its own settings as JSON into a file in memory, and the child
// prints the reply.
#include "tools/import/worker.h"

#include "base/files.h"
#include "base/unicode.h"
#include "compiler/project/pack.h"
#include "jobs/process.h"

#include <sys/mman.h>
#include <unistd.h>

// Several runs of Clang fit into these.
enum { MOST_SECONDS = 120, MOST_MEGABYTES = 3072 };
enum { ORDER_DESCRIPTOR = FIRST_PASSED_DESCRIPTOR, FILTER_DESCRIPTOR };

// One text, or an array of them.
static bool read_texts(const json_t *body, const char *key, struct arena *arena, struct list *texts)
{
    const json_t *value = json_object_get(body, key);
    if (json_is_string(value))
        list_add(arena, texts, json_string_value(value));
    bool ok = !value || json_is_string(value) || json_is_array(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        list_add(arena, texts, json_string_value(json_array_get(value, i)));
        ok &= json_is_string(json_array_get(value, i));
    }
    return ok;
}

static bool read_choices(const json_t *body, struct arena *arena, struct host_choices *host)
{
    return read_texts(body, "kernel", arena, &host->kernels) &&
           read_texts(body, "global", arena, &host->globals) &&
           read_texts(body, "local", arena, &host->locals) &&
           read_texts(body, "size", arena, &host->sizes);
}

static bool read_request(const json_t *body, struct arena *arena, struct import_options *options,
                         const char **project)
{
    struct source *source = &options->source;
    json_t *files = NULL;
    json_t *defines = NULL;
    source->main.name = "kernel.cl";
    if (!body || json_unpack((json_t *)body, "{ss s?s s?o s?o s?s}", "source", &source->main.text,
                             "name", &source->main.name, "files", &files, "defines", &defines,
                             "project", project) != 0)
        return false;
    bool ok = read_choices(body, arena, &options->host) && (!files || json_is_object(files)) &&
              (!defines || json_is_array(defines));
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (files, name, item) {
        struct source_file *header = arena_alloc(arena, sizeof *header);
        *header = (struct source_file){name, json_string_value(item)};
        list_add(arena, &source->headers, header);
        ok &= json_is_string(item);
    }
    size_t index = 0;
    json_array_foreach (defines, index, item) {
        list_add(arena, &source->defines, json_string_value(item));
        ok &= json_string_length(item) > 0;
    }
    return ok;
}

bool import_request_is_sound(const json_t *request)
{
    struct arena arena = {0};
    const char *project = NULL;
    bool is_sound = read_request(request, &arena, &(struct import_options){0}, &project);
    arena_finish(&arena);
    return is_sound;
}

// ---- The server's side

static json_t *describe_order(struct compilation *compilation, json_t *request,
                              const struct sandbox *sandbox, struct limits limits)
{
    json_t *packs = json_array();
    list_foreach (const struct pack *pack, &compilation->catalogue->packs)
        json_array_append_new(packs, json_from_text(pack->text));
    return json_pack("{sO so ss ss* so so s[ffff]}", "request", request, "packs", packs, "language",
                     translation_tag(&compilation->arena, compilation->diagnostics.language),
                     "bubblewrap", sandbox->program, "system", json_from_texts(&sandbox->system),
                     "environment", json_from_texts(&sandbox->environment), "limits",
                     limits.build_seconds, limits.processes, limits.output_mb, limits.disk_mb);
}

static void collect_reply(void *buffer, enum channel channel, const char *bytes, size_t length)
{
    if (channel == CHANNEL_STDOUT)
        buffer_add(buffer, bytes, length);
}

json_t *import_in_worker(struct compilation *compilation, json_t *request,
                         const struct sandbox *sandbox, struct limits limits)
{
    struct list command = {0};
    ADD_WORDS(&compilation->arena, &command, "/proc/self/exe", IMPORT_WORKER_COMMAND);
    json_t *order = describe_order(compilation, request, sandbox, limits);
    int files[] = {memfd_create("order", MFD_CLOEXEC), memfd_create("filter", MFD_CLOEXEC)};
    bool is_written =
        json_dumpfd(order, files[0], JSON_COMPACT) == 0 && lseek(files[0], 0, SEEK_SET) == 0 &&
        pwrite(files[1], buffer_text(&sandbox->filter), sandbox->filter.length, 0) >= 0;
    json_decref(order);
    struct limits own = limits_for_one_user();
    own.seconds = MOST_SECONDS;
    own.memory_mb = MOST_MEGABYTES;
    struct watch watch;
    watch_init(&watch, own, -1);
    struct buffer output = {0};
    struct outcome outcome = process_run(&(struct process){.arguments = &command,
                                                           .passed = {files[0], files[1]},
                                                           .passed_count = COUNT_OF(files),
                                                           .watch = &watch,
                                                           .on_output = collect_reply,
                                                           .context = &output});
    watch_finish(&watch);
    json_t *reply = is_written && outcome_is_success(outcome)
                        ? json_loadb(buffer_text(&output), output.length, 0, NULL)
                        : NULL;
    buffer_finish(&output);
    if (reply)
        return reply;
    if (outcome.ending >= ENDING_TIME_LIMIT)
        report_too_large(&compilation->diagnostics);
    else
        report_error(&compilation->diagnostics, NULL, "internal",
                     "The import stopped without a result. Please report this, with the source.");
    return import_reply(compilation, &(struct import_result){0});
}

// ---- The child's side

static bool read_settings(const json_t *order, struct arena *arena, struct sandbox *sandbox,
                          struct limits *limits)
{
    sandbox->program = json_text_at(order, "bubblewrap");
    return json_unpack(json_object_get(order, "limits"), "[FFFF]", &limits->build_seconds,
                       &limits->processes, &limits->output_mb, &limits->disk_mb) == 0 &&
           read_texts(order, "system", arena, &sandbox->system) &&
           read_texts(order, "environment", arena, &sandbox->environment) &&
           file_read_descriptor(FILTER_DESCRIPTOR, SIZE_MAX, &sandbox->filter);
}

static bool answer(const json_t *order, struct catalogue *catalogue,
                   struct compilation *compilation)
{
    struct arena *arena = &compilation->arena;
    struct sandbox sandbox = {0};
    struct import_options options = {.source.sandbox = &sandbox};
    struct list packs = {0};
    const char *project = NULL;
    bool ok = read_request(json_object_get(order, "request"), arena, &options, &project) &&
              read_texts(order, "packs", arena, &packs) &&
              read_settings(order, arena, &sandbox, &options.source.limits);
    compilation->diagnostics.language = translation_find(json_text_at(order, "language"));
    list_foreach (const char *pack, &packs)
        pack_load(catalogue, pack, strlen(pack), "--blocks", NULL, &compilation->diagnostics);
    struct import_result result = {0};
    if (ok && project)
        import_into_project(compilation, &options.source, project, &result);
    else if (ok)
        import_source(compilation, &options, &result);
    json_t *reply = import_reply(compilation, &result);
    ok = ok && json_dumpf(reply, stdout, JSON_COMPACT) == 0;
    json_decref(reply);
    sandbox_finish(&sandbox);
    return ok;
}

bool import_worker_answer(void)
{
    struct buffer text = {0};
    file_read_descriptor(ORDER_DESCRIPTOR, SIZE_MAX, &text);
    json_t *order = json_loadb(buffer_text(&text), text.length, 0, NULL);
    buffer_finish(&text);
    struct catalogue catalogue;
    catalogue_init(&catalogue);
    struct compilation compilation;
    compilation_init(&compilation, &catalogue);
    bool ok = order && answer(order, &catalogue, &compilation);
    compilation_finish(&compilation);
    catalogue_finish(&catalogue);
    json_decref(order);
    return ok;
}
