// What a side's code needs at the top of its file, so that nothing unused is put there.
// What the program requires of the machine that runs it is in analysis/requirements.h.
#pragma once

#include "compiler/emit/printer.h"

struct needs {
    struct list prerequisites; // the host's headers, in brackets or quotes; the device's extensions
    struct list helpers;       // template paths, for the device
    int version;               // of the language
    const char *version_reason;
    // Sequences of those that the code uses.
    struct node *constants;
    struct node *records;
    struct list aliased; // the types that pointers are cast to
};

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code,
                           const struct dialect *dialect);
