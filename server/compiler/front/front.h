// Block tree to syntax tree, by the meanings in the catalogue.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

// Always gives a whole tree: what is missing or refused becomes NODE_ERROR, with a diagnostic.
struct program front_build(struct arena *arena, const struct catalogue *catalogue,
                           const struct list *stacks, struct diagnostics *diagnostics);
