// The importer turns OpenCL C into a project of blocks. It also puts an edited kernel.cl back into
// the project that it came from, where it replaces only the blocks of what has changed (edit.h).
//
// Clang does the parsing. It runs as a limited job and prints its syntax tree as JSON (source.h),
// which syntax.h reads and gives the blocks' types. The translator (translator.h) walks that tree
// and builds draft blocks (draft.h). Where no block says what the C says, the smallest value,
// statement or definition around it becomes raw text, so that nothing is lost. A new project also
// gets a small host that launches its kernel (starter.h).
//
// The importer does not repeat the checker's rules. It writes the drafts as XML and compiles that.
// Whatever the checker refuses is marked in the tree, and becomes raw text when the tree is
// translated again. These rounds go on until the project passes (rounds.h).
#pragma once

#include "compiler/compile.h"
#include "tools/import/source.h"

// What the user says of the starter host, as lists of texts. An empty text leaves a choice open.
struct host_choices {
    struct list kernels;         // to launch, in order
    struct list globals, locals; // one for each of those, or else the last holds for all
    struct list sizes;           // NAME=SHAPE
};

struct import_options {
    struct source source;
    struct host_choices host;
};

struct import_result {
    const char *xml;     // null after a failure
    struct list kernels; // their names
    const char *guesses; // a JSON object with "launches" and "buffers", or null
};

// Both take the catalogue, the arena and the diagnostics from the compilation.
enum status import_source(struct compilation *compilation, const struct import_options *options,
                          struct import_result *result);
enum status import_into_project(struct compilation *compilation, const struct source *source,
                                const char *project, struct import_result *result);

// {"ok", "diagnostics", "xml", "kernels"}, and for a new project "launches" and "buffers"
json_t *import_reply(const struct compilation *compilation, const struct import_result *result);
