// Reads and writes: which operand a node changes, and which variables and arrays some code uses.
#pragma once

#include "compiler/lang/place.h"

// Whether the node changes this operand, or what the operand leads to. For a call or a launch that
// depends on the callee, so its accesses must have been marked.
bool node_changes(const struct node *node, size_t operand);

// Whether the node is an assignment to a pointer itself, which changes nothing that it leads to.
bool node_moves_pointer(const struct node *node);

// Whether the value reads a variable or an array that the code declares or changes.
bool is_changed_by(const struct node *value, const struct node *code);

// Sets is_read and is_written on every symbol that is used under `node`. Mark callees first.
void mark_accesses(struct node *node);
