// A symbol is one declared thing. Every name that refers to it points to the same symbol.
#pragma once

#include "compiler/lang/builtin.h"
#include "compiler/lang/layout.h"

enum symbol_role {
    ROLE_VARIABLE,
    ROLE_PARAMETER, // of the program: --set reaches it
    ROLE_CONSTANT,  // known when compiling, and visible everywhere
    ROLE_INDEX,     // set by a loop
    ROLE_ARRAY,
    ROLE_INPUT,    // an array that --in reaches
    ROLE_BUFFER,   // an array that never moves to the host by itself
    ROLE_HANDLE,   // a queue or an event
    ROLE_ARGUMENT, // a kernel's or function's parameter
    ROLE_KERNEL,
    ROLE_FUNCTION, // its type is that of its result
    ROLE_RECORD,
    ROLE_FIELD,
    ROLE_LAYOUT, // a parameter that arrays take their layout from
};

struct symbol {
    enum symbol_role role;
    const char *name;
    const char *id; // what references bind to; null if the block has none
    const struct origin *origin;
    const struct type *type; // null until the checker infers it
    enum side side;
    enum space space; // of an array or a local variable
    bool is_generated;
    bool is_standard; // one of Blockly's untyped variables or procedures
    bool is_global;   // a variable that functions share
    bool is_flat;     // an input list that takes a file of any shape
    bool is_volatile; // for an array or a pointer, what it leads to
    bool is_restrict;
    bool has_tag; // a record that raw text calls a struct

    struct symbol *shape_owner;    // an array known to have the same shape, or null
    struct node *fixed_shape;      // an array's sizes, if they are all constant
    struct node *definition;       // of a kernel, a function, a constant or a record
    const struct pattern *pattern; // of a kernel that stands for a pattern's
    struct list launches;          // of a kernel
    size_t size, alignment;        // of a record, in bytes; 0 until it is checked
    size_t offset;                 // of a field

    struct node *layout_choice; // the name in an array's menu, unless that is aos
    enum layout layout;         // of a layout parameter; of an array, after lower_layouts

    // What a function does, with those that it calls.
    bool has_barrier;
    bool has_output;
    bool uses_device;
    bool uses_whole_array;
    bool reads_shared; // a global or a list
    bool changes_shared;
    int copy_count;
    bool needs_prototype; // it is called before its definition, by a function that it calls

    bool is_read;
    bool is_written; // after its declaration; for an array or a pointer, what it leads to
    const char *code_name;

    // Scratch for the pass that is running.
    bool is_visible;
    bool is_mapped;
    enum variance variance;
    unsigned sources;
    unsigned position; // among its routine's parameters
    struct symbol *shadowed;
    struct symbol *replacement;
    struct node *shared_name;
};
