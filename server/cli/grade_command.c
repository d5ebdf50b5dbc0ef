// The course's commands, lessons and grade, and the flags that trace a graded round.
#include "cli/cli.h"

#include "base/replacement.h"
#include "base/unicode.h"
#include "jobs/devices.h"
#include "tools/grade/grade.h"
#include "tools/grade/replay.h"

#include <strings.h>
#include <unistd.h>

#define LESSON_FLAG_HELP                                                                           \
    "  --lang L           en, pt-BR, ja or ru\n"                                                   \
    "  --lessons DIR      a folder of your own lessons\n"

struct marking {
    struct invocation *invocation;
    struct grader grader;
    struct list submissions;
    json_t *results;
    size_t passed;
};

static bool choose_language(struct invocation *invocation)
{
    const char *tag = flag_value(invocation, "--lang");
    const struct embedded_file *language = translation_find(tag);
    invocation->compilation.diagnostics.language = language;
    if (!tag || language || (strncasecmp(tag, "en", 2) == 0 && strchr("-", tag[2])))
        return true;
    usage_error(invocation, "--lang takes en, pt-BR, ja or ru, not “%s”.", tag);
    return false;
}

static enum status list_lessons(struct invocation *invocation)
{
    if (!choose_language(invocation))
        return STATUS_USAGE;
    invocation->reply =
        lessons_reply(flag_value(invocation, "--lessons"), &invocation->compilation);
    const json_t *lessons = json_object_get(invocation->reply, "lessons");
    for (size_t i = 0; !flag_is_given(invocation, "--json") && i < json_array_size(lessons); i++)
        print_line(stdout, "%-20s %s", json_text_at(json_array_get(lessons, i), "id"),
                   json_text_at(json_array_get(lessons, i), "title"));
    fflush(stdout);
    return invocation->compilation.diagnostics.error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
}

// An id comes first, so that a folder of submissions may have the lesson's name. Null after an
// error.
static struct lesson *find_lesson(struct invocation *invocation, const char *name)
{
    struct compilation *compilation = &invocation->compilation;
    struct list lessons =
        lessons_find(flag_value(invocation, "--lessons"), &compilation->diagnostics);
    if (compilation->diagnostics.error_count > 0)
        return NULL;
    if (lessons_pick(&lessons, name))
        return lessons_pick(&lessons, name);
    if (access(arena_printf(&compilation->arena, "%s/", name), F_OK) == 0 && *name)
        return lesson_at(&compilation->arena, name);
    usage_error(invocation, "“%s” is neither a lesson that `blockcl lessons` lists nor a folder.",
                name);
    return NULL;
}

static bool read_seed(struct invocation *invocation, uint32_t *seed)
{
    const char *text = flag_value(invocation, "--seed");
    if (!text || grader_parse_seed(text, seed))
        return true;
    usage_error(invocation, "--seed needs a whole number from 0 to %u, not “%s”.", UINT32_MAX,
                text);
    return false;
}

enum status attach_graded_round(struct invocation *invocation, struct run *run)
{
    const char *name = flag_value(invocation, "--lesson");
    const char *round = flag_value(invocation, "--round");
    if (!name && (round || flag_is_given(invocation, "--seed")))
        return usage_error(invocation, "--seed and --round need --lesson.");
    if (!name)
        return STATUS_OK;
    uint32_t seed = 0;
    struct lesson *lesson = read_seed(invocation, &seed) ? find_lesson(invocation, name) : NULL;
    if (lesson && replay_attach(run, lesson, seed, round))
        return STATUS_OK;
    const char *code = diagnostics_first_error(&invocation->compilation.diagnostics)->code;
    return lesson && !text_equal(code, "usage") ? STATUS_PROJECT_FAULT : STATUS_USAGE;
}

// On a terminal, a line that is written over. `done` past the total takes it away.
static void show_progress(const struct marking *marking, size_t done)
{
    enum { WIDTH = 30 };
    size_t total = marking->submissions.count;
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (done > total)
        return;
    char bar[WIDTH + 1] = {0};
    memset(bar, '.', WIDTH);
    memset(bar, '#', WIDTH * done / total);
    fprintf(stderr, "[%s] %zu/%zu", bar, done, total);
}

