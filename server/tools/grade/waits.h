// Finds a launch that would race in plain OpenCL. No run shows it, since the runtime adds the wait.
#pragma once

#include "compiler/lang/ast.h"

// Reports the first launch of the checked program that shares an array with an earlier one, where
// one of them writes it, and no queue's order or wait puts it after that one.
void waits_report(const struct program *program, struct diagnostics *diagnostics);
