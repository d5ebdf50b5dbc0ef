// Blockly's standard variables, procedures and loops have no types and no declarations. This stage
// gives them both, so that the checker sees an ordinary program. What cannot keep Blockly's meaning
// is refused.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

void standard_translate(struct arena *arena, const struct catalogue *catalogue,
                        struct program *program, struct diagnostics *diagnostics);
