// Raw source text, which the compiler reads only as far as its words.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The next word at or after `text` that could name a variable, or null. Comments, strings, numbers
// and the fields after a dot or an arrow are passed over.
const char *raw_next_word(const char *text, size_t *length);

// Whether one of those words starts with `prefix`.
bool raw_mentions(const char *text, const char *prefix);
