// Finds work that a submission does on the host, where the lesson wants a kernel.
#pragma once

#include "compiler/lang/ast.h"
#include "tools/grade/rubric.h"

// Reports a block of the checked program that reads or sets an element on the host, if what it
// does can reach a kernel or an output.
void host_work_report(const struct rubric *rubric, const struct program *program,
                      struct diagnostics *diagnostics);
