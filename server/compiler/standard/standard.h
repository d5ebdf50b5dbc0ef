// This stage lets programs from other Blockly editors run. Blockly's standard variables, procedures
// and loops have no types and no declarations, and every variable is global. The stage binds their
// names by Blockly's rules, rewrites their loops, infers a type for each variable and declares it,
// so that the checker sees an ordinary program. What cannot keep Blockly's meaning is refused.
//
// A project without such blocks passes through unchanged.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"

void standard_translate(struct arena *arena, const struct catalogue *catalogue,
                        struct program *program, struct diagnostics *diagnostics);
