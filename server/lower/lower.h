// Rewrites a checked program into one that C can say directly.
#pragma once

#include "lang/ast.h"
#include "project/catalogue.h"

// Afterwards no kind from NODE_COUNT on is left but a private array's zeros, kernels see their
// array parameters as flat, every symbol has a code_name, and effects are marked.
void lower_program(struct arena *arena, const struct catalogue *catalogue, struct program *program);
