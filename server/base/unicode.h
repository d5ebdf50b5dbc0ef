#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

#define UTF8_MARK "\xEF\xBB\xBF"

// Returns the length of the character at `bytes`, or 0 if it is not valid UTF-8.
size_t utf8_decode(const char *bytes, size_t length, uint32_t *code_point);
void utf8_encode(struct buffer *out, uint32_t code_point);
// The length of the part before the first fault.
size_t utf8_valid_length(const char *bytes, size_t length);
bool utf8_is_valid(const char *bytes, size_t length);

// The length without a last character that is cut off, which the next chunk of a stream completes.
size_t utf8_whole_length(const char *bytes, size_t length);

// The length as JavaScript counts it.
size_t utf16_length(const char *bytes, size_t length);

// A JSON string from any bytes: what is not UTF-8, and NUL, becomes U+FFFD.
json_t *json_from_bytes(const char *bytes, size_t length);
// The same for text; null gives JSON's null.
json_t *json_from_text(const char *text);
