// The plain form of the host: one C++ file that calls a target's own API, with no runtime behind
// it. The runtime moves arrays and waits for commands as a program runs. Here all of that is
// decided while compiling, and written out as statements. docs/export.md has the rules.
//
// This folder makes that plan, and is the same for every target. It first finds which copies each
// array needs, on the host and on the device (uses.c). Then it goes through the host's statements
// in order (flow.c), knowing at each point which copies are fresh and what may be pending. It puts
// a transfer before the use of a stale copy, a wait before a conflict, and releases where a scope
// ends. What it cannot plan is refused on its block (limits.c).
//
// Each step is spelt by the target, through the table in target.h. The result is the same tree
// with pieces of C++ in it (code.c), which the usual printer writes.
#pragma once

#include "compiler/emit/target.h"
#include "compiler/emit/writer.h"

struct kernel_sources {
    const struct writer *bare;
    const struct writer *masked; // all the kernels again, if PoCL needs some in another form
    const struct list *unmasked; // the symbols of those that need that form and cannot have it
};

// Rewrites the host's tree of a lowered program. Returns null, or what is wrong with a template.
const char *emit_plain_host(struct writer *out, const struct target *target,
                            struct program *program, const struct kernel_sources *sources,
                            struct diagnostics *diagnostics);
