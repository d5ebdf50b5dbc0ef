// The marks as a table. File names and messages hold students' text, which must stay text.
#include "cli/cli.h"

#include "base/replacement.h"
#include "base/unicode.h"

// Some spreadsheets take the full-width signs too, and skip spaces and quotes before them.
static bool starts_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    while (*text && ((unsigned char)*text <= ' ' || *text == '"'))
        text++;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (text_starts_with(text, signs[i]))
            return true;
    }
    return false;
}

static void write_cell(struct buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    // Where semicolons part the cells, one would start a new cell in spite of the quotes.
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            buffer_add_text(out, "'");
        if (*at == '"')
            buffer_add_char(out, '"');
        buffer_add(out, (unsigned char)*at < ' ' || *at == 0x7F ? " " : at, 1);
    }
    buffer_add_char(out, '"');
}

static void write_row(struct buffer *out, const json_t *result)
{
    write_cell(out, json_text_at(result, "file"));
    buffer_add_text(out, json_is_true(json_object_get(result, "passed")) ? ",true," : ",false,");
    write_cell(out, json_text_at(result, "message"));
    buffer_printf(out, ",%lld\r\n", json_integer_value(json_object_get(result, "seed")));
}

bool marks_csv_write(struct replacement *file, const json_t *results)
{
    struct buffer table = {0};
    // Without the mark, Excel takes the file for the system's old encoding.
    buffer_add_text(&table, UTF8_MARK "file,passed,message,seed\r\n");
    for (size_t i = 0; i < json_array_size(results); i++)
        write_row(&table, json_array_get(results, i));
    bool ok = replacement_add(file, table.bytes, table.length) && replacement_commit(file);
    buffer_finish(&table);
    return ok;
}
