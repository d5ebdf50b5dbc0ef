// The syntax tree. The front builds it, the checker types it, lowering rewrites it, and the
// printer writes it out.
#pragma once

#include "base/diagnostics.h"
#include "lang/builtin.h"
#include "lang/operator.h"

// Each comment lists the kind's operands. A `?` one may be absent.
enum node_kind {
    NODE_ERROR, // stands in for something missing or refused

    NODE_NUMBER,    // `text`
    NODE_BOOLEAN,   // `value`
    NODE_TEXT,      // `text`
    NODE_NAME,      // `text` and `reference`, which the checker binds to `symbol`
    NODE_OPERATION, // left, right?
    NODE_CHOICE,    // condition, if true, if false
    NODE_CONVERT,   // value
    NODE_CALL,      // arguments...; also a statement
    NODE_INVOKE,    // function, arguments...; a call of the user's own function, also a statement
    NODE_ELEMENT,   // array, indices...
    NODE_QUERY,     // array
    NODE_SHAPE,     // sizes..., slowest first; with none, the runtime chooses a work-group
    NODE_JOIN,      // parts...
    NODE_ITEMS,     // items...: a new growing list

    NODE_LIST, // numbers..., which the checker reads from `text`: the filling of an array

    NODE_SEQUENCE,     // statements...
    NODE_DECLARE,      // value?
    NODE_ARRAY,        // shape, fill?; after lowering, only a private array keeps its fill
    NODE_ASSIGN,       // target, value; with `op`, as in +=
    NODE_IF,           // condition, body, further pairs..., else?
    NODE_SWITCH,       // value, cases
    NODE_CASE,         // body, value?; the default has none
    NODE_WHILE,        // condition, body
    NODE_DO,           // body, condition
    NODE_FOR,          // declaration, condition, step, body
    NODE_BREAK,        //
    NODE_CONTINUE,     //
    NODE_RETURN,       // value?; `text` is set if it is meant for a function
    NODE_PRINT,        // parts...
    NODE_PRINT_ARRAYS, // arrays...
    NODE_PRINT_FORMAT, // values...; `text` is the format
    NODE_USE_DEVICE,   // `text`
    NODE_KERNEL,       // parameters, body
    NODE_FUNCTION,     // parameters, body
    NODE_LAUNCH,       // kernel, work-items, group, arguments...

    // Blockly's own loops, which are rewritten before checking.
    NODE_RANGE, // variable, first, last, step, body
    NODE_EACH,  // variable, list, body

    // Lowering rewrites the rest into the kinds above.
    NODE_COUNT,        // counter, first, limit, step, body; `op` compares counter and limit
    NODE_REPEAT,       // times, body
    NODE_PARALLEL,     // shape, body, indices...
    NODE_FILL_ZEROS,   //
    NODE_FILL_FORMULA, // value, indices...
    NODE_FILL_RANDOM,  // seed, low, high
};

enum { KERNEL_PARAMETERS, KERNEL_BODY }; // of a function too
enum { LAUNCH_KERNEL, LAUNCH_ITEMS, LAUNCH_GROUP, LAUNCH_ARGUMENTS };
enum { COUNT_COUNTER, COUNT_FIRST, COUNT_LIMIT, COUNT_STEP, COUNT_BODY };
enum { FOR_DECLARATION, FOR_CONDITION, FOR_STEP, FOR_BODY };
enum { PARALLEL_SHAPE, PARALLEL_BODY, PARALLEL_INDICES };
enum { FORMULA_VALUE, FORMULA_INDICES };

// What NODE_QUERY asks of an array.
enum query {
    QUERY_LENGTH,
    QUERY_LAYERS,
    QUERY_ROWS,
    QUERY_COLUMNS,
    QUERY_SHAPE,
    QUERY_FROM_FILE,
    QUERY_COUNT,
};

enum symbol_role {
    ROLE_VARIABLE,
    ROLE_PARAMETER, // of the program: --set reaches it
    ROLE_CONSTANT,  // known when compiling, and visible everywhere
    ROLE_INDEX,     // set by a loop
    ROLE_ARRAY,
    ROLE_INPUT,    // an array that --in reaches
    ROLE_ARGUMENT, // a kernel's or function's parameter
    ROLE_KERNEL,
    ROLE_FUNCTION, // its type is that of its result
};

