// Clang's syntax tree, with its types as the blocks have them.
#pragma once

#include "compiler/lang/operator.h"
#include "compiler/lang/type.h"
#include "tools/import/source.h"

struct c_type {
    const struct type *type; // type_error if the blocks have no such type
    size_t sizes[MAX_RANK];  // of an array
    size_t size, alignment;  // in bytes; 0 if not known
    size_t target_size;      // of what a pointer leads to
    enum space space;        // of the thing itself, or of what a pointer leads to
    bool is_pointer;         // even one that has no block
    size_t row_length;       // the elements in what it leads to, if that is an array
    bool is_volatile;        // it, or what it leads to
    bool is_restrict;
    bool is_half;
    const struct syntax *record; // its declaration, or that of its elements
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the members are grouped by meaning.
struct syntax {
    const char *kind; // Clang's name, or "" for a part that is absent
    const json_t *json;
    const char *opcode;    // an operator as it is written; otherwise ""
    enum operator_kind op; // what that computes, so OP_ADD for +, += and ++
    bool is_assignment;    // =, += and the like, or an increment
    bool is_increment;     // ++ or --
    struct syntax *parent;
    struct list children;
    struct list attributes;
    bool has_range;     // in the user's text
    size_t first, last; // its tokens
    struct c_type c;
    bool is_evaluated, is_constant;
    long double value;

    struct syntax *target; // the declaration that it names
    // Of a declaration.
    const char *name;
    struct list uses;
    struct syntax *definition; // of a function; null if it has none

    // What earlier rounds of the translation have learnt.
    const char *refusal; // why it must stay raw text
    bool stays_in_place; // a variable that its loops cannot declare
    bool lacks_return;
    bool was_attempted; // so a refusal would be seen
    struct type *record_type;

    // Of a declaration, in this round.
    const char *block_name;  // null while it has no block
    bool is_declared_later;  // by its loops, or by its copies
    struct list open_copies; // of an event: those that a wait may end
    bool is_block_constant;
    bool is_raw;             // at the top level
    int array_rank;          // of a pointer parameter that the blocks take as an array
    const char *opaque_type; // of one that they take as bytes, since its own type has no block

    // Of a parameter in a project that is being edited: an array's rank, or whose size it holds.
    int project_rank;
    const char *size_of;
    const char *size_query;
    const void *shape_key; // the same for arrays of one shape, and for their sizes
    int launch_rank;       // of a kernel; 0 if nothing launches it
};

// The children of a ForStmt.
enum { C_FOR_START, C_FOR_CONDITION = 2, C_FOR_STEP, C_FOR_BODY };

struct syntax_tree {
    const struct unit *unit;
    struct arena *arena;
    struct syntax *root;
    struct list own;         // the user's declarations, in order
    struct map samples;      // an expression for each text
    struct map declarations; // a list for each name
    struct map types;        // struct c_type by the name of a typedef, or "struct NAME"
    struct map record_names;
    bool computes_in_half;
    bool has_raw_text; // in some round
    bool needs_group;  // the kernel cannot be launched in groups of any size
};

void syntax_tree_init(struct syntax_tree *tree, struct arena *arena, const struct unit *unit);

bool syntax_is(const struct syntax *node, const char *kind);
// One whose kind is "" if there is none.
struct syntax *syntax_at(const struct syntax *node, size_t index);
struct syntax *syntax_last(const struct syntax *node);
// "" if the member is absent.
const char *syntax_text(const struct syntax *node, const char *key);
const char *syntax_type_text(const struct syntax *node);
bool syntax_flag(const struct syntax *node, const char *key);
struct syntax *syntax_attribute(const struct syntax *node, const char *kind);
// Null if the function has none of this name.
struct syntax *syntax_parameter(const struct syntax *routine, const char *name);
// Without the brackets, or those and the conversions that C makes by itself, around it.
struct syntax *syntax_skip_parens(struct syntax *node);
struct syntax *syntax_bare(struct syntax *node);
// The nearest node around it that is neither.
struct syntax *syntax_user(const struct syntax *node);
// The nearest node of this kind around it, or null.
struct syntax *syntax_enclosing(const struct syntax *node, const char *kind);
bool syntax_is_within(const struct syntax *node, const struct syntax *outer);
// The first node of this kind that it is or holds, or null.
struct syntax *syntax_find(struct syntax *node, const char *kind);
bool syntax_is_loop(const struct syntax *node);
// The loop that a continue belongs to, or the loop or switch of a break.
struct syntax *syntax_jump_target(const struct syntax *jump);
bool syntax_has_effect(const struct syntax *node);
// Whether a use of a variable may change it.
bool syntax_may_write(const struct syntax *use);
// Whether any of its uses may.
bool syntax_is_written(const struct syntax *variable);

// c_types.c. Gives every node its type. A record that has been refused since then has none.
void syntax_resolve_types(struct syntax_tree *tree);
// 1 unless it is an array.
size_t c_type_elements(const struct c_type *type);
// Reads a type as Clang writes it.
struct c_type c_type_parse(const struct syntax_tree *tree, const char *text);
// That of a member such as "argType".
struct c_type c_type_at(const struct syntax_tree *tree, const struct syntax *node, const char *key);

// evaluate.c. Sets `value` if C knows it when compiling.
bool syntax_evaluate(const struct syntax_tree *tree, struct syntax *node);
long double syntax_value(const struct syntax_tree *tree, struct syntax *node,
                         long double otherwise);
// Whether every number in a first value is known to be 0.
bool syntax_is_zero(const struct syntax_tree *tree, struct syntax *node);
