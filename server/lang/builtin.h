// Built-in functions. The catalogue holds the list; this is what one entry means.
#pragma once

#include "lang/type.h"

enum { MAX_BUILTIN_ARGUMENTS = 4 };

enum place { PLACE_HOST, PLACE_DEVICE, PLACE_COUNT };

// One signature. type_open_integer or type_open_real in it stands for any one type of that kind,
// the same at each use.
struct overload {
    const struct type *result;
    const struct type *parameters[MAX_BUILTIN_ARGUMENTS];
    size_t parameter_count;
    const char *spelling[PLACE_COUNT]; // null where the function does not exist
    bool device_result_differs;        // OpenCL C returns another type, so the call is cast
};

struct builtin {
    const char *name;
    struct list overloads; // of struct overload, those for integers first
    const char *header;    // that the host needs, or null
    struct list helpers;   // templates that the device needs, by path
    int version;           // of OpenCL C: 110 is 1.1
};

// Reads "real (real, int)". False if it is not a signature.
bool overload_parse(struct overload *overload, const char *signature);

// The overload for arguments of this kind, or else the last: integers convert to reals.
const struct overload *builtin_overload(const struct builtin *builtin, enum type_kind kind);