// Where an array lives. Arrays of the host are global on the device.
enum space { SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE };

struct symbol {
    enum symbol_role role;
    const char *name;
    const char *id; // what references bind to; null if the block has none
    const struct origin *origin;
    const struct type *type; // null until the checker infers it
    enum place place;
    enum space space;
    bool is_generated;
    bool is_standard; // one of Blockly's untyped variables or procedures
    bool is_global;   // a variable that functions share

    struct symbol *shape_owner; // an array known to have the same shape, or null
    struct node *fixed_shape;   // an array's sizes, if they are all constant
    struct node *definition;    // of a kernel, a function or a constant
    struct list launches;       // of a kernel

    // What a function does, with those that it calls.
    bool has_barrier;
    bool has_output;
    bool reads_shared; // a global or a list
    bool changes_shared;
    int copy_count;
    bool needs_prototype; // it is called before its definition, by a function that it calls

    bool is_read;
    bool is_written; // after its declaration; for an array, any element
    const char *code_name;

    // Scratch for the pass that is running.
    bool is_visible;
    enum variance variance;
    struct symbol *shadowed;
    struct symbol *replacement;
};

struct node {
    enum node_kind kind;
    enum operator_kind op;
    enum query query;
    bool rounds_up;        // a launch that may start more work-items than asked, to fill its groups
    bool is_standard;      // a name that Blockly's rules bind
    bool falls_through;    // a case that goes on into the next
    bool is_implied;       // a conversion that C makes by itself, so it is not printed
    enum variance leavers; // of a loop's body: how widely work-items agree on leaving it early
    bool is_constant;
    long double value;
    const struct origin *origin;
    const struct type *type;
    struct list operands;
    const char *text;
    const char *reference;
    const char *comment;
    struct symbol *symbol;
    const struct builtin *builtin;
    const struct overload *overload;
};

struct program {
    struct node *constants; // a sequence of NODE_DECLARE
    struct node *globals;   // the same
    struct node *host;      // a sequence: the body of main
    struct node *kernels;   // a sequence of NODE_KERNEL
    struct node *functions; // as the user defined them; only the checker reads these
    // For each side, a copy of every function that it reaches, callees first.
    struct node *instances[PLACE_COUNT];
};

struct node *node_create(struct arena *arena, enum node_kind kind, const struct origin *origin);
// Adds the operand and returns `node`.
struct node *node_add(struct arena *arena, struct node *node, struct node *operand);

static inline size_t node_count(const struct node *node)
{
    return node->operands.count;
}

static inline struct node *node_at(const struct node *node, size_t index)
{
    return node->operands.items[index];
}

// Puts a new node in the place of `node`, with a copy of the old one as its only operand.
void node_wrap(struct arena *arena, struct node *node, enum node_kind kind,
               const struct type *type);
// Puts `replacement` in the place of `node`, which keeps its comment.
void node_replace(struct node *node, const struct node *replacement);
struct node *node_clone(struct arena *arena, const struct node *node);

// Visits every node, operands before their owner.
void node_walk(struct node *node, void (*visit)(struct node *node, void *context), void *context);

// Whether the test holds for the node or for any node under it.
bool node_contains(const struct node *node, bool (*test)(const struct node *node));

// The variable or array that an assignment to `target` changes; null if that is unknown.
struct symbol *node_target(const struct node *target);

// The parameter that an operand of a checked NODE_INVOKE is passed to.
struct symbol *node_parameter(const struct node *invocation, size_t operand);

// Whether the node is a barrier, or calls a function that has one.
bool node_has_barrier(const struct node *node);

// The element that an atomic function changes; null for any other node.
struct node *node_atomic_target(const struct node *node);

// The name of the runtime's method, and of the dropdown value.
const char *query_name(enum query query);
// The query for the size of one axis, counted from the slowest.
enum query query_for_axis(int rank, int axis);
