// Which devices a run will use: what the program requires, unless --device overrides it.
#pragma once

#include "compiler/compile.h"

struct device_use {
    const char *choice;  // as --device takes it
    bool may_use_others; // it lists devices, or picks one as it runs
    bool is_simulated;   // it uses no real device
    bool has_kernels;
    bool has_build_options;
};

// `flag` is --device, or null.
struct device_use device_use_of(const struct compilation *compilation, const char *flag);
