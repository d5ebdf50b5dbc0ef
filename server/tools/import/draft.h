// Blocks that are being put together, and their XML.
#pragma once

#include "base/buffer.h"
#include "compiler/lang/type.h"

enum { STACK_GAP = 60 }; // between stacks in a column

struct draft_part {
    const char *name;
    const char *text;    // of a field; null for a socket
    struct draft *block; // null in an empty socket
    bool is_stack;
};

struct draft {
    struct arena *arena;
    const char *type;
    struct list parts;    // of struct draft_part
    const char *id;       // of the block that it replaces or that a note is about, or null
    const char *mutation; // its attributes
    const char *comment;
    struct draft *next;

    struct syntax *from;            // what it stands for; null in the starter host
    const struct type *gives;       // of a value, as the checker will find it
    const char *raw_reason;         // why it is raw text
    size_t first_token, last_token; // of that text
    const struct syntax *defines;   // at the top level
};

struct stack {
    struct draft *first, *last;
};

// `form` is the block's type and then its parts, which take the arguments in turn: "NAME=" a text,
// "NAME" a value and "NAME:" a stack's first block. "NAME=TEXT" takes none.
struct draft *draft_make(struct arena *arena, const char *form, va_list arguments);
void draft_set_field(struct draft *draft, const char *name, const char *text);
void draft_plug(struct draft *draft, const char *name, struct draft *value);
void draft_plug_stack(struct draft *draft, const char *name, struct draft *first);
// Fills the numbered sockets that start with `prefix`.
void draft_plug_all(struct draft *draft, const char *prefix, const struct list *values);
bool draft_is(const struct draft *draft, const char *type);
// Both give null if there is no such part.
const char *draft_field(const struct draft *draft, const char *name);
struct draft *draft_socket(const struct draft *draft, const char *name);
bool draft_holds_raw(const struct draft *value);
// About as high as the editor draws the stack.
int draft_height(const struct draft *first);

void stack_push(struct stack *stack, struct draft *draft);
void stack_append(struct stack *stack, struct stack more);

struct draft_writer {
    struct arena *arena;
    struct buffer xml;
    const char *id_prefix;
    struct map kept_ids;
    struct list written; // the block whose id ends in n is item n - 1
};

// `place` holds the attributes of a top-level block, or is "".
void draft_write(struct draft_writer *writer, const struct draft *first, const char *place);
// Null unless the writer gave out that id.
struct draft *draft_with_id(const struct draft_writer *writer, const char *id);
