// Shared by the files of this stage.
#pragma once

#include "base/buffer.h"
#include "compiler/standard/standard.h"

struct variable {
    struct symbol *symbol;
    size_t number;       // among the globals
    bool is_global;      // as opposed to a parameter, or a loop's own
    bool must_be_shared; // its loops cannot each have their own
};

struct translator {
    struct arena *arena;
    const struct catalogue *catalogue;
    struct diagnostics *diagnostics;
    struct program *program;
    struct map variables;  // by the id that names refer to
    struct map procedures; // NODE_FUNCTION, by folded name
    struct list globals;   // of struct variable
    size_t next_id;
};

// binding.c: gives every standard name the id of its variable.
void bind_standard_names(struct translator *translator);
// A variable with an id of its own, so that no name can capture it.
struct variable *add_variable(struct translator *translator, struct symbol *symbol);
struct node *find_procedure(const struct translator *translator, const struct node *invocation);

// loops.c: a visitor for node_walk, with the translator as context.
void rewrite_standard_loop(struct node *node, void *context);

// inference.c
void infer_standard_types(struct translator *translator);

// assignment.c: refuses a read that could find Blockly's "undefined".
void check_standard_reads(struct translator *translator);
