// What the checked forms must know of all the device's code before any of it is rewritten.
#pragma once

#include "compiler/analysis/flow.h"
#include "compiler/lang/ast.h"

// The variables, arrays, parameters and pointers that may lead to the same bytes.
struct memory {
    struct memory *merged_into;
    size_t granule; // each access covers whole runs of this many bytes, so each run gets a shadow
    bool is_loaded;
    bool has_atomics;
    bool is_addressed; // a pointer leads to it
    bool is_in_raw;    // raw text names it, and may set it unseen
    bool may_be_shadowed;
};

// Of a routine and of all that it calls.
enum trait {
    TRAIT_SEES_GROUPS = 1 << 0,
    TRAIT_HAS_UNSET = 1 << 1, // local memory, or something private that starts without a value
    TRAIT_HAS_ATOMICS = 1 << 2,
    TRAIT_MAY_WAIT = 1 << 3, // for another group
    TRAIT_HAS_RAW = 1 << 4,
    TRAIT_RAW_IDS = 1 << 5,
    TRAIT_RAW_BARRIERS = 1 << 6,
    TRAIT_SKIPS_BARRIERS = 1 << 7,
    TRAIT_DEFIES_MASKS = 1 << 8, // a routine with a barrier cannot be masked
};

bool can_be_masked(const struct node *routine);

struct survey {
    struct arena *arena;
    const struct proofs *proofs;
    struct map memories;     // by symbol
    struct map traits;       // by routine
    struct map shadow_needs; // by a kernel's parameter
    struct map set_by_raw;   // pointers
    struct map stores;       // by the root of their targets: a list of the first few
    struct flow unset;
    struct map likely_variances; // by node
    struct map diverging;        // routines
    struct map safe_reads;       // places
    struct map alike_in_group;   // nodes
};

// survey.c
struct survey survey_kernels(struct arena *arena, const struct program *program);
struct memory *memory_of(struct survey *survey, const struct symbol *symbol);
// Of what a place or a pointer leads to. Null for a null pointer, or one from raw text.
struct memory *memory_at(struct survey *survey, const struct node *place);
// One of the SHADOW_ values of runtime/common/checks.h.
int shadow_need(const struct survey *survey, const struct symbol *parameter);
// Whether it may have no value, or one that was worked out from something that had none.
bool may_hold_unset(struct survey *survey, const struct symbol *symbol);
bool starts_unset(const struct survey *survey, const struct node *declaration);
// Whether some assignment has a target that is written just as this place is.
bool is_also_stored(const struct survey *survey, const struct node *place);
// The bytes of one element of an array, or of a variable. A pixel counts as one.
size_t element_bytes(const struct symbol *symbol);

// traits.c
void find_traits(struct survey *survey, const struct program *program);
unsigned traits_of(const struct survey *survey, const struct node *routine);

// phases.c
void find_safe_reads(struct survey *survey, const struct node *kernel);
bool cannot_race(const struct survey *survey, const struct node *read);

// barriers.c
void find_diverging(struct survey *survey, const struct program *program);
// Whether only some of a group may come to one of the routine's barriers.
bool may_diverge(const struct survey *survey, const struct node *routine);
// Whether a whole group works the node out together, from the same values, or makes the same rounds
// of the loop. This is known only in a routine with barriers.
bool is_alike_in_group(const struct survey *survey, const struct node *node);
// Of the arguments of a group's copy, as the checker judges it.
enum variance likely_variance(const struct survey *survey, const struct node *node);
