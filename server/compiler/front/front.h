// The front turns the blocks that project/ has read into the syntax tree.
//
// It has no code for any one block. Each block's entry in the catalogue has a "meaning", which
// names a kind of node and says which of the block's fields and sockets become its properties and
// operands. The front tests that a block has the parts that its entry lists, and then builds what
// the meaning says. It also sorts the top-level stacks into the host's statements, kernels,
// functions, records and constants. Names are still only text here, and nothing has a type.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

// Always gives a whole tree: what is missing or refused becomes NODE_ERROR, with a diagnostic.
struct program front_build(struct arena *arena, const struct catalogue *catalogue,
                           const struct list *stacks, struct diagnostics *diagnostics);
