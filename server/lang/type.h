// The types of the language. docs/language.md has the rules.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

enum { MAX_RANK = 3 };

enum type_kind {
    TYPE_ERROR, // of something already reported; it fits everywhere, so one fault is one message
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_TEXT,
    TYPE_STRING, // text that the program builds; TYPE_TEXT is a literal
    TYPE_LIST,   // Blockly's growing list, on the host
    TYPE_SHAPE,
    TYPE_ARRAY,
};

struct type {
    enum type_kind kind;
    const char *name;      // as in the blocks and in OpenCL C
    const char *host_name; // as in C++
    int bits;
    bool is_signed;
    bool is_open; // a number that takes its type from where it stands
    const struct type *element;
    int rank; // of an array or a shape
};

// Scalar types are compared by address.
extern const struct type type_error, type_void, type_bool, type_text, type_string,
    type_open_integer, type_open_real;
extern const struct type type_char, type_uchar, type_short, type_ushort, type_int, type_uint;
extern const struct type type_long, type_ulong, type_float, type_double;

// Null if no scalar type has this name.
const struct type *type_named(const char *name);
const struct type *type_array(struct arena *arena, const struct type *element, int rank);
const struct type *type_shape(int rank);
// Null unless the item is double, bool or a string.
const struct type *type_list(const struct type *item);

bool type_is_number(const struct type *type);
bool type_is_textual(const struct type *type);
bool type_equal(const struct type *left, const struct type *right);

// C's integer promotion and usual arithmetic conversions, for types that are not open.
const struct type *type_promoted(const struct type *type);
const struct type *type_common(const struct type *left, const struct type *right);

long double type_lowest(const struct type *type);
long double type_highest(const struct type *type);
bool type_holds(const struct type *type, long double value);

// For messages: "an int", "a matrix of float".
const char *type_describe(struct arena *arena, const struct type *type);
// "list", "matrix" or "3D array".
const char *rank_noun(int rank);
