// Shared by the files of the checker.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"
#include "compiler/check/check.h"

struct name_table {
    struct map by_id;   // of struct binding: every declaration so far
    struct map by_name; // of struct symbol: the innermost visible one
};

// A buffer inside its “map” block.
struct mapping {
    const struct symbol *buffer;
    const struct mapping *outer;
};

// What surrounds the block being checked.
struct surroundings {
    enum side side;
    bool in_parallel; // as opposed to a kernel block
    bool in_loop;     // inside this kernel or parallel loop, if on the device
    bool in_switch;   // nearer than any loop
    bool is_nested;
    bool is_kernel_top;            // directly in a kernel block's body
    const struct symbol *function; // null outside one, and in a parallel loop
    const struct node *kernel;
    struct node *stencil; // the rule that this is in, if it is a stencil's
};

struct checker {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct name_table values;
    struct name_table routines; // kernels and functions
    struct list visible;        // of struct binding, innermost last
    struct map innermost_scope;
    struct surroundings here;
    bool device_is_chosen;
    bool device_is_used;
    bool has_volatile;
    bool reads_images;
    size_t parameter_count;    // of the program, so far
    long double private_bytes; // of the device code being checked
    struct map instances_by_key;
    struct list instances; // of NODE_FUNCTION, in the order of their first call
    bool has_arrays;
    struct list device_bodies;    // of struct device_body
    struct list formulas;         // of patterns
    struct node *records;         // those that have been checked
    struct list open_records;     // the symbols of those being laid out, outermost first
    struct map records_by_name;   // their symbols
    struct map fields;            // of struct field_table, by the record's name
    struct map side_hints;        // of the functions that guess_side has met, by address
    struct map copy_counts;       // how many copies each function has, by address
    const struct mapping *mapped; // the innermost buffer that the host can see
    size_t copied_nodes;          // in the copies of functions after their first
    size_t listed_numbers;        // in all fillings
};

// Code that many work-items run, kept until the functions that it calls have been checked.
struct device_body {
    struct node *body;
    bool is_alone; // it runs on one work-item, or in groups of one
    bool is_parallel_loop;
    bool is_function;
    bool is_threads; // the host's cores run it
    unsigned axes;   // a bit for each dimension along which several work-items run
    bool has_several_groups;
};

// check.c: declares the parameters and checks the body of a kernel or a function.
void check_routine(struct checker *checker, struct node *routine, struct surroundings surroundings);
void note_device_body(struct checker *checker, struct device_body body);

// Reports an error on the node's block and gives the node type_error.
void refuse(struct checker *checker, struct node *node, const char *code, const char *format, ...)
    PRINTF_LIKE(4);
// Puts an error node in the place of one that was reported and that lowering could not handle.
void discard(struct checker *checker, struct node *node);
// Refuses the node and discards it.
void reject(struct checker *checker, struct node *node, const char *code, const char *format, ...)
    PRINTF_LIKE(4);
void warn_about(struct checker *checker, const struct node *node, const char *code,
                const char *format, ...) PRINTF_LIKE(4);
// How a message starts to speak of the node: by its name, or as “This”.
const char *subject_phrase(struct checker *checker, const struct node *node);
// Reports that `node` is not what its socket needs, unless it was refused before.
void refuse_type(struct checker *checker, struct node *node, const char *needed);

// scope.c
struct scope {
    size_t visible_count;
    struct map outer_scope;
};
struct scope scope_open(struct checker *checker);
void scope_close(struct checker *checker, const struct scope *scope);
// For names that have a namespace of their own.
struct binding *scope_enter(struct checker *checker, struct name_table *names,
                            struct symbol *symbol, bool is_taken);
struct symbol *scope_find(const struct name_table *names, const struct node *name);
void scope_declare(struct checker *checker, struct symbol *symbol);
void scope_declare_routine(struct checker *checker, struct symbol *symbol);
void scope_bind(struct checker *checker, struct node *name);
// False, after refusing the name, if it is a buffer that the host cannot see here.
bool require_visible(struct checker *checker, struct node *name);
void scope_bind_routine(struct checker *checker, struct node *name, enum symbol_role role);

// expression.c. check_expression may leave the type open; the others never do.
void check_expression(struct checker *checker, struct node *node);
void check_value(struct checker *checker, struct node *node, const struct type *type);
void check_condition(struct checker *checker, struct node *node);
// These two take a node that has been checked.
void fit_value(struct checker *checker, struct node *node, const struct type *type);
void require_whole_number(struct checker *checker, struct node *node);
// The operands from ACCESS_INDICES on. `array` may be null after an error.
void check_indices(struct checker *checker, struct node *node, const struct symbol *array);
// A size or an index.
void check_whole_number(struct checker *checker, struct node *node);
// Takes a number, an array or a shape, and leaves a shape. Returns its rank, or 0 after an error.
int check_shape(struct checker *checker, struct node *node);

