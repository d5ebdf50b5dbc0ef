// The commands that take a project: check and run.
#include "cli/cli.h"

#include "app/run.h"
#include "base/files.h"
#include "project/xml_reader.h"

#include <errno.h>
#include <signal.h>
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

static struct run_options options_of(struct invocation *invocation)
{
    const char *folder = flag_value(invocation, FLAG_FOLDER);
    const char *file = invocation->operand;
    const char *slash = strrchr(file, '/');
    struct arena *arena = &invocation->compilation.arena;
    if (!folder)
        folder = arena_copy(arena, file, slash ? (size_t)(slash - file) + 1 : 0);
    if (*folder && !text_ends_with(folder, "/"))
        folder = arena_printf(arena, "%s/", folder);
    return (struct run_options){
        .device = flag_value(invocation, FLAG_DEVICE),
        .settings = invocation->flags[FLAG_SET],
        .inputs = invocation->flags[FLAG_IN],
        .outputs = invocation->flags[FLAG_OUT],
        .folder = *folder ? folder : ".",
        .shown_folder = folder,
        .owner = "",
        .shares_output = !flag_value(invocation, FLAG_JSON),
    };
}

static enum status build_and_run(struct invocation *invocation,
                                 const struct runner_options *runner_options,
                                 struct run_options *options, struct run_result *result)
{
    struct runner runner;
    runner_init(&runner, runner_options);
    runner_remember_telling(&runner);
    runner_tell_of_sandbox(&runner, &invocation->compilation.diagnostics);
    print_diagnostics(invocation);
    signal(SIGPIPE, SIG_IGN);
    options->cancel_descriptor = catch_stop_signals();
    options->device_use = device_use_of(&invocation->compilation, options->device);
    enum status status = run_program(&runner, &invocation->compilation, options, result);
    runner_finish(&runner);
    return status;
}

static enum status run(struct invocation *invocation)
{
    struct compilation *compilation = &invocation->compilation;
    struct runner_options runner_options = {.limits = limits_for_one_user()};
    struct run_options options = options_of(invocation);
    struct run_result result = {0};
    enum status status =
        runner_flags_parse(invocation, &runner_options) ? check_project(invocation) : STATUS_USAGE;
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    if (status == STATUS_OK)
        status = build_and_run(invocation, &runner_options, &options, &result);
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
    .flags = FLAG(JSON),
    .run = check_project,
};

const struct command run_command = {
    .name = "run",
    .usage = "FILE [flags]",
    .summary = "Compiles a project and runs it in a sandbox. Only its output goes to stdout.",
    .flag_help =
        "  --device SPEC      an index, cpu, gpu, or part of a device's name\n"
        "  --folder DIR       where file blocks read and save; by default the folder of FILE\n"
        "  --set NAME=VALUE   change a parameter\n"
        "  --in NAME=PATH     read an input array from a .csv, .txt, .npy or .png file\n"
        "  --out NAME=PATH    save a top-level array when the program ends\n"
        "  --json             print the output, build logs and kernel times as one object\n",
    .operand = OPERAND_REQUIRED,
    .flags =
        FLAG(DEVICE) | FLAG(FOLDER) | FLAG(SET) | FLAG(IN) | FLAG(OUT) | RUNNER_FLAGS | FLAG(JSON),
    .run = run,
};
