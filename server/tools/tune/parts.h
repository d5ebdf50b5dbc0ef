// Shared by the files of a tuning.
#pragma once

#include "tools/compare/benchmark.h"
#include "tools/tune/tune.h"

enum { MAX_CANDIDATES = 64 };

// In the order in which they are tried: a layout changes the most.
enum choice_kind { CHOICE_LAYOUT, CHOICE_NUMBER, CHOICE_GROUP };

// How a value gets into a candidate. With a flag, the host need not be compiled again.
enum choice_way { SET_AT_SITE, SET_IN_CONSTANT, SET_BY_FLAG };

struct choice_value {
    const char *text;
    int rank;            // of a group size; 0 for one that is left open, and for the other kinds
    int sizes[MAX_RANK]; // a listed number has the first, which is its value as a size
};

// A launch that gives its group size, while its kernel's local memory depends on a listed number.
struct follower {
    size_t site;
    struct origin origin;
    const char *kernel;
    struct choice_value group;   // as the project has it
    bool axis_follows[MAX_RANK]; // it is a plain number, and equals the listed one
};

struct choice {
    enum choice_kind kind;
    enum choice_way way;
    const char *name;     // of the parameter, constant or kernel; null for a number elsewhere
    struct origin origin; // of the block that an edit changes
    const char *field;    // that holds the value; null if the block has a formula in its place
    size_t site;          // its place among the numbers, loops and launches that can be tuned
    bool is_of_kernel;    // the group of a launch, which its kernel can count on
    bool is_only_launch;  // no other launch has its kernel, or comes from its block
    struct list values;   // of struct choice_value; the first is what the project has
    struct list followers, fixed_groups; // of struct follower: those that follow, and the rest
};

struct candidate {
    size_t *picks; // for each choice, the index of a value
    size_t varied; // the choice that it tries; meaningless for the first candidate
    struct measurement measurement;
};

struct tuning {
    struct benchmark_series series;
    struct compilation *project; // its arena holds all of this
    const struct buffer *xml;
    struct list choices;
    struct candidate candidates[MAX_CANDIDATES];
    size_t count, total;
    struct candidate *winner;        // so far; null while none is known to be right
    struct turn_taker leader;        // the winner's, which waits to be timed against the others
    const struct candidate *running; // the one that the leader's benchmark was built for
};

// ---- sites.c

// A node that tuning can change, as it is before checking.
struct open_site {
    struct node *node;
    const struct origin *origin;
    bool is_loop;
    bool gives_group;           // a launch that is not in groups of any size
    const struct list *numbers; // null unless it is a number
    const char *text;
    const struct symbol *owner; // the name that a number is the value of, or null
};

// Adds struct open_site to the list.
void collect_sites(struct compilation *compilation, void *sites);
// A constant, a parameter or a layout parameter.
bool is_tunable_declaration(const struct node *node);
// One of those, or null.
struct node *find_declaration(const struct program *program, const char *name);
struct choice_value follower_group(const struct follower *follower,
                                   const struct choice_value *value);
// Reads the project afresh, lets `adjust` change it, and checks it.
enum status tuning_check(const struct tuning *tuning, struct compilation *compilation,
                         void (*adjust)(struct compilation *, void *), void *context);
struct benchmark *tuning_create_benchmark(struct tuning *tuning, const struct candidate *candidate);

// ---- choices.c

// Compiles the project into `compilation`, and fills `choices`: with the `lists` if there are any,
// and otherwise with what the project leaves open and the user's settings do not fix.
enum status tuning_find_choices(struct tuning *tuning, struct compilation *compilation,
                                const struct list *lists);
bool tuning_is_set(const struct tuning *tuning, const char *name);
struct choice *new_choice(struct tuning *tuning, enum choice_kind kind, const char *name,
                          const struct origin *origin, size_t site);
// It has the project's own value.
struct choice *new_layout_choice(struct tuning *tuning, const struct compilation *compilation,
                                 const struct symbol *parameter);
// Both leave out what would add no candidate.
void add_value(struct tuning *tuning, struct choice *choice, struct choice_value value);
void add_choice(struct tuning *tuning, const struct choice *choice);
bool is_plain_size(const struct node *size);
// Such as "8x32", or "any".
const char *group_text(struct arena *arena, const struct choice_value *group);

// ---- lists.c: adds the choice of NAME=A,B,C. The compilation has been checked.

enum status tuning_add_list(struct tuning *tuning, struct compilation *compilation,
                            const struct list *sites, const char *list);

// ---- contest.c

// Measures the candidate, and makes it the winner if it is the first that is right, or beats the
// winner so far. Returns the status of its run, and adds the errors of that to `errors`, or null.
enum status tuning_try(struct tuning *tuning, struct candidate *candidate,
                       struct diagnostics *errors);
// There is then no winner.
void tuning_drop_winner(struct tuning *tuning);

// ---- report.c: {"choices", "candidates", "total", "winner", "edits"}

json_t *tuning_report(const struct tuning *tuning);
