// Shared by the files that put an edited kernel.cl back into its project.
#pragma once

#include "compiler/project/document.h"
#include "tools/import/import.h"
#include "tools/import/translator.h"

// A constant, a record, a function or a kernel, by its name in the code.
struct edit_item {
    const char *name;
    const char *text_before, *text_after;           // with its comments; null where it is absent
    const char *signature_before, *signature_after; // what the blocks that use it depend on
    const struct syntax *before;                    // null for a macro too
    struct syntax *after;
    const struct symbol *symbol; // in the project, or null
    const struct origin *origin; // of the block that it comes from, or null
    bool is_changed;
    bool is_propagated; // its change has reached the items that use it
};

// A raw definition or an extension of the project, and where the edited text has it.
struct edit_text {
    const struct origin *origin;
    bool is_kept;
    size_t first, end; // tokens
};

struct edit {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const char *project;
    const struct compilation *before; // the project, compiled
    struct list items;
    struct map items_by_name;
    struct list texts;        // of struct edit_text
    struct map project_names; // where they differ from those in the code
};

// One round's changes to a fresh copy of the project's XML.
struct patch {
    struct edit *edit;
    struct translator *t;
    struct document document;
    struct map needed;      // the names that changed code uses
    struct map replaced;    // the ids of blocks
    struct stack constants; // that are new
    int x, y;               // of the next new stack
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

// edit.c. The XML of a stack.
const char *edit_fragment(struct translator *t, const struct draft *first, const char *place);
