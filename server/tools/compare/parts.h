// Shared by the files of a comparison.
#pragma once

#include "tools/compare/benchmark.h"
#include "tools/compare/compare.h"

struct candidate {
    const struct compared_project *project;
    struct benchmark *benchmark;
    json_t *outline;         // null if the project has errors
    struct list lent_inputs; // NAME=PATH: the standard's, which it reads in place of its fillings
    struct measurement measurement;
};

struct comparison {
    struct benchmark_series series;
    struct diagnostics *diagnostics;
    struct candidate candidates[MAX_COMPARED];
    size_t count;
    const struct candidate *standard; // the one that the others are verified against, or null
    const char *lending_folder;       // that holds its inputs, once a candidate has needed them
    struct list saved_inputs;         // NAME=PATH
};

// ---- projects.c

enum name_kind { NAME_OF_PARAMETER, NAME_OF_INPUT, NAME_OF_ARRAY };

// The parameter or array that NAME=VALUE is for, or null.
const json_t *find_named(const struct candidate *candidate, enum name_kind kind,
                         const char *setting);
// The settings that the candidate has a name for.
struct list those_for(const struct candidate *candidate, enum name_kind kind,
                      const struct list *settings, struct arena *arena);
// Gives the candidate a benchmark, with the settings and files that it has a name for. `adjust` may
// change its program before that is checked, or is null.
void open_project(struct comparison *comparison, struct candidate *candidate,
                  void (*adjust)(struct compilation *, void *));
enum status check_names(struct comparison *comparison);
// Why the candidate may not have had the standard's inputs, or null.
const char *find_other_input(const struct comparison *comparison,
                             const struct candidate *candidate);

// ---- lent_inputs.c

// NAME=PATH for each input array that both the standard and the candidate fill by themselves. The
// files hold the standard's.
struct list lend_inputs(struct comparison *comparison, const struct candidate *candidate);
