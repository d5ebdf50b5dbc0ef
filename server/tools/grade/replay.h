// Runs a project on the parameters and inputs of one round of a grading, so that it can be traced.
// The solution does not run, so there is no expected value to see.
#pragma once

#include "tools/grade/lesson.h"
#include "tools/run/run.h"

// `round` is a number from 1, or null for the first. Call it before the project is checked. False
// after an error in the run's diagnostics.
bool replay_attach(struct run *run, struct lesson *lesson, uint32_t seed, const char *round);
