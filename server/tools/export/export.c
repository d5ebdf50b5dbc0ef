#include "tools/export/export.h"

#include "base/embedded.h"
#include "base/files.h"
#include "compiler/emit/template.h"
#include "jobs/toolchain.h"
#include "runtime/common/masked_kernels.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

// Near the start of each file that shows a folder to be an export.
static const char signature[] = "Written by blockcl.";
enum { SIGNATURE_ROOM = 40 };

static const char *const build_files[] = {"Makefile", "CMakeLists.txt", "README.md"};

struct exported_file {
    const char *name;
    const char *bytes;
    size_t length;
};

static void add_file(struct arena *arena, struct list *files, const char *name, const char *bytes,
                     size_t length)
{
    struct exported_file *file = arena_alloc(arena, sizeof *file);
    *file = (struct exported_file){name, bytes, length};
    list_add(arena, files, file);
}

static bool has_masked_file(const struct compilation *compilation)
{
    return !compilation->is_plain && compilation->masked.text.length > 0;
}

// The build names them, since the folder may still hold those of an earlier version.
static json_t *runtime_sources(void)
{
    json_t *paths = json_array();
    for (const struct embedded_file *file = NULL; (file = embedded_next("runtime/", file));) {
        if (text_ends_with(file->path, ".cpp"))
            json_array_append_new(paths, json_string(file->path));
    }
    return paths;
}

static bool add_build_files(struct compilation *compilation, struct list *files, bool has_project)
{
    struct arena *arena = &compilation->arena;
    json_t *values = json_pack("{ss sb sb sb ss?}", "language_flags", HOST_LANGUAGE_FLAGS,
                               "uses_threads", compilation->requirements.uses_threads,
                               "has_runtime", !compilation->is_plain, "has_project", has_project,
                               "masked_file", has_masked_file(compilation) ? MASKED_FILE : NULL);
    json_object_set_new(values, "runtime_sources", runtime_sources());
    const char *error = NULL;
    for (size_t i = 0; !error && i < COUNT_OF(build_files); i++) {
        struct writer file = {.arena = arena};
        error = template_render_file(&file, arena_printf(arena, "%s.in", build_files[i]),
                                     &(struct template_data){.values = values});
        const char *text = buffer_move(&file.text, arena);
        add_file(arena, files, build_files[i], text, strlen(text));
    }
    json_decref(values);
    if (error)
        report_error(&compilation->diagnostics, NULL, "internal",
                     "A template of blockcl is faulty: %s. Please report this.", error);
    return !error;
}

// `project` may be null.
static bool list_files(struct compilation *compilation, const struct buffer *project,
                       struct list *files)
{
    struct arena *arena = &compilation->arena;
    const struct buffer *host = &compilation->host.text;
    const struct buffer *kernel = &compilation->kernel.text;
    const struct buffer *masked = &compilation->masked.text;
    if (!compilation->is_plain) {
        for (const struct embedded_file *file = NULL; (file = embedded_next("runtime/", file));)
            add_file(arena, files, file->path, file->start, embedded_size(file));
        add_file(arena, files, "kernel.cl", buffer_text(kernel), kernel->length);
        if (has_masked_file(compilation))
            add_file(arena, files, MASKED_FILE, masked->bytes, masked->length);
    }
    add_file(arena, files, "host.cpp", buffer_text(host), host->length);
    if (project)
        add_file(arena, files, "project.xml", buffer_text(project), project->length);
    return add_build_files(compilation, files, project != NULL);
}

static const char *path_in(struct compilation *compilation, const char *folder, const char *name)
{
    return arena_printf(&compilation->arena, "%s/%s", folder, name);
}

// A file that would not change keeps its date, so that make rebuilds only what did.
static bool write_if_changed(struct compilation *compilation, const char *folder,
                             const struct exported_file *file)
{
    const char *path = path_in(compilation, folder, file->name);
    struct buffer old = {0};
    bool is_same = file_read(path, file->length, &old) && old.length == file->length &&
                   text_equal(old.bytes, file->bytes);
    buffer_finish(&old);
    if (is_same || file_write(path, file->bytes, file->length))
        return true;
    report_error(&compilation->diagnostics, NULL, "write-failed", "Cannot write %s: %s.", path,
                 strerror(errno));
    return false;
}

