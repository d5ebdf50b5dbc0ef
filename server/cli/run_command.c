// The commands that run a project: run and trace.
#include "cli/cli.h"

#include "tools/inspect/inspect.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_log(const char *file, const struct buffer *log)
{
    const char *text = buffer_text(log);
    if (*text)
        fprintf(stderr, "Build log of %s:\n%s%s", file, text,
                text_ends_with(text, "\n") ? "" : "\n");
}

const char *data_folder_of(struct invocation *invocation, const char *path)
{
    const char *folder = flag_value(invocation, "--folder");
    const char *slash = strrchr(path, '/');
    struct arena *arena = &invocation->compilation.arena;
    if (!folder)
        folder = arena_copy(arena, path, slash ? (size_t)(slash - path) + 1 : 0);
    return *folder && !text_ends_with(folder, "/") ? arena_printf(arena, "%s/", folder) : folder;
}

struct run run_of_flags(struct invocation *invocation)
{
    const char *folder = data_folder_of(invocation, invocation->operand);
    return (struct run){
        .request = {.device = flag_value(invocation, "--device"),
                    .inputs = flag_values(invocation, "--in"),
                    .outputs = flag_values(invocation, "--out"),
                    .columns = flag_values(invocation, "--columns"),
                    .replaces_any = flag_is_given(invocation, "--force"),
                    .folder = *folder ? folder : ".",
                    .shown_folder = folder,
                    .owner = ""},
        .settings = flag_values(invocation, "--set"),
        .compilation = &invocation->compilation,
        .runner = &invocation->runner,
        .client.shares_output = !flag_is_given(invocation, "--json"),
        .is_unchecked = flag_is_given(invocation, "--unchecked"),
    };
}

int start_runner(struct invocation *invocation, const struct runner_options *options)
{
    runner_init(&invocation->runner, options);
    runner_remember_warning(&invocation->runner);
    runner_warn_of_sandbox(&invocation->runner, &invocation->compilation.diagnostics);
    print_diagnostics(invocation);
    signal(SIGPIPE, SIG_IGN);
    return catch_stop_signals();
}

enum status begin_run(struct invocation *invocation, struct run *run)
{
    struct runner_options options = {.limits = limits_for_one_user()};
    if (!runner_flags_parse(invocation, &options))
        return STATUS_USAGE;
    if (check_project(invocation) != STATUS_OK)
        return STATUS_PROJECT_FAULT;
    enum status status = run_prepare(run);
    if (status == STATUS_OK)
        run->client.cancel_descriptor = start_runner(invocation, &options);
    return status;
}

void end_run(struct invocation *invocation, struct run *run)
{
    if (!flag_is_given(invocation, "--json")) {
        print_log("host.cpp", &run->result.host_log);
        print_log("kernel.cl", &run->result.kernel_log);
        if (json_array_size(run->result.pictures) > 0)
            fputs("note: pictures show in a terminal or the editor. Save one with --out "
                  "NAME=FILE.png.\n",
                  stderr);
    }
    invocation->reply = run_reply(run);
    run_result_finish(&run->result);
}

static enum status run_once(struct invocation *invocation, struct run *run)
{
    enum status status = begin_run(invocation, run);
    if (status == STATUS_OK)
        status = run_program(run);
    end_run(invocation, run);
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
        print_line(stderr, "note: a check is slow at this size. It is quicker with%s",
                   buffer_text(&line));
        buffer_finish(&line);
        *(bool *)has_offered = true;
    }
    const json_t *total = json_object_get(event, "total");
    if (total && isatty(STDERR_FILENO)) {
        static const char bar[] = "####################";
        double share = json_number_at(event, "done") / json_number_value(total);
        // The cursor goes back, so that the program's output is written over the bar.
        fprintf(stderr, "checking [%-20.*s] %3.0f%%\r", (int)(share * 20), bar, 100 * share);
    }
    json_decref(event);
}