static json_t *mark(struct marking *marking, const struct submission *submission)
{
    struct arena arena = {0};
    struct diagnostics errors = {.arena = &arena, .language = marking->grader.assignment.language};
    struct buffer xml = {0};
    json_t *result = json_pack("{so}", "file", json_from_text(submission->path));
    if (submission->problem)
        report_unreadable(&errors, submission->path, submission->problem);
    bool is_read = !submission->problem && read_project(submission->path, &xml, &errors);
    json_object_update_new(result,
                           is_read ? grader_mark(&marking->grader, buffer_text(&xml), xml.length)
                                   : grader_refusal(&marking->grader, &errors));
    buffer_finish(&xml);
    arena_finish(&arena);
    return result;
}

static bool is_partly_unchecked(const json_t *result)
{
    size_t index = 0;
    const json_t *diagnostic = NULL;
    json_array_foreach (json_object_get(result, "diagnostics"), index, diagnostic) {
        if (text_equal(json_text_at(diagnostic, "code"), "check-incomplete"))
            return true;
    }
    return false;
}

static void print_result(const json_t *result)
{
    const char *file = json_text_at(result, "file");
    const char *message = json_text_at(result, "message");
    bool has_passed = json_is_true(json_object_get(result, "passed"));
    if (has_passed && is_partly_unchecked(result))
        print_line(stdout, "pass  %s: %s", file, message);
    else if (has_passed)
        print_line(stdout, "pass  %s", file);
    else
        print_line(stdout, "FAIL  %s: %s", file, message);
    fflush(stdout);
}

// The command that shows the work-item of the result's first error, if it has one.
static void print_trace_command(struct invocation *invocation, const json_t *result)
{
    const json_t *diagnostics = json_object_get(result, "diagnostics");
    const json_t *trace = NULL;
    for (size_t i = 0; !trace && i < json_array_size(diagnostics); i++)
        trace = json_object_get(json_array_get(diagnostics, i), "trace");
    if (!trace)
        return;
    struct arena *arena = &invocation->compilation.arena;
    const char *folder = flag_value(invocation, "--lessons");
    const json_t *graded = json_object_get(trace, "graded");
    const json_t *item = json_object_get(trace, "item");
    struct buffer line = {0};
    buffer_printf(&line, "blockcl trace %s --lesson %s",
                  shell_quoted(arena, json_text_at(result, "file")),
                  shell_quoted(arena, invocation->operand));
    if (folder)
        buffer_printf(&line, " --lessons %s", shell_quoted(arena, folder));
    buffer_printf(&line, " --seed %.0f --round %.0f --launch %.0f --item ",
                  json_number_at(graded, "seed"), json_number_at(graded, "round"),
                  json_number_at(trace, "launch"));
    for (size_t d = 0; d < json_array_size(item); d++)
        buffer_printf(&line, "%s%lld", d > 0 ? "," : "",
                      json_integer_value(json_array_get(item, d)));
    print_line(stderr, "note: to follow the work-item, run %s", buffer_text(&line));
    buffer_finish(&line);
}

static enum status mark_all(struct marking *marking)
{
    struct invocation *invocation = marking->invocation;
    bool prints = !flag_is_given(invocation, "--json");
    for (size_t i = 0; i < marking->submissions.count; i++) {
        show_progress(marking, i);
        json_t *result = mark(marking, marking->submissions.items[i]);
        show_progress(marking, SIZE_MAX);
        if (json_object_get(result, "graded")) {
            json_decref(result);
            const char *code = diagnostics_first_error(&invocation->compilation.diagnostics)->code;
            return text_equal(code, "stopped") ? STATUS_PROJECT_FAULT : STATUS_MACHINE_LACKS;
        }
        json_array_append_new(marking->results, result);
        marking->passed += json_is_true(json_object_get(result, "passed"));
        if (prints) {
            print_result(result);
            print_trace_command(invocation, result);
        }
    }
    if (prints)
        printf("%zu of %zu passed. The seed was %u.\n", marking->passed, marking->submissions.count,
               marking->grader.key.seed);
    return marking->passed == marking->submissions.count ? STATUS_OK : STATUS_PROJECT_FAULT;
}

