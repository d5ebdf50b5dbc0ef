// All text inside blockcl is UTF-8. These functions fit libunistring, which does the work, to our
// buffers and to JSON.
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

#define UTF8_MARK "\xEF\xBB\xBF"

// Returns the length of the first character. If it is not valid, that is 1, and `code_point` stays.
size_t utf8_decode(const char *text, uint32_t *code_point);
void utf8_encode(struct buffer *out, uint32_t code_point);
bool utf8_is_valid(const char *bytes, size_t length);

// The length without a last character that is cut off, which the next chunk of a stream completes.
size_t utf8_whole_length(const char *bytes, size_t length);

// The length as JavaScript counts it.
size_t utf16_length(const char *bytes, size_t length);

// A JSON string from any bytes: what is not UTF-8, and NUL, becomes U+FFFD.
json_t *json_from_bytes(const char *bytes, size_t length);
// The same for text; null gives JSON's null.
json_t *json_from_text(const char *text);
json_t *json_from_texts(const struct list *texts);
