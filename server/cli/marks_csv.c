// The marks as a table. File names and messages hold students' text, which must stay text.
#include "cli/cli.h"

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

static void write_cell(FILE *out, const char *text)
{
    fputc('"', out);
    // Where semicolons part the cells, one would start a new cell in spite of the quotes.
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            fputc('\'', out);
        if (*at == '"')
            fputc('"', out);
        fputc((unsigned char)*at < ' ' || *at == 0x7F ? ' ' : *at, out);
    }
    fputc('"', out);
}

// Without the mark, Excel takes the file for the system's old encoding.
bool marks_csv_begin(FILE *out)
{
    fputs(UTF8_MARK "file,passed,message,seed\r\n", out);
    return fflush(out) == 0;
}

bool marks_csv_add(FILE *out, const json_t *result)
{
    write_cell(out, json_text_at(result, "file"));
    fputs(json_is_true(json_object_get(result, "passed")) ? ",true," : ",false,", out);
    write_cell(out, json_text_at(result, "message"));
    fprintf(out, ",%lld\r\n", json_integer_value(json_object_get(result, "seed")));
    return fflush(out) == 0;
}
