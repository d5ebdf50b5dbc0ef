#pragma once

#include "base/arena.h"

#include <stdbool.h>

// Spells any name as a C identifier that stays recognisable: "my var" is my_var, and "2x" is n2x.
// Letters of common scripts are kept unless `ascii_only` is set.
const char *identifier_from_name(struct arena *arena, const char *name, bool ascii_only);
