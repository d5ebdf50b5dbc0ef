#include "jobs/runner.h"

#include "jobs/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char *find_sandbox_problem(struct runner *runner)
{
    struct list command = toolchain_find(&runner->arena);
    const char *clang = clang_find(&runner->arena);
    struct list compilers = {0};
    if (command.count > 0)
        list_add(&runner->arena, &compilers, command.items[0]);
    if (clang)
        list_add(&runner->arena, &compilers, clang);
    if (!sandbox_init(&runner->sandbox, &runner->arena, &runner->options.allowed, &compilers))
        return runner->sandbox.program ? PHRASE("system calls cannot be filtered")
                                       : PHRASE("bubblewrap is not installed");
    struct buffer output = {0};
    bool works = job_can_start_in(&runner->sandbox, &output);
    char *reason = buffer_move(&output, &runner->arena);
    reason[strcspn(reason, "\n")] = '\0';
    return works ? NULL : *reason ? reason : PHRASE("bubblewrap does not start");
}

void runner_init(struct runner *runner, const struct runner_options *options)
{
    *runner = (struct runner){.options = *options};
    cache_init(&runner->cache, &runner->arena, megabytes_to_bytes(options->cache_mb));
    runner->sandbox_problem = options->skips_sandbox ? NULL : find_sandbox_problem(runner);
    if (runner->sandbox_problem)
        sandbox_finish(&runner->sandbox);
}

void runner_finish(struct runner *runner)
{
    builder_destroy(runner->builder);
    sandbox_finish(&runner->sandbox);
    arena_finish(&runner->arena);
}

void runner_warn_of_sandbox(struct runner *runner, struct diagnostics *diagnostics)
{
    if (runner->sandbox_problem && !atomic_exchange(&runner->has_warned, true))
        report_warning(diagnostics, NULL, "no-sandbox",
                       "Programs run without a sandbox, with all your rights (%s). Install "
                       "bubblewrap 0.7 or later, and allow it user namespaces.",
                       runner->sandbox_problem);
}

void runner_remember_warning(struct runner *runner)
{
    if (!runner->cache.folder || runner->options.skips_sandbox)
        return;
    const char *note = arena_printf(&runner->arena, "%s/.told-of-sandbox", runner->cache.folder);
    // If the sandbox comes back and goes again, that is news.
    if (!runner->sandbox_problem) {
        unlink(note);
        return;
    }
    int file = open(note, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    runner->has_warned = file < 0 && errno == EEXIST;
    if (file >= 0)
        close(file);
}
