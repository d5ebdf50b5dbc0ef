// Finds the fastest of the choices that a project leaves open: group sizes, layouts, and numbers
// that are marked as tunable.
//
// A candidate is the project compiled afresh, with one value for each choice put into its syntax
// tree, so it is the program that the same edits in the blocks would give. Each candidate is run as
// a benchmark, which reports its kernels' times and digests of its arrays. One whose arrays differ
// from those of the project as it stands cannot win. The search varies one choice at a time.
#pragma once

#include "tools/run/run.h"

// Takes the place of run_program, for a run that was prepared from `xml`. The client gets a
// "tuning" event after each candidate. The result has the first candidate's device and logs, and
// the members that docs/interface.md lists. Any outputs are saved by one more run, of the winner.
enum status tune_project(struct run *run, const struct buffer *xml);
