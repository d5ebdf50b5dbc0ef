// The flags that `run` and `serve` share: limits, sandbox and cache.
#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char runner_flag_help[] =
    "  --timeout SECONDS  stop a program after this long (default 60; for a class 20)\n"
    "  --build-timeout S  stop a compiler after this long (default 120; for a class 20)\n"
    "  --max-memory MB    (default half of the machine's, which a class's jobs share)\n"
    "  --max-processes N  processes and threads (default 64, and 4 for each core)\n"
    "  --max-output MB    of stdout, and of stderr (default 16)\n"
    "  --max-disk MB      (default a quarter of the machine's memory; for a class 64)\n"
    "  --cache-size MB    of built programs (default 256)\n"
    "  --allow PATH       let the sandbox read this too; may be given several times\n"
    "  --no-sandbox       run programs with all your rights\n";

bool flag_number(struct invocation *invocation, enum flag flag, const char *unit, double least,
                 double *value)
{
    // Far past any machine, and still exact in bytes.
    static const double most = 1e9;
    const char *text = flag_value(invocation, flag);
    if (!text)
        return true;
    char *end = NULL;
    *value = strtod(text, &end);
    bool is_time = text_equal(unit, "seconds");
    if (end != text && !*end && (is_time ? *value > least : *value >= least && *value <= most))
        return true;
    usage_error(invocation, "%s needs a number of %s %s %g, not “%s”.", flag_name(flag), unit,
                is_time ? "above" : "from", least, text);
    return false;
}

// As it was typed, which is how raw text will name it.
static bool add_allowed(struct invocation *invocation, const char *path, struct list *allowed)
{
    struct arena *arena = &invocation->compilation.arena;
    char *real = realpath(path, NULL);
    if (real)
        list_add(arena, allowed, *path == '/' ? path : arena_text(arena, real));
    else
        usage_error(invocation, "--allow %s: %s.", path, strerror(errno));
    bool is_found = real != NULL;
    free(real);
    return is_found;
}

bool runner_flags_parse(struct invocation *invocation, struct runner_options *options)
{
    struct limits *limits = &options->limits;
    options->cache_mb = DEFAULT_CACHE_MB;
    options->skips_sandbox = flag_value(invocation, FLAG_NO_SANDBOX) != NULL;
    bool ok = flag_number(invocation, FLAG_TIMEOUT, "seconds", 0, &limits->seconds) &&
              flag_number(invocation, FLAG_BUILD_TIMEOUT, "seconds", 0, &limits->build_seconds) &&
              flag_number(invocation, FLAG_MAX_MEMORY, "MB", 1, &limits->memory_mb) &&
              flag_number(invocation, FLAG_MAX_PROCESSES, "processes", 1, &limits->processes) &&
              flag_number(invocation, FLAG_MAX_OUTPUT, "MB", 0, &limits->output_mb) &&
              flag_number(invocation, FLAG_MAX_DISK, "MB", 1, &limits->disk_mb) &&
              flag_number(invocation, FLAG_CACHE_SIZE, "MB", 0, &options->cache_mb);
    const struct list *paths = &invocation->flags[FLAG_ALLOW];
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = add_allowed(invocation, paths->items[i], &options->allowed);
    return ok;
}
