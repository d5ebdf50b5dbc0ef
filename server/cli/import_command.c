#include "cli/cli.h"

#include "base/files.h"
#include "base/text_file.h"
#include "tools/import/import.h"

#include <errno.h>

// Clang starts in a folder of its own.
static bool add_folder(struct invocation *invocation, struct source *source, const char *folder)
{
    struct arena *arena = &invocation->compilation.arena;
    const char *path = path_resolve(arena, folder);
    if (path)
        list_add(arena, &source->folders, path);
    else
        usage_error(invocation, "Cannot use the folder %s: %s.", folder, strerror(errno));
    return path != NULL;
}

// Null after an error.
static const char *read_text(struct invocation *invocation)
{
    struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    struct buffer *bytes = &invocation->file;
    if (!read_project(invocation->operand, bytes, diagnostics))
        return NULL;
    struct text_file file = text_file_decode(buffer_text(bytes), bytes->length, diagnostics);
    if (file.fault)
        report_error(diagnostics, NULL, file.is_too_large ? "too-large" : "bad-text", "%s: %s",
                     invocation->operand, file.fault);
    char *text = arena_text(diagnostics->arena, file.text);
    // Clang takes a lone CR for the end of a line.
    for (char *at = text; at && (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
    return text;
}

static enum status read_source(struct invocation *invocation, struct source *source)
{
    struct arena *arena = &invocation->compilation.arena;
    const char *path = invocation->operand;
    const char *slash = strrchr(path, '/');
    source->main = (struct source_file){path, read_text(invocation)};
    if (!source->main.text)
        return STATUS_PROJECT_FAULT;
    bool ok = add_folder(invocation, source,
                         slash ? arena_copy(arena, path, (size_t)(slash + 1 - path)) : ".");
    struct list folders = flag_values(invocation, "--include");
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = add_folder(invocation, source, folders.items[i]);
    return ok ? STATUS_OK : STATUS_USAGE;
}

static enum status write_project(struct invocation *invocation, const char *xml)
{
    const char *path = flag_value(invocation, "--output");
    if (text_equal(path, "-")) {
        if (!flag_is_given(invocation, "--json"))
            fputs(xml, stdout);
        return STATUS_OK;
    }
    return file_write(path, xml, strlen(xml)) ? STATUS_OK : report_unwritable(invocation, path);
}

static enum status import(struct invocation *invocation)
{
    const char *output = flag_value(invocation, "--output");
    if (!output || !*output)
        return usage_error(invocation, "Name the project to write with -o FILE.");
    // No sandbox: as with any compiler, #include reaches the files of the user who runs it.
    struct import_options options = {
        .source = {.defines = flag_values(invocation, "--define"),
                   .sandbox = &(struct sandbox){0},
                   .limits = limits_for_one_user()},
        .kernel = flag_value(invocation, "--kernel"),
        .global = flag_value(invocation, "--global"),
        .local = flag_value(invocation, "--local"),
    };
    struct import_result result = {0};
    enum status status = read_source(invocation, &options.source);
    if (status == STATUS_OK)
        status = import_source(&invocation->compilation, &options, &result);
    if (status == STATUS_OK)
        status = write_project(invocation, result.xml);
    invocation->reply = import_reply(&invocation->compilation, &result);
    return status;
}

const struct command import_command = {
    .name = "import",
    .usage = "FILE.cl -o FILE [-D NAME[=VALUE]] [-I DIR] [--kernel NAME] [--global X[,Y[,Z]]]\n"
             "       [--local X[,Y[,Z]]] [--json]",
    .summary = "Turns OpenCL C into a project, with a host that launches one kernel.",
    .flag_help = "  -o, --output FILE  the project to write, or - for standard output\n"
                 "  -D, --define NAME[=VALUE]  define a macro; may be given several times\n"
                 "  -I, --include DIR  a folder for #include; may be given several times\n"
                 "  --kernel NAME      the kernel to launch; by default the first\n"
                 "  --global X[,Y[,Z]] the number of work-items; by default 64\n"
                 "  --local X[,Y[,Z]]  the size of a work-group; by default any\n"
                 "  --json             print {\"ok\", \"diagnostics\", \"xml\", \"kernels\"}\n",
    .operand = OPERAND_REQUIRED,
    .run = import,
};
