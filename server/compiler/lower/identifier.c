#include "compiler/lower/identifier.h"

#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

// PoCL makes a file name of a kernel's name, and nobody reads a longer one.
enum { MAX_IDENTIFIER_BYTES = 60 };

// Letters that C99 and C++17 both allow, and that need no normalising.
static bool is_portable_letter(uint32_t letter)
{
    static const uint32_t ranges[][2] = {
        {0x00C0, 0x00D6}, {0x00D8, 0x00F6}, {0x00F8, 0x01F5}, // Latin
        {0x0391, 0x03A1}, {0x03A3, 0x03CE},                   // Greek
        {0x0401, 0x040C}, {0x040E, 0x044F}, {0x0451, 0x045C}, // Cyrillic
        {0x3041, 0x3093}, {0x30A1, 0x30F6}, {0x30FC, 0x30FC}, // kana
        {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3},                   // CJK, Hangul
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (letter >= ranges[i][0] && letter <= ranges[i][1])
            return true;
    }
    return false;
}

static char without_accent(uint32_t letter)
{
    static const char latin1[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo_ouuuuyty";
    return letter >= 0xC0 && letter <= 0xFF ? latin1[letter - 0xC0] : '\0';
}

const char *identifier_from_name(struct arena *arena, const char *name, bool ascii_only)
{
    struct buffer out = {0};
    // C reserves names that start with an underscore or hold two in a row.
    bool wants_underscore = false;
    size_t length = strlen(name);
    for (size_t at = 0; at < length && out.length < MAX_IDENTIFIER_BYTES;) {
        uint32_t letter = '_';
        at += utf8_decode(name + at, &letter);
        if (letter < 0xC0 && (letter >= 0x80 || !isalnum((int)letter))) {
            wants_underscore = out.length > 0;
            continue;
        }
        if (wants_underscore)
            buffer_add_char(&out, '_');
        else if (out.length == 0 && letter < 0x80 && isdigit((int)letter))
            buffer_add_char(&out, 'n');
        wants_underscore = false;

        if (letter < 0x80 || (!ascii_only && is_portable_letter(letter)))
            utf8_encode(&out, letter);
        else if (without_accent(letter))
            buffer_add_char(&out, without_accent(letter));
        else
            buffer_printf(&out, "u%04X", letter);
    }
    if (out.length == 0)
        buffer_add_text(&out, "unnamed");
    return buffer_move(&out, arena);
}
