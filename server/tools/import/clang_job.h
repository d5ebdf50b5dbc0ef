// Runs Clang on a source, as a job with limits.
#pragma once

#include "tools/import/source.h"

// Where the line markers and messages of Clang place the samples.
#define SAMPLE_FILE "<samples>"

struct clang {
    const struct source *source;
    struct diagnostics *diagnostics;
    const char *program;
    const char *overlay; // the only files that it sees, in its own notation; null for all
};

enum status clang_init(struct clang *clang, const struct source *source,
                       struct diagnostics *diagnostics);
// Gives it `text` in the place of the main file, with the flags up to a null. Reports its errors.
enum status clang_run(const struct clang *clang, const char *text, const char *const *flags,
                      struct buffer *output);
// The same for the syntax tree of a text without macros, which the caller releases in any case.
enum status clang_parse(const struct clang *clang, const char *text, json_t **tree);
// The user's name for a file that Clang names.
const char *clang_file_name(const struct clang *clang, const char *path);
// Null if it cannot be had.
const char *clang_file_text(const struct clang *clang, const char *path);
