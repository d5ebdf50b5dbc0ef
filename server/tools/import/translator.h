// Shared by the files that turn Clang's tree into blocks.
#pragma once

#include "compiler/project/catalogue.h"
#include "tools/import/draft.h"
#include "tools/import/syntax.h"

// A C value as a block. The C value is the block's value converted to `meant`. That conversion is
// left out wherever the blocks make it by themselves, or where it changes nothing.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the members are in order of weight.
struct value {
    struct draft *block;
    const struct type *type; // that the checker will find; open for a literal
    const struct type *meant;
    long double low, high; // of a whole number or a constant
    bool is_constant;      // to the checker
};

// One round of translation. What has no block sets `failure`, and the nearest value, statement or
// definition around it that can stand alone becomes raw text.
struct translator {
    struct arena *arena;
    struct syntax_tree *tree;
    const struct tokens *tokens;
    const struct catalogue *catalogue;
    struct diagnostics *diagnostics;

    struct syntax *current;
    const char *failure;
    size_t cursor;       // the first token that was not yet searched for comments
    const char *pending; // comments that wait for a block
    struct syntax *routine;
    bool is_kernel;
    struct map call_forms; // the catalogue's entry for each built-in function
    struct map names;      // that were made up, and the macros that have become constants
    bool must_repeat;      // this round has learnt something that the next must heed

    struct stack constants;
    struct list definitions; // of struct draft, in the source's order
    struct draft_writer writer;
};

// Where a translation that fails goes back to.
struct attempt {
    struct syntax *current;
    const char *failure;
};

// translator.c
struct draft *block_of(struct translator *t, const char *form, ...);
// Notes the first reason, and gives a stand-in.
struct value give_up(struct translator *t, const char *reason);
struct value lacks_type(struct translator *t, const struct syntax *node);
struct value lacks_name(struct translator *t, const char *name);
struct value lacks_function(struct translator *t, const char *name);
struct attempt attempt_begin(struct translator *t, struct syntax *node);
// Null if it went well, or else the reason. That no longer counts as a failure.
const char *attempt_end(struct translator *t, struct attempt attempt);
// One that nothing in the source has.
const char *fresh_name(struct translator *t, const char *wanted);
const struct token *token_at(const struct translator *t, size_t index);
// The type's name for a TYPE field. Fails if the blocks have no such type.
const char *type_field(struct translator *t, const struct type *type);

// comments.c
// Takes the comments and directives before this token. `stack` is null at the top level.
void take_trivia(struct translator *t, struct stack *stack, size_t token);
// Takes the comments up to the end of the node's last line.
void take_own_comments(struct translator *t, size_t last);
void attach_comments(struct translator *t, struct draft *draft);
// Adds a block with the comments that wait.
void add_block(struct translator *t, struct stack *stack, struct draft *draft);
const char *comment_text(struct translator *t, const char *comments);

// raw.c
bool can_be_raw_value(const struct translator *t, struct syntax *node);
// `form` takes the text of these tokens as its last field.
struct draft *raw_block(struct translator *t, const char *form, struct syntax *node, size_t first,
                        size_t last, const char *reason);
// Tells the user why the block is raw text.
const char *raw_note(struct translator *t, const struct draft *raw);
// Keeps what the raw block names within its reach. True if the round must be repeated.
bool raw_claim_names(struct translator *t, const struct draft *draft);

// numbers.c
struct value typed(struct draft *block, const struct type *type);
struct value number_value(struct translator *t, long double number, const struct type *type);
struct draft *number_block(struct translator *t, long double whole);
const char *spell_number(struct translator *t, long double number, const struct type *type);
bool is_whole(struct value value);
bool fits(struct value value, const struct type *type);
// Whether integer promotion alone gives the block this type.
bool promotes_to(struct value value, const struct type *type);
// Whether the conversion that was left out changes nothing.
bool is_exact(struct value value);
// Adds one of C's conversions, without a block.
struct value implicit_cast(struct translator *t, struct value value, const struct type *type);
// Gives the block the type that is meant.
struct value materialize(struct translator *t, struct value value);
// For a socket that converts to the type that is meant.
struct draft *as_stored(struct translator *t, struct value value);
struct draft *as_condition(struct translator *t, struct value value);
struct draft *as_index(struct translator *t, struct value value);
// The type that the checker finds for an operation on the two.
const struct type *common_type(struct value left, struct value right);
// Converts as little as makes that the type that is meant.
void unify(struct translator *t, struct value *left, struct value *right);
struct value reinterpreted(struct translator *t, struct value value, const struct type *type);

// values.c
struct value value_of(struct translator *t, struct syntax *node);
struct draft *zero_of(struct translator *t, const struct c_type *type);
// The text as a value if it is a sample that the checker can work out, or else the number.
struct draft *size_block(struct translator *t, const char *text, long double size);

