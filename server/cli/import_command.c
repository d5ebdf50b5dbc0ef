#include "cli/cli.h"

#include "base/files.h"
#include "base/text_file.h"
#include "compiler/project/xml_reader.h"
#include "runtime/common/hash.h"
#include "tools/import/import.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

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

// The project's last line holds a hash of the rest, by which an import knows its own work.
static const char *seal_of(struct arena *arena, const char *xml, size_t length)
{
    return arena_printf(arena, "<!-- blockcl import %016" PRIx64 " -->\n",
                        hash_bytes(HASH_START, xml, length));
}

// An empty file holds no work, and neither does a pipe or a device.
static bool may_replace(struct arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    struct buffer old = {0};
    size_t seal_length = strlen(seal_of(arena, "", 0));
    bool is_own = file_read(path, MAX_PROJECT_BYTES, &old) && old.length > seal_length &&
                  text_equal(old.bytes + old.length - seal_length,
                             seal_of(arena, old.bytes, old.length - seal_length));
    buffer_finish(&old);
    return is_own;
}

static enum status write_project(struct invocation *invocation, const char *xml)
{
    const char *path = flag_value(invocation, "--output");
    if (text_equal(path, "-")) {
        if (!flag_is_given(invocation, "--json"))
            fputs(xml, stdout);
        return STATUS_OK;
    }
    struct arena *arena = &invocation->compilation.arena;
    if (!flag_is_given(invocation, "--force") && !may_replace(arena, path)) {
        report_error(&invocation->compilation.diagnostics, NULL, "write-failed",
                     "%s is not an import, or has been changed since, and would be lost. Choose "
                     "another file, or replace it with --force.",
                     path);
        return STATUS_PROJECT_FAULT;
    }
    const char *sealed = arena_printf(arena, "%s%s", xml, seal_of(arena, xml, strlen(xml)));
    return file_write(path, sealed, strlen(sealed)) ? STATUS_OK
                                                    : report_unwritable(invocation, path);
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
        .host = {flag_values(invocation, "--kernel"), flag_values(invocation, "--global"),
                 flag_values(invocation, "--local"), flag_values(invocation, "--size")},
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
             "       [--local X[,Y[,Z]]] [--size NAME=SHAPE] [--force] [--json]",
    .summary = "Turns OpenCL C into a project, with a host that follows its input files.",
    .flag_help =
        "  -o, --output FILE  the project to write, or - for standard output\n"
        "  -D, --define NAME[=VALUE]  define a macro; may be given several times\n"
        "  -I, --include DIR  a folder for #include; may be given several times\n"
        "  --kernel NAME      a kernel to launch, by default the first; several run in order\n"
        "  --global X[,Y[,Z]] the work-items, as numbers or formulas; by default worked out\n"
        "  --local X[,Y[,Z]]  the size of a work-group; by default worked out\n"
        "  --size NAME=SHAPE  a buffer's size, as 1 to 3 formulas, such as m=h,w\n"
        "  --force            replace a file that import did not write, or that was changed\n"
        "  --json             print the project, the diagnostics and the sizes as JSON\n",
    .operand = OPERAND_REQUIRED,
    .run = import,
};
