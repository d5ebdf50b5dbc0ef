// The vload and vstore functions, which reach memory through an index and a pointer.
#pragma once

#include "compiler/lang/ast.h"

struct vector_move {
    bool is_store;
    size_t index_operand; // the pointer follows it
    struct node *pointer;
    const struct type *type; // of the lanes in memory, with a ushort for a half
    size_t lane_bytes;
    size_t bytes, stride, alignment; // the index counts strides
};

// False if the node is no such call.
bool as_vector_move(const struct node *node, struct vector_move *move);
