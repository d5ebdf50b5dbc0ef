#include "compiler/project/xml_text.h"

#include "base/text_file.h"
#include "base/unicode.h"
#include "compiler/project/xml_reader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PIECE_BYTES = 64 * 1024 };

// U+FDD0 is reserved for a program's internal use. It is followed by a control character plus
// ESCAPE_OFFSET, or by ESCAPE_OFFSET alone when it stands for itself.
static const char escape[] = "\xEF\xB7\x90";
enum { ESCAPE_CODE_POINT = 0xFDD0, ESCAPE_OFFSET = 0x40 };

static const char white_space[] = " \t\r\n";

static bool needs_escape(unsigned long code_point)
{
    return code_point == ESCAPE_CODE_POINT ||
           (code_point > 0 && code_point < ' ' && !strchr(white_space, (int)code_point));
}

// The length of a character at `text`, raw or as a reference, that needs escaping; else 0.
static size_t match_escapable(const char *text, unsigned long *code_point)
{
    size_t length = 1;
    *code_point = (unsigned char)*text;
    if (text_starts_with(text, escape)) {
        *code_point = ESCAPE_CODE_POINT;
        length = strlen(escape);
    } else if (text_starts_with(text, "&#")) {
        bool is_hexadecimal = text[2] == 'x';
        char *end = NULL;
        *code_point = strtoul(text + 2 + is_hexadecimal, &end, is_hexadecimal ? 16 : 10);
        length = *end == ';' ? (size_t)(end + 1 - text) : 0;
    }
    return needs_escape(*code_point) ? length : 0;
}

// libxml2 compares each attribute of a tag with all the others before we hear of any.
static void check_tag(struct xml_text *text, const char *tag, const char *end)
{
    enum { SHORTEST_ATTRIBUTE = sizeof " a=''" - 1 };
    if (!tag || end - tag < (ptrdiff_t)MAX_ATTRIBUTES * SHORTEST_ATTRIBUTE)
        return;
    int count = 0;
    for (const char *at = tag; at && at < end && *at != '>'; at = at ? at + 1 : NULL) {
        if (*at == '"' || *at == '\'') {
            count++;
            at = memchr(at + 1, *at, (size_t)(end - at - 1));
        }
    }
    if (count <= MAX_ATTRIBUTES)
        return;
    int line = text_line_at(text->start, tag);
    report_error(text->diagnostics, &(struct origin){.line = line}, "too-large",
                 "The element on line %d has more than %d attributes or namespaces.", line,
                 MAX_ATTRIBUTES);
    text->failed = true;
}

// Notes where a CDATA section, a comment or an instruction ends. Markup means nothing inside them.
static void note_literal(struct xml_text *text, const char *at)
{
    const char *closing = text_starts_with(at, "<![CDATA[") ? "]]>"
                          : text_starts_with(at, "<!--")    ? "-->"
                          : text_starts_with(at, "<?")      ? "?>"
                                                            : NULL;
    const char *end = closing ? strstr(at, closing) : at;
    text->literal_end = end ? end : at + strlen(at);
}

// Copies the character or reference at `at` in a form that the parser takes. Returns its end.
static const char *copy_special(const struct xml_text *text, const char *at, struct buffer *out)
{
    // libxml2 leaves the line breaks of CDATA as they are.
    if (*at == '\r') {
        buffer_add_char(out, '\n');
        return at + 1 + (at[1] == '\n');
    }
    bool is_literal = at < text->literal_end && *at == '&';
    unsigned long code_point = 0;
    size_t length = is_literal ? 0 : match_escapable(at, &code_point);
    if (length > 0) {
        buffer_add_text(out, escape);
        buffer_add_char(out, (char)(ESCAPE_OFFSET + (code_point < ' ' ? code_point : 0)));
        return at + length;
    }
    if (!is_literal && text_starts_with(at, "&nbsp;")) {
        buffer_add_text(out, "&#160;");
        return at + strlen("&nbsp;");
    }
    buffer_add_char(out, *at);
    return at + 1;
}

