#include "cli/cli.h"

#include "tools/doctor/doctor.h"

#include <signal.h>

enum { INDENT = 19 };

static void print_indented(struct arena *arena, const char *mark, const char *text)
{
    char *rest = arena_text(arena, text);
    for (const char *line = NULL; (line = strsep(&rest, "\n"));)
        print_line(stdout, "%*s%s%s", INDENT, "", mark, line);
}

static void print_checks(struct invocation *invocation)
{
    struct arena *arena = &invocation->compilation.arena;
    const struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    size_t index = 0;
    const json_t *check = NULL;
    json_array_foreach (json_object_get(invocation->reply, "checks"), index, check) {
        print_line(stdout, "%-8s %-9s %s", json_text_at(check, "status"),
                   json_text_at(check, "name"), json_text_at(check, "message"));
        print_indented(arena, "| ", json_text_at(check, "detail"));
        print_indented(arena, "$ ", json_text_at(check, "command"));
    }
    if (diagnostics->items.count == 0)
        puts("\nEverything works.");
    else
        printf("\nErrors: %zu. Warnings: %zu. A line with a $ is the command that mends one.\n",
               diagnostics->error_count, diagnostics->warning_count);
    invocation->diagnostics_shown = diagnostics->items.count;
}

static enum status examine(struct invocation *invocation)
{
    struct runner_options options = {.limits = limits_for_one_user()};
    if (!runner_flags_parse(invocation, &options))
        return STATUS_USAGE;
    // A kernel that was built earlier says nothing of the driver's compiler today.
    runner_init(&invocation->runner, &options);
    invocation->runner.cache.folder = NULL;
    signal(SIGPIPE, SIG_IGN);
    invocation->reply = doctor_examine(&invocation->runner, &invocation->compilation,
                                       (struct doctor_options){.cancel_descriptor = -1});
    if (!flag_is_given(invocation, "--json"))
        print_checks(invocation);
    return invocation->compilation.diagnostics.error_count == 0 ? STATUS_OK : STATUS_MACHINE_LACKS;
}

const struct command doctor_command = {
    .name = "doctor",
    .usage = "[flags]",
    .summary = "Tests the tools, drivers and devices, and says how to mend what is wrong.",
    .flag_help = "  --json             print {\"ok\", \"diagnostics\", \"checks\"}\n",
    .takes_runner_flags = true,
    .run = examine,
};