// An ordinary run gives no verdict, so it only tells what a complete check would add.
static void print_verdict(const json_t *check, bool is_complete)
{
    const json_t *left_out = json_object_get(check, "left_out");
    if (is_complete)
        fputs(json_array_size(left_out) == 0
                  ? "The check found no problems.\n"
                  : "The check found nothing wrong in what it could see.\n",
              stderr);
    for (size_t i = 0; i < json_array_size(left_out); i++) {
        const json_t *item = json_array_get(left_out, i);
        const char *reason = json_text_at(item, "reason");
        const char *block = json_text_at(item, "block");
        bool is_unseeable = text_equal(reason, "raw-text") || text_equal(reason, "never-ran");
        bool is_budget = !is_unseeable && !text_equal(reason, "not-built");
        if (is_complete || !is_unseeable)
            print_line(stderr, "note: %s%s%s%s%s", json_text_at(item, "message"),
                       is_budget ? " --checked looks at all." : "", block ? " [block “" : "",
                       block ? block : "", block ? "”]" : "");
    }
}

static enum status run_project(struct invocation *invocation)
{
    struct run run = run_of_flags(invocation);
    bool is_checked = flag_is_given(invocation, "--checked");
    bool has_offered = false;
    if (is_checked && run.is_unchecked)
        return usage_error(invocation, "A run cannot be both checked and unchecked.");
    if (!run.is_unchecked)
        check_attach(&run, is_checked ? CHECK_COMPLETE : CHECK_BUDGETED);
    if (is_checked && run.client.shares_output) {
        run.client.on_event = show_progress;
        run.client.context = &has_offered;
    }
    enum status status = run_once(invocation, &run);
    if (run.client.shares_output && status == STATUS_OK && !run.result.lost_reader)
        print_verdict(json_object_get(invocation->reply, "check"), is_checked);
    return status;
}

static enum status trace(struct invocation *invocation)
{
    struct run run = run_of_flags(invocation);
    double launch = 0;
    if (!flag_number(invocation, "--launch", "launches", 1, &launch))
        return STATUS_USAGE;
    if (launch != floor(launch))
        return usage_error(invocation, "--launch needs a whole number.");
    struct trace_options options = {
        .launch = (int64_t)launch,
        .kernel = flag_value(invocation, "--kernel"),
        .wants_speed = flag_is_given(invocation, "--speed"),
    };
    if (!trace_options_parse_item(&options, flag_value(invocation, "--item")))
        return usage_error(invocation,
                           "--item needs one to three whole numbers, such as 5 or 3,1.");
    trace_attach(&run, options);
    if (!run.is_unchecked)
        check_attach(&run, options.wants_speed ? CHECK_TIMED : CHECK_BUDGETED);
    enum status status = attach_graded_round(invocation, &run);
    if (status != STATUS_OK)
        return status;
    if (options.wants_speed)
        timeline_attach(&run);
    run.client.shares_output = false;
    status = run_once(invocation, &run);
    if (!json_object_get(invocation->reply, "steps"))
        json_object_set_new(invocation->reply, "steps", json_array());
    if (!flag_is_given(invocation, "--json"))
        print_trace(invocation->reply);
    return status;
}

const struct command run_command = {
    .name = "run",
    .usage = "FILE [flags]",
    .summary = "Compiles a project and runs it in a sandbox. Only its output goes to stdout.",
    .flag_help = "  --checked          look for races and unset values in all of every launch\n"
                 "  --json             print the output, build logs and kernel times as one "
                 "object\n" PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .takes_runner_flags = true,
    .run = run_project,
};

const struct command trace_command = {
    .name = "trace",
    .usage = "FILE [--item X[,Y[,Z]]] [flags]",
    .summary = "Runs a project, and prints what one work-item computed, step by step.",
    .flag_help =
        "  --item X[,Y[,Z]]   its global id, dimension 0 first (default: the first)\n"
        "  --kernel NAME      trace this kernel's first launch (default: your first kernel)\n"
        "  --launch N         or the program's Nth launch\n"
        "  --lesson LESSON    use the parameters and inputs with which this lesson grades\n"
        "  --seed N           with --lesson: the grading's seed (default: 0)\n"
        "  --round N          with --lesson: the grading's round (default: 1)\n"
        "  --lessons DIR      with --lesson: a folder of your own lessons\n"
        "  --speed            add each kernel's traffic, what slows it, and a timeline\n"
        "  --json             print the steps, and what `run` does, as one "
        "object\n" PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .takes_runner_flags = true,
    .run = trace,
};
