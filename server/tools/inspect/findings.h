// What a checked run has found. Repeats at the same blocks are one finding.
#pragma once

#include "tools/inspect/oclgrind_log.h"
#include "tools/inspect/places.h"

// A place in kernel.cl.
struct location {
    struct list nodes;            // around it, from its routine inwards
    const struct node *statement; // the innermost of them; null if the place is in no block
    const struct origin *origin;
};

enum race_kind { RACE_READ, RACE_READ_ACROSS_GROUPS, RACE_WRITE, RACE_KIND_COUNT };

// For a read, the reader comes first.
struct race {
    const char *items[2];
    const char *place;
    const struct location *locations[2];
    enum space space;
    bool is_in_parallel_loop;
};

struct finding {
    const char *code;
    const char *message; // null for a race, whose words depend on all of its kinds
    const struct origin *origin;
    const struct origin *other; // or null
    double count;
    json_t *fixit;                      // or null
    struct race races[RACE_KIND_COUNT]; // the first of each kind; its place is null if none was
};

struct findings {
    struct compilation *compilation;
    struct list items;
    struct map by_key;
    struct map locations; // by line and column
    bool is_capped;       // the counts are too low
};

// The state of one launch that its findings need.
struct launch_facts {
    struct launch launch;
    struct list bases;
    // After any, the unset values that were read are noise. After the first, so is the second.
    bool has_bad_index, has_bad_address, has_race;
};

// Null past the most that are kept. A new one has no count yet.
struct finding *findings_find(struct findings *findings, const char *code, const void *a,
                              const void *b);
// Counts it. Null unless it is the first, or the first with a block, and so needs its words.
struct finding *findings_count(struct findings *findings, const char *code, const void *key,
                               const struct origin *origin, double count);

// What a probe has recorded: its work-item's ids and two numbers.
void findings_add_fault(struct findings *findings, struct launch_facts *facts,
                        const struct site *site, double count, const int64_t *numbers);
void findings_add_logged(struct findings *findings, struct launch_facts *facts,
                         const struct logged *message);
// Reports them as errors, and lets them go.
void findings_report(struct findings *findings);

// unset.c. The variables and arrays that the unset value used at this location may have come from.
struct list unset_sources(struct arena *arena, const struct program *program,
                          const struct node *kernel, const struct location *location);

// smaller.c. An object of names and whole numbers, or null if the launch is small or no parameter
// sizes it. `settings` holds the run's NAME=VALUE texts.
json_t *smaller_settings(const struct program *program, const struct launch *launch,
                         const struct list *settings);

// fixits.c. Each is null unless the fix is mechanical. docs/interface.md has their forms.
json_t *fixit_with_barrier(const struct race *race);
json_t *fixit_between_rounds(const struct race *race);
json_t *fixit_with_atomic(const struct race *race);
json_t *fixit_range_test(const struct program *program, const struct site *index, int64_t size);