// literals.c
struct value literal_of(struct translator *t, struct syntax *node);
// False unless the node is all that a macro with a block stands for.
bool macro_value(struct translator *t, struct syntax *node, struct value *value);
// Null if it holds what a field cannot.
const char *string_of(struct translator *t, const struct syntax *node);

// operators.c
struct value unary_of(struct translator *t, struct syntax *node);
struct value binary_of(struct translator *t, struct syntax *node);
struct value conditional_of(struct translator *t, struct syntax *node);
// Both operands mean `type`, except a shift's count.
struct value operate(struct translator *t, enum operator_kind op, struct value left,
                     struct value right, const struct type *type);
// The text for an OP field.
const char *operator_name(enum operator_kind op);
// The blocks have a division of their own for whole numbers.
enum operator_kind operator_for(enum operator_kind op, const struct type *type);
bool is_shift(enum operator_kind op);
struct draft *operator_block(struct translator *t, enum operator_kind op, struct draft *left,
                             struct draft *right);
struct value shift_count(struct translator *t, struct value count, const struct type *shifted);

// assignments.c
struct value assignment_of(struct translator *t, struct syntax *node);
struct draft *assignment_statement(struct translator *t, struct syntax *node);
// What the assignment stores.
struct value assigned_value(struct translator *t, struct syntax *node);
struct draft *set_place(struct translator *t, struct draft *place, struct draft *value);

// places.c
struct value named_value(struct translator *t, struct syntax *node);
struct value element_of(struct translator *t, struct syntax *node);
struct value member_of(struct translator *t, struct syntax *node);
struct value lanes_of(struct translator *t, struct syntax *node);
// Makes an array the address of its first element.
struct value pointer_of(struct translator *t, struct value value);
struct value address_of(struct translator *t, struct value place, const struct type *type);
// An index in rows of this length, as one in elements.
struct draft *scaled(struct translator *t, struct draft *index, size_t length);
struct draft *pointee_of(struct translator *t, struct value pointer);
struct value null_pointer(struct translator *t, const struct type *type);
struct draft *element_at(struct translator *t, const struct draft *array,
                         const struct list *indices);

// calls.c. A call that has no value gives a statement.
struct value call_of(struct translator *t, struct syntax *node, bool is_statement);
const char *called_function(const struct syntax *call);

// special_calls.c. False if the function is not one of theirs.
bool special_call(struct translator *t, struct syntax *call, bool is_statement,
                  struct value *value);

struct value sampler_of(struct translator *t, struct syntax *node);
const struct type *pixel_type(const struct syntax *image);

// copies.c. Both are false if the node is not theirs.
bool add_event(struct translator *t, struct stack *stack, struct syntax *variable);
bool add_copy_or_wait(struct translator *t, struct stack *stack, struct syntax *node);

// print_calls.c
struct draft *printf_block(struct translator *t, struct syntax *call);

// statements.c
void add_statement(struct translator *t, struct stack *stack, struct syntax *node);
// A branch or a body, without its braces. Comments in an empty one go on waiting.
struct stack body_of(struct translator *t, struct syntax *node);
void add_body(struct translator *t, struct stack *stack, struct syntax *node);
void add_effects(struct translator *t, struct stack *stack, struct syntax *node);
void add_scope(struct translator *t, struct stack *stack, struct stack inner);

// loops.c
void add_loop(struct translator *t, struct stack *stack, struct syntax *node);
// Whether every use of the variable is in a for loop that starts by setting it.
bool belongs_to_loops(struct syntax *variable);
// Whether a continue must take the loop's step by itself.
bool has_step_in_body(const struct syntax *loop);

// switch.c
void add_switch(struct translator *t, struct stack *stack, struct syntax *node);

// variables.c
void add_declaration(struct translator *t, struct stack *stack, struct syntax *node);
void add_hints(struct translator *t, struct stack *stack, const struct syntax *variable);
struct draft *shape_of(struct translator *t, const struct syntax *array);
struct draft *shape_from(struct translator *t, struct draft *const *sizes, int rank);
// Null unless all of its elements are known.
const char *listed_numbers(struct translator *t, const struct syntax *array);

// definitions.c
void define_macro(struct translator *t, const struct macro *macro);
// A constant, an enum, a record or a typedef, wherever it stands.
void define_item(struct translator *t, struct syntax *node);
// Fills `constants` and `definitions`.
void translate_unit(struct translator *t);

// routines.c
void name_routine(struct translator *t, struct syntax *routine);
void define_routine(struct translator *t, struct syntax *routine);
bool is_kernel(const struct syntax *node);
// They outlast the tree.
struct list kernel_names(const struct syntax_tree *tree);
// The size that the kernel's attribute gives for a dimension; 0 without one.
long double required_group_size(const struct syntax_tree *tree, const struct syntax *kernel,
                                int dimension);
