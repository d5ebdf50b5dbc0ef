// Shared by the files of a tuning.
#pragma once

#include "tools/tune/benchmark.h"
#include "tools/tune/tune.h"

enum { MAX_CANDIDATES = 64 };

// In the order in which they are tried: a layout changes the most.
enum choice_kind { CHOICE_LAYOUT, CHOICE_NUMBER, CHOICE_GROUP };

struct choice_value {
    const char *text;
    int rank; // of a group size; 0 for one that is left open, and for the other kinds
    int sizes[MAX_RANK];
};

struct choice {
    enum choice_kind kind;
    const char *name;   // of the parameter, constant or kernel; null for a number elsewhere
    const char *block;  // null if it has no id
    size_t site;        // its place among the numbers, loops and launches that can be tuned
    struct list values; // of struct choice_value; the first is what the project has
};

enum verdict { VERDICT_TIMED, VERDICT_SKIPPED, VERDICT_DIFFERS };

struct candidate {
    size_t *picks; // for each choice, the index of a value
    size_t varied; // the choice that it tries; meaningless for the first candidate
    enum verdict verdict;
    struct timing timing;
    const char *reason; // unless it was timed
};

struct tuning {
    struct run *run;             // that the candidates' runs are copied from
    struct compilation *project; // its arena holds all of this
    const struct buffer *xml;
    struct list choices;
    struct candidate candidates[MAX_CANDIDATES];
    size_t count, total;
    size_t winner;
    struct benchmark reference; // of the first candidate
};

// choices.c. Both initialise `compilation`, and compile the project afresh into it.
// This one fills `choices`, leaving out those that the user's settings fix.
enum status tuning_find_choices(struct tuning *tuning, struct compilation *compilation);
// This one stops before emitting.
enum status tuning_check(const struct tuning *tuning, const struct candidate *candidate,
                         struct compilation *compilation);

// report.c: {"choices", "candidates", "total", "winner", "edits"}
json_t *tuning_report(const struct tuning *tuning);
