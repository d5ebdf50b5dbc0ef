// A node of the syntax tree: an expression, a statement or a definition.
#pragma once

#include "base/diagnostics.h"
#include "compiler/lang/operator.h"
#include "compiler/lang/symbol.h"

// Each comment lists the kind's operands. A `?` one may be absent, and operands.h names them.
enum node_kind {
    NODE_ERROR, // stands in for something missing or refused

    NODE_NUMBER,      // `text`
    NODE_BOOLEAN,     // `value`
    NODE_TEXT,        // `text`
    NODE_NAME,        // `text` and `reference`, which the checker binds to `symbol`
    NODE_OPERATION,   // left, right?
    NODE_CHOICE,      // condition, if true, if false
    NODE_CONVERT,     // value
    NODE_REINTERPRET, // value
    NODE_SIZE_OF,     // `named_type`
    NODE_VECTOR,      // parts...; a single number fills every lane
    NODE_SWIZZLE,     // vector; `text` names the lanes
    NODE_NEW_RECORD,  // a value for each field that is not an array, unless it `is_zeroed`
    NODE_MEMBER,      // record, indices...; `text` and `reference` name the `member`
    NODE_ADDRESS,     // place or array
    NODE_POINTEE,     // pointer
    NODE_REPOINT,     // pointer; it is cast to point to `named_type`
    NODE_NULL,        // a pointer to `named_type` in `space`
    NODE_RAW,         // names in `text`, or holes of `source`...; also a statement, a definition
    NODE_OFFSET,      // work-items, first id; only in a launch
    NODE_GROUPED,     // shape, group; only as the shape of a parallel loop
    NODE_CALL,        // arguments...; also a statement
    NODE_INVOKE,      // function, arguments...; a call of the user's own function, also a statement
    NODE_ELEMENT,     // array, indices...; in planes, lowering leaves array, index, pitch
    NODE_QUERY,       // array
    NODE_SHAPE,       // sizes..., slowest first; with none, the runtime chooses a work-group
    NODE_JOIN,        // parts...
    NODE_ITEMS,       // items...: a new growing list
    NODE_PROBE,       // values...; `text` is the function that it calls; also a statement

    NODE_LIST, // numbers..., which the checker reads from `text`: the filling of an array

    NODE_FILL_FILE, // `text`

    NODE_SEQUENCE,     // statements...
    NODE_DECLARE,      // value?
    NODE_ARRAY,        // shape, fill?; a sub-buffer has its buffer and first index for a fill
    NODE_ASSIGN,       // target, value; with `op`, as in += and ++
    NODE_IF,           // condition, body, further pairs..., else?
    NODE_SWITCH,       // value, cases
    NODE_CASE,         // body, value?; the default has none
    NODE_WHILE,        // condition, body
    NODE_DO,           // body, condition
    NODE_FOR,          // declaration, condition, step, body
    NODE_BREAK,        //
    NODE_CONTINUE,     //
    NODE_RETURN,       // value?
    NODE_PRINT,        // parts...
    NODE_PRINT_ARRAYS, // arrays...
    NODE_PRINT_FORMAT, // values...; `text` is the format
    NODE_USE_DEVICE,   // index or name?; without one, `text`
    NODE_SCOPED,       // guard, body; a call, which lowering declares, or an empty sequence
    NODE_UNROLL,       // body, times?
    NODE_THREADS,      // count, the names that its threads share...
    NODE_HINT,         // group?
    NODE_QUALIFY,      // name. The checker leaves an empty sequence
    NODE_EXTENSION,    // `text`
    NODE_RECORD,       // fields
    NODE_KERNEL,       // parameters, body
    NODE_FUNCTION,     // parameters, body
    NODE_LAUNCH,       // kernel, work-items, group, first id, arguments...

    // Blockly's own loops, which are rewritten before checking.
    NODE_RANGE, // variable, first, last, step, body
    NODE_EACH,  // variable, list, body

