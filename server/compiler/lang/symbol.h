// A symbol is one declared thing. Every name that refers to it points to the same symbol.
#pragma once

#include "compiler/lang/builtin.h"
#include "compiler/lang/layout.h"

// What NODE_QUERY asks of an array.
enum query {
    QUERY_LENGTH,
    QUERY_LAYERS,
    QUERY_ROWS,
    QUERY_COLUMNS,
    QUERY_SHAPE,
    QUERY_FROM_FILE,
    QUERY_PITCH, // the elements that each of its planes has room for
    QUERY_COUNT,
};

// One size of an array parameter. On the device an array is only an address.
struct size_parameter {
    const struct symbol *array;
    size_t position; // the array's, among the parameters
    enum query query;
};

// One size of a sized input, from which a size parameter can be worked out.
struct input_axis {
    const struct symbol *array;
    int axis;
    const struct node *divisor; // if the size is the parameter's quotient by a constant
};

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
    bool is_standard;    // one of Blockly's untyped variables or procedures
    bool is_global;      // a variable that functions share
    bool is_flat;        // an input list that takes a file of any shape
    bool is_sized;       // an input whose file must have its size
    bool follows_inputs; // a size parameter
    bool is_volatile;    // for an array or a pointer, what it leads to
    bool is_restrict;
    bool fills_array;     // a kernel that sets every element of its array, and reads none
    bool is_temporary;    // a check has added it
    bool is_checked_form; // of a kernel or a function
    bool may_differ;      // between work-items, whatever the uniformity analysis finds
    bool has_tag;         // a record that raw text calls a struct

    const struct size_parameter
        *size_of;                  // of a parameter that lowering adds: the size that it passes
    struct symbol *shape_owner;    // an array known to have the same shape, or null
    struct node *fixed_shape;      // an array's sizes, if they are all constant
    struct node *definition;       // of a kernel, a function, a constant, a record or a sized input
    const struct pattern *pattern; // of a kernel that stands for a pattern's
    struct list launches;          // of a kernel
    size_t size, alignment;        // of a record, in bytes; 0 until it is checked
    size_t offset;                 // of a field
    size_t position;               // of a program's parameter, among those
    struct list axes;              // of a size parameter: the struct input_axis that it follows
    const struct symbol *read_before; // of a sized input: the first parameter that follows it
    // Of an array: the elements that may be one pixel's channels. 3 or 4 for a 3D array with that
    // last size, and for a list of so many times a size. 0 if only a run knows, and otherwise 1.
    int run;

    struct node *layout_choice; // the name in an array's menu, unless that is aos
    enum layout layout;         // of a layout parameter; of an array, after lower_layouts

    bool needs_prototype; // a function that is called before its definition, by one that it calls
    const char *code_name;
    const char *built_if; // a macro that must be defined for a kernel to be built; or null

    // The results of the analyses. Only analysis/ sets them.
    bool is_read;
    bool is_written; // after its declaration; for an array or a pointer, what it leads to
    bool is_summarised;
    unsigned effects;       // of a function and of those that it calls, once it is summarised
    enum variance variance; // of a variable's value, or a function's result
    unsigned sources;       // what a variable's value is worked out from
};
