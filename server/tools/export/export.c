// Lists the files of an export.
#include "tools/export/parts.h"

#include "base/embedded.h"
#include "compiler/emit/template.h"
#include "jobs/toolchain.h"
#include "runtime/common/masked_kernels.h"

#include <string.h>

void export_add(struct compilation *compilation, struct list *files, const char *name,
                const char *bytes, size_t length)
{
    struct exported_file *file = arena_alloc(&compilation->arena, sizeof *file);
    *file = (struct exported_file){name, bytes, length};
    list_add(&compilation->arena, files, file);
}

bool export_add_rendered(struct compilation *compilation, struct list *files, const char *name,
                         const char *template, json_t *values)
{
    struct writer file = {.arena = &compilation->arena};
    const char *error =
        template_render_file(&file, template, &(struct template_data){.values = values});
    const char *text = buffer_move(&file.text, &compilation->arena);
    export_add(compilation, files, name, text, strlen(text));
    if (error)
        report_error(&compilation->diagnostics, NULL, "internal",
                     "A template of blockcl is faulty: %s. Please report this.", error);
    return !error;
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
    static const char *const names[] = {"Makefile", "CMakeLists.txt", "README.md"};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(names); i++)
        ok = export_add_rendered(compilation, files, names[i],
                                 arena_printf(arena, "%s.in", names[i]), values);
    json_decref(values);
    return ok;
}

bool export_list(struct compilation *compilation, const struct buffer *project, struct list *files)
{
    const struct buffer *host = &compilation->host.text;
    const struct buffer *kernel = &compilation->kernel.text;
    const struct buffer *masked = &compilation->masked.text;
    if (!compilation->is_plain) {
        for (const struct embedded_file *file = NULL; (file = embedded_next("runtime/", file));)
            export_add(compilation, files, file->path, file->start, embedded_size(file));
        export_add(compilation, files, "kernel.cl", buffer_text(kernel), kernel->length);
        if (has_masked_file(compilation))
            export_add(compilation, files, MASKED_FILE, masked->bytes, masked->length);
    }
    export_add(compilation, files, "host.cpp", buffer_text(host), host->length);
    if (project)
        export_add(compilation, files, "project.xml", buffer_text(project), project->length);
    return add_build_files(compilation, files, project != NULL);
}
