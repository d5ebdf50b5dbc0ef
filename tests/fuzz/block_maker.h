// Makes random blocks that fit the catalogue, from the names and blocks that a project has.
#pragma once

#include "block_tree.h"
#include "compiler/project/catalogue.h"
#include "dice.h"

struct maker {
    struct arena arena;
    struct dice dice;
    const struct catalogue *catalogue;
    struct list blocks[FORM_DEFINITION + 1]; // to copy from, by form
    struct list names;
};

// Lets the maker copy the block, and use the names in its fields.
void maker_learn(struct maker *maker, const struct block *block);

// A text for the field that `part` of the catalogue describes. Takes null.
const char *make_text(struct maker *maker, const json_t *part);
// New blocks go `depth` levels into its sockets, and copies are below those.
struct block *make_block(struct maker *maker, const json_t *entry, int depth);
// A new block or a copy. It may be null.
struct block *make_any(struct maker *maker, enum block_form form, int depth);
