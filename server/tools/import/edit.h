// Shared by the files that put an edited kernel.cl back into its project.
#pragma once

#include "compiler/project/document.h"
#include "tools/import/import.h"
#include "tools/import/translator.h"

// A constant, a record, a function or a kernel, by its name in the code.
struct edit_item {
    const char *name;
    const char *name_before;                        // if it has been renamed
    const char *text_before, *text_after;           // with its comments; null where it is absent
    const char *signature_before, *signature_after; // what the blocks that use it depend on
    struct syntax *before;                          // null for a macro too
    struct syntax *after;
    const struct symbol *symbol; // in the project, or null
    const struct origin *origin; // of the block that it comes from, or null
    struct draft *draft_before;  // null for raw text
    bool is_from_pack;           // a pack's block has brought it
    bool is_changed;
    bool is_propagated; // its change has reached the items that use it
};

// A raw definition or an extension of the project, and where the edited text has it.
struct edit_text {
    const struct origin *origin;
    bool is_kept;
    size_t first, end; // tokens
    size_t first_before;
};

// What a compile has found out about a block.
struct block_facts {
    struct list types;   // the names of those that it works in
    struct list symbols; // that it declares on the device
    struct list spans;
};

struct edit {
    struct compilation *compilation;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const char *project;
    const char *source;               // as edited
    const struct compilation *before; // the project, compiled
    struct list items;
    struct map items_by_name;
    struct list texts;        // of struct edit_text
    struct map project_names; // where they differ from those in the code

    // Of the project before the edit.
    struct syntax_tree *original; // its code, as Clang has read it
    struct tokens code;           // as it was written
    const struct token **in_code; // for each token of `original`, one of `code` or null
    struct map facts;             // by a block's id, as is the next
    struct map pack_uses;
    struct map pack_functions; // the type of block that calls each
    struct map local_names;    // by their names in the code

    struct list kept;      // the ids of the blocks that this round has left as they were
    struct map distrusted; // ids
    int reviews;           // that have distrusted some
};

// One round's changes to a fresh copy of the project's XML.
struct patch {
    struct edit *edit;
    struct translator *t;
    struct document document;
    struct map needed;   // the names that changed code uses
    struct map replaced; // the ids of blocks
    struct map merged;   // the XML of blocks that follow the edited text
    xmlNode *constant;   // the last of those that are new
    int x, y;            // of the next new stack
};

// edit_changes.c. Lists the items, and tells the edited tree what its names stand for. False
// after reporting a change that no block can take.
bool edit_compare(struct edit *edit, struct syntax_tree *before, struct syntax_tree *after);
// Also marks what uses an item whose signature has changed, or that has become raw text.
bool edit_propagate(struct edit *edit);
// Reports that the item's block cannot take the change.
void edit_refuse(const struct edit *edit, const struct edit_item *item);
bool is_in_kept_text(const struct edit *edit, size_t token);
bool comes_from(const struct edit_item *item, const char *type_prefix);
// A kernel, function, record or constant that is one block of that kind.
bool has_own_block(const struct edit_item *item);
// The parameter of the project's routine that has this name in the code, or null.
const struct symbol *parameter_before(const struct edit_item *item, const char *name);
const struct symbol *host_variable(const struct edit *edit, const char *name);

// edit_calls.c. Gives the launches and calls of a routine the arguments of its new parameters.
void edit_match_calls(struct patch *patch, const struct edit_item *item,
                      const struct draft *routine);
// Declares on the host what a kernel's new parameters need.
void edit_declare_new(struct patch *patch, const struct edit_item *item,
                      const struct draft *kernel);
void edit_rename_record(struct document *document, const char *before, const char *after);

// edit_origins.c
void edit_read_origins(struct edit *edit);
// Sets the items' `draft_before`.
void edit_draft_original(struct edit *edit);
// Translates the tree, and gives its definitions in order.
struct list edit_drafts(const struct edit *edit, struct translator *t);
// One without parts if there is no such type.
const struct block_type *block_type_of(const struct edit *edit, const char *type);
bool is_code_name_of(const struct edit *edit, const char *in_code, const char *name);

// edit_review.c. Notes the types and symbols of a program that is checked, and not yet lowered.
void survey_blocks(struct arena *arena, const struct program *program, struct map *facts);
struct block_facts *facts_of(struct arena *arena, struct map *all, const char *id);
// The name of the numbers that a type is made of.
const char *type_outline(const struct type *type);
void note_kept(struct edit *edit, const char *id);
bool is_distrusted(const struct edit *edit, const char *id);
// False if it was distrusted already.
bool distrust(struct edit *edit, const char *id);
// For the rounds.
bool edit_review(struct compilation *checked, void *context);

// edit_sizes.c. `edited` is the project after the edit.
void edit_warn_of_sizes(const struct edit *edit, struct translator *t, const char *edited);

// edit.c. Raw text needs what it names.
void note_uses(struct patch *patch, const struct syntax *node);
// The XML of a stack.
const char *edit_fragment(struct translator *t, const struct draft *first, const char *place);