static bool exists(struct compilation *compilation, const char *folder, const char *name)
{
    return access(path_in(compilation, folder, name), F_OK) == 0;
}

static bool is_foreign(struct compilation *compilation, const char *folder, const char *name)
{
    struct buffer start = {0};
    file_read(path_in(compilation, folder, name), SIGNATURE_ROOM, &start);
    const char *found = strstr(buffer_text(&start), signature);
    bool is_signed = found && found - start.bytes < SIGNATURE_ROOM;
    buffer_finish(&start);
    return !is_signed && exists(compilation, folder, name);
}

// Only an earlier export may be overwritten. The sources that go with the runtime have no
// signature, so the runtime beside them shows that they are ours.
static const char *find_foreign_file(struct compilation *compilation, const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(build_files); i++) {
        if (is_foreign(compilation, folder, build_files[i]))
            return build_files[i];
    }
    if (exists(compilation, folder, "runtime/blockcl.hpp"))
        return NULL;
    static const char *const sources[] = {"host.cpp", "kernel.cl", MASKED_FILE, "runtime"};
    for (size_t i = 0; i < (compilation->is_plain ? 1 : COUNT_OF(sources)); i++) {
        if (is_foreign(compilation, folder, sources[i]))
            return sources[i];
    }
    return NULL;
}

enum status export_program(struct compilation *compilation, const char *folder)
{
    const char *foreign = find_foreign_file(compilation, folder);
    if (foreign)
        report_error(&compilation->diagnostics, NULL, "write-failed",
                     "%s/%s was not written by blockcl, and would be overwritten. Choose "
                     "another folder.",
                     folder, foreign);
    struct list files = {0};
    bool ok = !foreign && list_files(compilation, NULL, &files);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = write_if_changed(compilation, folder, files.items[i]);
    return ok ? STATUS_OK : STATUS_PROJECT_FAULT;
}

static bool add_to_zip(zip_t *archive, const struct exported_file *file)
{
    enum { PLAIN_FILE_MODE = 0100644, MODE_SHIFT = 16, QUICK_LEVEL = 6 };
    // A date in the past: a zip has no time zone, and make warns of files from the future.
    static const time_t year_2000 = 946728000;
    zip_source_t *source = require_memory(zip_source_buffer(archive, file->bytes, file->length, 0));
    zip_int64_t added = zip_file_add(archive, file->name, source, ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    return zip_file_set_mtime(archive, index, year_2000, 0) == 0 &&
           zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, QUICK_LEVEL) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX,
                                            (zip_uint32_t)PLAIN_FILE_MODE << MODE_SHIFT) == 0;
}

static bool read_source(zip_source_t *source, struct buffer *out)
{
    if (zip_source_open(source) != 0)
        return false;
    char bytes[BUFSIZ];
    zip_int64_t length = 0;
    while ((length = zip_source_read(source, bytes, sizeof bytes)) > 0)
        buffer_add(out, bytes, (size_t)length);
    return zip_source_close(source) == 0 && length == 0;
}

enum status export_zip(struct compilation *compilation, const struct buffer *project,
                       struct buffer *zip)
{
    struct list files = {0};
    if (!list_files(compilation, project, &files))
        return STATUS_PROJECT_FAULT;
    zip_source_t *memory = require_memory(zip_source_buffer_create(NULL, 0, 0, NULL));
    zip_t *archive = require_memory(zip_open_from_source(memory, ZIP_TRUNCATE, NULL));
    zip_source_keep(memory);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_to_zip(archive, files.items[i]);
    ok = ok && zip_close(archive) == 0;
    if (!ok)
        zip_discard(archive);
    ok = ok && read_source(memory, zip);
    zip_source_free(memory);
    if (!ok)
        report_error(&compilation->diagnostics, NULL, "write-failed", "Cannot make the zip file.");
    return ok ? STATUS_OK : STATUS_MACHINE_LACKS;
}
