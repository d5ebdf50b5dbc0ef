#include "base/utf8.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t announced_length(char first_byte)
{
    unsigned char byte = (unsigned char)first_byte;
    if (byte < 0x80)
        return 1;
    if (byte < 0xC2 || byte > 0xF4)
        return 0;
    return byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

size_t utf8_decode(const char *bytes, size_t length, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = length ? announced_length(bytes[0]) : 0;
    if (size == 0 || size > length)
        return 0;
    uint32_t value = (unsigned char)bytes[0] & (size == 1 ? 0x7FU : 0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(bytes[i]))
            return 0;
        value = value << 6 | ((unsigned char)bytes[i] & 0x3F);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return size;
}

void utf8_encode(struct buffer *out, uint32_t code_point)
{
    static const uint32_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    int rest = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(out, (char)(lead[rest] | code_point >> (6 * rest)));
    while (rest-- > 0)
        buffer_add_char(out, (char)(0x80 | ((code_point >> (6 * rest)) & 0x3F)));
}

size_t utf8_valid_length(const char *bytes, size_t length)
{
    size_t at = 0;
    while (at < length) {
        // Most text is ASCII, which passes a word at a time.
        uint64_t word = UINT64_MAX;
        if (length - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        size_t size = word & UINT64_C(0x8080808080808080)
                          ? utf8_decode(bytes + at, length - at, &(uint32_t){0})
                          : sizeof word;
        if (size == 0)
            break;
        at += size;
    }
    return at;
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    return utf8_valid_length(bytes, length) == length;
}

size_t utf8_whole_length(const char *bytes, size_t length)
{
    for (size_t tail = 1; tail <= 3 && tail <= length; tail++) {
        if (!is_continuation(bytes[length - tail]))
            return announced_length(bytes[length - tail]) > tail ? length - tail : length;
    }
    return length;
}

size_t utf16_length(const char *bytes, size_t length)
{
    size_t units = 0;
    for (size_t i = 0; i < length; i++)
        units += is_continuation(bytes[i]) ? 0 : announced_length(bytes[i]) == 4 ? 2 : 1;
    return units;
}

json_t *json_from_bytes(const char *bytes, size_t length)
{
    if (length > 0 && utf8_is_valid(bytes, length) && !memchr(bytes, '\0', length))
        return require_memory(json_stringn_nocheck(bytes, length));
    struct buffer clean = {0};
    for (size_t at = 0; at < length;) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(bytes + at, length - at, &code_point);
        utf8_encode(&clean, code_point ? code_point : REPLACEMENT_CHARACTER);
        at += size ? size : 1;
    }
    json_t *string = require_memory(json_stringn_nocheck(buffer_text(&clean), clean.length));
    buffer_finish(&clean);
    return string;
}

json_t *json_from_text(const char *text)
{
    return text ? json_from_bytes(text, strlen(text)) : json_null();
}
