// Reads the file of an input array as a run would, but runs no program. The editor asks for this
// when a file is dropped. The runtime's own readers do it, in the sandbox, so the server parses no
// data and no rule of a format is written twice.
#pragma once

#include "tools/run/run.h"

// Puts the array's description into the run's request. It is found in `project`, which may have
// errors elsewhere. False if that has no such input array, or not yet its type.
bool preview_prepare(struct run *run, const struct compilation *project, const char *array);

// Reads the request's one upload. Gives {"ok", "diagnostics", "notes"}, with "shape" if the file
// can be used and "table" if it is text.
json_t *preview_read(struct run *run);
