// What the compiler, the launcher and the server's reader of findings agree on.
// templates/probes/ has the device's side of each.
#pragma once

#include <stdint.h>

// A kernel's checked forms are named by these and its own name.
#define ASSUMING_PREFIX "bcl_assuming_"
#define TESTED_PREFIX "bcl_tested_"
#define SHADOWED_PREFIX "bcl_shadowed_"

// What a program's checks are read from, beside its kernel.cl.
#define CHECKED_FILE "checked.cl"
#define PLAN_FILE "plan.txt"

// The forms that few launches need are built only if this is defined, since each delays the run.
#define RARE_FORMS_MACRO "BCL_RARE_FORMS"

// What the plan says of a kernel.
enum {
    PLAN_ASSUMING = 1 << 0, // it has this form; otherwise the bare one does when assumptions hold
    PLAN_TESTED = 1 << 1,
    PLAN_SHADOWED = 1 << 2,
    PLAN_ALWAYS_SHADOWED = 1 << 3, // even if no argument needs shadows
    PLAN_SEES_GROUPS = 1 << 4,     // it can tell how its work-items are grouped
    PLAN_RUNS_WHOLE = 1 << 5,      // its groups cannot run without the others
    PLAN_HIDES_BARRIERS = 1 << 6,  // in raw text, so the order within a group is unknown
    PLAN_CLEARING = 1 << 7, // its tested form has no tests, and only gives unset values a zero
};

// When an argument needs shadows.
enum {
    SHADOW_NEVER,
    SHADOW_IF_UNSURE, // if it shares memory with another, or an assumption fails
    SHADOW_ALWAYS,
};

// A shadow is two stamps: of the last write, and of the reads. From its lowest bit up, a stamp has
// the access's number, flags, the work-item's number in its group, the group's, and the count of
// barriers so far.
enum { SHADOW_BYTES = 16, STAMP_ACCESS_BITS = 12, STAMP_MEMBER_SHIFT = 20 };

// The bits that hold each number up to this one.
static inline int bits_for(uint64_t most)
{
    int bits = 1;
    while (bits < 64 && most >> bits)
        bits++;
    return bits;
}

// These are added to the site of a test.
enum {
    GROUP_SITE = 1 << 30,   // all of a group pass it or fail it together
    ASSUMED_SITE = 1 << 29, // the shadowed form needs it only where an assumption fails
};

// What went wrong at one site, and in one way. It tells of the first work-item that it happened to.
struct fault_record {
    uint32_t key, count, lock;
    uint32_t site, launch, variety;
    int32_t id[3];
    uint32_t base; // the site of the array or variable, plus 1
    int64_t facts[3];
};

// Two rounds of a loop on all cores that race, the earlier first. The element's name follows it.
struct round_race {
    int64_t rounds[2];
    uint64_t count;
    uint32_t sites[2];
    uint32_t kind, is_count_cut;
};
enum { ROUNDS_CHANGE, ROUNDS_WRITE, ROUNDS_READ_THEN_WRITE, ROUNDS_WRITE_THEN_READ };

// The first record only holds the complement of the first faulty launch's number, as its key.
enum { FAULT_RECORDS = 256, MOST_COUNTED_FAULTS = 1 << 20 };
// So many 32-bit words follow the records, for a device that has no 64-bit atomics.
enum { STAMP_LOCKS = 4096 };

// The varieties, by the kind of site. That of a pixel is its axis.
enum { FAULT_OVERFLOW, FAULT_ZERO_DIVISOR };
enum { FAULT_OUTSIDE, FAULT_NULL, FAULT_MISALIGNED };
enum { FAULT_IN_GROUP, FAULT_ACROSS_GROUPS };
