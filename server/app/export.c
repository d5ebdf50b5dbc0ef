#include "app/export.h"

#include "base/embedded.h"
#include "base/files.h"
#include "emit/template.h"
#include "run/toolchain.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// A file that would not change keeps its date, so that make rebuilds only what did.
static bool write_if_changed(struct compilation *compilation, const char *folder, const char *name,
                             const char *text)
{
    const char *path = arena_printf(&compilation->arena, "%s/%s", folder, name);
    struct buffer old = {0};
    size_t length = strlen(text);
    bool is_same =
        file_read(path, length, &old) && old.length == length && text_equal(old.bytes, text);
    buffer_finish(&old);
    if (is_same || file_write(path, text, length))
        return true;
    report_error(&compilation->diagnostics, NULL, "write-failed", "Cannot write %s: %s.", path,
                 strerror(errno));
    return false;
}

static bool write_makefile(struct compilation *compilation, const char *folder)
{
    struct writer makefile = {.arena = &compilation->arena};
    json_t *values = json_pack("{ss sb}", "language_flags", HOST_LANGUAGE_FLAGS, "uses_threads",
                               compilation_uses_threads(compilation));
    const char *error =
        template_render_file(&makefile, "Makefile.in", &(struct template_data){.values = values});
    if (error)
        report_error(&compilation->diagnostics, NULL, "internal",
                     "The Makefile's template is faulty: %s.", error);
    bool ok =
        !error && write_if_changed(compilation, folder, "Makefile", buffer_text(&makefile.text));
    json_decref(values);
    writer_finish(&makefile);
    return ok;
}

static bool exists(struct compilation *compilation, const char *folder, const char *name)
{
    return access(arena_printf(&compilation->arena, "%s/%s", folder, name), F_OK) == 0;
}

// Only an earlier export may be overwritten.
static bool is_ours_to_write(struct compilation *compilation, const char *folder)
{
    static const char *const names[] = {"Makefile", "host.cpp", "kernel.cl", "runtime"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (exists(compilation, folder, names[i]) &&
            !exists(compilation, folder, "runtime/blockcl.hpp")) {
            report_error(&compilation->diagnostics, NULL, "write-failed",
                         "%s/%s was not written by blockcl, and would be overwritten. Choose "
                         "another folder.",
                         folder, names[i]);
            return false;
        }
    }
    return true;
}

enum status export_program(struct compilation *compilation, const char *folder)
{
    bool ok = is_ours_to_write(compilation, folder);
    for (const struct embedded_file *file = NULL;
         ok && (file = embedded_next("templates/runtime/", file));)
        ok = write_if_changed(compilation, folder, file->path + strlen("templates/"), file->start);
    ok = ok &&
         write_if_changed(compilation, folder, "host.cpp", buffer_text(&compilation->host.text)) &&
         write_if_changed(compilation, folder, "kernel.cl",
                          buffer_text(&compilation->kernel.text)) &&
         write_makefile(compilation, folder);
    return ok ? STATUS_OK : STATUS_PROJECT_FAULT;
}
