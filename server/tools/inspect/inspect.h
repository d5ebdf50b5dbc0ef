// Looks inside a running program, in three modes of a run. A check finds races, bad indices, unset
// values and overflows. A trace shows what one work-item computed, step by step, and why a kernel
// is slow. A timeline lists the OpenCL calls, and how long the device took for each.
//
// For a check or a trace, the compiler puts probes into the code: calls that record what happens at
// a numbered site. The launcher sends the records as events. The files here turn sites back into
// blocks, and addresses into the names of arrays and variables.
#pragma once

#include "tools/inspect/check_report.h"
#include "tools/inspect/trace_report.h"
#include "tools/run/run.h"

// Call these before run_prepare, since probes change the code. Each adds members to the reply, and
// a check's findings become diagnostics.
struct check_report *check_attach(struct run *run, enum check_depth depth);
void trace_attach(struct run *run, struct trace_options options);
void timeline_attach(struct run *run);

// Part of a trace, for the `begin` of another mode.
void inspect_add_traced_kernels(struct run *run);
