// The version of the project format. Blockly drops the root's attributes, so a block holds it.
#pragma once

#include "compiler/project/block.h"

enum { PROJECT_FORMAT = 1 };

// Takes the block out of `stacks`; a project without one is format 1. False, after a report, if the
// format is not one that this version reads.
bool format_accept(struct list *stacks, struct diagnostics *diagnostics);
