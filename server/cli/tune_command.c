// blockcl tune, and its chart as text.
#include "cli/timing_chart.h"

#include "tools/tune/tune.h"

#include <unistd.h>

static void show_progress(void *context, json_t *event)
{
    (void)context;
    fprintf(stderr, "tuning: %zu of %.0f\r", json_array_size(json_object_get(event, "candidates")),
            json_number_at(event, "total"));
    json_decref(event);
}

// Such as "groups of blur = 16".
static void print_choice(const char *indent, const json_t *choice, const char *link,
                         const char *value)
{
    const char *name = json_text_at(choice, "name");
    bool is_group = text_equal(json_text_at(choice, "kind"), "group");
    print_line(stdout, "%s%s%s%s%s", indent, is_group ? "groups of " : "", name ? name : "a number",
               link, value);
}

static const char *value_of(const json_t *candidate, size_t choice)
{
    return json_string_value(json_array_get(json_object_get(candidate, "values"), choice));
}

static void print_follower(const json_t *edit)
{
    const json_t *sizes = json_object_get(edit, "sizes");
    struct buffer text = {0};
    for (size_t axis = 0; axis < json_array_size(sizes); axis++)
        buffer_printf(&text, "%s%lld", axis > 0 ? "x" : "",
                      json_integer_value(json_array_get(sizes, axis)));
    print_line(stdout, "  groups of %s = %s", json_text_at(edit, "kernel"), buffer_text(&text));
    buffer_finish(&text);
}

static void print_verdict(const json_t *reply, const json_t *first, const json_t *winner)
{
    const json_t *choices = json_object_get(reply, "choices");
    const json_t *edits = json_object_get(reply, "edits");
    if (winner == first) {
        puts("Nothing is clearly faster than the project as it is.");
        return;
    }
    if (json_object_get(first, "ms"))
        printf("%.2f times as fast with:\n",
               json_number_at(first, "ms") / json_number_at(winner, "ms"));
    else
        puts("The results are right with:");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (!text_equal(value_of(winner, i), value_of(first, i)))
            print_choice("  ", json_array_get(choices, i), " = ", value_of(winner, i));
    }
    for (size_t i = 0; i < json_array_size(edits); i++) {
        if (json_text_at(json_array_get(edits, i), "kernel"))
            print_follower(json_array_get(edits, i));
    }
}

static void print_tuning(const json_t *reply)
{
    const json_t *choices = json_object_get(reply, "choices");
    const json_t *candidates = json_object_get(reply, "candidates");
    if (json_array_size(candidates) == 0)
        return;
    enum { LABEL_WIDTH = 10 };
    const json_t *first = json_array_get(candidates, 0);
    struct timing_chart chart =
        timing_chart_begin(candidates, json_text_at(reply, "device"), LABEL_WIDTH);
    timing_chart_add(&chart, "as it is", first);
    for (size_t i = 1, shown = SIZE_MAX; i < json_array_size(candidates); i++) {
        const json_t *candidate = json_array_get(candidates, i);
        size_t choice = (size_t)json_number_at(candidate, "choice");
        if (choice != shown)
            print_choice("", json_array_get(choices, choice), ", now ", value_of(first, choice));
        shown = choice;
        timing_chart_add(&chart, value_of(candidate, choice), candidate);
    }
    if (json_is_integer(json_object_get(reply, "winner")))
        print_verdict(reply, first,
                      json_array_get(candidates, (size_t)json_number_at(reply, "winner")));
    fflush(stdout);
}

static enum status tune(struct invocation *invocation)
{
    struct benchmark_options options;
    if (benchmark_flags_parse(invocation, &options) != STATUS_OK)
        return STATUS_USAGE;
    struct list lists = flag_values(invocation, "--try");
    bool prints = !flag_is_given(invocation, "--json");
    struct run run = run_of_flags(invocation);
    enum status status = begin_run(invocation, &run);
    if (status == STATUS_OK) {
        run.client.on_event = prints && isatty(STDERR_FILENO) ? show_progress : NULL;
        status = tune_project(&run, &invocation->file, &lists, &options);
    }
    if (run.client.on_event)
        fputs("\033[K", stderr);
    end_run(invocation, &run);
    if (prints)
        print_tuning(invocation->reply);
    return status;
}

const struct command tune_command = {
    .name = "tune",
    .usage = "FILE [--try NAME=A,B,C] [--json] [flags]",
    .summary =
        "Times and verifies the group sizes, layouts and numbers that a project leaves open.",
    .flag_help = "  --try NAME=A,B,C   tune only this constant or parameter, among these values\n"
                 "  --json             print every candidate and the winner as one "
                 "object\n" BENCHMARK_FLAG_HELP PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .takes_runner_flags = true,
    .run = tune,
};
