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

static bool has_kernel_files(const struct compilation *compilation)
{
    return !compilation->is_plain && !compilation->library;
}

static bool has_masked_file(const struct compilation *compilation)
{
    return has_kernel_files(compilation) && compilation->masked.text.length > 0;
}

// Gives the paths of its sources. The build names them, since the folder may still hold those of an
// earlier export.
static json_t *add_runtime(struct compilation *compilation, struct list *files)
{
    const char *const folders[] = {"runtime/", compilation->library ? "library/" : "program/"};
    json_t *sources = json_array();
    for (size_t i = 0; !compilation->is_plain && i < COUNT_OF(folders); i++) {
        for (const struct embedded_file *file = NULL; (file = embedded_next(folders[i], file));) {
            const char *path =
                arena_printf(&compilation->arena, "runtime/%s", file->path + strlen(folders[i]));
            export_add(compilation, files, path, file->start, embedded_size(file));
            if (text_ends_with(path, ".cpp"))
                json_array_append_new(sources, json_string(path));
        }
    }
    return sources;
}

static void add_text(struct compilation *compilation, struct list *files, const char *name,
                     const struct buffer *text)
{
    export_add(compilation, files, name, buffer_text(text), text->length);
}

bool export_list(struct compilation *compilation, const struct buffer *project, struct list *files)
{
    json_t *values =
        json_pack("{ss sb sb sb ss? ss? so}", "language_flags", HOST_LANGUAGE_FLAGS, "uses_threads",
                  compilation->requirements.uses_threads, "has_runtime", !compilation->is_plain,
                  "has_project", project != NULL, "masked_file",
                  has_masked_file(compilation) ? MASKED_FILE : NULL, "library",
                  compilation->library, "runtime_sources", add_runtime(compilation, files));
    const char *target = compilation->library ? compilation->library : "program";
    json_object_set_new(values, "target", json_string(target));
    if (has_kernel_files(compilation))
        add_text(compilation, files, "kernel.cl", &compilation->kernel.text);
    if (has_masked_file(compilation))
        add_text(compilation, files, MASKED_FILE, &compilation->masked.text);
    add_text(compilation, files, "host.cpp", &compilation->host.text);
    if (project)
        add_text(compilation, files, "project.xml", project);
    bool ok =
        export_add_rendered(compilation, files, "Makefile", "Makefile.in", values) &&
        export_add_rendered(compilation, files, "CMakeLists.txt", "CMakeLists.txt.in", values) &&
        (compilation->library
             ? library_add_files(compilation, files, values)
             : export_add_rendered(compilation, files, "README.md", "README.md.in", values));
    json_decref(values);
    return ok;
}
