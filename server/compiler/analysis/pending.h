// Which commands are pending at a point of the host's program. commands.h says what starts a
// command and what ends it. A compiler cannot know which path a program takes, so there are two
// answers, one from each side.
//
// What *may* be pending tells generated code where it has to wait. Only an explicit wait counts,
// and where paths meet, any command may be using an array that one of them gave to the device.
//
// What *must* be pending is for messages, which should never blame a right program. Anything that
// might wait counts, and where paths meet, a wait on one of them is trusted.
#pragma once

#include "compiler/analysis/commands.h"

// What may be pending on one array. Its owner keeps it up to date with the functions below.
struct pending {
    bool is_in_transit;         // a transfer may still be using the host's copy
    bool is_busy;               // a command may still be using the device's copy,
    bool is_being_written;      // and may be changing it,
    const struct symbol *queue; // on this queue, or on any if null
    const struct symbol *event; // all that is pending was recorded in it, if not null
};

// Of a whole program.
enum queues { ONE_QUEUE, ORDERED_QUEUES, UNORDERED_QUEUES };

// Whether a new command that uses the array has to wait first.
bool pending_conflicts(const struct pending *pending, struct command_scope scope,
                       enum queues queues, bool writes);
void pending_start(struct pending *pending, struct command_scope scope, enum queues queues,
                   bool writes);
void pending_wait(struct pending *pending, struct wait wait);
// The event no longer stands for the commands that it did. Null means every event.
void pending_forget_event(struct pending *pending, const struct symbol *event);
// Where paths meet, and after code that is not followed.
void pending_assume_any(struct pending *pending);

// A use of an array, while a command that must be pending uses it too, and one of them writes.
struct hazard {
    const struct node *use;
    const struct symbol *array;
    bool use_writes, command_writes;
};

struct hazard_search {
    // With COMMAND_TRANSFER the use is the host's own. With COMMAND_LAUNCH it is another launch.
    enum command_kind pending_kind;
    bool follows_rounds;     // a loop's second round meets what its first left pending
    bool separates_branches; // a wait does not count in the other branches of its own `if`
    void (*report)(const struct hazard *hazard, struct diagnostics *diagnostics);
};

// Searches checked host code: main, or a sequence of functions, each of which is taken by itself.
// A command is trusted to have ended once 64 more of its kind have started.
void pending_find_hazards(const struct node *code, const struct hazard_search *search,
                          struct diagnostics *diagnostics);
