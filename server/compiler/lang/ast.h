// The syntax tree, which every stage of the compiler works on. The front builds it, the checker
// binds its names and gives it types, lowering rewrites it in place, and the printer writes it out.
//
// There is one struct for all kinds of node. A node keeps its children in one list, so that a pass
// can walk a tree without knowing every kind, and operands.h gives each child a name.
#pragma once

#include "compiler/lang/operands.h"

// Bounds the copies of a kernel or a function, which each array parameter can multiply.
enum { MAX_COPIES = 16, MAX_COPIED_NODES = 1000000 };

struct program {
    struct node *preamble;  // a sequence of NODE_EXTENSION and NODE_RAW
    struct node *records;   // once checked, each comes after those that it holds
    struct node *constants; // a sequence of NODE_DECLARE and NODE_ARRAY
    struct node *layouts;   // of NODE_DECLARE: the layout parameters
    struct node *globals;   // of NODE_DECLARE
    struct node *host;      // a sequence: the body of main
    struct node *kernels;   // a sequence of NODE_KERNEL
    struct node *functions; // as the user defined them; only the checker reads these
    // For each side, a copy of every function that it reaches, callees first.
    struct node *instances[SIDE_COUNT];
    bool has_layouts; // an array may be in planes, and there is no error
};

// Walks the host's code, its functions, the kernels and the device's functions, in that order.
void program_walk(const struct program *program, void (*visit)(struct node *node, void *context),
                  void *context);

// Leaves only the text of each sequence that `stands_for_text`. Call it after lowering.
void program_drop_stand_ins(struct program *program);

struct symbol *symbol_create(struct arena *arena, struct symbol symbol);

// A copy that takes over the node's operands but not its comment, so that the node can become
// something around it.
struct node *node_detach(struct arena *arena, const struct node *node);

// The parameter that an operand of a checked NODE_INVOKE or NODE_LAUNCH is passed to.
struct symbol *node_parameter(const struct node *invocation, size_t operand);

bool node_is_loop(const struct node *node);
bool node_is_jump(const struct node *node);

// A kernel's hint of this kind, or null.
const struct node *node_hint(const struct node *kernel, enum hint hint);

// In bytes, of what an array can hold. Both sides lay values out alike.
size_t type_size(const struct type *type);
size_t type_alignment(const struct type *type);

// The field at this byte of a checked record, or the one before if the byte is padding.
const struct symbol *record_field_at(const struct type *record, size_t offset);

// The values that a field holds, one after another. Unless it is an array, there is one, of rank 0.
struct items {
    const struct type *type;
    size_t count;
    int rank;
    int64_t sizes[MAX_RANK];
};

struct items field_items(const struct symbol *field);

// The name of the runtime's method, and of the dropdown value.
const char *query_name(enum query query);
// The query for the size of one axis, counted from the slowest.
enum query query_for_axis(int rank, int axis);
