// A project's bytes as UTF-8.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

// Returns `bytes` if they are UTF-8, and else the text of `converted`, which stops soon after
// `limit` bytes. Updates `length`. Null after an error.
const char *encoding_decode(const char *bytes, size_t *length, size_t limit,
                            struct buffer *converted, struct diagnostics *diagnostics);

// The line of `text` that `place` is on, counted from 1.
int line_at(const char *text, const char *place);
