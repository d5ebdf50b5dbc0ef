// Measures candidates, for a comparison or a tuning. A benchmark is one candidate's run. Its
// program runs once, checked and verified, and then waits, on a thread of its own, to be given
// turns. So several can be timed alternately, and whatever else slows the machine slows them alike.
//
// Only one thread runs at any moment: the caller's waits while a benchmark's works.
#pragma once

#include "tools/compare/verification.h"

#include <semaphore.h>

// What all the candidates share. Set the first group of members, and zero the rest.
struct benchmark_series {
    struct run *model; // the runs are copied from it, and its arena holds their measurements
    const struct benchmark_options *options;
    size_t most_at_once;
    double start_seconds;

    // Those of the first candidate that was not found wrong.
    struct results standard;
    bool has_standard;
    size_t count;
};

// Holds pointers to itself, so it must not be copied.
struct benchmark {
    struct compilation compilation; // the caller checks the project into it
    struct run run;                 // and may change the settings and files
    enum status status;

    struct benchmark_series *series;
    struct measurement *measurement;
    struct verification verification;
    bool is_first, has_thread, is_waiting, is_dismissed, is_warm;
    pthread_t thread;
    sem_t may_work, has_stopped;
    const char *groups; // for its next turn
    double last_ms;
    double seconds_left; // of its time limit
};

// What is timed: a benchmark's launches, as they are or in other work-groups.
struct turn_taker {
    struct benchmark *benchmark;
    struct measurement *measurement;
    const char *groups; // null, or what benchmark_try_groups has accepted
};

struct benchmark *benchmark_create(struct benchmark_series *series);
// Runs the program once, and gives the measurement its verdict. `name` is what the messages about
// later candidates call this one, or null.
void benchmark_start(struct benchmark *benchmark, struct measurement *measurement,
                     const char *name);
// Gives those that are waiting new timings, with one turn for each in every repeat. With several,
// there are more repeats. One that fails gets another verdict.
void benchmarks_time(const struct turn_taker *takers, size_t count);
// Whether the benchmark's launches give the very same results in the taker's groups, which are as
// runtime/launcher/regroup.cpp reads them. If so, the taker's measurement gets its verdict.
bool benchmark_try_groups(const struct turn_taker *taker);
// In place of benchmark_start: an ordinary run, which saves the outputs. `errors` may be null.
enum status benchmark_save_outputs(struct benchmark *benchmark, struct diagnostics *errors);
// Takes null. The first one's device and build logs become those of the model's result.
void benchmark_destroy(struct benchmark *benchmark);

bool series_is_cancelled(const struct benchmark_series *series);
// It has run for so long that no further candidate should start.
bool series_is_overdue(const struct benchmark_series *series);
void series_finish(struct benchmark_series *series);
