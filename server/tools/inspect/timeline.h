// The OpenCL calls of a run, and the spans of its builds and commands.
#pragma once

#include "compiler/emit/writer.h"
#include "jobs/events.h"

// {"calls", "spans", "cut"}
json_t *timeline_create(void);
// Ignores events that are not its own, and keeps a bounded number.
void timeline_add(json_t *timeline, const struct writer *host, const struct event *event);
