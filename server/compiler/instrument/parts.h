// The parts of a value that can each be unset: its numbers, lane by lane and field by field.
// Padding is no part. A field that holds very many numbers is one part, which is set if any of them
// is.
#pragma once

#include "compiler/lang/ast.h"

// News of an unset value has its origin in these low bits. Above them, a value of several parts has
// a bit for each of the first few. templates/probes/unset.cl has the device's side.
enum { ORIGIN_BITS = 24, MOST_FOLLOWED_PARTS = 63 - ORIGIN_BITS };

// Parts of one size that lie side by side.
struct part_run {
    size_t first, count; // among the parts
    size_t start, each;  // in bytes
};

size_t part_count(const struct type *type);
size_t part_count_of_field(const struct symbol *field);
size_t first_part_of_field(const struct type *record, const struct symbol *field);
struct list part_runs(struct arena *arena, const struct type *type);
// The largest size that divides the place and the size of each number in the type.
size_t part_bytes(const struct type *type);
size_t common_divisor(size_t a, size_t b);

// The bits of the news that tell of these parts of a value that has `count`.
uint64_t news_bits(size_t count, size_t first, size_t end);
