// What a check did not see, so that no verdict claims more than it knows.
#pragma once

#include "tools/inspect/launch.h"

struct coverage {
    struct compilation *compilation;
    json_t *left_out;    // null until there is any
    struct map launched; // kernels
    const char *failure; // why the check could not do what it set out to; or null
    const struct origin *failure_origin;
};

// Ignores events that are not its own.
void coverage_add(struct coverage *coverage, const struct event *event);
void coverage_leave_out(struct coverage *coverage, const char *reason, const struct origin *origin,
                        const char *message);
// Gives [{"reason", "block", "message"}].
json_t *coverage_finish(struct coverage *coverage, bool has_ended);
