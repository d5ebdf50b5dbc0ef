// A lexer for C before or after preprocessing. It follows Clang's line markers.
#include "tools/import/tokens.h"

#include "base/buffer.h"
#include "compiler/lang/raw_text.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' ||
           (unsigned char)letter >= 0x80;
}

// A backslash before the line's end joins two lines.
static const char *skip_splice(const char *at)
{
    return at + (text_starts_with(at, "\\\n") ? 2 : text_starts_with(at, "\\\r\n") ? 3 : 0);
}

static const char *skip_comment(const char *at)
{
    if (text_starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (!text_starts_with(at, "//"))
        return at;
    while (*at && *at != '\n')
        at = skip_splice(at) > at ? skip_splice(at) : at + 1;
    return at;
}

static const char *skip_directive(const char *at)
{
    while (*at && *at != '\n') {
        const char *next = *at == '"' || *at == '\'' ? raw_skip_quoted(at) : skip_comment(at);
        next = next > at ? next : skip_splice(at);
        at = next > at ? next : at + 1;
    }
    return at;
}

static const char *skip_number(const char *at)
{
    at++;
    while (is_word_letter(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

// Returns the token's end.
static const char *classify(const char *at, bool starts_line, enum token_kind *kind)
{
    *kind = skip_comment(at) > at                    ? TOKEN_COMMENT
            : *at == '#' && starts_line              ? TOKEN_DIRECTIVE
            : *at == '"' || *at == '\''              ? TOKEN_QUOTED
            : isdigit((unsigned char)at[*at == '.']) ? TOKEN_NUMBER
            : is_word_letter(*at)                    ? TOKEN_IDENTIFIER
                                                     : TOKEN_PUNCTUATOR;
    switch (*kind) {
    case TOKEN_COMMENT:
        return skip_comment(at);
    case TOKEN_DIRECTIVE:
        return skip_directive(at);
    case TOKEN_QUOTED:
        return raw_skip_quoted(at);
    case TOKEN_NUMBER:
        return skip_number(at);
    case TOKEN_IDENTIFIER:
        while (is_word_letter(*at))
            at++;
        return at;
    default:
        return at + 1;
    }
}

// Reads `# 12 "file"` into the place of the tokens to come.
static bool follow_marker(struct arena *arena, const char *directive, struct token *place)
{
    const char *open = strchr(directive, '"');
    const char *close = strrchr(directive, '"');
    if (directive[1] != ' ' || !isdigit((unsigned char)directive[2]) || open == close)
        return false;
    place->line = (int)strtol(directive + 2, NULL, 10) - 1;
    place->file = arena_copy(arena, open + 1, (size_t)(close - open - 1));
    return true;
}

static struct tokens scan(struct arena *arena, const char *at, bool has_directives)
{
    struct buffer items = {0};
    struct token token = {.file = "", .line = 1};
    bool starts_line = has_directives;
    while (*at) {
        const char *end = skip_splice(at) > at ? skip_splice(at) : at + 1;
        if (isspace((unsigned char)*at) || end > at + 1) {
            starts_line |= has_directives && *at == '\n';
        } else {
            end = classify(at, starts_line, &token.kind);
            token.start = at;
            token.text = arena_copy(arena, at, (size_t)(end - at));
            starts_line &= token.kind == TOKEN_COMMENT;
            if (token.kind != TOKEN_DIRECTIVE || !follow_marker(arena, token.text, &token))
                buffer_add(&items, (const char *)&token, sizeof token);
        }
        for (; at < end; at++)
            token.line += *at == '\n';
    }
    struct tokens tokens = {arena_alloc(arena, items.length + sizeof token),
                            items.length / sizeof token};
    memcpy(tokens.items, buffer_text(&items), items.length);
    tokens.items[tokens.count] = (struct token){TOKEN_END, at, "", token.file, token.line};
    buffer_finish(&items);
    return tokens;
}

struct tokens tokens_scan(struct arena *arena, const char *text)
{
    return scan(arena, text, true);
}

struct tokens tokens_of_directive(struct arena *arena, const struct token *token)
{
    static struct token end = {.kind = TOKEN_END, .text = ""};
    return token->kind == TOKEN_DIRECTIVE ? scan(arena, token->text + 1, false)
                                          : (struct tokens){&end, 0};
}

size_t tokens_find(const struct tokens *tokens, const char *at)
{
    size_t low = 0;
    size_t high = tokens->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (token_end(&tokens->items[middle]) <= at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t tokens_closing(const struct tokens *tokens, size_t open)
{
    int depth = 0;
    for (size_t i = open; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (token->kind == TOKEN_PUNCTUATOR)
            depth += (strchr("([{", *token->text) != NULL) - (strchr(")]}", *token->text) != NULL);
        if (depth == 0)
            return i;
    }
    return tokens->count;
}

const char *tokens_join(struct arena *arena, const struct tokens *tokens, size_t first, size_t end)
{
    struct buffer text = {0};
    for (size_t i = first; i < end; i++) {
        const struct token *token = &tokens->items[i];
        // The characters of << must stay together.
        bool goes_on = i > first && token->kind == TOKEN_PUNCTUATOR &&
                       token[-1].kind == TOKEN_PUNCTUATOR && token_end(token - 1) == token->start;
        if (token_is_code(token))
            buffer_printf(&text, "%s%s", text.length > 0 && !goes_on ? " " : "", token->text);
    }
    return buffer_move(&text, arena);
}

bool token_is(const struct token *token, const char *text)
{
    return text_equal(token->text, text);
}

bool token_is_code(const struct token *token)
{
    return token->kind != TOKEN_COMMENT && token->kind != TOKEN_DIRECTIVE;
}

const char *token_end(const struct token *token)
{
    return token->start + strlen(token->text);
}
