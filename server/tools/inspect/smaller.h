// Parameters that would make a launch small enough to check.
#pragma once

#include "tools/inspect/launch.h"

// An object of names and whole numbers, or null if the launch is small or no parameter sizes it.
// `settings` holds the run's NAME=VALUE texts.
json_t *smaller_settings(const struct program *program, const struct launch *launch,
                         const struct list *settings);
