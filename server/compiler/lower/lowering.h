// Shared by the passes of lowering.
#pragma once

#include "base/buffer.h"
#include "compiler/lower/lower.h"

struct lowering {
    struct arena *arena;
    const struct catalogue *catalogue;
    struct program *program;
    const struct origin *origin; // of the nodes being made
    struct map random_kernels;   // by element type
    struct map samplers;         // the constants made for them, by name
};

// The passes, in order. Those with a context are visitors for node_walk.
void lower_fill(struct node *node, void *context);
void lower_loop(struct node *node, void *context);
void lower_parallel(struct node *node, void *context);
void lower_pattern(struct node *node, void *context);
void lower_for_host(struct node *node, void *context);
void lower_sampler(struct node *node, void *context);
// Takes a kernel or a device's function.
void lower_shapes(struct lowering *lowering, struct node *routine);
void lower_names(struct lowering *lowering);

// parallel.c. Adds a kernel with no parameters yet, which runs `body` for every position below
// `sizes`. `indices` holds a NODE_DECLARE for each size.
struct symbol *add_guarded_kernel(struct lowering *lowering, const char *name,
                                  const struct list *indices, const struct list *sizes,
                                  struct node *body);
// Gives the kernel or function one more parameter.
void add_parameter(struct lowering *lowering, struct symbol *kernel, struct symbol *parameter);
// Gives the callee one more parameter, and the call or launch its argument.
void add_argument(struct lowering *lowering, struct node *call, struct symbol *parameter,
                  struct node *argument);

// The host's names in some code that moves to the device.
struct capture {
    struct lowering *lowering;
    struct list symbols;   // of the host, in order of first use
    struct map parameters; // by the host's symbol
};
// Binds each of those names to a new parameter, which the caller adds to its routine.
struct capture capture_names(struct lowering *lowering, struct node *code);
// Gives the kernel a parameter, and the launch an argument, for each of the host's names in it.
void pass_captured(struct lowering *lowering, struct node *launch);
// A launch with no arguments yet, on at least `shape` work-items.
struct node *make_launch(struct lowering *lowering, struct symbol *kernel, struct node *shape);

// make.c: typed nodes. Null operands are left out.
struct node *make(struct lowering *lowering, enum node_kind kind, const struct type *type,
                  struct node *first, struct node *second);
struct symbol *make_symbol(struct lowering *lowering, enum symbol_role role, const char *name,
                           const struct type *type);
struct node *make_name(struct lowering *lowering, struct symbol *symbol);
struct node *make_number(struct lowering *lowering, int value, const struct type *type);
struct node *make_operation(struct lowering *lowering, enum operator_kind op, struct node *left,
                            struct node *right);
struct node *make_conversion(struct lowering *lowering, struct node *value,
                             const struct type *type);
struct node *make_query(struct lowering *lowering, enum query query, struct symbol *array);
struct node *make_call(struct lowering *lowering, const char *function, struct node *argument);
struct node *make_declaration(struct lowering *lowering, struct symbol *symbol, struct node *value);
struct node *make_sequence(struct lowering *lowering, struct node *first, struct node *second);
// Adds a kernel or a device's function to the program, with no parameters yet.
struct symbol *add_routine(struct lowering *lowering, enum symbol_role role, const char *name,
                           const struct type *type, struct node *body);
// for (counter = first; counter `op` limit; counter += step), or -= if `op` counts down.
struct node *make_for(struct lowering *lowering, struct symbol *counter, struct node *first,
                      enum operator_kind op, struct node *limit, struct node *step,
                      struct node *body);
