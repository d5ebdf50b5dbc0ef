// Merges an edited definition into its blocks, so that only what the edit changed is replaced.
//
// Code says less than blocks do: a disabled block writes nothing, and a pack's block or "repeat"
// writes what other blocks could. So the edited code is not compared with the blocks. It is
// compared with the code before the edit, after both have been translated into drafts. edit_pairs.c
// pairs the drafts of the two, and edit_old_blocks.c finds the block that wrote each of the earlier
// ones.
//
// A block stays if its own part of the code is unchanged (edit_fit.c), and its sockets are then
// merged in turn. Otherwise it takes the draft's fields, or a new block takes its place
// (edit_merge.c). A block that stays may mean something else among its new neighbours, as a
// variable of automatic type does. The checker shows that, and the next round trusts it no more
// (edit_review.c).
#pragma once

#include "tools/import/edit.h"

// A block of the definition, as the project had it.
struct old_block {
    xmlNode *xml;
    const char *id, *type;
    struct old_block *parent;
    const char *socket; // of the parent
    struct list children;
    bool is_in_stack;
    bool is_member; // a parameter, a record's field or a case
    bool is_disabled;
    struct list spans; // the outermost ones of its code

    // The drafts of the code before the edit.
    const struct draft *draft;       // the first that it wrote itself
    const struct draft *stack;       // the first of the outermost stack with any of its code
    const struct draft *first, *end; // its part of that stack
    bool is_anchored;                // its draft stands elsewhere, so it keeps its own place

    xmlNode *result;  // what it has become; null while it has no place
    bool is_in_place; // in a block that has stayed, whose socket was not touched
    bool was_tried;
};

// What a name in the code is called in the blocks.
struct code_name {
    const char *name;
    const char *id;        // of its declaration, or null if that is new
    bool needs_id;         // another declaration has that name too
    const char *hidden_by; // the id of a block that keeps it from the blocks around, or null
    const char *in_code;
    const struct code_name *outer; // what that meant before
};

struct merge {
    struct patch *patch;
    struct arena *arena;
    const struct edit_item *item; // may be null
    struct map partners;          // for a draft of the edited code, one of the code before
    struct map owners;            // for a draft of the code before, the block that wrote it
    struct old_block *root;
    struct map names;    // of struct code_name
    struct list visible; // the same, in the order of their declarations
};

// A socket of a block that stays, and the drafts that go into it.
struct hole {
    struct old_block *block;
    const char *socket;
    const struct draft *first, *end;
    bool is_stack;
};

struct fit {
    struct list holes;
    struct list staying; // the block, and those in it that are in no hole
    struct list fields;  // of struct fit_field
    const char *comment_before, *comment_after;
};

// A field of the drafts that the block itself stands for.
struct fit_field {
    const struct draft *draft; // after the edit
    const char *name;
    const char *before, *after;
    const char *own_name; // the block's field that takes the change, if there is one
};

// edit_merge.c. `before` is the draft of what the block wrote before the edit.
void merge_into(struct patch *patch, const struct edit_item *item, xmlNode *block,
                const struct draft *before, const struct draft *after);
// The block of a new definition, which has no place yet. `item` may be null.
xmlNode *merge_new(struct patch *patch, const struct edit_item *item, const struct draft *draft);

// edit_pairs.c. Fills `partners`.
void pair_drafts(struct merge *merge, const struct draft *before, const struct draft *after);

// edit_old_blocks.c. Fills `root` and `owners`. With `only_drafted`, the block's other sockets are
// no part of the code.
void read_old_blocks(struct merge *merge, xmlNode *block, const struct draft *before,
                     bool only_drafted);
// The block that wrote the draft's partner, or null.
struct old_block *old_block_for(const struct merge *merge, const struct draft *after);
bool old_block_holds(const struct old_block *outer, const struct old_block *inner);
bool is_hint(const char *type);
bool has_part(const struct draft *draft, const char *name);

// edit_fit.c. Whether the block can stand for the drafts from `first` to before `end`.
bool block_fits(struct merge *merge, struct old_block *block, const struct draft *first,
                const struct draft *end, struct fit *fit);

// edit_names.c
bool is_name_field(const struct merge *merge, const struct draft *draft, const char *field);
// From here on, the names that the block declares mean its declarations.
void names_adopt(struct merge *merge, const struct old_block *block);
// The same for a draft, which may take the place of a block.
void names_declare(struct merge *merge, const struct draft *draft, const struct old_block *block);
void names_leave_scope(struct merge *merge, size_t visible_count);
// The block keeps the name that the draft declares to itself.
void names_hide(struct merge *merge, const struct draft *draft, const struct old_block *block);
struct code_name name_in_blocks(const struct merge *merge, const struct draft *draft,
                                const char *field, const char *text);
// Whether a block's field, of the same name as the draft's, says the same.
bool field_agrees(const struct merge *merge, const xmlNode *block, const struct draft *draft,
                  const char *field);
// Sets the block's field `own_name` to what the draft's `field` means.
void write_field(struct merge *merge, xmlNode *block, const char *own_name,
                 const struct draft *draft, const char *field);

// edit_comments.c. Changes the comments of a block and of its values as the edit has changed the
// lines above its code.
void merge_comments(struct merge *merge, xmlNode *block, const char *before, const char *after);
void drop_comment_lines(struct merge *merge, xmlNode *block, const char *before, const char *after);

// edit_idle.c. Puts back the blocks that have written no statement.
void restore_idle_blocks(struct merge *merge, struct old_block *block);

// edit_sockets.c
// The block in a socket, or else its shadow. Takes null.
xmlNode *socket_block(const xmlNode *socket);
void move_into(xmlNode *parent, xmlNode *element);
// `block` may be null.
void fill_value(struct document *document, xmlNode *parent, const char *name, xmlNode *block);
void fill_stack(struct document *document, xmlNode *parent, const char *name,
                const struct list *blocks);
// Takes the block from wherever it is, without those below it.
void put_above(struct document *document, xmlNode *block, xmlNode *below);
void put_at_end(struct document *document, xmlNode *block, xmlNode *socket);
void set_text(xmlNode *element, const char *text);
// The new block takes over the old one's place and looks, and the blocks below it.
void replace_block(struct document *document, xmlNode *old, xmlNode *block);
// As a stack of its own, in a column beside the others.
void place_loose(struct patch *patch, xmlNode *block, int height);
// Gives a new block the comment and the looks of the one that it replaces.
void inherit_looks(const struct document *document, xmlNode *block, const xmlNode *old);
