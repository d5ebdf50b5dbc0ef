// The commands that run a project: run and trace.
#include "cli/cli.h"

#include "compiler/settings.h"
#include "tools/run/run.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void print_log(const char *file, const struct buffer *log)
{
    const char *text = buffer_text(log);
    if (*text)
        fprintf(stderr, "Build log of %s:\n%s%s", file, text,
                text_ends_with(text, "\n") ? "" : "\n");
}

struct run_options run_options_of(struct invocation *invocation)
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

void start_runner(struct invocation *invocation, struct runner *runner,
                  const struct runner_options *runner_options, struct run_options *options)
{
    runner_init(runner, runner_options);
    runner_remember_telling(runner);
    runner_tell_of_sandbox(runner, &invocation->compilation.diagnostics);
    print_diagnostics(invocation);
    signal(SIGPIPE, SIG_IGN);
    options->cancel_descriptor = catch_stop_signals();
    options->device_use = device_use_of(&invocation->compilation, options->device);
}

static enum status build_and_run(struct invocation *invocation,
                                 const struct runner_options *runner_options,
                                 struct run_options *options, struct run_result *result)
{
    struct runner runner;
    start_runner(invocation, &runner, runner_options, options);
    enum status status = run_program(&runner, &invocation->compilation, options, result);
    runner_finish(&runner);
    return status;
}

static enum status run_with(struct invocation *invocation, struct run_options options)
{
    struct compilation *compilation = &invocation->compilation;
    struct runner_options runner_options = {.limits = limits_for_one_user()};
    struct run_result result = {0};
    enum status status =
        runner_flags_parse(invocation, &runner_options) ? check_project(invocation) : STATUS_USAGE;
    if (status == STATUS_OK)
        status = settings_apply_layouts(compilation, &options.settings);
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    if (status == STATUS_OK)
        status = build_and_run(invocation, &runner_options, &options, &result);
    if (!flag_value(invocation, FLAG_JSON)) {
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

// On a terminal, one line that is written over. Elsewhere, only the offer of a smaller size.
static void show_progress(void *has_offered, json_t *event)
{
    json_t *smaller = json_object_get(event, "smaller");
    if (smaller && !*(bool *)has_offered) {
        struct buffer line = {0};
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach (smaller, name, value)
            buffer_printf(&line, " --set %s=%lld", name, json_integer_value(value));
        fputs("note: a check is slow at this size. It is quicker with", stderr);
        print_harmless(stderr, buffer_text(&line));
        fputs("\n", stderr);
        buffer_finish(&line);
        *(bool *)has_offered = true;
    }
    const json_t *total = json_object_get(event, "total");
    if (total && isatty(STDERR_FILENO))
        fprintf(stderr, "checking: %3.0f%%\r",
                100 * json_number_value(json_object_get(event, "done")) / json_number_value(total));
    json_decref(event);
}

static enum status run(struct invocation *invocation)
{
    struct run_options options = run_options_of(invocation);
    bool is_checked = flag_value(invocation, FLAG_CHECKED) != NULL;
    bool has_offered = false;
    invocation->compilation.probes.purpose = is_checked ? PROBES_CHECK : PROBES_NONE;
    if (is_checked && options.shares_output) {
        options.on_event = show_progress;
        options.context = &has_offered;
    }
    enum status status = run_with(invocation, options);
    if (is_checked && options.shares_output && status == STATUS_OK)
        fputs("The check found no problems.\n", stderr);
    return status;
}

static enum status trace(struct invocation *invocation)
{
    struct run_options options = run_options_of(invocation);
    double launch = 0;
    if (!flag_number(invocation, FLAG_LAUNCH, "launches", 1, &launch))
        return STATUS_USAGE;
    if (launch != floor(launch))
        return usage_error(invocation, "--launch needs a whole number.");
    options.trace = (struct trace_options){
        .launch = (int64_t)launch,
        .kernel = flag_value(invocation, FLAG_KERNEL),
        .wants_speed = flag_value(invocation, FLAG_SPEED) != NULL,
    };
    if (!trace_options_parse_item(&options.trace, flag_value(invocation, FLAG_ITEM)))
        return usage_error(invocation,
                           "--item needs one to three whole numbers, such as 5 or 3,1.");
    options.wants_timeline = options.trace.wants_speed;
    options.shares_output = false;
    invocation->compilation.probes.purpose = PROBES_TRACE;
    enum status status = run_with(invocation, options);
    if (!json_object_get(invocation->reply, "steps"))
        json_object_set_new(invocation->reply, "steps", json_array());
    if (!flag_value(invocation, FLAG_JSON))
        print_trace(invocation->reply);
    return status;
}

const struct command run_command = {
    .name = "run",
    .usage = "FILE [flags]",
    .summary = "Compiles a project and runs it in a sandbox. Only its output goes to stdout.",
    .flag_help = "  --checked          look for races, bad indices, unset values and overflows, on "
                 "Oclgrind\n"
                 "  --json             print the output, build logs and kernel times as one "
                 "object\n" PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .flags = FLAG(CHECKED) | RUN_FLAGS,
    .run = run,
};

const struct command trace_command = {
    .name = "trace",
    .usage = "FILE [--item X[,Y[,Z]]] [flags]",
    .summary = "Runs a project, and prints what one work-item computed, step by step.",
    .flag_help =
        "  --item X[,Y[,Z]]   its global id, dimension 0 first (default: the first)\n"
        "  --kernel NAME      trace this kernel's first launch (default: your first kernel)\n"
        "  --launch N         or the program's Nth launch\n"
        "  --speed            add each kernel's traffic, what slows it, and a timeline\n"
        "  --json             print the steps, and what `run` does, as one "
        "object\n" PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .flags = FLAG(ITEM) | FLAG(KERNEL) | FLAG(LAUNCH) | FLAG(SPEED) | RUN_FLAGS,
    .run = trace,
};
