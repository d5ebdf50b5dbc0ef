// How an array of records lies in a device's memory. runtime/opencl/planes.cpp moves it there.
//
// Outside LAYOUT_AOS the record is cut into pieces, and each piece has a plane that holds it for
// every element. The piece at byte `start` of the record has its plane at byte `start` × pitch.
#pragma once

#include "base/arena.h"
#include "compiler/lang/type.h"

#include <stdint.h>

enum layout { LAYOUT_AOS, LAYOUT_SOA, LAYOUT_SOA16, LAYOUT_COUNT };

// The code that copies a whole record has a line for each number in it.
enum { PIECE_BYTES = 16, MAX_SPLIT_RECORD_BYTES = 1024 };

struct node;

// The dropdown's value.
const char *layout_name(enum layout layout);
// LAYOUT_COUNT if there is none of this name.
enum layout layout_named(const char *name);

// The bytes of the piece that holds a number or a vector. Neither is ever cut.
size_t layout_piece_size(enum layout layout, const struct type *field);

// The bytes of all the planes of an array.
int64_t layout_bytes(enum layout layout, const struct type *record, int64_t length);
// Where a byte of the planes would be if the records lay one after another.
int64_t layout_unsplit(enum layout layout, const struct type *record, int64_t length, int64_t byte);

// If the node is an element of an array in planes, or a field of one, that element. Otherwise null.
const struct node *layout_split_element(const struct node *place);
