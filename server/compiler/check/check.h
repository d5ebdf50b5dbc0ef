// Binds names, gives every expression a type, and makes conversions explicit.
#pragma once

#include "compiler/lang/ast.h"

// The tree stays whole after errors, so that the code can still be shown. An expression whose
// type is type_error, or a statement that became NODE_ERROR, has been reported.
void check_program(struct arena *arena, struct program *program, struct diagnostics *diagnostics);
