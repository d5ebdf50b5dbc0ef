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

struct import_options {
    struct source source;
    // Of the starter host. Each may be null.
    const char *kernel;
    const char *global;
    const char *local;
};

struct import_result {
    const char *xml;     // null after a failure
    struct list kernels; // their names
};

// Both take the catalogue, the arena and the diagnostics from the compilation.
enum status import_source(struct compilation *compilation, const struct import_options *options,
                          struct import_result *result);
enum status import_into_project(struct compilation *compilation, const struct source *source,
                                const char *project, struct import_result *result);

// {"ok", "diagnostics", "xml", "kernels"}
json_t *import_reply(const struct compilation *compilation, const struct import_result *result);
