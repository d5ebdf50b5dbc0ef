// The block tree: what the XML says, before anything gives it meaning. A field is text that was
// typed or chosen on a block. A socket, which Blockly calls an input, is a place for another block.
// A mutation records a block's variable shape, such as its number of else-if branches.
#pragma once

#include "base/diagnostics.h"

// A field, or an attribute of a mutation.
struct field {
    const char *name;
    const char *text;
    const char *id; // of the declaration that the field refers to, or null
};

struct socket {
    const char *name;
    struct block *block;
    struct block *shadow; // the default, which counts only while `block` is null
};

struct block {
    struct origin origin;
    bool is_disabled;
    double x, y;
    const char *comment;
    struct list fields;    // of struct field
    struct list mutation;  // of struct field
    struct list arguments; // of struct field: a procedure's, from its mutation
    struct list sockets;   // of struct socket
    struct socket next;
};

// Null if absent. `fields` is a block's fields or its mutation.
const struct field *field_find(const struct list *fields, const char *name);

// The text of one of the block's fields, or `absent`.
const char *block_field(const struct block *block, const char *name, const char *absent);

// Takes the attributes “disabled” and “disabled-reasons”, each null if absent.
bool is_disabled_by(const char *disabled, const char *reasons);

// What the socket holds, or null. Takes null.
const struct block *socket_content(const struct socket *socket);

// Adds a stack's blocks and all that they hold, in reading order, but for those that are disabled.
void blocks_flatten(struct arena *arena, struct list *blocks, const struct block *stack);

// Puts top-level blocks in the order in which Blockly runs them.
void blocks_sort_by_position(struct list *blocks);
