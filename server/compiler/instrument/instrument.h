// Instrumenting adds probes to a lowered program, for a check or a trace.
//
// A check leaves each kernel as it is, and sets up to three rewritten forms beside it. The tested
// form tests each index, pointer and risky operation, and makes no bad access. The assuming form
// leaves out the tests that ranges prove needless, given some assumptions about the launch. The
// shadowed form also keeps a shadow of each element that work-items share, which tells who used it
// last and whether it has a value. A plan tells the launcher which forms there are. For each launch
// it runs the shadowed form and undoes that, and then runs the fastest form that is safe.
#pragma once

#include "compiler/lang/probe.h"
#include "compiler/project/catalogue.h"

struct checked_kernels {
    struct program program; // with the bare routines first; it has no host
    const char *plan;       // as runtime/launcher/plan.cpp reads it
    bool has_forms;         // or else every kernel is safe as it is
    // If `probes` asks for a trace: only the tested forms, under the kernels' own names.
    struct program to_trace;
};

// This and mask_kernels come after note_raw_habits.
struct checked_kernels instrument_kernels(struct arena *arena, const struct catalogue *catalogue,
                                          const struct program *program, struct probes *probes);

// The program has the masked forms that runtime/common/masked_kernels.h describes, and its kernels
// are null if none needs one. A masked form tests nothing, and takes the bare kernel's arguments.
// If `is_whole`, the program can stand for the bare one: it has every kernel, under its own name.
// `refused` gets the symbols of the kernels that need a masked form and cannot have it.
struct program mask_kernels(struct arena *arena, const struct catalogue *catalogue,
                            const struct program *program, struct probes *probes, bool is_whole,
                            struct list *refused);

// These change the program in place. The first must come before the second.
void instrument_threads(struct arena *arena, const struct catalogue *catalogue,
                        struct program *program, struct probes *probes);
void instrument_host(struct arena *arena, const struct catalogue *catalogue,
                     struct program *program, struct probes *probes);
void instrument_steps(struct arena *arena, const struct catalogue *catalogue,
                      struct program *program, struct probes *probes);
