// Examines what blockcl needs of the machine, and says how to mend what is wrong.
//
// The doctor looks in turn at the compiler, the OpenCL headers, loader and drivers, the devices,
// the sandbox and Clang. It tries each for real where it can: a device has to run a small kernel
// and give the right numbers, and a check on it has to find a planted race. Each look adds a check
// to the reply, with a verdict and, for a fault, the shell command that is the remedy on this
// system.
#pragma once

#include "compiler/compile.h"
#include "jobs/runner.h"

enum doctor_depth {
    DOCTOR_THOROUGH, // tries every tool and driver, and runs a kernel on each device
    DOCTOR_QUICK,    // tries only what seems to be missing
    // Starts no process, and tells only what a student would miss, without paths or commands.
    DOCTOR_FOR_STUDENTS,
};

struct doctor_options {
    enum doctor_depth depth;
    json_t *devices;       // from devices_list, unless it is thorough
    int cancel_descriptor; // readable to stop; -1 for none
};

// {"ok", "diagnostics", "checks"}. The compilation lends its catalogue, and gets the diagnostics.
json_t *doctor_examine(struct runner *runner, struct compilation *compilation,
                       struct doctor_options options);
