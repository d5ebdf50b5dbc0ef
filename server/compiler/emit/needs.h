// What a side's code needs at the top of its file, so that nothing unused is put there.
#pragma once

#include "compiler/lang/ast.h"

struct needs {
    json_t *headers;    // with their brackets or quotes, for the host
    json_t *helpers;    // template paths, for the device
    json_t *extensions; // for the device
    int version;        // of OpenCL C
    const char *version_reason;
    // Sequences of those that the code uses. They are in the arena.
    struct node *constants;
    struct node *records;
    struct list aliased; // the types that pointers are cast to
};

struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code,
                           enum side side);
// Frees the JSON.
void needs_finish(struct needs *needs);
