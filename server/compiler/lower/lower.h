// Rewrites a checked program into one that C can say directly.
#pragma once

#include "compiler/lang/probe.h"
#include "compiler/project/catalogue.h"

// Comes first. False, after a report, if the program cannot be lowered further.
bool lower_layouts(struct program *program, struct diagnostics *diagnostics);

// Afterwards no kind from NODE_COUNT on is left but a private array's zeros, kernels see their
// array parameters as flat, every symbol has a code_name, and effects are marked.
// With `checks`, it adds the probes of a checked run.
void lower_program(struct arena *arena, const struct catalogue *catalogue, struct program *program,
                   struct probes *checks);

// Adds the probes of a trace to the device's side of a lowered program.
void lower_trace(struct arena *arena, const struct catalogue *catalogue, struct program *program,
                 struct probes *probes);
