#include "compiler/emit/escape.h"

#include "base/unicode.h"

#include <string.h>

// Controls, line separators, and the marks that make text show in another order than it is read.
static bool is_invisible(uint32_t letter)
{
    return letter < ' ' || (letter >= 0x7F && letter <= 0x9F) || letter == 0x200E ||
           letter == 0x200F || (letter >= 0x2028 && letter <= 0x202E) ||
           (letter >= 0x2066 && letter <= 0x2069);
}

const char *escape_string(struct arena *arena, const char *text)
{
    struct buffer out = {0};
    buffer_add_char(&out, '"');
    for (const char *at = text; *at;) {
        uint32_t letter = 0;
        size_t size = utf8_decode(at, &letter);
        // A second question mark could start a trigraph.
        if (letter == '"' || letter == '\\' || (letter == '?' && at > text && at[-1] == '?')) {
            buffer_printf(&out, "\\%c", *at);
        } else if (letter == '\n' || letter == '\t') {
            buffer_add_text(&out, letter == '\n' ? "\\n" : "\\t");
        } else if (is_invisible(letter)) {
            // Octal, because a hexadecimal escape would swallow digits after it.
            for (size_t i = 0; i < size; i++)
                buffer_printf(&out, "\\%03o", (unsigned char)at[i]);
        } else {
            buffer_add(&out, at, size);
        }
        at += size;
    }
    buffer_add_char(&out, '"');
    return buffer_move(&out, arena);
}

const char *raw_string_delimiter(struct arena *arena, const char *source)
{
    const char *delimiter = "OpenCL";
    for (int number = 2; strstr(source, arena_printf(arena, ")%s\"", delimiter)); number++)
        delimiter = arena_printf(arena, "OpenCL%d", number);
    return delimiter;
}

static void write_comment_line(struct writer *writer, const char *text, size_t length)
{
    struct buffer line = {0};
    buffer_add_text(&line, "// ");
    for (size_t at = 0; at < length;) {
        uint32_t letter = 0;
        size_t size = utf8_decode(text + at, &letter);
        if (is_invisible(letter))
            buffer_add_char(&line, ' ');
        else
            buffer_add(&line, text + at, size);
        at += size;
    }
    while (line.bytes[line.length - 1] == ' ')
        line.bytes[--line.length] = '\0';
    // A final backslash, or the trigraph for one, would pull the next line into the comment.
    if (text_ends_with(line.bytes, "\\") || text_ends_with(line.bytes, "?\?/"))
        buffer_add_text(&line, " .");
    buffer_add_char(&line, '\n');
    write_text(writer, line.bytes);
    buffer_finish(&line);
}

void write_comment(struct writer *writer, const char *text)
{
    while (text && *text) {
        size_t length = strcspn(text, "\r\n");
        write_comment_line(writer, text, length);
        text += length;
        text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
}
