// blockcl tune, and its chart as text.
#include "cli/cli.h"

#include "tools/tune/tune.h"

#include <math.h>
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

static void print_row(const char *label, const json_t *candidate, double longest_ms)
{
    enum { BAR_WIDTH = 40 };
    printf("  %-10s ", label);
    if (json_text_at(candidate, "reason")) {
        print_line(stdout, "%s: %s", json_text_at(candidate, "status"),
                   json_text_at(candidate, "reason"));
        return;
    }
    double ms = json_number_at(candidate, "ms");
    printf("%10.4f ms  ", ms);
    for (long i = lround(ceil(BAR_WIDTH * ms / longest_ms)); i > 0; i--)
        putchar('#');
    putchar('\n');
}

static void print_verdict(const json_t *choices, const json_t *first, const json_t *winner)
{
    if (winner == first) {
        puts("Nothing is clearly faster than the project as it is.");
        return;
    }
    printf("%.2f times as fast with:\n",
           json_number_at(first, "ms") / json_number_at(winner, "ms"));
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (!text_equal(value_of(winner, i), value_of(first, i)))
            print_choice("  ", json_array_get(choices, i), " = ", value_of(winner, i));
    }
}

static void print_tuning(const json_t *reply)
{
    const json_t *choices = json_object_get(reply, "choices");
    const json_t *candidates = json_object_get(reply, "candidates");
    if (json_array_size(candidates) == 0)
        return;
    double longest_ms = 0;
    for (size_t i = 0; i < json_array_size(candidates); i++)
        longest_ms = fmax(longest_ms, json_number_at(json_array_get(candidates, i), "ms"));
    const json_t *first = json_array_get(candidates, 0);
    const char *device = json_text_at(reply, "device");
    print_line(stdout, "Median kernel time on %s", device ? device : "the device");
    print_row("as it is", first, longest_ms);
    for (size_t i = 1, shown = SIZE_MAX; i < json_array_size(candidates); i++) {
        const json_t *candidate = json_array_get(candidates, i);
        size_t choice = (size_t)json_number_at(candidate, "choice");
        if (choice != shown)
            print_choice("", json_array_get(choices, choice), ", now ", value_of(first, choice));
        shown = choice;
        print_row(value_of(candidate, choice), candidate, longest_ms);
    }
    print_verdict(choices, first,
                  json_array_get(candidates, (size_t)json_number_at(reply, "winner")));
}

static enum status tune(struct invocation *invocation)
{
    bool prints = !flag_is_given(invocation, "--json");
    struct run run = run_of_flags(invocation);
    enum status status = begin_run(invocation, &run);
    if (status == STATUS_OK) {
        run.client.on_event = prints && isatty(STDERR_FILENO) ? show_progress : NULL;
        status = tune_project(&run, &invocation->file);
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
    .usage = "FILE [--json] [flags]",
    .summary =
        "Times and verifies the group sizes, layouts and numbers that a project leaves open.",
    .flag_help = "  --json             print every candidate and the winner as one "
                 "object\n" PROGRAM_FLAG_HELP,
    .operand = OPERAND_REQUIRED,
    .takes_runner_flags = true,
    .run = tune,
};
