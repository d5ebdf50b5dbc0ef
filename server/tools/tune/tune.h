// Times and verifies the choices that a project leaves open.
#pragma once

#include "tools/run/run.h"

// `compilation` is that of `xml`, without errors; it gets the diagnostics. The listener gets a
// "tuning" event after each candidate. The result has the first candidate's device and logs, and
// the members that docs/interface.md lists. Any outputs are saved by one more run, of the winner.
enum status tune_project(struct runner *runner, struct compilation *compilation,
                         const struct buffer *xml, const struct run_options *options,
                         struct run_result *result);
