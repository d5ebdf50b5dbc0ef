// The files inside the binary: examples/, lessons/, locales/, templates/, the runtime's sources in
// the flat folders runtime/, program/ and library/, the built editor as web/, the built launcher,
// and the linked catalogue.
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *path;
    const char *start; // a NUL follows the contents
    const char *end;
};

// Written by scripts/embed, sorted by path.
extern const struct embedded_file embedded_files[];
extern const size_t embedded_file_count;

const struct embedded_file *embedded_find(const char *path);

// Steps through the files whose path starts with `prefix`. Pass null for the first.
const struct embedded_file *embedded_next(const char *prefix, const struct embedded_file *previous);

size_t embedded_size(const struct embedded_file *file);