static const char *skip_plain(const char *at)
{
    // Control characters but for tab and newline, markup, and the first byte of `escape`.
    static const bool is_special[256] = {[0 ... '\t' - 1] = true,
                                         ['\n' + 1 ... ' ' - 1] = true,
                                         ['&'] = true,
                                         ['<'] = true,
                                         [0xEF] = true};
    while (!is_special[(unsigned char)*at])
        at++;
    return at;
}

// A piece ends before a tag, because libxml2 searches an unfinished tag anew for every piece.
bool xml_text_next(struct xml_text *text, struct buffer *piece)
{
    buffer_drop_front(piece, piece->length);
    if (text->failed)
        return false;
    for (; text->skipped_lines > 0; text->skipped_lines--)
        buffer_add_char(piece, '\n');
    const char *tag = NULL;
    const char *uncopied = text->at;
    const char *at = text->at;
    while (!text->failed && text->length + piece->length <= MAX_PROJECT_BYTES) {
        at = skip_plain(at);
        if (*at && *at != '<') {
            buffer_add(piece, uncopied, (size_t)(at - uncopied));
            uncopied = at = copy_special(text, at, piece);
            continue;
        }
        if (at >= text->literal_end) {
            check_tag(text, tag, at);
            if (!*at || at - text->at >= PIECE_BYTES)
                break;
            tag = at[1] == '!' || at[1] == '?' ? NULL : at;
            if (!tag)
                note_literal(text, at);
        }
        at++;
    }
    buffer_add(piece, uncopied, (size_t)(at - uncopied));
    text->at = at;
    text->length += piece->length;
    if (!text->failed && text->length > MAX_PROJECT_BYTES) {
        xml_refuse_size(text->diagnostics);
        text->failed = true;
    }
    return !text->failed && piece->length > 0;
}

// Passes over the declaration, whose encoding is no longer that of the text, and over stray marks.
static const char *skip_prologue(const char *text)
{
    text += strspn(text, white_space);
    while (text_starts_with(text, UTF8_MARK))
        text += strlen(UTF8_MARK) + strspn(text + strlen(UTF8_MARK), white_space);
    const char *end = strncasecmp(text, "<?xml", 5) == 0 ? strstr(text, "?>") : NULL;
    return end ? end + 2 + strspn(end + 2, white_space) : text;
}

static const char *find_fault(const char *document)
{
    if (!*document)
        return "This is empty. A project is Blockly XML, which starts with <xml>.";
    if (*document == '{' || *document == '[')
        return "This looks like JSON. A project is Blockly XML, which starts with <xml>.";
    if (strncasecmp(document, "<!DOCTYPE", strlen("<!DOCTYPE")) == 0)
        return "A project cannot have a DOCTYPE. Remove that line.";
    return *document == '<' ? NULL : "This is not XML. A project starts with <xml>.";
}

void xml_text_init(struct xml_text *text, const char *xml, struct diagnostics *diagnostics)
{
    const char *root = skip_prologue(xml);
    const char *fault = find_fault(root);
    int line = text_line_at(xml, root);
    if (fault)
        report_error(diagnostics, &(struct origin){.line = line}, "bad-xml", "%s", fault);
    *text = (struct xml_text){.diagnostics = diagnostics,
                              .start = xml,
                              .at = root,
                              .literal_end = root,
                              .skipped_lines = line - 1,
                              .failed = fault != NULL};
}

char *xml_text_restore(struct arena *arena, const char *text, size_t length)
{
    const size_t mark = strlen(escape);
    char *copy = arena_copy(arena, text, length);
    char *out = strchr(copy, escape[0]);
    if (!out)
        return copy;
    for (const char *at = out; *at;) {
        if (!text_starts_with(at, escape) || !at[mark]) {
            *out++ = *at++;
        } else if (at[mark] == ESCAPE_OFFSET) {
            out = mempcpy(out, escape, mark);
            at += mark + 1;
        } else {
            *out++ = (char)(at[mark] - ESCAPE_OFFSET);
            at += mark + 1;
        }
    }
    *out = '\0';
    return copy;
}
