// The last stage of the compiler: it writes a lowered program out as source text, one file for the
// host and one for the kernels, and records which block each part of the text came from.
//
// One printer writes both files (printer.h). Two separate things make them differ. The side decides
// what the code does: the host keeps its arrays in the runtime's objects (host*.c), while the
// device reaches them through flat pointers (device.c). The language decides only how that is
// spelt, and is a table (language.h). The host's language is C++. The target (target.h) gives the
// kernels' language, and the words for what only a device has, such as its kinds of memory.
//
// The printer writes definitions and statements. What stands around them is a template
// (template.h), whose headers and helpers are only those that the code needs (needs.h).
#pragma once

#include "base/map.h"
#include "compiler/emit/target.h"
#include "compiler/emit/writer.h"
#include "compiler/lang/probe.h"

struct host_form {
    bool has_probes;
    bool is_library;
};

// The symbols of the parameters and top-level arrays, which flags and callers can name.
struct list host_interface(struct arena *arena, const struct program *program);

// Each returns null, or what is wrong with a template.
const char *emit_host(struct writer *out, const struct target *target,
                      const struct program *program, struct host_form form);
// `probes` is null for a program without any, and `is_traced` says whether those of a trace are
// among them. `extensions` gets the names of those that it enables.
const char *emit_kernels(struct writer *out, const struct target *target,
                         const struct program *program, const struct probes *probes, bool is_traced,
                         struct map *extensions);
