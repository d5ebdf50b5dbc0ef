// Reads Clang's JSON as it arrives. The whole text, and the objects that Jansson would make of it,
// are hundreds of times as large as the source. So each top-level declaration is parsed alone, and
// only what the translator uses is kept.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

struct tree_reader {
    json_t *declarations, *shared;
    struct buffer line, declaration;
    size_t indent, total_bytes;
    bool is_in_declaration;
    bool is_too_large, is_too_deep;
};

// A node's "range" becomes this number, or is removed if it is not in the user's text. Where a
// macro made a token, its place is that of the macro's name.
struct text_range {
    size_t first, last; // where the first and the last token start
    bool ends_in_pair;  // the last has two characters
};

struct text_range text_range_of(json_int_t packed);

void tree_reader_add(struct tree_reader *reader, const char *bytes, size_t length);
// The translation unit, or null after a fault.
json_t *tree_reader_finish(struct tree_reader *reader);