static enum status solve_and_mark(struct marking *marking, const struct runner_options *limits)
{
    struct invocation *invocation = marking->invocation;
    marking->grader.cancel_descriptor = start_runner(invocation, limits);
    marking->grader.runner = &invocation->runner;
    json_t *devices = devices_list();
    grader_choose_device(&marking->grader, devices);
    json_decref(devices);
    show_progress(marking, 0);
    enum status status = grader_solve(&marking->grader);
    show_progress(marking, SIZE_MAX);
    return status == STATUS_OK ? mark_all(marking) : status;
}

// The file is opened first, so that a bad path costs no grading. A stop keeps the marks so far, and
// earlier marks are replaced only by new ones.
static enum status mark_into_table(struct marking *marking, const struct runner_options *limits)
{
    const char *path = flag_value(marking->invocation, "--csv");
    if (!path)
        return solve_and_mark(marking, limits);
    struct replacement table;
    if (!replacement_begin(&table, path, 0))
        return report_unwritable(marking->invocation, path);
    enum status status = solve_and_mark(marking, limits);
    if (json_array_size(marking->results) > 0 && !marks_csv_write(&table, marking->results))
        status = report_unwritable(marking->invocation, path);
    replacement_cancel(&table);
    return status;
}

static bool read_flags(struct invocation *invocation, uint32_t *seed, struct runner_options *limits)
{
    const char *csv = flag_value(invocation, "--csv");
    if (!choose_language(invocation) || !runner_flags_parse(invocation, limits) ||
        !read_seed(invocation, seed))
        return false;
    if (invocation->more_operands.count == 0)
        usage_error(invocation, "Name a lesson, and then the files or folders to mark.");
    else if (csv && is_project_name(csv)) // as after `--csv *.xml`
        usage_error(invocation, "--csv would overwrite the project %s. Name a .csv file.", csv);
    return invocation->compilation.diagnostics.error_count == 0;
}

static enum status grade(struct invocation *invocation)
{
    struct compilation *compilation = &invocation->compilation;
    struct runner_options limits = {.limits = limits_for_one_user()};
    uint32_t seed = grader_fresh_seed();
    struct lesson *lesson = read_flags(invocation, &seed, &limits)
                                ? find_lesson(invocation, invocation->operand)
                                : NULL;
    if (!lesson)
        return STATUS_USAGE;
    struct marking marking = {.invocation = invocation,
                              .submissions = submissions_find(invocation)};
    if (compilation->diagnostics.error_count > 0)
        return STATUS_PROJECT_FAULT;
    if (marking.submissions.count == 0)
        return usage_error(invocation, "There are no .xml files to mark.");
    marking.results = json_array();
    enum status status = grader_init(&marking.grader, lesson, seed, compilation)
                             ? mark_into_table(&marking, &limits)
                             : STATUS_PROJECT_FAULT;
    invocation->reply = diagnostics_reply(&compilation->diagnostics);
    json_object_update_new(invocation->reply,
                           json_pack("{sb so sI so}", "ok", status == STATUS_OK, "lesson",
                                     json_from_text(lesson->id), "seed", (json_int_t)seed,
                                     "results", marking.results));
    return status;
}

const struct command lessons_command = {
    .name = "lessons",
    .usage = "[flags]",
    .summary = "Lists the course's lessons in their order, and names faulty files.",
    .flag_help = "  --json             print them whole, with their texts and "
                 "projects\n" LESSON_FLAG_HELP,
    .run = list_lessons,
};

const struct command grade_command = {
    .name = "grade",
    .usage = "LESSON FILE... [flags]",
    .summary = "Marks projects, or folders of them, against a lesson's id or folder.",
    .flag_help = "  --csv PATH         write the marks as a table\n"
                 "  --json             print the marks and their diagnostics as one object\n"
                 "  --seed N           repeat the inputs of an earlier grading\n" LESSON_FLAG_HELP,
    .operand = OPERAND_SEVERAL,
    .takes_runner_flags = true,
    .run = grade,
};
