// What the host's statements do to the device's queues. A launch, a transfer, a fill and a map are
// commands: the host puts one on a queue and goes on, and the command is pending until a wait has
// ended it. The "on queue" and "record" blocks around a command say which queue it goes to, and
// which events stand for it.
//
// This file says what one node does, before or after lowering. pending.h follows the commands
// through a program.
#pragma once

#include "compiler/lang/ast.h"

enum command_kind { COMMAND_NONE, COMMAND_LAUNCH, COMMAND_TRANSFER, COMMAND_FILL, COMMAND_MAP };

enum command_kind command_kind(const struct node *node);

// Whether a transfer copies only a part of its arrays.
bool transfer_is_region(const struct node *transfer);
// The operand that a transfer writes. It reads the first.
size_t transfer_target(const struct node *transfer);

// Whether the node makes a queue whose commands may run in any order.
bool makes_unordered_queue(const struct node *node);

// The "record" blocks around a statement, from the innermost.
struct recording {
    struct symbol *event;
    const struct recording *outer;
};

// Where the commands of a statement go.
struct command_scope {
    struct symbol *queue;
    const struct recording *recording; // or null
};

// The call that opens a NODE_SCOPED, or an empty sequence.
struct node *scoped_call(const struct node *scoped);
// The scope of its body. A record block changes nothing if its event is being recorded already.
struct command_scope command_scope_enter(struct arena *arena, struct command_scope scope,
                                         const struct node *scoped);

enum wait_kind { WAIT_NONE, WAIT_QUEUE, WAIT_EVENT, WAIT_ALL };

struct wait {
    enum wait_kind kind;
    const struct symbol *subject; // the queue or event; null if its name is unknown
    bool is_by_queue;             // the current queue waits, and the host goes on
    // Waiting is the node's purpose. Others may end fewer commands than `kind` says: a transfer
    // that blocks, a function that uses the device, or a question about an event.
    bool is_explicit;
};

struct wait wait_of(const struct node *node);
