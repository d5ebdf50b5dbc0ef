// What all the runs of one command or server share: limits, sandbox, cache and builder.
#pragma once

#include "base/diagnostics.h"
#include "jobs/builder.h"
#include "jobs/cache.h"

#include <stdatomic.h>

struct runner_options {
    struct limits limits;
    double cache_mb;
    struct list allowed; // further absolute paths that jobs may read
    bool skips_sandbox;
    bool is_for_class; // jobs yield to the server
};

// Holds pointers to itself, so it must not be copied.
struct runner {
    struct runner_options options;
    struct arena arena;
    struct sandbox sandbox;
    const char *sandbox_problem; // why there is none though one was wanted, or null
    atomic_bool has_warned;
    struct cache cache;
    struct builder *builder; // null unless a server has started it
};

void runner_init(struct runner *runner, const struct runner_options *options);
void runner_finish(struct runner *runner);

// Warns of a missing sandbox, the first time that it is called.
void runner_warn_of_sandbox(struct runner *runner, struct diagnostics *diagnostics);
// So that commands tell the user once, and not once each.
void runner_remember_warning(struct runner *runner);
