// The host that an import adds, so that its kernel runs at once.
#pragma once

#include "tools/import/translator.h"

// Work-items along each dimension, as OpenCL counts them. Rank 0 leaves them open.
struct extent {
    int rank;
    long double sizes[MAX_RANK];
};

struct launch_plan {
    struct syntax *kernel; // null if the source has none
    struct extent global, local;
};

// Reads "64,32" or "64x32".
bool extent_parse(const char *text, struct extent *extent);
// Fills in the sizes that the user has left open.
void starter_plan(const struct syntax_tree *tree, struct launch_plan *plan);
// After the kernel has been translated.
struct stack starter_host(struct translator *t, const struct launch_plan *plan);
