// What a side's code needs at the top of its file, so that nothing unused is put there.
#pragma once

#include "lang/ast.h"

struct needs {
    json_t *headers;        // with their brackets or quotes, for the host
    json_t *helpers;        // template paths, for the device
    struct node *constants; // a sequence of those that the code uses
    int version;            // of OpenCL C
    const char *version_reason;
    bool uses_double;
};

// The caller owns the two arrays.
struct needs needs_collect(struct arena *arena, const struct program *program, struct node *code);

// Adds text to one of those arrays, unless it is there.
void needs_add_once(json_t *array, const char *text);
