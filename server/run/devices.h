// The OpenCL devices of this machine.
#pragma once

#include "base/diagnostics.h"

// The hidden command by which blockcl starts itself to ask the drivers.
#define DEVICE_PROBE_COMMAND "probe-devices"

// {"ok", "diagnostics", "devices"}. A child process asks, so that a faulty driver cannot bring
// this one down.
json_t *devices_reply(struct diagnostics *diagnostics);

// In the child: loads the drivers and writes their devices to the report channel.
bool devices_probe(void);
