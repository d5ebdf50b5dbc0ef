#include "cli/cli.h"

#include "base/files.h"
#include "base/text_file.h"
#include "tools/import/import.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

// Clang starts in a folder of its own.
static bool add_folder(struct invocation *invocation, struct source *source, const char *folder)
{
    struct arena *arena = &invocation->compilation.arena;
    char path[PATH_MAX];
    if (!realpath(folder, path)) {
        usage_error(invocation, "Cannot use the folder %s: %s.", folder, strerror(errno));
        return false;
    }
    list_add(arena, &source->folders, arena_text(arena, path));
    return true;
}

// Null after an error.
static const char *read_text(struct invocation *invocation)
{
    struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    struct buffer bytes = {0};
    struct text_file file = {0};
    if (read_project(invocation, &bytes))
        file = text_file_decode(buffer_text(&bytes), bytes.length, diagnostics);
    if (file.fault)
        report_error(diagnostics, NULL, file.is_too_large ? "too-large" : "bad-text", "%s: %s",
                     invocation->operand, file.fault);
    char *text = arena_text(diagnostics->arena, file.text);
    buffer_finish(&bytes);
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
    for (size_t i = 0; ok && i < invocation->flags[FLAG_INCLUDE].count; i++)
        ok = add_folder(invocation, source, invocation->flags[FLAG_INCLUDE].items[i]);
    return ok ? STATUS_OK : STATUS_USAGE;
}

static enum status write_project(struct invocation *invocation, const char *xml)
{
    const char *path = flag_value(invocation, FLAG_OUTPUT);
    if (text_equal(path, "-")) {
        if (!flag_value(invocation, FLAG_JSON))
            fputs(xml, stdout);
        return STATUS_OK;
    }
    if (file_write(path, xml, strlen(xml)))
        return STATUS_OK;
    report_error(&invocation->compilation.diagnostics, NULL, "write-failed", "Cannot write %s: %s.",
                 path, strerror(errno));
    return STATUS_PROJECT_FAULT;
}

static enum status import(struct invocation *invocation)
{
    const char *output = flag_value(invocation, FLAG_OUTPUT);
    if (!output || !*output)
        return usage_error(invocation, "Name the project to write with -o FILE.");
    // No sandbox: as with any compiler, #include reaches the files of the user who runs it.
    struct import_options options = {
        .source = {.defines = invocation->flags[FLAG_DEFINE],
                   .sandbox = &(struct sandbox){0},
                   .limits = limits_for_one_user()},
        .kernel = flag_value(invocation, FLAG_KERNEL),
        .global = flag_value(invocation, FLAG_GLOBAL),
        .local = flag_value(invocation, FLAG_LOCAL),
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
    .flags = FLAG(OUTPUT) | FLAG(DEFINE) | FLAG(INCLUDE) | FLAG(KERNEL) | FLAG(GLOBAL) |
             FLAG(LOCAL) | FLAG(JSON),
    .run = import,
};
