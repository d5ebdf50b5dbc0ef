// Why a kernel is slow, from its trace.
#pragma once

#include "tools/inspect/trace.h"

enum { WARP_SIZE = 32 };

// The kernel's traffic for each work-item, and its `marks`: the branches where neighbours part ways
// and the accesses that do not coalesce.
json_t *speed_of(const struct trace *trace, struct compilation *compilation);
