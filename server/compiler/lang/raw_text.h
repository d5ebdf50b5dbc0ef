// Raw source text, which the compiler reads only as far as its words.
#pragma once

#include "compiler/lang/builtin.h"

// Each level of a block that repeats a hole multiplies the code.
enum { MAX_REPEATS = 256 };

enum hole_kind {
    HOLE_VALUE,      // a socket
    HOLE_STATEMENTS, // a body
    HOLE_LITERAL,    // a field's text, number or truth value
    HOLE_NAME,       // a field that holds a name
    HOLE_CODE,       // a menu's value, as source text
    HOLE_BOUND,      // a variable that the text declares, for the bodies to use
    HOLE_DECLARED,   // the same, for the blocks that follow
};

struct raw_hole {
    const char *name;
    enum hole_kind kind;
    const struct type *type; // of a socket
    bool is_changed;
    size_t uses[SIDE_COUNT]; // how often it stands in each side's text
};

// The source text of a pack's block, in which ${NAME} stands for an operand.
struct raw_template {
    const char *text[SIDE_COUNT]; // null for a side that cannot use it
    struct list holes;            // of struct raw_hole, one for each operand
    const struct type *result;    // null for a statement
};

// The next word at or after `text` that could name a variable, or null. Comments, strings, numbers,
// holes and the fields after a dot or an arrow are passed over.
const char *raw_next_word(const char *text, size_t *length);

// Whether one of those words starts with `prefix`.
bool raw_mentions(const char *text, const char *prefix);

// What follows the spaces and comments that start here.
const char *raw_skip_blanks(const char *text);

// What follows the character, the comment or the string that starts here.
const char *raw_next_character(const char *at);

// What follows the first `mention` outside comments and strings, or null if there is none.
const char *raw_after(const char *text, const char *mention);

// Whether the text is one name of ASCII letters, digits and _.
bool raw_is_name(const char *text);
// The end of the string or character constant that starts here.
const char *raw_skip_quoted(const char *at);

// The next "${" outside comments and strings, or null.
const char *raw_next_hole(const char *text);
// The hole that stands at `at`, or the number of holes if none does.
size_t raw_hole_index(const struct raw_template *source, const char *at);
