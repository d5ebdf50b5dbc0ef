// Built-in functions. The catalogue holds the list; this is what one entry means.
#pragma once

#include "compiler/lang/type.h"

enum { MAX_BUILTIN_ARGUMENTS = 6 };

// Where code runs. Each side has its own copy of a function that both call.
enum side { SIDE_HOST, SIDE_DEVICE, SIDE_COUNT };

// How widely a value is the same in a launch.
enum variance { SAME_IN_LAUNCH, SAME_IN_GROUP, DIFFERS_PER_ITEM };

// The words of a signature. docs/architecture.md explains them.
enum slot_kind {
    SLOT_FIXED,
    SLOT_INDEX,
    SLOT_SHAPE,
    SLOT_KERNEL,

    // One number or vector type, the same at each use, and the types that follow from it.
    SLOT_GENERIC,
    SLOT_LANE,
    SLOT_INTN,
    SLOT_REALN,
    SLOT_UNSIGNED,
    SLOT_WIDER,
    SLOT_MASK,
    SLOT_TEST,
    SLOT_PICKS,
    SLOT_PICKED,
    SLOT_HALF,

    // One container, and the types that follow from it.
    SLOT_ARRAY,
    SLOT_BUFFER,
    SLOT_MEMORY,
    SLOT_LIST,
    SLOT_IMAGE,
    SLOT_ITEM,
    SLOT_COORDINATES,
    SLOT_DIMENSIONS,
};

struct slot {
    enum slot_kind kind;
    const struct type *type; // of SLOT_FIXED
    bool is_pointer;
    bool is_written;
};

struct overload {
    struct slot result;
    struct slot parameters[MAX_BUILTIN_ARGUMENTS];
    size_t parameter_count;

    // What SLOT_GENERIC can stand for.
    bool is_generic;
    enum type_kind generic_kind; // TYPE_ERROR for both kinds of number
    struct list lane_types;      // empty for all of that kind
    unsigned lane_counts;        // a bit for each; 0 for all

    const char *spelling[SIDE_COUNT]; // null where the function does not exist
    const char *header;               // that the host needs, or null
    const char *extension;            // that the device needs, or null
    bool device_result_differs;       // OpenCL C returns another type, so the call is cast
};

// What a function asks of its arguments, or does to the program, beyond its signature.
enum builtin_rule {
    RULE_NONE,
    RULE_ATOMIC,
    RULE_GROUP_COPY, // between global and local memory
    RULE_GLOBAL,     // its pointer is to global memory
    RULE_READS_IMAGE,
    RULE_3D_IMAGE,
    RULE_PICTURE, // its array is a matrix of colours or numbers
    // The rest talk to the device.
    RULE_SET_UP,   // it adds to the build options, so it must come before any work there
    RULE_WAITS,    // it waits for what was queued
    RULE_DEVICE,   // it settles which device is used
    RULE_TRANSFER, // the same, and does not wait for the arrays that it is given
    RULE_MAPS,     // the same, and lets the host see its buffer
    RULE_COUNT,
};

// What a function does to the device's queues. analysis/commands.c says what follows from each.
enum queue_use {
    QUEUE_UNUSED,
    QUEUE_TRANSFER,
    QUEUE_REGION_TRANSFER,
    QUEUE_FILL,
    QUEUE_MAP,
    QUEUE_FINISH_ALL,
    QUEUE_FINISH,
    QUEUE_WAIT_FOR_EVENT,
    QUEUE_HOLD,
    QUEUE_ASK_EVENT,
    QUEUE_MAKE_UNORDERED,
    QUEUE_USE_COUNT,
};

struct builtin {
    const char *name;
    struct list overloads; // of struct overload, those for integers first
    enum builtin_rule rule;
    enum queue_use queue_use;
    bool is_barrier;
    bool changes_list;
    bool is_random;           // it gives another value each time
    bool reaches_any_device;  // and not only the one in use
    bool keeps_whole_numbers; // it rounds, so a whole number comes back as it is
    bool is_exact;            // narrow numbers keep their width
    bool takes_whole_vectors; // it does not work lane by lane
    bool is_constant;         // known when compiling, if its arguments are

    enum variance variance; // of its result, for equal arguments
    struct list helpers;    // templates that the device needs, by path
    int version;            // of OpenCL C: 110 is 1.1
};

// Reads "real (real, &intn)". False if it is not a signature.
bool overload_parse(struct overload *overload, const char *signature);

// The overload for arguments of this kind, or else the last: integers convert to reals.
const struct overload *builtin_overload(const struct builtin *builtin, enum type_kind kind);

// Whether the generic slots can stand for numbers of this type.
bool overload_admits(const struct overload *overload, const struct type *lane);

// Null gives the first of each enum, and an unknown name its count.
enum builtin_rule builtin_rule_named(const char *name);
enum queue_use queue_use_named(const char *name);

// Whether the argument is a variable or an element, whose address the function takes.
bool slot_is_place(const struct slot *slot);
