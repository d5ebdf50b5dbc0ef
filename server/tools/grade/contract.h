// What a submission shares with the solution: the lesson's parameters and arrays, by name and type.
#pragma once

#include "tools/grade/elements.h"

struct contracted_array {
    const struct graded_array *graded;
    struct element_form form;
    int rank;
    const char *phrase; // "a list of int"
};

struct contract {
    const struct rubric *rubric;
    // For each of the rubric's parameters; null for one that only sizes an input.
    const struct type **parameter_types;
    struct contracted_array *arrays; // for each of the rubric's
};

// Before checking: gives the constants the lesson's values, and reports those that are missing.
void contract_fix_constants(const struct rubric *rubric, struct program *program,
                            struct diagnostics *diagnostics);

// From the checked solution, into the diagnostics' arena. False after an error, which names `path`.
bool contract_derive(struct contract *contract, const struct rubric *rubric,
                     const struct program *solution, const char *path,
                     struct diagnostics *diagnostics);

// Reports what the checked program lacks. Its graded arrays lose their fillings and become inputs,
// whose elements the launcher asks for.
void contract_impose(const struct contract *contract, struct program *program,
                     struct diagnostics *diagnostics);

// The block that declares this name at the top level, or null.
const struct origin *contract_origin(const struct program *program, const char *name);
