// The grader's side of one run. The program is called once for each round, and asks for its
// parameters and arrays. runtime/launcher/harness.cpp is the other end.
#pragma once

#include "tools/grade/assignment.h"
#include "tools/grade/budget.h"
#include "tools/grade/last_writer.h"
#include "tools/inspect/inspect.h"

// One array in one round.
struct reference {
    int64_t sizes[MAX_RANK];
    size_t length;
    const char *expected; // of an output
};

// The rounds that a seed gives, and what the solution made of them. No program gets to see it.
struct answer_key {
    struct arena *arena;
    const char *lesson; // its id
    const struct contract *contract;
    uint32_t seed;
    double *values[MAX_GRADED_ROUNDS];               // for each of the rubric's parameters
    struct reference *references[MAX_GRADED_ROUNDS]; // for each of its arrays
    struct cost cost;
};

enum harness_task {
    HARNESS_SOLVE,   // checks every round of the solution, and writes the key
    HARNESS_COMPARE, // checks every round, and compares the outputs with the key
    HARNESS_COUNT,   // runs one round, with the probes of a trace
    HARNESS_REPLAY,  // only gives the inputs of one round, for another mode
};

// Set the first three members, and zero the rest.
struct harness {
    struct answer_key *key;
    enum harness_task task;
    int only_round; // from 0, for a task that has one

    struct compilation *compilation;
    struct check_report *check; // null if it runs only one round
    int rounds_begun;
    size_t results; // of this round
    struct cost cost;

    // Why it ended early. These are in the arena of the compilation's diagnostics.
    const char *code, *message;
    const struct origin *origin;
    json_t *mismatch;          // or null; the caller takes it over
    struct wrong_number wrong; // of the mismatch
};

void answer_key_init(struct answer_key *key, struct arena *arena,
                     const struct assignment *assignment, uint32_t seed);

// Attaches the harness, and a check if it runs every round. If the run has no other errors, the
// harness reports the first wrong element, or that rounds are missing.
void harness_attach(struct run *run, struct harness *harness);
// The latest, from 0.
int harness_round(const struct harness *harness);
// Has each diagnostic that names a work-item say which round to trace it in.
void harness_add_round_to_traces(const struct harness *harness);
// "n = 37, group = 8", of the latest round.
const char *harness_describe_round(const struct harness *harness, struct arena *arena);
