// The rules of a lesson that need no run. Each reports on a checked project.
#pragma once

#include "compiler/compile.h"
#include "tools/grade/rubric.h"

// block_rules.c. The blocks that do something, in running order.
struct list blocks_in_use(struct compilation *compilation);

// Whether every type that the rubric names exists. If not, the error names `path`.
bool block_rules_are_known(const struct rubric *rubric, const struct catalogue *catalogue,
                           const char *path, struct diagnostics *diagnostics);

// `offered` has the types of the toolbox and the solution for keys.
void block_rules_apply(const struct rubric *rubric, const struct map *offered,
                       const struct list *blocks, struct compilation *compilation);

// host_work.c. Reports a block that reads or sets an element on the host, if what it does can reach
// a kernel or an output.
void host_work_report(const struct rubric *rubric, const struct program *program,
                      struct diagnostics *diagnostics);

// waits.c. Reports the first launch that shares an array with an earlier one, where one of them
// writes it, and no queue's order or wait puts it after that one.
void waits_report(const struct program *program, struct diagnostics *diagnostics);
