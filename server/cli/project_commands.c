// The commands that take a project: check and run.
#include "cli/cli.h"

#include "app/run.h"
#include "base/files.h"
#include "project/xml_reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum status check_project(struct invocation *invocation)
{
    const char *path = invocation->operand;
    struct buffer xml = {0};
    bool is_read = text_equal(path, "-")
                       ? file_read_descriptor(STDIN_FILENO, MAX_PROJECT_BYTES, &xml)
                       : file_read(path, MAX_PROJECT_BYTES, &xml);
    enum status status = STATUS_PROJECT_FAULT;
    if (is_read)
        status = compilation_check(&invocation->compilation, buffer_text(&xml), xml.length);
    else
        report_error(&invocation->compilation.diagnostics, NULL, "read-failed",
                     "Cannot read %s: %s.", path, strerror(errno));
    buffer_finish(&xml);
    return status;
}

static void print_log(const char *file, const struct buffer *log)
{
    const char *text = buffer_text(log);
    if (*text)
        fprintf(stderr, "Build log of %s:\n%s%s", file, text,
                text_ends_with(text, "\n") ? "" : "\n");
}

static enum status run(struct invocation *invocation)
{
    static const enum flag program_flags[] = {FLAG_DEVICE, FLAG_FOLDER, FLAG_SET, FLAG_IN,
                                              FLAG_OUT};
    struct compilation *compilation = &invocation->compilation;
    struct run_options options = {.shares_output = !flag_value(invocation, FLAG_JSON)};
    const char *slash = strrchr(invocation->operand, '/');
    if (slash)
        list_add(&compilation->arena, &options.flags,
                 arena_printf(&compilation->arena, "--folder=%.*s",
                              (int)(slash - invocation->operand) + 1, invocation->operand));
    for (size_t i = 0; i < COUNT_OF(program_flags); i++) {
        const struct list *values = &invocation->flags[program_flags[i]];
        for (size_t j = 0; j < values->count; j++) {
            list_add(&compilation->arena, &options.flags, flag_name(program_flags[i]));
            list_add(&compilation->arena, &options.flags, values->items[j]);
        }
    }
    enum status status = timeout_parse(invocation, &options.timeout_seconds)
                             ? check_project(invocation)
                             : STATUS_USAGE;
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    print_diagnostics(invocation);

    struct run_result result = {0};
    if (status == STATUS_OK) {
        options.cancel_descriptor = catch_stop_signals();
        status = run_program(compilation, &options, &result);
    }
    if (options.shares_output) {
        print_log("host.cpp", &result.host_log);
        print_log("kernel.cl", &result.kernel_log);
        if (json_array_size(result.pictures) > 0)
            fputs("note: pictures show in a terminal or the editor. Save one with --out "
                  "NAME=FILE.png.\n",
                  stderr);
    }
    invocation->reply = run_reply(compilation, &result);
    run_result_finish(&result);
    return status;
}

const struct command check_command = {
    .name = "check",
    .usage = "FILE [--json]",
    .summary = "Prints a project's errors and warnings. It needs no device or compiler.",
    .flag_help = "  --json             print {\"ok\", \"diagnostics\"}\n",
    .operand = OPERAND_REQUIRED,
    .flags = 1U << FLAG_JSON,
    .run = check_project,
};

const struct command run_command = {
    .name = "run",
    .usage = "FILE [flags]",
    .summary = "Compiles a project and runs it. Only its output goes to stdout.",
    .flag_help =
        "  --device SPEC      an index, cpu, gpu, or part of a device's name\n"
        "  --folder DIR       where file blocks read and save; by default the folder of FILE\n"
        "  --set NAME=VALUE   change a parameter\n"
        "  --in NAME=PATH     read an input array from a .csv, .txt, .npy or .png file\n"
        "  --out NAME=PATH    save a top-level array when the program ends\n"
        "  --timeout SECONDS  stop the program after this long (default 60)\n"
        "  --json             print the output, build logs and kernel times as one object\n",
    .operand = OPERAND_REQUIRED,
    .flags = 1U << FLAG_DEVICE | 1U << FLAG_FOLDER | 1U << FLAG_SET | 1U << FLAG_IN |
             1U << FLAG_OUT | 1U << FLAG_TIMEOUT | 1U << FLAG_JSON,
    .run = run,
};
