// Splits C text into words, comments and directives, which Clang's tree does not hold.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

enum token_kind {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_QUOTED,
    TOKEN_PUNCTUATOR, // one character
    TOKEN_COMMENT,
    TOKEN_DIRECTIVE, // to the end of its line
};

struct token {
    enum token_kind kind;
    const char *start;
    const char *text; // a copy that ends with the token
    const char *file; // as the line markers say
    int line;
};

// The last is a TOKEN_END, which `count` leaves out. Line markers are left out too.
struct tokens {
    struct token *items;
    size_t count;
};

struct tokens tokens_scan(struct arena *arena, const char *text);
// What follows the # of a directive. Any other token gives none.
struct tokens tokens_of_directive(struct arena *arena, const struct token *token);
// The token that holds this character, or else the next one.
size_t tokens_find(const struct tokens *tokens, const char *at);
// The partner of the opening bracket at `open`, or the end.
size_t tokens_closing(const struct tokens *tokens, size_t open);
// The code from `first` to before `end`, with one space between tokens.
const char *tokens_join(struct arena *arena, const struct tokens *tokens, size_t first, size_t end);

bool token_is(const struct token *token, const char *text);
// Neither a comment nor a directive.
bool token_is_code(const struct token *token);
const char *token_end(const struct token *token);