// operation.c
void check_operation(struct checker *checker, struct node *node);
// The same for an operation whose operands have been checked.
void type_operation(struct checker *checker, struct node *node);
void check_choice(struct checker *checker, struct node *node);

// Checks the operands from `first` on. False if one is not a number.
bool check_numbers(struct checker *checker, struct node *node, size_t first, size_t count);

bool may_be_negative(const struct node *node);
// False, after refusing the operation, if it divides whole numbers by a constant 0.
bool require_divisor(struct checker *checker, struct node *node, const struct type *lane);
// Converts the operands from `first` on, and gives the node that type.
void share_type(struct checker *checker, struct node *node, size_t first, const struct type *type);

// cast.c
void check_conversion(struct checker *checker, struct node *node);
void check_reinterpretation(struct checker *checker, struct node *node);

// vector.c
void check_vector(struct checker *checker, struct node *node);
void check_swizzle(struct checker *checker, struct node *node);
// The type of the first vector among the operands from `first` on, or null.
const struct type *first_vector(const struct node *node, size_t first);
void type_vector_operation(struct checker *checker, struct node *node, const struct type *vector);
void type_vector_choice(struct checker *checker, struct node *node);

// record.c
// Lays a record out, if that has not been done.
void check_record(struct checker *checker, const struct type *type);
void check_new_record(struct checker *checker, struct node *node);
void check_member(struct checker *checker, struct node *node);
void check_size_of(struct checker *checker, struct node *node);

// pointer.c
void check_address(struct checker *checker, struct node *node);
void check_pointee(struct checker *checker, struct node *node);
void check_repoint(struct checker *checker, struct node *node);
void check_null(struct checker *checker, struct node *node);
// An array becomes its address. False, after a report, if the result is no pointer.
bool require_pointer(struct checker *checker, struct node *node);
void type_pointer_operation(struct checker *checker, struct node *node);

// qualifier.c
void check_qualifier(struct checker *checker, struct node *node);
// Once every call is bound: makes each pointer and parameter volatile that may lead to such memory.
void spread_volatile(struct checker *checker, const struct program *program);

// assignment.c
void check_assignment(struct checker *checker, struct node *node);
// Both take a checked node, and refuse it unless it can be changed, or has an address.
bool require_changeable(struct checker *checker, struct node *place);
bool require_addressable(struct checker *checker, struct node *place);
void refuse_constant_memory(struct checker *checker, struct node *place);

// call.c
void check_call(struct checker *checker, struct node *node);
// generic.c and container.c take a call whose arguments have been checked. They convert those that
// are of their kind, and return what the signature's words stand for, or type_error.
const struct type *bind_generic(struct checker *checker, struct node *call);
const struct type *generic_slot_type(const struct node *call, enum slot_kind kind,
                                     const struct type *generic);
const struct type *bind_container(struct checker *checker, struct node *call);
const struct type *container_slot_type(enum slot_kind kind, const struct type *container);

// raw.c
void check_raw(struct checker *checker, struct node *node);
// Once the constants and records are known.
void check_preamble(struct checker *checker, struct node *preamble);

// pattern.c
void check_pattern(struct checker *checker, struct node *node);

// pattern_rules.c. These three return the type of the result, or of the elements.
// `names` has a type for each; a stencil's rule has no names, and gets its cells' type. A null
// `result` leaves the type to the value.
const struct type *check_formula_rule(struct checker *checker, struct node *rule,
                                      const struct type *const *names, const struct type *result);
const struct type *check_pattern_array(struct checker *checker, struct node *node);
// An array or a map. `wanted` may be null.
const struct type *check_source(struct checker *checker, struct node *node,
                                const struct type *wanted);
// Once functions are checked: refuses a formula that depends on which work-item works it out.
void check_formulas_are_alike(struct checker *checker);
void check_neighbour(struct checker *checker, struct node *node);

// hints.c
void check_hint(struct checker *checker, struct node *node);
void check_unroll(struct checker *checker, struct node *node);

// threads.c. The second runs once it is known what each function does.
void check_threads(struct checker *checker, struct node *node);
void check_sharing(struct checker *checker, struct node *code);

// local_groups.c: gives a launch “in groups of any size” the groups that its local arrays are for.
struct local_indices;
void infer_group(struct checker *checker, struct node *launch, const struct local_indices *indices);

// What the runtime picks for “at least”.
enum { USUAL_GROUP_SIZE = 256 };

// bounds.c: warns of indices that are sure to leave their arrays, and of races between neighbours.
void check_bounds(struct checker *checker, const struct program *program);

// neighbour_race.c: among the accesses of one launch, a write that is sure to race, or null.
struct ranges;
const struct access *find_neighbour_race(struct ranges *ranges, const struct list *accesses);

