// The mutators' random choices. libFuzzer gives the seed, so a run can be repeated.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

struct dice {
    uint64_t state;
};

// From 0 to `count` - 1, or 0 if there is nothing to choose from.
size_t roll(struct dice *dice, size_t count);
bool one_in(struct dice *dice, size_t count);
// Null for an empty list.
void *pick(struct dice *dice, const struct list *list);
// One of the words that "|" separates.
const char *pick_word(struct dice *dice, struct arena *arena, const char *words);

// The text after one of libFuzzer's own mutations.
const char *scramble(struct arena *arena, const char *text);
// Hands a mutated input to libFuzzer and frees it. Returns its size, or 0 if it does not fit.
size_t deliver(struct buffer *input, uint8_t *out, size_t max_size);
