// Which devices a program will use, as far as its code shows.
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
struct device_use device_use_of(struct compilation *compilation, const char *flag);
