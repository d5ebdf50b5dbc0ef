#include "project/xml_text.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// U+FDD0 is reserved for a program's internal use. It is followed by a control character plus
// DISGUISE_OFFSET, or by DISGUISE_OFFSET alone when it stands for itself.
static const char disguise[] = "\xEF\xB7\x90";
enum { DISGUISE_CODE_POINT = 0xFDD0, DISGUISE_OFFSET = 0x40 };

static const char white_space[] = " \t\r\n";

static const char *wide_encoding(const char *bytes, size_t length)
{
    if (length < 2)
        return NULL;
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))
        return "UTF-16LE";
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

// For bytes that are not UTF-8: the declared encoding, or the one that Windows calls ANSI.
static const char *legacy_encoding(const char *bytes, size_t length, char name[static 32])
{
    char head[256];
    snprintf(head, sizeof head, "%.*s", (int)(length < sizeof head ? length : sizeof head), bytes);
    const char *label = strstr(head, "<?xml") ? strstr(head, "encoding=") : NULL;
    if (label && sscanf(label, "encoding=%*1[\"']%31[-_A-Za-z0-9]", name) == 1 &&
        strncasecmp(name, "utf", 3) != 0)
        return name;
    return "WINDOWS-1252";
}

static bool convert(const char *encoding, const char *bytes, size_t length, struct buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes;
    bool ok = true;
    while (ok && length > 0) {
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        ok = iconv(converter, &input, &length, &output, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add(out, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    return ok;
}

// Valid UTF-8 is taken as such whatever its label says: editors re-encode and leave the label.
static bool decode(const char *bytes, size_t length, struct buffer *out,
                   struct diagnostics *diagnostics)
{
    char declared[32];
    const char *encoding = wide_encoding(bytes, length);
    if (!encoding && utf8_is_valid(bytes, length)) {
        buffer_add(out, bytes, length);
        return true;
    }
    if (!encoding)
        encoding = legacy_encoding(bytes, length, declared);
    if (convert(encoding, bytes, length, out))
        return true;
    report_error(diagnostics, NULL, "bad-xml",
                 "This file is not text in UTF-8 or %s. Save the project as UTF-8.", encoding);
    return false;
}

static bool needs_disguise(unsigned long code_point)
{
    return code_point == DISGUISE_CODE_POINT ||
           (code_point > 0 && code_point < ' ' && !strchr(white_space, (int)code_point));
}

// The length of a character at `text`, raw or as a reference, that needs a disguise; else 0.
static size_t match_disguised(const char *text, unsigned long *code_point)
{
    size_t length = 1;
    *code_point = (unsigned char)*text;
    if (text_starts_with(text, disguise)) {
        *code_point = DISGUISE_CODE_POINT;
        length = strlen(disguise);
    } else if (text_starts_with(text, "&#")) {
        bool is_hexadecimal = text[2] == 'x';
        char *end = NULL;
        *code_point = strtoul(text + 2 + is_hexadecimal, &end, is_hexadecimal ? 16 : 10);
        length = *end == ';' ? (size_t)(end + 1 - text) : 0;
    }
    return needs_disguise(*code_point) ? length : 0;
}

static void copy_document(const char *text, struct buffer *out)
{
    const char *literal_end = text; // references mean nothing inside CDATA
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '&' &&
               text[plain] != disguise[0] && !(text[plain] == '<' && text[plain + 1] == '!'))
            plain++;
        buffer_add(out, text, plain);
        text += plain;
        if (!*text)
            break;

        if (text >= literal_end && text_starts_with(text, "<![CDATA[")) {
            const char *end = strstr(text, "]]>");
            literal_end = end ? end : text + strlen(text);
        }
        bool is_literal = text < literal_end && *text == '&';
        unsigned long code_point = 0;
        size_t length = is_literal ? 0 : match_disguised(text, &code_point);
        if (length > 0) {
            buffer_printf(out, "%s%c", disguise,
                          (int)(DISGUISE_OFFSET + (code_point < ' ' ? code_point : 0)));
            text += length;
        } else if (!is_literal && text_starts_with(text, "&nbsp;")) {
            buffer_add_text(out, "&#160;");
            text += strlen("&nbsp;");
        } else {
            buffer_add_char(out, *text++);
        }
    }
}

// Passes over the byte-order mark and the declaration, keeping their line breaks.
static const char *skip_prologue(const char *text, struct buffer *out)
{
    const char *end = text + (text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    end += strspn(end, white_space);
    if (strncasecmp(end, "<?xml", 5) == 0 && strstr(end, "?>"))
        end = strstr(end, "?>") + 2;
    for (; text < end; text++) {
        if (*text == '\n')
            buffer_add_char(out, '\n');
    }
    return end;
}

static const char *find_fault(const struct buffer *decoded, const char *document)
{
    char first = document[strspn(document, white_space)];
    if (strlen(buffer_text(decoded)) != decoded->length)
        return "This is a binary file, not a project. A project is Blockly XML.";
    if (!first)
        return "This is empty. A project is Blockly XML, which starts with <xml>.";
    if (first == '{' || first == '[')
        return "This looks like JSON. A project is Blockly XML, which starts with <xml>.";
    return first == '<' ? NULL : "This is not XML. A project starts with <xml>.";
}

bool xml_text_prepare(const char *bytes, size_t length, struct buffer *out,
                      struct diagnostics *diagnostics)
{
    struct buffer decoded = {0};
    bool ok = decode(bytes, length, &decoded, diagnostics);
    if (ok) {
        const char *document = skip_prologue(buffer_text(&decoded), out);
        const char *fault = find_fault(&decoded, document);
        ok = !fault;
        if (ok)
            copy_document(document, out);
        else
            report_error(diagnostics, NULL, "bad-xml", "%s", fault);
    }
    buffer_finish(&decoded);
    return ok;
}

char *xml_text_restore(struct arena *arena, const char *text, size_t length)
{
    const size_t mark = strlen(disguise);
    char *copy = arena_copy(arena, text, length);
    char *out = copy;
    for (const char *at = copy; *at;) {
        if (!text_starts_with(at, disguise) || !at[mark]) {
            *out++ = *at++;
        } else if (at[mark] == DISGUISE_OFFSET) {
            out = mempcpy(out, disguise, mark);
            at += mark + 1;
        } else {
            *out++ = (char)(at[mark] - DISGUISE_OFFSET);
            at += mark + 1;
        }
    }
    *out = '\0';
    return copy;
}
