// Built-in functions. The catalogue holds the list; this is what one entry means.
#pragma once

#include "lang/type.h"

enum { MAX_BUILTIN_ARGUMENTS = 4 };

enum place { PLACE_HOST, PLACE_DEVICE, PLACE_COUNT };

// How widely a value is the same in a launch.
enum variance { SAME_IN_LAUNCH, SAME_IN_GROUP, DIFFERS_PER_ITEM };

// In a signature: any array, and the address of one element of an int or uint array.
extern const struct type type_any_array, type_any_element;
// Any growing list, and the type of its items.
extern const struct type type_any_list, type_any_item;

// One signature. type_open_integer or type_open_real in it stands for any one type of that kind.
// Such a stand-in is the same type at each use.
struct overload {
    const struct type *result;
    const struct type *parameters[MAX_BUILTIN_ARGUMENTS];
    size_t parameter_count;
    const char *spelling[PLACE_COUNT]; // null where the function does not exist
    const char *header;                // that the host needs, or null
    bool device_result_differs;        // OpenCL C returns another type, so the call is cast
};

struct builtin {
    const char *name;
    struct list overloads; // of struct overload, those for integers first
    const char *flags;     // constant arguments that the block has no socket for, or null
    bool is_barrier;
    bool changes_list;
    bool keeps_whole_numbers; // it rounds, so a whole number comes back as it is

    enum variance variance; // of its result, for equal arguments
    struct list helpers;    // templates that the device needs, by path
    int version;            // of OpenCL C: 110 is 1.1
};

// Reads "real (real, int)". False if it is not a signature.
bool overload_parse(struct overload *overload, const char *signature);

// The overload for arguments of this kind, or else the last: integers convert to reals.
const struct overload *builtin_overload(const struct builtin *builtin, enum type_kind kind);
