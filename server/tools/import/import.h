// Turns OpenCL C into a project, or puts an edited kernel.cl back into its project.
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
