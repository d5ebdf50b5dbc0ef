// Shared by the passes of the plain form, and by the targets that spell it. See plain.h first.
#pragma once

#include "compiler/analysis/pending.h"
#include "compiler/emit/printer.h"
#include "compiler/lower/lowering.h"
#include "compiler/plain/plain.h"

// The copies of an array, as bits. A function that prints an array's name is passed that too.
enum { ON_HOST = 1, ON_DEVICE = 2, ON_BOTH = ON_HOST | ON_DEVICE, WITH_NAME = 4 };

// What is sure to hold of an array at one point of the program.
struct array_state {
    unsigned fresh;
    bool is_zeros; // nothing has written it yet
    struct pending pending;
};

struct array {
    struct symbol *symbol;
    struct array *whole; // itself, unless it is a sub-buffer
    bool shares_memory;  // it is a sub-buffer, or has one
    bool is_mapped;
    size_t mapped_count;                  // of it and its sub-buffers
    size_t place;                         // among the visible ones, while it is one
    unsigned copies;                      // those that it ever needs
    unsigned writes;                      // those that are ever changed
    struct symbol *host, *buffer, *label; // in the code
    struct node *sizes[MAX_RANK];         // each a number or a name that never changes
    struct array_state state;
    struct use *latest_use; // in the list that was made last
    size_t last_sweep;
};

// What some code does to one array.
struct use {
    struct array *array;
    size_t place; // in its list

    unsigned needs;      // the copies that must be fresh
    unsigned sides;      // those, and the ones that are overwritten
    unsigned writes;     // the copies that are changed
    unsigned last_write; // one of them
    unsigned invariant;  // of a frame: what is fresh wherever its paths meet
};

// A loop, a branch or a function.
struct frame {
    const struct node *node;
    struct list uses;
    size_t cleanup_count, visible_count; // at its start
    const struct frame *outer;
};

// The arrays whose pending commands a wait may end, and those that may have an event. Either list
// may have more, and have one twice.
struct watched {
    struct list for_waits, for_events;
};

struct saved_states {
    struct buffer states;
    struct watched watched;
};

// The standard headers, in the order in which they are included.
enum header {
    H_ALGORITHM = 1 << 0,
    H_CCTYPE = 1 << 1,
    H_CHARCONV = 1 << 2,
    H_CHRONO = 1 << 3,
    H_CMATH = 1 << 4,
    H_CSTDINT = 1 << 5,
    H_CSTDIO = 1 << 6,
    H_CSTDLIB = 1 << 7,
    H_CSTRING = 1 << 8,
    H_STRING = 1 << 9,
    H_TYPE_TRAITS = 1 << 10,
    H_UTILITY = 1 << 11,
    H_VECTOR = 1 << 12,
};

// A small function that is pasted above main, from the template of its name.
struct helper {
    const char *name;
    unsigned headers;
    const char *uses[4]; // other helpers, which come before it
    const char *macro;   // that it defines too, or null
};

struct plain {
    const struct plain_target *target;
    const struct kernel_sources *sources;
    struct lowering make;
    struct diagnostics *diagnostics;
    struct list arrays;  // all of them
    struct list kernels; // the symbols of those that the host uses
    struct map arrays_by_symbol;
    struct map known_values; // a number for each variable whose value is known
    struct map listed_kernels;
    struct map taken;   // names in the code
    struct map derived; // the names that were made, by what was asked for
    struct map needed;  // the helpers that the file needs, by name
    unsigned headers;   // a set of enum header
    enum queues queues;
    bool has_events, has_timing, kernels_print, uses_device;
    size_t private_bytes;             // of all the kernels' and their functions' variables
    bool prints_reals, prints_truths; // in arrays
    bool functions_see_groups;        // one of the device's asks about its group
    bool has_reserved_name;           // a symbol has one that the plain form uses
    bool are_pairs_settled;           // see pair_side

