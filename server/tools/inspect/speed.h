// Why a kernel is slow, from its trace.
#pragma once

#include "tools/inspect/trace.h"

enum { WARP_SIZE = 32 };

// The branches where neighbours part ways, and the accesses that do not coalesce: a list of struct
// diagnostic, in the arena of the compilation's diagnostics.
struct list speed_marks(const struct trace *trace, struct compilation *compilation);
// The kernel's traffic for each work-item, and its marks. `copy_rate` is its device's, in GB/s.
json_t *speed_of(const struct trace *trace, struct compilation *compilation, double copy_rate);
