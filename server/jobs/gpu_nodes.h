// The device nodes through which drivers reach GPUs. They can appear at any time: a driver's module
// is loaded, a card is plugged in, or a driver makes them when it is first used.
#pragma once

#include "base/arena.h"

// The paths of those that are there now.
struct list gpu_nodes(struct arena *arena);

// A number that changes whenever the nodes have, so that what rests on them can be found again.
unsigned gpu_nodes_version(void);
