// Clang gets a virtual file system with only the given files, unless the user names include
// folders. Its error messages become diagnostics.
#include "tools/import/clang_job.h"

#include "base/files.h"
#include "base/unicode.h"
#include "jobs/toolchain.h"
#include "tools/import/tree_reader.h"

#include <stdlib.h>

// Deep enough for #include "../../common.h".
#define VIRTUAL_FOLDER "/import/a/b/c/d/"
#define MAIN_FILE "blockcl-source.cl"

enum { MAX_OUTPUT_BYTES = 48 * 1024 * 1024, MAX_REPORTED = 20, MOST_SECONDS = 20 };

struct listener {
    struct buffer *output;    // null for a tree
    struct tree_reader *tree; // null for text
    struct buffer log;
    struct watch *watch;
};

static void listen_to(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct listener *listener = context;
    if (channel != CHANNEL_STDOUT)
        process_collect(&listener->log, channel, bytes, length);
    else if (listener->tree)
        tree_reader_add(listener->tree, bytes, length);
    else if (listener->output->length <= MAX_OUTPUT_BYTES)
        buffer_add(listener->output, bytes, length);
    if (listener->tree ? listener->tree->is_too_large : listener->output->length > MAX_OUTPUT_BYTES)
        watch_end(listener->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
}

static struct outcome run_job(const struct clang *clang, struct job *job, struct listener *listener)
{
    struct limits limits = limits_for_building(clang->source->limits);
    limits.seconds = limits.seconds < MOST_SECONDS ? limits.seconds : MOST_SECONDS;
    limits.memory_mb = 1024;
    struct watch watch;
    watch_init(&watch, limits, -1);
    job->sandbox = clang->source->sandbox;
    job->watch = listener->watch = &watch;
    job->on_output = listen_to;
    job->context = listener;
    struct outcome outcome = job_run(job);
    job->watch = listener->watch = NULL;
    watch_finish(&watch);
    return outcome;
}

static const char *base_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const char *header_file(struct arena *arena, size_t index)
{
    return arena_printf(arena, "header%zu", index);
}

static void show_file(json_t *roots, const char *name, const char *file)
{
    json_array_append_new(roots, json_pack("{ss so ss}", "type", "file", "name",
                                           json_from_text(name), "external-contents", file));
}

// The header whose name is that of the path, or else the one that ends as it does.
static size_t find_header(const struct list *headers, const char *path)
{
    size_t found = headers->count;
    for (size_t i = 0; i < headers->count; i++) {
        const char *name = ((const struct source_file *)headers->items[i])->name;
        if (text_equal(name, path))
            return i;
        if (found == headers->count && text_equal(base_name(name), base_name(path)))
            found = i;
    }
    return found;
}

// A browser tells only a file's name, so each header also appears wherever it is asked for.
static void show_included(const struct clang *clang, json_t *roots, const char *text)
{
    struct arena *arena = clang->diagnostics->arena;
    const struct list *headers = &clang->source->headers;
    struct tokens tokens = tokens_scan(arena, text);
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        const char *open = token->kind == TOKEN_DIRECTIVE ? strpbrk(token->text, "\"<") : NULL;
        const char *path = open ? arena_copy(arena, open + 1, strcspn(open + 1, "\">")) : "";
        size_t index = find_header(headers, path);
        if (index < headers->count && strchr(path, '/') && *path != '/')
            show_file(roots, arena_printf(arena, VIRTUAL_FOLDER "%s", path),
                      header_file(arena, index));
    }
}

static const char *describe_overlay(const struct clang *clang, const char *resources)
{
    struct arena *arena = clang->diagnostics->arena;
    const struct list *headers = &clang->source->headers;
    const char *built_in = arena_printf(arena, "%s/include/opencl-c-base.h", resources);
    json_t *roots = json_array();
    show_file(roots, built_in, built_in);
    show_file(roots, MAIN_FILE, MAIN_FILE);
    show_included(clang, roots, clang->source->main.text);
    for (size_t i = 0; i < headers->count; i++) {
        const struct source_file *header = headers->items[i];
        show_file(roots, arena_printf(arena, VIRTUAL_FOLDER "%s", header->name),
                  header_file(arena, i));
        show_included(clang, roots, header->text);
    }
    json_t *overlay = json_pack("{si sb sb so}", "version", 0, "fallthrough", false,
                                "use-external-names", false, "roots", roots);
    char *text = require_memory(json_dumps(overlay, 0));
    const char *copy = arena_text(arena, text);
    free(text);
    json_decref(overlay);
    return copy;
}

static void report_no_clang(struct diagnostics *diagnostics)
{
    report_error(diagnostics, NULL, "no-clang",
                 "Importing needs Clang 15 or later, and none works here. `blockcl doctor` says "
                 "how to install it.");
}

enum status clang_init(struct clang *clang, const struct source *source,
                       struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    *clang = (struct clang){source, diagnostics, clang_find(arena), NULL};
    if (clang->program && source->folders.count > 0)
        return STATUS_OK;
    struct buffer output = {0};
    struct listener listener = {.output = &output};
    struct job job = {.arena = arena};
    list_add(arena, &job.arguments, clang->program);
    list_add(arena, &job.arguments, "-print-resource-dir");
    bool works = clang->program && outcome_is_success(run_job(clang, &job, &listener));
    char *resources = buffer_move(&output, arena);
    resources[strcspn(resources, "\n")] = '\0';
    buffer_finish(&listener.log);
    if (works) {
        clang->overlay = describe_overlay(clang, resources);
        return STATUS_OK;
    }
    report_no_clang(diagnostics);
    return STATUS_MACHINE_LACKS;
}

