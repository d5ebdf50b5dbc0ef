// OpenCL C as the user gave it, and as Clang has read it.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/status.h"
#include "jobs/limits.h"
#include "jobs/sandbox.h"
#include "tools/import/tokens.h"

// A job takes a limited number of files.
enum { MAX_SOURCE_BYTES = 1024 * 1024, MAX_HEADERS = 24 };

struct source_file {
    const char *name;
    const char *text;
};

struct source {
    struct source_file main;
    struct list defines; // NAME or NAME=VALUE
    // #include looks in the folders if there are any. Otherwise it sees the headers and no more.
    struct list folders; // absolute paths
    struct list headers; // of struct source_file
    const struct sandbox *sandbox;
    struct limits limits;
};

// A #define that may become a constant.
struct macro {
    const char *name;
    const char *body;
    const char *comment; // that stood on its line, with its marks
    bool is_primary;     // one token, or in brackets, so it means the same wherever it stands
    bool is_expanded;    // it is no constant after all
};

// The source with its conditions, includes and other macros resolved.
struct unit {
    const char *text;
    struct tokens tokens;
    size_t own_count;       // the tokens after these are the samples
    struct map macros;      // by name
    struct list macro_list; // the same, in the source's order
    // Expressions that Clang's tree leaves out: macros' bodies, sizes and attributes. Each is put
    // into a function at the end of the text, in this order.
    struct list samples;
    json_t *tree;
};

#define SAMPLE_PREFIX "bcl_sample_"

// Reports the source's errors. Finish the unit either way.
enum status unit_read(struct unit *unit, const struct source *source,
                      struct diagnostics *diagnostics);
void unit_finish(struct unit *unit);

void report_too_large(struct diagnostics *diagnostics);
// Reports something at a place in the source. `column` may be 0.
void report_in_source(struct diagnostics *diagnostics, enum severity severity,
                      const struct origin *origin, const char *code, const struct token *place,
                      int column, const char *message);
