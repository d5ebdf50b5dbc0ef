// Index ranges: what is known of the whole numbers at each point of some code.
//
// The analysis follows the code once, from top to bottom, and into a function at each call. It
// keeps a polynomial for each variable, and the facts that the tests on the way have given. It
// decides nothing itself. It tells its listener of each index and each risky operation, with those
// facts, and the listener asks prover.h whether it is safe, or witness.h whether it is sure to go
// wrong. The tree may have been lowered or not, but must be free of errors.
//
// Raw text may jump anywhere and change anything, so the analysis gives up when it meets some. It
// does the same after a fixed amount of work. What the listener has heard is then void. A listener
// that asks what the code is meant to do, and not what it may do, can have it taken on trust.
#pragma once

#include "compiler/analysis/polynomial.h"
#include "compiler/lang/ast.h"

enum { MAX_FOLLOWED_LANES = 4 };

// An array, as all the parameters that it is passed to see it.
struct extent {
    const struct symbol *array;
    const struct poly *sizes[QUERY_COUNT];
};

// Of a pointer that was cast to another size. Either is 0 unless it is more than 1.
struct recast {
    long long width; // the array's elements in one of its steps
    long long parts; // its steps in one element; its offset then counts those
};

// Of an expression or a variable. A zeroed struct says nothing.
struct value {
    const struct poly *number;
    const struct range *reals;  // that a real lies in
    const struct fact *when[2]; // what follows if a truth value is false, and if it is true
    const struct extent *extent;
    const struct symbol *pointee; // an array that a pointer may lead into,
    const struct poly *offset;    // and how many elements in
    struct recast recast;
    const struct poly *const *lanes; // of a vector of up to MAX_FOLLOWED_LANES whole numbers
    const struct map *fields;        // of a record that a listener passes in: numbers, by the field
    unsigned queries;                // that it is worked out from, as dimensions_asked reads them
    bool may_be_unset;
};

// A use of an element of an array, or of an item of a record's field. One through a pointer has no
// sizes.
struct access {
    const struct node *place;
    const struct node *assignment; // that it is the target of, or null
    const struct symbol *array;    // null for a field
    int rank;
    const struct poly *indices[MAX_RANK], *sizes[MAX_RANK];
    const struct poly *offset; // from the array's start, if it is through a pointer
    struct recast recast;
    const struct fact *facts;
    unsigned guarding_queries; // of the tests that decide whether it is reached
    bool is_in_address;        // so it may be left untouched
    size_t barriers;           // that may have been passed before it
};

// Adds the claims that one index lies within its axis.
const struct fact *fact_add_in_bounds(struct arena *arena, const struct access *access, int axis,
                                      const struct fact *next);

// The argument for a kernel's local list. The length is null if it is not known.
struct value local_list_of(struct arena *arena, const struct symbol *parameter,
                           const struct poly *length);

// What a work-item can ask about one dimension of its launch.
enum grid_query {
    GRID_GLOBAL_ID,
    GRID_LOCAL_ID,
    GRID_GROUP_ID,
    GRID_GLOBAL_SIZE,
    GRID_LOCAL_SIZE,
    GRID_GROUP_COUNT,
    GRID_OFFSET,
    GRID_QUERY_COUNT,
};

// A bit for each dimension in which a set of queries has this one.
unsigned dimensions_asked(unsigned queries, enum grid_query query);

// A listener may leave out what it need not hear, and `launch` if it follows no host code.
struct range_listener {
    // Each node that is reached, before it is followed.
    void (*visit)(void *context, const struct node *node);
    // The operation cannot go wrong if all the goals hold. Returns whether to count on that.
    bool (*operation)(void *context, const struct node *node, const struct fact *goals,
                      const struct fact *facts);
    void (*access)(void *context, const struct access *access);
    void (*unset_read)(void *context, const struct symbol *variable);
    // A launch or a parallel loop. It is for the listener to follow the device's code.
    void (*launch)(void *context, const struct node *node);
    // The rest are only for a listener that reads intent.
    void (*call)(void *context, const struct node *call, const struct value arguments[3]);
    // Of two whole numbers. Returns what to take for granted if they differ, or null.
    const struct fact *(*comparison)(void *context, const struct poly *difference);
    void *context;
    bool trusts_code; // no number wraps around, and raw text neither jumps nor sets a variable
    // It trusts the code, and asks how that lays out its data. So the analysis also follows the
    // lanes of vectors, pointers that were cast, and variables that move by a step each round.
    bool reads_intent;
};

// A point in the code.
struct path {
    const struct binding *bindings; // each change of a variable on the way here, latest first
    const struct fact *facts;
    unsigned guarding_queries; // of the tests around it
    bool has_ended;            // a jump has left, so this point is not reached
};

struct ranges {
    struct algebra algebra;
    struct range_listener listener;
    const struct poly *grid[MAX_RANK][GRID_QUERY_COUNT]; // null where it is not known
    struct path path;
    unsigned queries;        // all that the code has used
    unsigned tested_queries; // those that have steered it
    bool has_given_up;

    // The rest is the analysis's own.
    struct map values;  // of the variables, by symbol
    struct map escaped; // the variables that may change unseen, and the code searched for them
    struct call *call;  // the innermost
    size_t jumps, continues, barriers, steps, depth;
    unsigned jump_queries; // that have guarded a jump in this routine or a caller
    bool is_in_address;
};

// Follows the program's constants.
void ranges_start(struct ranges *ranges, struct arena *arena, const struct program *program,
                  struct range_listener listener);

void ranges_follow_host(struct ranges *ranges, const struct program *program);
// Follows an expression or a statement from `path`, which moves past it.
struct value ranges_follow(struct ranges *ranges, const struct node *node);
// Follows code that a return leaves, and then goes back. Gives its result.
struct value ranges_follow_body(struct ranges *ranges, const struct node *body);
// The same for a kernel or a function, with a value for each parameter.
struct value ranges_call(struct ranges *ranges, const struct node *routine,
                         const struct value *arguments);
// The sizes of a shape, slowest first. Returns how many there are.
int ranges_follow_shape(struct ranges *ranges, const struct node *shape,
                        const struct poly *sizes[MAX_RANK]);

void ranges_declare(struct ranges *ranges, const struct symbol *symbol, struct value value);

// Gives one dimension of the grid new ids, for the sizes and the offset that it has.
void ranges_add_ids(struct ranges *ranges, int dimension);

// The runtime's limits on the sizes of arrays and launches, the latter after filling the last
// group.
extern const struct range range_of_sizes, range_of_launch_sizes;
