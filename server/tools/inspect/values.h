// The bytes of a value from the device, for people and for scripts.
#pragma once

#include "base/buffer.h"
#include "compiler/lang/ast.h"

// Of the value's bytes there are only `length`. What lies past them becomes "…", or null.
void value_describe(struct buffer *out, const struct type *type, const char *bytes, size_t length);
// What JSON has no number for is text: "NaN", or a ulong from 2^63 on.
json_t *value_to_json(const struct type *type, const char *bytes, size_t length);
// Of a plain number.
long double value_load(const struct type *type, const char *bytes);
void value_store(const struct type *type, char *bytes, double number);
// Adds 1 or -1 to a number.
void value_step(const struct type *type, char *bytes, int step);