    // Where the rewriting is.
    struct node *out;
    const char *comment; // for the next statement
    struct list visible; // of struct array
    struct list cleanups;
    struct watched watched;
    size_t sweeps; // through a list of arrays, so far
    struct command_scope scope;
    struct symbol *default_queue;
    const struct frame *frame;
    size_t result_count; // of the variables that hold a function's result
    size_t steps;        // of the work that grows faster than the project
};

static inline bool has_queues(const struct plain *plain)
{
    return plain->queues != ONE_QUEUE;
}

// A driver's largest groups of such kernels might overflow a thread's usual stack.
static inline bool has_large_variables(const struct plain *plain)
{
    enum { SAFE_BYTES = 1024 };
    return plain->private_bytes > SAFE_BYTES;
}

// code.c. In a pattern each $ is the next operand, and $... is all the rest, with commas. A list
// between two @ may be broken at its commas. A # marks the name of a helper or of the standard
// library, which the file then gets. Users' text must be an operand.
struct node *make_code(struct plain *plain, const char *pattern, ...) __attribute__((sentinel));
#define code(plain, ...) make_code(plain, __VA_ARGS__, NULL)
#define put_code(plain, ...) put(plain, code(plain, __VA_ARGS__))
// The same with the operands of another node.
struct node *code_from(struct plain *plain, const char *pattern, const struct node *model);
struct node *code_text(struct plain *plain, const char *text);
bool is_code(const struct node *node);
bool print_code(struct printer *printer, const struct node *node);
// Adds a statement to the output.
void put(struct plain *plain, struct node *statement);
// Collects the statements until end_block, and runs them only if the condition holds. Takes null.
struct node *begin_if(struct plain *plain, struct node *condition);
// The same, for braces with no condition.
struct node *begin_block(struct plain *plain);
void end_block(struct plain *plain, struct node *outer);
// A name like the owner's, which hides none of the user's.
struct symbol *derive_symbol(struct plain *plain, const char *owner, const char *suffix,
                             const struct type *type);
// A type that only the generated code has.
const struct type *type_spelt(struct plain *plain, const char *spelling);
struct node *name_of(struct plain *plain, struct symbol *symbol);
// Of a whole number, from literals and from the names whose values were remembered.
bool known_value(const struct plain *plain, const struct node *node, long double *value);
void remember_value(struct plain *plain, struct symbol *symbol, const struct node *value);
// "a > 0 && b > 0", without the sizes that are known to be; null if all are.
struct node *all_positive(struct plain *plain, struct node *const *sizes, int count);

// helpers.c
// Whether the generated code may have a use of its own for this name.
bool is_reserved(const struct plain *plain, const char *name);
void need_helper(struct plain *plain, const char *name);
// Adds the standard headers that declare any word of a text by the user.
void need_headers_for(struct plain *plain, const char *text);
// A visitor for node_walk, over the rewritten code.
void note_needs(struct node *node, void *plain);
// Sets "helpers", "headers" and "has_check". `headers` has those of the built-in functions.
void add_needs(struct plain *plain, json_t *values, const struct list *headers);

// limits.c. What is refused becomes an error node.
void refuse_unsupported(struct plain *plain, struct node *node);
void refuse_tracking(struct plain *plain, const struct array *array);
void refuse_block(struct plain *plain, const struct origin *origin);
// False, after a report, once the steps are too many.
bool can_go_on(struct plain *plain);

// uses.c
void find_arrays(struct plain *plain, const struct program *program);
// Null unless the node names an array whose declaration is sound.
struct array *array_of(const struct plain *plain, const struct node *node);
void add_own_uses(struct plain *plain, struct list *uses, const struct node *node);
void add_all_uses(struct plain *plain, struct list *uses, const struct node *node);
// Only in the list that was made last.
struct use *find_use(const struct list *uses, const struct array *array);
// What is fresh when a function is called, and when it returns.
unsigned parameter_invariant(const struct array *parameter);
bool is_call_of(const struct node *node, const char *prefix);
// Which copy of this operand a transfer or a swap uses.
unsigned transfer_side(const struct plain *plain, const struct node *call, size_t operand);

