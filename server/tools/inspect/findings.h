// What a checked run has found. Repeats at the same blocks are one finding.
#pragma once

#include "runtime/common/checks.h"
#include "tools/inspect/places.h"

// One of the two accesses of a race.
struct racer {
    const struct site *site;
    struct list nodes;            // around it, from its routine inwards
    const struct node *statement; // the innermost of them
    const char *item;             // null for a group's copy, and for a work-item that is not known
    int64_t id[MAX_RANK];
};

enum race_kind { RACE_READ, RACE_READ_ACROSS_GROUPS, RACE_WRITE, RACE_KIND_COUNT };

struct race {
    struct racer racers[2]; // a reader comes first, and so does a plain write beside an atomic
    const char *place;
    enum space space;
    bool is_across_groups, is_in_parallel_loop;
    int64_t launch;
    int rank;
};

struct finding {
    const char *code;
    const char *message; // null for a race, whose words depend on all of its kinds
    const struct origin *origin;
    const struct origin *other; // or null
    double count;
    bool is_count_cut;
    json_t *fixit, *trace;              // either may be null
    struct race races[RACE_KIND_COUNT]; // the first of each kind; its place is null if none was
};

struct findings {
    struct compilation *compilation;
    struct list items;
    struct map by_key;
    struct map racers; // by site, with its nodes and its statement
};

// findings.c
// Counts a fault. Null past the most findings that are kept.
struct finding *findings_count(struct findings *findings, const char *code, const void *a,
                               const void *b, const struct fault_record *record);
// Takes all the records of a launch, since one fault may explain another.
void findings_add_launch(struct findings *findings, const struct launch *launch,
                         const struct list *records);
// Where a trace shows the work-item. `place` may be null.
json_t *trace_of_item(int64_t launch, int rank, const int64_t *id, const char *place);
// "tile[1, 2]", for the byte at this offset of the record's base.
const char *describe_element(struct compilation *compilation, const struct launch *launch,
                             const struct fault_record *record, int64_t offset);
// Reports them as errors, and lets them go.
void findings_report(struct findings *findings);

// test_findings.c. The host has no launch.
void findings_add_test(struct findings *findings, const struct launch *launch,
                       const struct site *site, const struct fault_record *record);
// What went wrong at a test, and what to do about it.
const char *describe_failed_test(struct compilation *compilation, const struct launch *launch,
                                 const struct site *site, const struct fault_record *record);

// races.c
void findings_add_race(struct findings *findings, const struct launch *launch,
                       const struct site *site, const struct fault_record *record);

// race_advice.c. Gives the finding its message, its blocks and any fix.
void describe_race(const struct findings *findings, struct finding *finding);

// thread_findings.c. False if the event is damaged.
bool findings_add_round_race(struct findings *findings, const struct event *event);

// smaller.c. An object of names and whole numbers, or null if the launch is small or no parameter
// sizes it. `settings` holds the run's NAME=VALUE texts.
json_t *smaller_settings(const struct program *program, const struct launch *launch,
                         const struct list *settings);

// fixits.c. Each is null unless the fix is mechanical. docs/interface.md has their forms.
// `next_round` gets the racer that is in the loop's next round, if a barrier lies between them in
// this one.
json_t *fixit_with_barrier(const struct race *race, const struct racer **next_round);
// The innermost around the access, or null.
const struct node *loop_with_barriers(const struct racer *racer);
// Null unless all the barriers of that loop are for the other kind of memory.
json_t *fixit_barrier_of_loop(const struct race *race);
json_t *fixit_between_rounds(const struct race *race);
json_t *fixit_with_atomic(const struct race *race);
json_t *fixit_range_test(const struct program *program, const struct site *index, int64_t size);