    // Lowering rewrites the rest into the kinds above.
    NODE_COUNT,        // counter, first, limit, step, body; `op` compares counter and limit
    NODE_REPEAT,       // times, body
    NODE_PARALLEL,     // shape, body, indices...
    NODE_PATTERN,      // see pattern.h
    NODE_RULE,         // value, the names that it takes...; `text` says what it gives
    NODE_MAP,          // rule, sources...; without a rule, the source's positions
    NODE_NEIGHBOUR,    // rows, columns
    NODE_FILL_ZEROS,   //
    NODE_FILL_UNSET,   //
    NODE_FILL_FORMULA, // value, indices...
    NODE_FILL_RANDOM,  // seed, low, high
};

// Whether an assignment is ++ or --, and so has the new or the old value.
enum increment { INCREMENT_NONE, INCREMENT_PREFIX, INCREMENT_POSTFIX };

// What NODE_HINT tells the device's compiler about a kernel.
enum hint { HINT_REQUIRED_GROUP, HINT_PREFERRED_GROUP, HINT_VECTOR_TYPE };

enum rounding { ROUND_DEFAULT, ROUND_TO_EVEN, ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN };

// How NODE_CONVERT converts. All zeros is a cast as in C.
struct cast {
    bool is_lanewise; // it works on each lane, and may have the two modes below
    bool saturates;
    enum rounding rounding;
};

struct node {
    enum node_kind kind;
    enum operator_kind op;
    const struct origin *origin; // the block that it came from
    const struct type *type;
    struct list operands;
    long double value;
    bool is_constant; // `value` is known when compiling
    bool is_value;    // it stands in an expression, as an assignment or raw text may not
    bool is_implied;  // a conversion that C makes by itself, so it is not printed
    bool is_standard; // a name that Blockly's rules bind
    bool is_untraced; // a check has added it, so a trace does not show it
    bool is_changed;  // a name that its raw text, threads or pattern may change

    // Each of these belongs to one kind.
    bool rounds_up;       // a launch that may start more work-items than asked, to fill its groups
    bool may_shrink;      // a launch whose group is only the most that local memory has room for
    bool falls_through;   // a case that goes on into the next
    bool leaves_switch;   // a break that ends a case, not a loop
    bool leaves_function; // a return that ends a function, not a work-item
    bool keeps_line;      // a formatted print that does not end the line
    bool is_short;        // a print of arrays that leaves out the middle of large ones
    bool is_row_by_row;   // the name of an array that a launch passes as a list
    bool is_flattened;    // an element whose indices lowering has joined into one
    bool awaits_faults;   // a print that first lets a checked run stop
    bool is_zeroed;       // a new record without values
    bool is_restrict;     // a qualifier that is not volatile
    bool is_for_device;   // a raw definition
    bool stands_for_text; // a sequence of declarations, and the raw text that writes them
    enum increment increment;
    enum query query;
    enum hint hint;
    enum space space;
    struct cast cast;
    enum variance exit_variance; // of a loop's body: how widely work-items agree on leaving early

    const char *text;      // a literal, a name or source text, as the kind's comment says
    const char *reference; // the id of the block that declares a name
    const char *comment;
    const struct type *named_type;
    struct symbol *symbol;
    struct symbol *member;
    const struct builtin *builtin;
    const struct overload *overload;
    const struct raw_template *source; // of a pack's block
    unsigned habits;                   // of raw text, as raw_habits.h has them
    const struct site *site;           // of a probe, a traced record in planes, or a checked sum
    const struct pattern_mode *mode;   // of a pattern
    const struct list *choices;        // the texts that tuning may put in a number's place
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

#define node_foreach(declaration, node) list_foreach (declaration, &(node)->operands)

static inline struct node *node_first(const struct node *node)
{
    return node_at(node, 0);
}

static inline struct node *node_last(const struct node *node)
{
    return node_at(node, node_count(node) - 1);
}

static inline void node_set(struct node *node, size_t index, struct node *operand)
{
    node->operands.items[index] = operand;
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
bool node_contains_kind(const struct node *node, enum node_kind kind);
