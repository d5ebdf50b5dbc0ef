// Finds the fastest of the choices that a project leaves open, which are group sizes, layouts, and
// numbers that are marked as tunable, or of the values that the user lists for a constant.
//
// A candidate is the project compiled afresh, with one value for each choice put into its syntax
// tree, so it is the program that the same edits in the blocks would give. Each is measured as the
// projects of a comparison are (tools/compare/benchmark.h), and one whose results differ cannot
// win. The search varies one choice at a time.
#pragma once

#include "tools/compare/options.h"
#include "tools/run/run.h"

// Takes the place of run_program, for a run that was prepared from `xml`. `lists` has the values of
// --try. The client gets a "tuning" event after each candidate. The result has the first
// candidate's device and logs, and the members that docs/interface.md lists. Any outputs are saved
// by one more run, of the winner.
enum status tune_project(struct run *run, const struct buffer *xml, const struct list *lists,
                         const struct benchmark_options *options);
