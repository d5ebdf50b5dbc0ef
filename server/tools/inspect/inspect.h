// Looks inside a running program, in three modes of a run. A check finds races, bad indices, unset
// values and overflows. A trace shows what one work-item computed, step by step, and why a kernel
// is slow. A timeline lists the OpenCL calls, and how long the device took for each.
//
// For a check or a trace, the compiler puts probes into the code: calls that record what happens at
// a numbered site. A check also runs on Oclgrind, a simulator of an OpenCL device, whose log names
// lines of kernel.cl and addresses. The launcher sends the records and the log as events. The files
// here turn sites and lines back into blocks, and addresses into the names of arrays and variables.
#pragma once

#include "tools/inspect/check_report.h"
#include "tools/inspect/trace_report.h"
#include "tools/run/run.h"

// Call these before run_prepare, since probes change the code. The findings become diagnostics.
struct check_report *check_attach(struct run *run);
// These two add members to the reply.
void trace_attach(struct run *run, struct trace_options options);
void timeline_attach(struct run *run);

// Parts of a check and of a trace, for the `begin` of another mode.
enum status inspect_use_oclgrind(struct run *run);
void inspect_add_traced_kernels(struct run *run);
