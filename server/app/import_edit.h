// Shared by the files that put an edited kernel.cl back into its project.
#pragma once

#include "app/import.h"
#include "import/translator.h"
#include "project/document.h"

// A constant, a record, a function or a kernel, by its name in the code.
struct edit_item {
    const char *name;
    const char *text_before, *text_after; // with its comments; null where it is absent
    struct syntax *after;                 // null for a macro too
    const struct symbol *symbol;          // in the project, or null
    const struct origin *origin;          // of the block that it comes from, or null
    bool is_changed;
};

struct edit {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const char *project;
    const struct compilation *before; // the project, compiled
    struct list items;
    struct map items_by_name;
    struct map directives_before;
    struct map project_names; // where they differ from those in the code
};

// import_changes.c. Lists the items, and tells the edited tree what its names stand for. False
// after reporting a change that no block can take.
bool edit_compare(struct edit *edit, struct syntax_tree *before, struct syntax_tree *after);
bool comes_from(const struct edit_item *item, const char *type_prefix);
// A kernel, function, record or constant that is one block of that kind.
bool has_own_block(const struct edit_item *item);
// The parameter of the project's routine that has this name in the code, or null.
const struct node *parameter_before(const struct edit_item *item, const char *name);
bool is_size_parameter(const struct symbol *parameter);
const struct symbol *host_variable(const struct edit *edit, const char *name);

// import_calls.c. Gives the launches and calls of a routine the arguments of its new parameters.
void edit_match_calls(const struct edit *edit, struct translator *t, struct draft_writer *writer,
                      struct document *document, const struct edit_item *item,
                      const struct draft *routine);
// import_edit.c. The XML of a stack.
const char *edit_fragment(struct draft_writer *writer, const struct draft *first,
                          const char *place);
