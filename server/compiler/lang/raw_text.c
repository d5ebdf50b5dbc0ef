#include "compiler/lang/raw_text.h"

#include "base/buffer.h"

#include <ctype.h>
#include <string.h>

static const char *skip_word(const char *at)
{
    while (isalnum((unsigned char)*at) || *at == '_' || (unsigned char)*at >= 0x80)
        at++;
    return at;
}

const char *raw_skip_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

// What starts at `at` and holds no variable, or `at` itself if a word starts there.
static const char *skip_other(const char *at)
{
    if (text_starts_with(at, "//") || text_starts_with(at, "#include"))
        return at + strcspn(at, "\n");
    if (text_starts_with(at, "/*"))
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    if (*at == '"' || *at == '\'')
        return raw_skip_quoted(at);
    if (text_starts_with(at, "->") || text_starts_with(at, "${") || text_starts_with(at, "::"))
        return skip_word(at + 2);
    if (*at == '.' || *at == '#' || isdigit((unsigned char)*at))
        return skip_word(at + 1);
    return skip_word(at) == at ? at + 1 : at;
}

const char *raw_next_word(const char *text, size_t *length)
{
    while (*text && skip_other(text) != text)
        text = skip_other(text);
    *length = (size_t)(skip_word(text) - text);
    return *text ? text : NULL;
}

bool raw_mentions(const char *text, const char *prefix)
{
    for (size_t length = 0; (text = raw_next_word(text, &length)); text += length) {
        if (text_starts_with(text, prefix))
            return true;
    }
    return false;
}

const char *raw_skip_blanks(const char *text)
{
    while (isspace((unsigned char)*text) || text_starts_with(text, "//") ||
           text_starts_with(text, "/*"))
        text = skip_other(text);
    return text;
}

const char *raw_next_character(const char *at)
{
    return strchr("/\"'", *at) ? skip_other(at) : at + 1;
}

const char *raw_after(const char *text, const char *mention)
{
    while (*text && (*text != *mention || !text_starts_with(text, mention)))
        text = raw_next_character(text);
    return *text ? text + strlen(mention) : NULL;
}

bool raw_is_name(const char *text)
{
    const char *at = text;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return at > text && !*at && !isdigit((unsigned char)*text);
}

const char *raw_next_hole(const char *text)
{
    while (*text && !text_starts_with(text, "${"))
        text = skip_other(text) == text ? skip_word(text) : skip_other(text);
    return *text ? text : NULL;
}

size_t raw_hole_index(const struct raw_template *source, const char *at)
{
    size_t index = 0;
    for (; index < source->holes.count; index++) {
        const char *name = ((const struct raw_hole *)source->holes.items[index])->name;
        if (text_starts_with(at + 2, name) && at[2 + strlen(name)] == '}')
            break;
    }
    return index;
}
