// blockcl compare, and its chart as text.
#include "cli/timing_chart.h"

#include "tools/compare/compare.h"

#include <math.h>
#include <unistd.h>

static void show_progress(void *context, json_t *event)
{
    (void)context;
    double done = json_number_at(event, "done");
    double total = json_number_at(event, "total");
    if (done < total)
        fprintf(stderr, "verifying: %.0f of %.0f\r", done + 1, total);
    else
        fputs("\033[Ktiming in turns\r", stderr);
    json_decref(event);
}

static bool is_timed(const json_t *candidate)
{
    return text_equal(json_text_at(candidate, "status"), "timed");
}

static void print_verified(const json_t *candidate)
{
    const json_t *arrays = json_object_get(candidate, "compared");
    struct buffer names = {0};
    for (size_t i = 0; i < json_array_size(arrays); i++)
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "",
                      json_string_value(json_array_get(arrays, i)));
    if (names.length > 0 && is_timed(candidate))
        print_line(stdout, "Verified in %s: %s.", json_text_at(candidate, "name"), names.bytes);
    buffer_finish(&names);
}

static void print_verdict(const json_t *candidates, const json_t *winner)
{
    size_t timed = 0;
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *other = json_array_get(candidates, i);
        timed += is_timed(other);
        if (winner && other != winner && is_timed(other))
            print_line(stdout, "%s is %.2f times as fast as %s.", json_text_at(winner, "name"),
                       json_number_at(other, "ms") / json_number_at(winner, "ms"),
                       json_text_at(other, "name"));
    }
    if (!winner)
        puts(timed < 2 ? "There is no winner, since no two were verified."
                       : "There is no winner, since the fastest are too close to tell apart.");
}

// Null if they ran on several.
static const char *common_device(const json_t *candidates)
{
    const char *common = NULL;
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const char *device = json_text_at(json_array_get(candidates, i), "device");
        if (common && device && !text_equal(common, device))
            return NULL;
        common = device ? device : common;
    }
    return common;
}

static void print_comparison(const json_t *reply)
{
    const json_t *candidates = json_object_get(reply, "candidates");
    size_t count = json_array_size(candidates);
    if (count == 0)
        return;
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width = fmax(width, (double)strlen(json_text_at(json_array_get(candidates, i), "name")));
    const char *device = common_device(candidates);
    struct timing_chart chart = timing_chart_begin(candidates, device, (int)width);
    for (size_t i = 0; i < count; i++) {
        const json_t *candidate = json_array_get(candidates, i);
        timing_chart_add(&chart, json_text_at(candidate, "name"), candidate);
        if (!device && json_text_at(candidate, "device"))
            print_line(stdout, "    on %s", json_text_at(candidate, "device"));
    }
    for (size_t i = 0; i < count; i++)
        print_verified(json_array_get(candidates, i));
    const json_t *winner = json_object_get(reply, "winner");
    print_verdict(candidates, json_is_integer(winner)
                                  ? json_array_get(candidates, (size_t)json_integer_value(winner))
                                  : NULL);
}

static bool add_project(struct invocation *invocation, struct list *projects, const char *path)
{
    struct arena *arena = &invocation->compilation.arena;
    struct buffer xml = {0};
    // The first has been read already, perhaps from standard input.
    if (projects->count == 0)
        buffer_add(&xml, buffer_text(&invocation->file), invocation->file.length);
    bool is_read =
        projects->count == 0 || read_project(path, &xml, &invocation->compilation.diagnostics);
    const char *folder = data_folder_of(invocation, path);
    struct compared_project *project = arena_alloc(arena, sizeof *project);
    *project = (struct compared_project){.name = path,
                                         .length = xml.length,
                                         .folder = *folder ? folder : ".",
                                         .shown_folder = folder};
    project->xml = buffer_move(&xml, arena);
    list_add(arena, projects, project);
    return is_read;
}

static enum status compare_files(struct invocation *invocation, struct run *run,
                                 const struct benchmark_options *options)
{
    struct list projects = {0};
    bool are_read = add_project(invocation, &projects, invocation->operand);
    list_foreach (const char *path, &invocation->more_operands)
        are_read &= add_project(invocation, &projects, path);
    return are_read ? compare_projects(run, &projects, options) : STATUS_PROJECT_FAULT;
}

static enum status compare(struct invocation *invocation)
{
    size_t others = invocation->more_operands.count;
    if (others == 0 || others >= MAX_COMPARED)
        return usage_error(invocation, "Name from 2 to %d project files.", MAX_COMPARED);
    struct benchmark_options options;
    if (benchmark_flags_parse(invocation, &options) != STATUS_OK)
        return STATUS_USAGE;
    bool prints = !flag_is_given(invocation, "--json");
    struct run run = run_of_flags(invocation);
    enum status status = begin_run(invocation, &run);
    if (status == STATUS_OK) {
        run.client.on_event = prints && isatty(STDERR_FILENO) ? show_progress : NULL;
        status = compare_files(invocation, &run, &options);
    }
    if (run.client.on_event)
        fputs("\033[K", stderr);
    end_run(invocation, &run);
    if (!json_object_get(invocation->reply, "candidates"))
        json_object_update_new(invocation->reply, json_pack("{s[] sn}", "candidates", "winner"));
    if (prints)
        print_comparison(invocation->reply);
    fflush(stdout);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .usage = "FILE FILE... [--json] [flags]",
    .summary = "Times projects on the same inputs, in turns, and verifies their results.",
    .flag_help = "  --json             print every candidate and the winner as one "
                 "object\n" BENCHMARK_FLAG_HELP PROGRAM_FLAG_HELP,
    .operand = OPERAND_SEVERAL,
    .takes_runner_flags = true,
    .run = compare,
};
