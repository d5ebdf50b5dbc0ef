// Shared by pattern.c and pattern_parts.c.
#pragma once

#include "compiler/lang/pattern.h"
#include "compiler/lower/lowering.h"

struct pattern_lowering {
    struct lowering *lowering;
    const struct node *node;
    struct pattern *pattern;
    struct symbol *kernel;
    struct node *launch;
    const char *subject; // the array that its kernels and functions are named after
};

// pattern.c
// The name that a template's argument takes the place of, counted from 1.
struct node *make_argument(struct pattern_lowering *state, size_t number, const struct type *type);
// Gives the kernels a parameter for the host's array or value. Arrays are seen as flat lists.
struct symbol *pass_to_pattern(struct pattern_lowering *state, struct node *value,
                               const char *name);
// Makes the rule a function, and calls it with the arguments and with what it uses of the host's.
struct node *call_rule(struct pattern_lowering *state, const struct node *rule, const char *role,
                       const struct list *arguments);
// The source's element at the template's first argument. Maps within maps become nested calls.
struct node *element_of_source(struct pattern_lowering *state, struct node *source);

// pattern_parts.c
void add_pattern_parts(struct pattern_lowering *state);
