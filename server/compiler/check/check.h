// Binds names, gives every expression a type, and makes conversions explicit.
#pragma once

#include "compiler/lang/ast.h"

// The tree stays whole after errors, so that the code can still be shown. An expression whose
// type is type_error, or a statement that became NODE_ERROR, has been reported.
void check_program(struct arena *arena, struct program *program, struct diagnostics *diagnostics);

// Sets is_read and is_written on every symbol that is used under `node`.
void mark_effects(struct node *node);

// How widely work-items agree on a value of checked device code.
enum variance variance_of(const struct node *node);
