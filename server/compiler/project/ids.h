// What the ids in a project's fields stand for.
#pragma once

#include "compiler/project/block.h"

// Everything in a project that has an id.
struct id_holders {
    struct list blocks;
    struct list variables;  // of struct field: Blockly's <variable> list
    struct list references; // of struct field
};

// A reference with a variable's id takes that variable's name, as in Blockly. An id that several
// things share identifies none, so a reference loses it and goes by its name. Returns the length of
// all the names that replaced other text, or stops at some length past `limit`.
size_t ids_resolve(struct arena *scratch, const struct id_holders *holders, size_t limit);
