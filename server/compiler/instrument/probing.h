// Shared by the passes that add probes.
#pragma once

#include "compiler/lang/probe.h"
#include "compiler/lower/lowering.h"

struct prober {
    struct lowering *lowering;
    struct probes *probes;
    enum side side;
    const struct site *loop;
};

// It also makes the node's origin that of the nodes made next.
struct site *add_site(struct prober *prober, enum probe_kind kind, const struct node *node);
// Has the device's file define bcl_FAMILY_TYPE, and returns that name without its bcl_.
const char *add_probe_helper(struct prober *prober, const char *family, const struct type *type);
// A call of bcl_FAMILY_TYPE, which gives a value of the type. Null operands are left out.
struct node *make_probe(struct prober *prober, const struct site *site, const char *family,
                        const struct type *type, struct node *first, struct node *second);
// A call that records the pointer, and gives it back as one to bytes.
struct node *make_address_probe(struct prober *prober, const struct site *site,
                                struct node *pointer);
struct node *make_address(struct prober *prober, struct node *place);

// The statement that tells where the symbol's memory is.
struct node *make_base_probe(struct prober *prober, struct symbol *symbol);
// Puts the statement after the node, in the same scope.
void append_statement(struct prober *prober, struct node *node, struct node *statement);
// Starts the routine's body with the statements.
void prepend_statements(struct prober *prober, struct node *routine, struct node *sequence);
// Of the arrays among a kernel's parameters, and of the constant ones.
struct node *make_kernel_bases(struct prober *prober, struct node *kernel);

// "p.position.x", or "a[…]".
const char *place_name(struct arena *arena, const struct node *place);
// The place itself, unless it is some lanes of a vector.
const struct node *vector_of_lanes(const struct node *place);
// The lanes of the innermost vector that stand behind those of the place in `mask`.
unsigned picked_lanes(const struct node *place, unsigned mask);
