// Spreads a fact, such as being written or being volatile, from symbol to symbol along pointers and
// arguments. Each symbol and each connection is visited once.
#pragma once

#include "base/map.h"
#include "compiler/lang/symbol.h"

struct flow {
    struct arena *arena;
    struct map edges;    // the latest that leaves each symbol, by address
    struct list reached; // the symbols that have the fact
    struct map sources;  // for each of those, the symbol that it started from
};

void flow_connect(struct flow *flow, const struct symbol *from, const struct symbol *to);
void flow_start(struct flow *flow, const struct symbol *source);
// Adds to `reached` all that its symbols lead to.
void flow_spread(struct flow *flow);
