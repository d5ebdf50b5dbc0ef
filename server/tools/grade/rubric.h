// How a lesson is graded: what its lesson.json says. docs/lessons.md has the format.
#pragma once

#include "compiler/lang/type.h"

enum { MAX_GRADED_ROUNDS = 10 };

struct drawn_parameter {
    const char *name;
    double low, high;
    bool is_real;
    double multiple_of; // or 0
    const double *among;
    size_t among_count; // or 0
};

struct fixed_constant {
    const char *name;
    double value;
};

struct given_size {
    const struct drawn_parameter *parameter; // or null
    double number;
};

struct graded_array {
    const char *name;
    bool is_input, is_output;
    bool starts_as_zeros;
    double low, high;
    int rank; // of `shape`; 0 if the project declares the sizes
    struct given_size shape[MAX_RANK];
};

struct block_rule {
    struct list types;  // of text; a final * matches any ending
    struct list fields; // of struct field
    size_t least, most;
    const char *message; // or null
};

// A zeroed one allows anything.
struct allowance {
    double factor;                  // of the solution's count, or of the elements of `per`
    const struct graded_array *per; // or null
};

enum traffic { TRAFFIC_READS, TRAFFIC_WRITES, TRAFFIC_DEPTH, TRAFFIC_COUNT };

struct rubric {
    double order;
    struct list toolbox;    // of text
    struct list parameters; // of struct drawn_parameter
    struct list constants;  // of struct fixed_constant
    struct list arrays;     // of struct graded_array
    struct list rules;      // of struct block_rule
    struct list avoided;    // the codes of marks
    struct allowance allowances[TRAFFIC_COUNT];
    double most_launches;
    double least_queues;
    int rounds;
    double tolerance;
    bool allows_host_work;
    bool needs_waits;
};

// All goes into the diagnostics' arena. False after an error, which names `path`.
bool rubric_read(struct rubric *rubric, const char *text, const char *path,
                 struct diagnostics *diagnostics);

// Null if the lesson does not grade an array of this name.
const struct graded_array *rubric_array(const struct rubric *rubric, const char *name);

static inline bool array_is_poisoned(const struct graded_array *array)
{
    return !array->is_input && !array->starts_as_zeros;
}

// Reports a fault in one of a lesson's files, and returns false.
bool refuse_lesson(struct diagnostics *diagnostics, const char *path, const char *format, ...)
    PRINTF_LIKE(3);
