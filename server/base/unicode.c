#include "base/unicode.h"

#include <unistr.h>

enum { MAX_CHARACTER_BYTES = 4, REPLACEMENT_CHARACTER = 0xFFFD };

size_t utf8_decode(const char *text, uint32_t *code_point)
{
    int length = u8_strmbtouc(code_point, (const uint8_t *)text);
    return length > 0 ? (size_t)length : 1;
}

void utf8_encode(struct buffer *out, uint32_t code_point)
{
    uint8_t bytes[MAX_CHARACTER_BYTES];
    int length = u8_uctomb(bytes, code_point, sizeof bytes);
    buffer_add(out, (const char *)bytes, length > 0 ? (size_t)length : 0);
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    return !u8_check((const uint8_t *)bytes, length);
}

size_t utf8_whole_length(const char *bytes, size_t length)
{
    enum { CUT_OFF = -2 };
    for (size_t tail = 1; tail < MAX_CHARACTER_BYTES && tail <= length; tail++) {
        if (u8_mbtoucr(&(ucs4_t){0}, (const uint8_t *)bytes + length - tail, tail) == CUT_OFF)
            return length - tail;
    }
    return length;
}

// A character's first byte tells whether it takes one unit or two, so any range of bytes will do.
size_t utf16_length(const char *bytes, size_t length)
{
    size_t units = 0;
    for (const uint8_t *at = (const uint8_t *)bytes; length-- > 0; at++)
        units += (size_t)((*at & 0xC0) != 0x80) + (*at >= 0xF0);
    return units;
}

json_t *json_from_bytes(const char *bytes, size_t length)
{
    if (length > 0 && utf8_is_valid(bytes, length) && !memchr(bytes, '\0', length))
        return require_memory(json_stringn_nocheck(bytes, length));
    struct buffer clean = {0};
    for (size_t at = 0; at < length;) {
        ucs4_t code_point = 0;
        int size = u8_mbtoucr(&code_point, (const uint8_t *)bytes + at, length - at);
        utf8_encode(&clean, code_point ? code_point : REPLACEMENT_CHARACTER);
        at += size > 0 ? (size_t)size : 1;
    }
    json_t *string = require_memory(json_stringn_nocheck(buffer_text(&clean), clean.length));
    buffer_finish(&clean);
    return string;
}

json_t *json_from_text(const char *text)
{
    return text ? json_from_bytes(text, strlen(text)) : json_null();
}

json_t *json_from_texts(const struct list *texts)
{
    json_t *array = json_array();
    list_foreach (const char *text, texts)
        json_array_append_new(array, json_from_text(text));
    return array;
}
