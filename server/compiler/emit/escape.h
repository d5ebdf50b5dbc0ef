// Users' text, made safe to stand in C source.
#pragma once

#include "compiler/emit/writer.h"

// With the quotes.
const char *escape_string(struct arena *arena, const char *text);

// As whole // lines. Takes null.
void write_comment(struct writer *writer, const char *text);
