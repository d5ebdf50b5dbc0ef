// What a program requires of whatever builds it and runs it. The tools read these facts to choose
// the compiler's flags, to lend GPUs, and to build the kernels before the host starts.
//
// Blocks are judged by their nodes. Raw text is judged by what it mentions outside its comments
// and strings, so a requirement may be reported that the program never meets as it runs.
#pragma once

#include "compiler/lang/ast.h"

struct requirements {
    bool uses_threads; // so it is built with OpenMP
    bool has_kernels;  // the host launches one, or asks about one
    bool has_build_options;
    bool includes_own_header;
    bool reaches_any_device; // it lists the devices, or makes a queue on one
    bool chooses_device_as_it_runs;
    const char *chosen_device; // as --device takes it; null unless the program spells one out
    const char *local_bytes;   // " NAME=BYTES" for each kernel that declares local memory, or null
};

// The program must have been lowered.
struct requirements requirements_find(struct arena *arena, const struct program *program);
