// What a side's code needs at the top of its file, so that nothing unused is put there.
// What the program requires of the machine that runs it is in analysis/requirements.h.
#pragma once

#include "compiler/emit/printer.h"

struct needs {
    json_t *prerequisites; // the host's headers, with their brackets or quotes; or the device's
                           // extensions
    json_t *helpers;       // template paths, for the device
    int version;           // of the language
    const char *version_reason;
    // Sequences of those that the code uses. They are in the arena.
    struct node *constants;
    struct node *records;
    struct list aliased; // the types that pointers are cast to
};

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code,
                           const struct dialect *dialect);
// Frees the JSON.
void needs_finish(struct needs *needs);