// Null unless it is the main file, or a header that came with it.
static const struct source_file *given_file(const struct source *source, const char *path)
{
    if (text_equal(base_name(path), MAIN_FILE))
        return &source->main;
    size_t index = find_header(&source->headers, path);
    return index < source->headers.count ? source->headers.items[index] : NULL;
}

const char *clang_file_name(const struct clang *clang, const char *path)
{
    const struct source_file *file = given_file(clang->source, path);
    return file ? file->name : path;
}

const char *clang_file_text(const struct clang *clang, const char *path)
{
    const struct source_file *file = given_file(clang->source, path);
    if (file)
        return file->text;
    struct buffer text = {0};
    bool is_read = !clang->overlay && file_read(path, MAX_SOURCE_BYTES, &text);
    const char *copy = buffer_move(&text, clang->diagnostics->arena);
    return is_read ? copy : NULL;
}

// Cuts ":12" off the end of the text, and returns the number.
static int cut_number(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, NULL, 10);
}

// Takes one line of the log. Returns whether it holds an error.
static bool report_line(const struct clang *clang, char *line)
{
    struct diagnostics *diagnostics = clang->diagnostics;
    char *mark = strstr(line, ": fatal error: ") ? strstr(line, ": fatal error: ")
                                                 : strstr(line, ": error: ");
    if (!mark)
        return false;
    const char *message = strstr(mark, "error: ") + strlen("error: ");
    *mark = '\0';
    int column = cut_number(line);
    int row = cut_number(line);
    if (text_equal(line, SAMPLE_FILE))
        return true;
    bool lacks_file = text_ends_with(message, "' file not found");
    if (strstr(message, "-fdirectives-only"))
        report_no_clang(diagnostics);
    else if (diagnostics->error_count < MAX_REPORTED)
        report_in_source(
            diagnostics, SEVERITY_ERROR, NULL, lacks_file ? "missing-include" : "syntax",
            &(struct token){.file = clang_file_name(clang, line), .line = row}, column, message);
    return true;
}

static void add_flags(const struct clang *clang, struct job *job, const char *const *flags)
{
    // This target has every extension, and 64-bit sizes.
    static const char *const common[] = {
        "-x",
        "cl",
        "-cl-std=CL1.2",
        "--target=spir64",
        "-D__OPENCL_VERSION__=120",
        "-w",
        // Later versions make errors of what Clang 15 only warns of.
        "-Wno-implicit-int",
        "-Wno-incompatible-pointer-types",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        "-fno-color-diagnostics",
        "-fno-crash-diagnostics",
        "-fno-spell-checking",
    };
    struct arena *arena = job->arena;
    const struct list *folders = &clang->source->folders;
    list_add(arena, &job->arguments, clang->program);
    for (size_t i = 0; i < COUNT_OF(common); i++)
        list_add(arena, &job->arguments, common[i]);
    for (; *flags; flags++)
        list_add(arena, &job->arguments, *flags);
    for (size_t i = 0; i < folders->count; i++)
        list_add(arena, &job->arguments, arena_printf(arena, "-I%s", (char *)folders->items[i]));
    if (clang->overlay) {
        job_add_file(job, "overlay", clang->overlay, strlen(clang->overlay));
        list_add(arena, &job->arguments, "-ivfsoverlayoverlay");
        list_add(arena, &job->arguments, "-I" VIRTUAL_FOLDER);
    }
    list_add(arena, &job->arguments, MAIN_FILE);
}

static enum status run_clang(const struct clang *clang, const char *text, const char *const *flags,
                             struct listener listener)
{
    struct diagnostics *diagnostics = clang->diagnostics;
    struct job job = {.arena = diagnostics->arena};
    job_add_file(&job, MAIN_FILE, text, strlen(text));
    for (size_t i = 0; i < clang->source->headers.count; i++) {
        const struct source_file *header = clang->source->headers.items[i];
        job_add_file(&job, header_file(job.arena, i), header->text, strlen(header->text));
    }
    add_flags(clang, &job, flags);
    struct outcome outcome = run_job(clang, &job, &listener);
    size_t errors_before = diagnostics->error_count;
    bool is_explained = false;
    char *rest = buffer_move(&listener.log, job.arena);
    for (char *line = NULL; outcome.ending == ENDING_EXITED && (line = strsep(&rest, "\n"));)
        is_explained |= report_line(clang, line);
    if (outcome.ending >= ENDING_TIME_LIMIT)
        report_too_large(diagnostics);
    else if (!outcome_is_success(outcome) && !is_explained)
        report_error(diagnostics, NULL, "clang-failed",
                     "Clang stopped without saying why. The source may be nested too deeply.");
    if (diagnostics->error_count == errors_before)
        return STATUS_OK;
    const struct diagnostic *last = diagnostics->items.items[diagnostics->items.count - 1];
    return text_equal(last->code, "no-clang") ? STATUS_MACHINE_LACKS : STATUS_PROJECT_FAULT;
}

enum status clang_run(const struct clang *clang, const char *text, const char *const *flags,
                      struct buffer *output)
{
    return run_clang(clang, text, flags, (struct listener){.output = output});
}

enum status clang_parse(const struct clang *clang, const char *text, json_t **tree)
{
    struct tree_reader reader = {0};
    enum status status =
        run_clang(clang, text, (const char *[]){"-fsyntax-only", "-Xclang", "-ast-dump=json", NULL},
                  (struct listener){.tree = &reader});
    bool is_too_large = reader.is_too_large;
    *tree = tree_reader_finish(&reader);
    if (status != STATUS_OK || *tree)
        return status;
    if (is_too_large)
        report_too_large(clang->diagnostics);
    else
        report_error(clang->diagnostics, NULL, "too-large",
                     "This source is nested too deeply to import. Split its longest expression.");
    return STATUS_PROJECT_FAULT;
}
