// Shared by the files of this folder.
#pragma once

#include "tools/export/export.h"

#include <jansson.h>

struct exported_file {
    const char *name;
    const char *bytes;
    size_t length;
};

// ---- export.c

void export_add(struct compilation *compilation, struct list *files, const char *name,
                const char *bytes, size_t length);
// Adds templates/TEMPLATE, filled in. False after an error.
bool export_add_rendered(struct compilation *compilation, struct list *files, const char *name,
                         const char *template, json_t *values);
// All but the manifest. `project` may be null.
bool export_list(struct compilation *compilation, const struct buffer *project, struct list *files);

// ---- library.c, ports.c. Both add to the templates' `values`.

bool library_add_files(struct compilation *compilation, struct list *files, json_t *values);
void library_describe_ports(struct compilation *compilation, json_t *values);

// ---- manifest.c

// The fingerprint of each file as blockcl wrote it, in the format of sha256sum.
#define MANIFEST_FILE ".blockcl-export"

struct manifest {
    struct list names;
    struct map fingerprints;
};

// Empty if the folder has none.
struct manifest manifest_read(struct arena *arena, const char *folder);
// It keeps the `earlier` entries that `files` lacks, since an export deletes nothing.
void manifest_add(struct compilation *compilation, struct list *files,
                  const struct manifest *earlier);
