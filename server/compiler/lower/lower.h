// Lowering rewrites a checked program until each node is something that C can say directly, so that
// the printer has no decisions left to make. It is a row of small passes over the tree, one a file.
//
// An array's filling becomes loops, and a counting loop becomes C's for. A parallel loop or a
// pattern becomes a kernel and a launch, and what it uses from the host becomes the kernel's
// parameters. On the device an array is only an address, so a[row, column] becomes
// a[row * columns + column], and `columns` one more parameter. Last, each symbol gets a name that
// is legal and unique in the code.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

// Comes first. False, after a report, if the program cannot be lowered further.
bool lower_layouts(struct program *program, struct diagnostics *diagnostics);

// Afterwards no kind from NODE_COUNT on is left but a private array's zeros, kernels see their
// array parameters as flat, every symbol has a code_name, and reads and writes are marked.
void lower_program(struct arena *arena, const struct catalogue *catalogue, struct program *program);
