// Uniformity: which values are the same for all the work-items of a launch or of a group, and which
// statements all of them reach.
//
// Ids and a parallel loop's indices differ between work-items. So does whatever is worked out from
// them, or is set under a test that depends on them. The analysis spreads this through a body until
// nothing changes, and keeps the result on each variable. It does not follow the order of
// statements, so a variable that differs anywhere differs everywhere.
#pragma once

#include "compiler/lang/ast.h"

// What a value is worked out from. Bits 0 to 2 are the ids along each dimension.
enum { FROM_IDS = 7, FROM_GROUP = 8, FROM_DATA = 16 };

// What decides whether a statement runs.
struct control {
    enum variance variance;
    bool picks_one; // a test such as id = 0 seems to leave a single work-item
    unsigned sources;
};

// Hears what the analysis found, in the order of the code.
struct uniformity_listener {
    // `some_returned` says that only some work-items may have come this far.
    void (*on_statement)(void *context, const struct node *statement, struct control control,
                         bool some_returned);
    // For an assignment to memory that work-items share.
    void (*on_store)(void *context, const struct node *assignment, struct control control);
    void *context;
};

// Comes first, for what a parallel loop, a loop on all cores or a pattern gives each work-item.
void mark_as_index(struct symbol *index, unsigned dimensions);
// `is_on_host` is for the body of a loop on all cores. False if it stopped short, so that more may
// differ than it says.
bool analyse_uniformity(const struct node *body, bool is_on_host,
                        const struct uniformity_listener *listener);

// These ask about an expression in a body that has been analysed.
enum variance variance_of(const struct node *node);
// The sources of the place itself, and not of the value that it holds.
unsigned sources_of_address(const struct node *place);
