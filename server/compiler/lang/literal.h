// Number literals keep their text; this reads it.
#pragma once

#include "compiler/lang/type.h"

// Takes 12, -3, 0xFF, 2.0, .5 and 1e-3. Returns type_open_integer or type_open_real, or null if
// the text is not a number.
const struct type *literal_parse(const char *text, long double *value);

// The literal as C source of the given type: 2 as a float is "2.0f".
const char *literal_spell(struct arena *arena, const char *text, const struct type *type,
                          const char *long_suffix);
