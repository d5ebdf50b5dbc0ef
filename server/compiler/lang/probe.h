// Probes: calls that a checked or traced program makes to tell what it does. instrument/ adds them,
// templates/probes/ has their code, and tools/inspect/ reads what they record.
#pragma once

#include "compiler/lang/ast.h"

enum probe_kind {
    PROBE_BASE, // where an array or a record is, so that later addresses have a name

    // The tests of a check.
    PROBE_INDEX,
    PROBE_POINTER,
    PROBE_PIXEL,
    PROBE_ARITHMETIC,
    PROBE_CONVERSION, // of a real to a whole number
    PROBE_FACTOR,     // of mul24 or mad24
    PROBE_WAIT,       // for a group's copy
    PROBE_ARRIVAL,    // at a barrier
    // Its shadows.
    PROBE_USE, // of a value that may never have been set
    PROBE_ACCESS,

    // Of a loop on all cores.
    PROBE_ROUNDS,
    PROBE_ROUND_ACCESS,

    // The steps of a trace.
    PROBE_SET, // of a private variable
    PROBE_READ,
    PROBE_WRITE,
    PROBE_UPDATE, // a read and a write, as in +=
    PROBE_ATOMIC, // its value is the one before
    PROBE_VALUE,  // returned, printed or switched on
    PROBE_BRANCH,
    PROBE_LOOP,
    PROBE_BARRIER,
};

// What PROBE_ACCESS does to memory that work-items share.
enum touch { TOUCH_READ, TOUCH_WRITE, TOUCH_ATOMIC };

// A longer value is recorded only this far.
enum { MAX_PROBED_WORDS = 32 };

// A place in the code. The program knows it by its position in the list.
struct site {
    enum probe_kind kind;
    size_t number;
    const struct origin *origin;
    const struct type *type;     // of its value
    const struct symbol *symbol; // of a base, or the variable that an index is
    const char *name;            // of its place, as far as the code shows it
    const char *lanes;           // the letters that pick from the vector at its address, or null
    unsigned lane_mask;          // a bit for each lane that they pick, or 0
    enum space space;
    enum operator_kind op;
    int axis, rank; // of an index
    bool is_host;

    // Of a check.
    const struct node *node, *routine; // as they were before they had probes
    const struct node *place;          // of an access; null if it is through a function's pointer
    enum touch touch;
    bool is_copy; // the whole group makes it

    // Of a trace.
    bool has_address, has_value; // in its records
    bool is_generated;           // the range test of a parallel loop
    bool is_switch;
    bool is_before_step;     // its value is that of x++ or x--
    const struct site *loop; // the innermost around it in its routine, or null
};

// One function that the probes call, made from a macro of their template.
struct probe_helper {
    const char *family;
    const struct type *type;
};

struct probes {
    // What a tool asks for.
    bool checks, traces;
    bool only_tests;    // a check without shadows
    bool only_counts;   // a trace that need not record values
    bool finds_writers; // a trace that only notes which store wrote each element last

    struct list sites;
    struct list accesses; // the sites that a shadow has room to name, by their number there less 1
    struct list helpers;  // that the device needs
    struct map helpers_by_name;
    bool has_shadows;
};

// Null if there is none. The number may come from the program, and be anything.
static inline const struct site *probes_site(const struct probes *probes, uint64_t number)
{
    return number < probes->sites.count ? probes->sites.items[number] : NULL;
}

static inline bool site_is_test(const struct site *site)
{
    return site->kind >= PROBE_INDEX && site->kind <= PROBE_ARRIVAL;
}