// samplers.c: once every call is bound, refuses the reads that their samplers leave undefined.
void check_samplers(struct checker *checker, const struct program *program);

// transfers.c: warns where the host uses an array before a transfer of it has ended.
void check_transfers(struct checker *checker, const struct node *code);

// divergence.c: warns of barriers that some work-items miss, and of elements that many write.
void check_divergence(struct checker *checker, const struct device_body *code);

// shared_write.c
// The dimensions of a shape whose size is not known to be 1.
unsigned axes_of(const struct node *shape);
void check_shared_write(struct checker *checker, const struct device_body *code,
                        const struct node *assignment, struct control control);

// function.c
void check_invocation(struct checker *checker, struct node *node);
void check_return(struct checker *checker, struct node *node);
// Checks the copies that calls have asked for, and those that they ask for in turn.
void check_instances(struct checker *checker, const struct program *program);

// call_graph.c: fills program->instances, refuses recursion on the device, and sums up what each
// function does.
void order_instances(struct checker *checker, struct program *program);

// order.c: warns where the order in which operands are worked out would matter.
void check_evaluation_order(struct checker *checker, struct node *code);
// For a value that the generated code works out twice.
void require_repeatable(struct checker *checker, struct node *value);

// layout.c. It runs last, when every call is bound.
void check_layouts(struct checker *checker, struct program *program);

// switch.c
void check_switch(struct checker *checker, struct node *node);

// constant.c: sets is_constant and value from the operands.
void fold_constant(struct node *node);
// Works out the choices, min and max in a constant's value, which C cannot always do.
void fold_choices(struct node *node);
// For a size, a case or a macro, where C allows no real arithmetic on the way to a whole number.
void make_integer_constant(struct checker *checker, struct node *node);
// Whether a compiler knows the value: a constant number, or a vector or a sampler made of such.
bool is_fixed_value(const struct node *node);

// conversion.c
// The type in which two numbers are combined. It is open if neither decides it.
const struct type *joint_type(const struct node *left, const struct node *right);
// The type that a number has where nothing decides it.
const struct type *default_type(const struct node *node);
// The type that a variable takes from its first value.
const struct type *variable_type(const struct node *value);
// Makes a number the given type, silently.
void convert(struct checker *checker, struct node *node, const struct type *type);
// The same for a value that is stored or passed, with a warning if it loses something.
void convert_for_storing(struct checker *checker, struct node *node, const struct type *type);

// sized_inputs.c
void check_size_parameter(struct checker *checker, struct node *declaration);
// Tells each size parameter which of this array's sizes it follows.
void note_input_axes(struct checker *checker, struct node *array);

// statement.c
void check_body(struct checker *checker, struct node *body, struct surroundings surroundings);
void check_inner_body(struct checker *checker, struct node *body, bool is_loop);
void check_count(struct checker *checker, struct node *node);
// False, after refusing the statement, if the device has been given work, or might have been.
bool require_start(struct checker *checker, struct node *statement);
// The same for one that makes local memory, unless it stands directly in a kernel.
bool require_kernel_top(struct checker *checker, struct node *statement);
// False, after refusing the statement, if it is on the device.
bool require_host(struct checker *checker, struct node *statement, const char *advice);

// declaration.c
void check_declaration(struct checker *checker, struct node *node);
void check_constant(struct checker *checker, struct node *node);

// array.c, fill.c, launch.c, arguments.c, print.c, container.c
void check_array(struct checker *checker, struct node *node);
void check_fill(struct checker *checker, struct node *array, const struct type *element, int rank);
// Declares one index for each axis, from the operand `first` on.
void declare_indices(struct checker *checker, struct node *node, size_t first);
// False if the block has not one index for each axis, or the rank is unknown.
bool indices_match(struct checker *checker, struct node *node, size_t first, int rank);
// Makes every size of a checked shape a number that C takes. False unless all are above 0.
bool fix_shape(struct checker *checker, struct node *shape);
// The number of positions in a shape, or -1 if that is not constant.
long double constant_volume(const struct node *shape);
void check_parallel(struct checker *checker, struct node *node);
void check_launch(struct checker *checker, struct node *node);
// What can be said of a kernel's launches only once its body has been checked.
void check_launches_of(struct checker *checker, const struct program *program, struct node *kernel);
// Checks a launch's or a call's arguments. False if they cannot be paired with the parameters.
bool check_arguments(struct checker *checker, struct node *node);
void check_print(struct checker *checker, struct node *node);
void check_join(struct checker *checker, struct node *node);
// `type` is the list that is wanted, or null.
void check_items(struct checker *checker, struct node *node, const struct type *type);
void check_print_arrays(struct checker *checker, struct node *node);
void check_print_format(struct checker *checker, struct node *node);
