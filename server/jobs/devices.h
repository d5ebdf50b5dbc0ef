// The OpenCL devices of this machine.
#pragma once

#include "base/diagnostics.h"

// Null if a driver crashes or hangs.
json_t *devices_list(void);
// {"ok", "diagnostics", "devices"}. It takes over the list.
json_t *devices_reply(struct diagnostics *diagnostics, json_t *list);

// The index that a program will take for a choice such as --device gives, or -1.
int devices_find(const json_t *list, const char *choice);
bool device_is_cpu(const json_t *device);
