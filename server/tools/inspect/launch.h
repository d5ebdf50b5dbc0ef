// A launch of a checked or traced run, as the program describes it. Like all that a program sends,
// the description may be false, and is only kept from doing harm.
#pragma once

#include "compiler/compile.h"
#include "jobs/events.h"

// Its sizes are in OpenCL's order, dimension 0 first.
struct launch {
    int64_t number; // from 1
    int rank;
    int64_t items[MAX_RANK], first[MAX_RANK], group[MAX_RANK];
    const struct node *kernel; // null if there is no launch
    const struct origin *origin;
    size_t argument_count;
    int64_t (*shapes)[MAX_RANK]; // of each array argument; for a local list, its bytes
};

// By its name in the code. Null if there is none.
const struct node *kernel_named(const struct program *program, const char *name, size_t length);
// False if the event is damaged.
bool launch_parse(struct launch *launch, struct arena *arena, struct compilation *compilation,
                  const struct event *event);
double launch_item_count(const struct launch *launch);
// "3", or "(3, 1)".
const char *launch_item_name(const struct launch *launch, struct arena *arena, const int64_t *id);
json_t *launch_sizes_to_json(const struct launch *launch, const int64_t *sizes);
