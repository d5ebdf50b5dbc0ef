// Clang, which reads OpenCL C for `blockcl import`. Nothing else needs it.
#pragma once

#include "base/arena.h"

// The path of $BLOCKCL_CLANG if that is set, or else of a Clang on PATH. Null if there is none.
const char *clang_find(struct arena *arena);
