// The OpenCL devices of this machine.
#pragma once

#include "base/diagnostics.h"

// The hidden command by which blockcl starts itself to ask the drivers.
#define DEVICE_PROBE_COMMAND "probe-devices"

// A child process asks, so that a faulty driver cannot bring this one down. Null if one does.
json_t *devices_list(void);
// {"ok", "diagnostics", "devices"}. It takes over the list.
json_t *devices_reply(struct diagnostics *diagnostics, json_t *list);

// The index that a program will take for a choice such as --device gives, or -1.
int devices_find(const json_t *list, const char *choice);
bool device_is_cpu(const json_t *device);

// In the child: loads the drivers and writes their devices to the report channel.
bool devices_probe(void);
