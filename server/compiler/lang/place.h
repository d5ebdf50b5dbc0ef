// Places: the variables, elements, fields and lanes that can be changed, in a checked tree.
#pragma once

#include "compiler/lang/ast.h"

// The variable, array or pointer that a place or an address starts from; null if there is none.
// Where a choice leads to several, it is the first.
struct symbol *place_root(const struct node *place);
// Visits all of them.
void place_visit_roots(const struct node *place, void (*visit)(struct symbol *root, void *context),
                       void *context);

// The memory that a place or a whole array is in, or that a pointer leads to.
enum space place_space(const struct node *place);

// The same for whether that memory is volatile.
bool place_is_volatile(const struct node *place);

// The indices of a NODE_ELEMENT or a NODE_MEMBER as the user gave them, slowest axis first, even if
// lowering has flattened them. An element of a pointer has one.
int place_index_count(const struct node *place);
struct node *place_index(const struct node *place, int axis);
