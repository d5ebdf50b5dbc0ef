// From an address on the device to the user's name for it.
#pragma once

#include "tools/inspect/launch.h"

// An array, or a variable that has an address.
struct base {
    const struct site *site;
    uint64_t address;
    const struct type *element;
    int rank;                // 0 for a variable
    int64_t sizes[MAX_RANK]; // slowest first
    double length;
};

struct base base_at(const struct launch *launch, const struct site *site, uint64_t address);
bool base_holds(const struct base *base, enum space space, uint64_t address);
// Of the element at the address, which may lie outside.
int64_t base_index(const struct base *base, uint64_t address);
// Adds "tile[1, 2]" for a byte of the site's array, as if its elements lay one after another.
void base_describe_offset(struct buffer *out, const struct launch *launch, const struct site *site,
                          int64_t offset);
// Adds "tile[1, 2]", and within a record the fields down to a value of the type: ".position". A
// null type stops at the element.
void base_describe(struct buffer *out, const struct base *base, uint64_t address,
                   const struct type *type);
