// Finds and reads the files that `grade` marks.
#include "cli/cli.h"

#include "base/files.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

static void add_submission(struct arena *arena, struct list *submissions, const char *path,
                           const char *problem)
{
    struct submission *submission = arena_alloc(arena, sizeof *submission);
    *submission = (struct submission){path, problem};
    list_add(arena, submissions, submission);
}

bool is_project_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ".xml") == 0;
}

// A link in a student's archive could lead to the solution, or round in a circle.
static void add_folder(struct diagnostics *diagnostics, struct list *submissions,
                       const char *folder)
{
    struct arena *arena = diagnostics->arena;
    struct list names = {0};
    if (!folder_list(folder, arena, &names))
        add_submission(arena, submissions, folder, strerror(errno));
    for (size_t i = 0; i < names.count; i++) {
        const char *path =
            arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/",
                         (const char *)names.items[i]);
        struct stat status;
        if (lstat(path, &status) != 0)
            add_submission(arena, submissions, path, strerror(errno));
        else if (S_ISDIR(status.st_mode))
            add_folder(diagnostics, submissions, path);
        else if (is_project_name(names.items[i]))
            add_submission(arena, submissions, path,
                           S_ISREG(status.st_mode) ? NULL : file_is_not_plain);
    }
}

// One project that is missing among others may be a student who handed nothing in. Anything else
// is a mistyped name, whose marks must not replace those of an earlier grading.
static void refuse_mistyped(struct diagnostics *diagnostics, const struct list *missing,
                            size_t operand_count)
{
    list_foreach (const char *path, missing) {
        if (missing->count == operand_count || !is_project_name(path))
            report_unreadable(diagnostics, path, strerror(ENOENT));
    }
}

struct list submissions_find(struct invocation *invocation)
{
    struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    struct list submissions = {0};
    struct list missing = {0};
    list_foreach (char *path, &invocation->more_operands) {
        struct stat status = {0};
        if (!text_equal(path, "-") && stat(path, &status) != 0 && errno != EACCES)
            list_add(diagnostics->arena, &missing, path);
        if (S_ISDIR(status.st_mode))
            add_folder(diagnostics, &submissions, path);
        else
            add_submission(diagnostics->arena, &submissions, path, NULL);
    }
    if (flag_is_given(invocation, "--csv"))
        refuse_mistyped(diagnostics, &missing, invocation->more_operands.count);
    return submissions;
}