// array.c
void declare_array(struct plain *plain, struct node *node);
void name_array(struct plain *plain, struct array *array);
const char *element_spelling(const struct array *array);
struct node *host_copy(struct plain *plain, const struct array *array);
struct node *host_address(struct plain *plain, const struct array *array);
struct node *device_copy(struct plain *plain, const struct array *array);
struct node *array_label(struct plain *plain, const struct array *array);
struct node *array_length(struct plain *plain, const struct array *array);
struct node *array_sizes(struct plain *plain, const struct array *array);
struct node *array_bytes(struct plain *plain, const struct array *array);
struct node *has_elements(struct plain *plain, const struct array *array);
struct node *times_size(struct plain *plain, struct node *count, const char *element);
// The sizes of a shape, slowest first, each safe to repeat. Returns their number.
int evaluate_shape(struct plain *plain, struct node *shape, const char *owner, struct node **sizes);
// Whether both are written alike, from whole numbers that never change.
bool is_same_size(const struct node *left, const struct node *right);
void require_same_size(struct plain *plain, struct node *left, struct node *right,
                       const char *message);
void require_same_shape(struct plain *plain, const struct array *left, const struct array *right);

// queue.c
void make_fresh(struct plain *plain, struct array *array, unsigned sides);
void await_host_copy(struct plain *plain, struct array *array);
// Call it for each array of a command, before the command.
void await_device_copy(struct plain *plain, struct array *array, bool writes);
void mark_busy(struct plain *plain, struct array *array, bool writes);
// A command that the program itself asks for, with what the target puts after it.
void put_command(struct plain *plain, struct node *command);
struct node *current_queue(struct plain *plain);
// The calls with which the host waits for the current queue, and for all queues.
struct node *wait_for_queue(struct plain *plain);
struct node *wait_for_all(struct plain *plain);
// Follows the waits in a statement that has been written.
void note_waits(struct plain *plain, const struct node *statement);

void declare_handle(struct plain *plain, struct node *node);

// states.c
// For a change to what is pending on an array.
struct pending *pending_of(struct plain *plain, struct array *array);
void note_wait(struct plain *plain, struct wait wait);
// Null for all events.
void forget_event(struct plain *plain, const struct symbol *event);
// Around a body of the innermost frame.
struct saved_states save_states(struct plain *plain, const struct node *body);
void restore_states(struct plain *plain, struct saved_states *saved);

// flow.c
void rewrite_statement(struct plain *plain, struct node *node);
void rewrite_function(struct plain *plain, struct node *function);
// A statement for the end of the current scope, and for each jump out of it.
void add_cleanup(struct plain *plain, struct node *statement);
// Releases what was made since there were this many cleanups and visible arrays.
void put_cleanups(struct plain *plain, size_t cleanup_count, size_t visible_count);
void make_visible(struct plain *plain, struct array *array);
// With the transfers and releases for what it leaves.
void put_jump(struct plain *plain, struct node *jump);

// statement.c
void rewrite_simple(struct plain *plain, struct node *node);
// Makes fresh what the statement needs, and returns its uses.
struct list prepare_uses(struct plain *plain, const struct node *node);
void note_writes(const struct list *uses);

// call.c
void rewrite_expression(struct plain *plain, struct node *node);
bool has_plain_call(const struct node *call);
// Whether its first argument is the number of a device. If that is the device in use, it is left
// as it is for the target.
bool takes_device(const struct node *call);
// After all calls of the function have been rewritten.
void rewrite_parameters(struct plain *plain, struct node *function);

// launch.c
bool asks_about_groups(const struct node *node);

// launch.c, transfer.c and print.c. Each is given a statement whose arrays are
// fresh where it needs them.
void put_launch(struct plain *plain, struct node *node);
void put_transfer(struct plain *plain, struct node *call);
void put_fill(struct plain *plain, struct node *call);
void put_swap(struct plain *plain, struct node *call);
void put_list(struct plain *plain, struct node *assignment);
void begin_map(struct plain *plain, struct array *buffer);
void put_print(struct plain *plain, struct node *print);
void put_comparison(struct plain *plain, struct node *call);
