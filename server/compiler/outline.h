// What the editor shows of a checked program, beside its code.
#pragma once

#include "compiler/compile.h"

// {"parameters", "arrays", "types"}. Call it before compilation_emit, which rewrites the program.
json_t *outline_of(struct compilation *compilation);
// A declared value, or an empty text if only the running program knows it.
const char *outline_value_text(struct arena *arena, const struct node *value);
