// The types of the language. docs/language.md has the rules.
#pragma once

#include "base/diagnostics.h"

#include <stdbool.h>

enum { MAX_RANK = 3, MAX_LANES = 16 };

// Where a value lives. Arrays of the host are global on the device.
enum space { SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE, SPACE_CONSTANT };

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
    TYPE_VECTOR,
    TYPE_RECORD,
    TYPE_POINTER,
    TYPE_IMAGE,
    TYPE_HANDLE, // something of OpenCL's own, such as a sampler or an event
};

struct type {
    const char *name;           // as in the blocks and in OpenCL C
    const char *host_name;      // as in C++
    const struct type *element; // also a vector's lane, a pointer's target and an image's pixel
    struct symbol *record;
    enum type_kind kind;
    int bits;
    int rank;         // of an array, an image or a shape
    int lanes;        // of a vector
    enum space space; // of a pointer's target
    bool is_signed;
    bool is_open;     // a number that takes its type from where it stands
    bool is_writable; // an image that is written, and so cannot be read
};

// Scalars, vectors, records and handles are compared by address.
extern const struct type type_error, type_void, type_bool, type_text, type_string,
    type_open_integer, type_open_real;
extern const struct type type_char, type_uchar, type_short, type_ushort, type_int, type_uint;
extern const struct type type_long, type_ulong, type_float, type_double;

extern const struct type type_sampler, type_event, type_queue, type_copy, type_guard;

// Null if no built-in type has this name.
const struct type *type_named(const char *name);
const struct type *type_array(struct arena *arena, const struct type *element, int rank);
const struct type *type_shape(int rank);
const struct type *type_pointer(struct arena *arena, const struct type *element, enum space space);
const struct type *type_image(struct arena *arena, const struct type *pixel, int rank,
                              bool is_writable);
// One lane gives the number type itself. Null if there is no such vector.
const struct type *type_vector(const struct type *lane, int lanes);
// A vector's lane and their number. Any other type is its own single lane.
const struct type *type_lane(const struct type *type);
int type_lanes(const struct type *type);
// Null if there is no such number type.
const struct type *type_number(enum type_kind kind, int bits, bool is_signed);
// What a comparison of two such vectors gives: signed lanes of the same width.
const struct type *type_mask(const struct type *type);
// Null unless the item is double, bool or a string.
const struct type *type_list(const struct type *item);

bool type_is_number(const struct type *type);
// A number or a vector.
bool type_is_numeric(const struct type *type);
// What an array or a record can hold: a number, a vector or a record.
bool type_is_storable(const struct type *type);
bool type_is_textual(const struct type *type);
bool type_equal(const struct type *left, const struct type *right);

// C's integer promotion and usual arithmetic conversions, for types that are not open.
const struct type *type_promoted(const struct type *type);
const struct type *type_common(const struct type *left, const struct type *right);

long double type_lowest(const struct type *type);
long double type_highest(const struct type *type);
bool type_holds(const struct type *type, long double value);
// A whole number, wrapped around into the type's range.
long double type_wrap(const struct type *type, long double value);

// For messages: "an int", "a matrix of float".
const char *type_phrase(struct diagnostics *diagnostics, const struct type *type);
// "a list", "a matrix" or "a 3D array".
const char *rank_phrase(int rank);
// "1 index", "2 indices" or "3 indices".
const char *indices_phrase(int rank);
// "global", "local", "private" or "constant".
const char *space_name(enum space space);
// Of such a name in either case. Any other, or null, gives SPACE_GLOBAL.
enum space space_named(const char *name);
