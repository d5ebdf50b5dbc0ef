#include "compiler/project/encoding.h"

#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

int line_at(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static const char *wide_encoding(const char *bytes, size_t length)
{
    if (length < 2)
        return NULL;
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))
        return "UTF-16LE";
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

// Null if there is none, or if it is a form of Unicode, which the bytes have shown to be wrong.
static const char *declared_encoding(const char *bytes, char name[static 32])
{
    char head[256];
    snprintf(head, sizeof head, "%.255s", bytes + strspn(bytes, " \t\r\n"));
    head[strcspn(head, ">")] = '\0';
    const char *label = strncasecmp(head, "<?xml", 5) == 0 ? strcasestr(head, "encoding") : NULL;
    bool is_named =
        label && sscanf(label + strlen("encoding"), " = %*1[\"']%31[-_A-Za-z0-9]", name) == 1;
    return is_named && strncasecmp(name, "utf", 3) != 0 ? name : NULL;
}

// Text in another encoding seldom forms a UTF-8 character by chance.
static bool is_mostly_utf8(const char *bytes, size_t length)
{
    size_t characters = 0;
    size_t strays = 0;
    for (size_t at = 0, size = 0; at < length; at += size ? size : 1) {
        int found = u8_mbtoucr(&(ucs4_t){0}, (const uint8_t *)bytes + at, length - at);
        size = found > 0 ? (size_t)found : 0;
        characters += size > 1;
        strays += size == 0;
    }
    return characters >= strays || text_starts_with(bytes, UTF8_MARK);
}

static bool convert(const char *encoding, const char *bytes, size_t length, size_t limit,
                    struct buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes;
    bool ok = true;
    while (ok && length > 0 && out->length <= limit) {
        // iconv works ahead of the room for its output, so the input is rationed too.
        char chunk[16384];
        char *output = chunk;
        size_t room = sizeof chunk;
        size_t given = length < sizeof chunk / 4 ? length : sizeof chunk / 4;
        size_t left = given;
        ok = iconv(converter, &input, &left, &output, &room) != (size_t)-1 || errno == E2BIG ||
             (errno == EINVAL && given < length);
        length -= given - left;
        buffer_add(out, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    return ok;
}

// Valid UTF-8 is taken as such whatever its label says: editors re-encode and leave the label.
const char *encoding_decode(const char *bytes, size_t *length, size_t limit,
                            struct buffer *converted, struct diagnostics *diagnostics)
{
    const char *encoding = wide_encoding(bytes, *length);
    const char *fault = encoding ? bytes : (const char *)u8_check((const uint8_t *)bytes, *length);
    size_t valid = fault ? (size_t)(fault - bytes) : *length;
    if (valid == *length)
        return bytes;
    char name[32];
    if (!encoding)
        encoding = declared_encoding(bytes, name);
    if (!encoding && !memchr(bytes, '\0', *length) && is_mostly_utf8(bytes, *length)) {
        int line = line_at(bytes, bytes + valid);
        report_error(diagnostics, &(struct origin){.line = line}, "bad-xml",
                     "This file is UTF-8, but line %d has a character in another encoding. Type "
                     "that character again, and save the project as UTF-8.",
                     line);
        return NULL;
    }
    if (!encoding)
        encoding = "WINDOWS-1252"; // which Windows calls ANSI
    bool ok = convert(encoding, bytes, *length, limit, converted);
    const char *text = buffer_text(converted);
    *length = converted->length;
    if (ok)
        return text;
    report_error(diagnostics, &(struct origin){.line = line_at(text, text + *length)}, "bad-xml",
                 "This file is not text in UTF-8 or %s. Save the project as UTF-8.", encoding);
    return NULL;
}
