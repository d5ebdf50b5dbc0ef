// The checker decides what a program means, and tells the user what is wrong with it.
//
// It first walks the tree from top to bottom. It binds each name to the symbol that declares it,
// gives each expression a type, and puts a NODE_CONVERT wherever a type changes. Arithmetic on
// literals starts with an open type, which whatever uses the value then closes, so that 0.5 beside
// a float is a float. A function is copied for each side that calls it and each kind of memory that
// its arrays are in, and each copy is checked as ordinary code.
//
// When every call is bound, it asks the analyses about the whole program, and reports what a run
// might hide: a barrier that only some work-items reach, an element that many write, an array that
// is still being transferred, and operands whose order matters.
#pragma once

#include "compiler/lang/ast.h"

// The tree stays whole after errors, so that the code can still be shown. An expression whose
// type is type_error, or a statement that became NODE_ERROR, has been reported.
void check_program(struct arena *arena, struct program *program, struct diagnostics *diagnostics);
