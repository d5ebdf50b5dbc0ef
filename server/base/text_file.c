#include "base/text_file.h"

#include "base/unicode.h"

#include <libxml/parser.h>
#include <unistr.h>

int text_line_at(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

// Windows writes these labels on files in its own, wider code pages, and browsers read them so. By
// the letter, Shift_JIS would turn a backslash into a yen sign, and Latin-1 has no euro.
static const char *as_browsers_read(const char *label)
{
    static const char *const wider[][2] = {
        {"ISO-8859-1", "WINDOWS-1252"},
        {"latin1", "WINDOWS-1252"},
        {"US-ASCII", "WINDOWS-1252"},
        {"ISO-8859-9", "WINDOWS-1254"},
        {"Shift_JIS", "CP932"},
        {"Shift-JIS", "CP932"},
        {"SJIS", "CP932"},
        {"GB2312", "GB18030"},
        {"EUC-KR", "CP949"},
    };
    for (size_t i = 0; i < COUNT_OF(wider); i++) {
        if (strcasecmp(label, wider[i][0]) == 0)
            return wider[i][1];
    }
    return label;
}

// Null for UTF-8, which is also what a declaration that libxml2 cannot follow counts as.
static const char *named_encoding(struct arena *arena, const char *bytes, size_t length)
{
    xmlCharEncoding marked = xmlDetectCharEncoding(BAD_CAST bytes, (int)length);
    if (marked == XML_CHAR_ENCODING_UTF16LE || marked == XML_CHAR_ENCODING_UTF16BE)
        return marked == XML_CHAR_ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE";
    bytes += strspn(bytes, " \t\r\n");
    if (!text_starts_with(bytes, "<?xml"))
        return NULL;
    const char *declaration = arena_printf(arena, "%.*s><xml/>", (int)strcspn(bytes, ">"), bytes);
    xmlDoc *empty = xmlReadDoc(BAD_CAST declaration, NULL, NULL,
                               XML_PARSE_RECOVER | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    const char *name = empty ? arena_text(arena, (const char *)empty->encoding) : NULL;
    xmlFreeDoc(empty);
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    xmlCharEncoding declared = xmlParseCharEncoding(name);
    return declared == XML_CHAR_ENCODING_UTF8 || declared == XML_CHAR_ENCODING_UTF16LE ? NULL
                                                                                       : name;
}

static void ignore_error(void *context, const char *format, ...)
{
    (void)context;
    (void)format;
}

// Converts up to the first fault, and a little past the limit at most. False at a fault.
static bool convert(struct arena *arena, const char *encoding, const char **bytes, size_t *length)
{
    enum { MOST_GROWTH = 3, SLACK = 16 };
    xmlCharEncodingHandler *decoder = xmlFindCharEncodingHandler(as_browsers_read(encoding));
    xmlBuffer *input = require_memory(xmlBufferCreateSize(*length + SLACK));
    xmlBuffer *output = require_memory(xmlBufferCreateSize(*length * MOST_GROWTH + SLACK));
    xmlBufferAdd(input, BAD_CAST(*bytes), (int)*length);
    xmlCharEncInFunc(decoder, output, input);
    xmlCharEncCloseFunc(decoder);
    bool is_whole = xmlBufferLength(input) == 0;
    xmlBufferFree(input);
    size_t converted = (size_t)xmlBufferLength(output);
    *length = converted > MAX_TEXT_BYTES ? MAX_TEXT_BYTES + 1 : converted;
    *bytes = arena_copy(arena, (const char *)xmlBufferContent(output), *length);
    xmlBufferFree(output);
    return is_whole;
}

// Text editors save a file as UTF-8 and leave its declaration. Such a file has two readings, and
// either could garble it.
static bool is_utf8_beyond_ascii(const char *bytes)
{
    size_t length = strlen(bytes);
    return utf8_is_valid(bytes, length) && u8_mbsnlen((const uint8_t *)bytes, length) < length;
}

static struct text_file refuse_at(const char *text, const char *place, const char *fault)
{
    return (struct text_file){.fault = fault, .line = text_line_at(text, place)};
}

// `is_whole` is false if the conversion from `encoding` stopped at the end of this text.
static struct text_file validate(const char *text, size_t length, const char *encoding,
                                 bool is_whole, struct diagnostics *diagnostics)
{
    if (length > MAX_TEXT_BYTES)
        return (struct text_file){.fault = translate_printf(diagnostics,
                                                            "This file is larger than %d MB.",
                                                            MAX_TEXT_BYTES >> 20),
                                  .is_too_large = true};
    if (strlen(text) < length)
        return refuse_at(text, text + strlen(text),
                         translate(diagnostics, "This is a binary file, or UTF-16 without a "
                                                "byte-order mark. Save it as text in UTF-8."));
    const char *stray =
        is_whole ? (const char *)u8_check((const uint8_t *)text, length) : text + length;
    if (stray)
        return refuse_at(text, stray,
                         translate_printf(diagnostics,
                                          "This file is read as %s, but line %d is damaged or in "
                                          "another encoding. Save it as UTF-8.",
                                          encoding, text_line_at(text, stray)));
    return (struct text_file){.text = text_starts_with(text, UTF8_MARK) ? text + strlen(UTF8_MARK)
                                                                        : text};
}

struct text_file text_file_decode(const char *bytes, size_t length, struct diagnostics *diagnostics)
{
    xmlSetGenericErrorFunc(NULL, ignore_error); // or this thread prints each failed conversion
    const char *encoding =
        length <= MAX_TEXT_BYTES ? named_encoding(diagnostics->arena, bytes, length) : NULL;
    if (!encoding)
        return validate(bytes, length, "UTF-8", true, diagnostics);
    if (is_utf8_beyond_ascii(bytes))
        return refuse_at(bytes, strchr(bytes, '<'),
                         translate_printf(diagnostics,
                                          "This file declares the encoding %s, but looks like "
                                          "UTF-8. Save it as UTF-8, and make it declare that.",
                                          encoding));
    bool is_whole = convert(diagnostics->arena, encoding, &bytes, &length);
    return validate(bytes, length, encoding, is_whole, diagnostics);
}

// A mark outranks a declaration.
const char *text_file_encode(struct arena *arena, const char *text)
{
    return arena_printf(arena, UTF8_MARK "%s", text);
}
