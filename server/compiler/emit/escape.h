// Users' text, made safe to stand in C source.
#pragma once

#include "compiler/emit/writer.h"

// With the quotes.
const char *escape_string(struct arena *arena, const char *text);
// For a raw string of C++ that the source cannot end early.
const char *raw_string_delimiter(struct arena *arena, const char *source);

// As whole // lines. Takes null.
void write_comment(struct writer *writer, const char *text);
