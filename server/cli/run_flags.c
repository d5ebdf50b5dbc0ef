// The flags that `run` and `serve` share: limits, sandbox and cache.
#include "cli/cli.h"

#include "base/files.h"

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

bool flag_number(struct invocation *invocation, const char *flag, const char *unit, double least,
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
    usage_error(invocation, "%s needs a number of %s %s %g, not “%s”.", flag, unit,
                is_time ? "above" : "from", least, text);
    return false;
}

// As it was typed, which is how raw text will name it.
static bool add_allowed(struct invocation *invocation, const char *path, struct list *allowed)
{
    struct arena *arena = &invocation->compilation.arena;
    const char *real = path_resolve(arena, path);
    if (real)
        list_add(arena, allowed, *path == '/' ? path : real);
    else
        usage_error(invocation, "--allow %s: %s.", path, strerror(errno));
    return real != NULL;
}

bool runner_flags_parse(struct invocation *invocation, struct runner_options *options)
{
    struct limits *limits = &options->limits;
    options->cache_mb = DEFAULT_CACHE_MB;
    options->skips_sandbox = flag_is_given(invocation, "--no-sandbox");
    bool ok = flag_number(invocation, "--timeout", "seconds", 0, &limits->seconds) &&
              flag_number(invocation, "--build-timeout", "seconds", 0, &limits->build_seconds) &&
              flag_number(invocation, "--max-memory", "MB", 1, &limits->memory_mb) &&
              flag_number(invocation, "--max-processes", "processes", 1, &limits->processes) &&
              flag_number(invocation, "--max-output", "MB", 0, &limits->output_mb) &&
              flag_number(invocation, "--max-disk", "MB", 1, &limits->disk_mb) &&
              flag_number(invocation, "--cache-size", "MB", 0, &options->cache_mb);
    struct list paths = flag_values(invocation, "--allow");
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = add_allowed(invocation, paths.items[i], &options->allowed);
    return ok;
}
