// The checker has the last word on what blocks can say. Whatever it refuses becomes raw text in
// the next round of translation.
#pragma once

#include "compiler/compile.h"
#include "tools/import/translator.h"

struct rounds {
    struct compilation *compilation;
    struct syntax_tree *tree;
    const char *id_prefix;
    // Translates the tree, and writes the whole project. It may report errors instead.
    void (*write)(struct translator *t, void *context);
    void *context;
    bool keeps_host; // whose errors are then the user's to mend, and only warnings here
    // If set, it sees each round's project first. True asks for another round.
    bool (*review)(struct compilation *checked, void *context);
};

// For one round.
struct translator translator_for(struct compilation *compilation, struct syntax_tree *tree,
                                 const char *id_prefix);

// The project, or null. Reports its raw blocks and the checker's warnings.
const char *rounds_run(const struct rounds *rounds);
