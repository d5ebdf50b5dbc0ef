// Finds the block that a compiler's log complains of.
#pragma once

#include "compiler/emit/writer.h"

// The block of the first error that the log places in `code`, or null. `file` is the name that
// the compiler has for it; null takes any, since drivers make one up.
const struct origin *build_log_blame(const char *log, const char *file, const struct writer *code);
