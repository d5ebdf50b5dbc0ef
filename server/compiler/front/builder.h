// Shared by the files of the front.
#pragma once

#include "base/buffer.h"
#include "compiler/front/front.h"
#include "compiler/project/block.h"

struct builder {
    struct arena *arena;
    const struct catalogue *catalogue;
    struct diagnostics *diagnostics;
    struct buffer *comments;  // of the statement being built, with those of its values
    size_t numbered_sockets;  // so far, in the whole project
    struct map records_by_id; // of struct type
    struct map records_by_name;
    struct map recipes; // by the address of the meaning
};

// The members of a meaning that every block asks for. Those that it lacks are null.
struct recipe {
    const json_t *json;
    const json_t *cases; // with `field`, in place of the rest
    const char *field;
    enum node_kind kind;
    const char *text, *op, *role, *name, *type, *choices;
    const json_t *operands;
    bool is_row_by_row;
    bool is_standard;
};

// A row of sockets such as ADD0, ADD1, whose number a mutation gives.
struct socket_row {
    const char *prefix;
    size_t count;
    const struct socket **sockets; // null where the XML has none
};

// A block whose fields and sockets were found to fit its type.
struct instance {
    const struct block *block;
    const struct block_type *type;
    struct socket_row values;
    struct socket_row bodies; // of controls_if
    bool has_else;
};

// instance.c
bool instance_init(struct builder *builder, const struct block *block, struct instance *instance);
const struct socket *instance_socket(const struct instance *instance, const char *name);
// The field's text, or its default.
const char *instance_field(const struct instance *instance, const char *name);

// Without the spaces around it.
const char *trimmed_text(struct builder *builder, const char *text);
// The same for a name that a block declares. One that is too long is reported, and cut.
const char *declared_name(struct builder *builder, const struct origin *origin, const char *text);

// recipe.c
const struct recipe *recipe_of(struct builder *builder, const json_t *meaning);
// Of a name that the catalogue uses, among those that it may use.
int index_of(const char *const *names, size_t count, const char *name);

// types.c
// Makes the type of every record block first, since any block may name one.
void declare_records(struct builder *builder, const struct list *stacks);
// The type that a meaning names: null for none or "auto", and type_error after a report.
const struct type *build_type(struct builder *builder, const struct instance *instance,
                              const char *source);
// Null if another record has taken the block's name.
struct symbol *record_symbol(struct builder *builder, const struct instance *instance);

// facts.c: what a kind of node knows beside its operands, its text and its type.
void set_facts(struct arena *arena, const struct instance *instance, const json_t *meaning,
               struct node *node);

// meaning.c
// The text under the key, or that of the field which it names. Null if there is none.
const char *meaning_property(const struct instance *instance, const json_t *meaning,
                             const char *key);
struct node *build_meaning(struct builder *builder, const struct instance *instance,
                           const json_t *meaning);

// front.c. `part` is the socket's entry in the catalogue.
struct node *build_value(struct builder *builder, const struct block *owner,
                         const struct socket *socket, const json_t *part);
struct node *build_stack(struct builder *builder, const struct block *first, enum block_form form);

// choices.c: the values that a number lists for tuning.
const struct list *build_choices(struct builder *builder, const struct origin *origin,
                                 const char *text);
