// A lowered program to host.cpp and kernel.cl.
#pragma once

#include "compiler/emit/writer.h"
#include "compiler/lang/probe.h"

// Each returns null, or what is wrong with a template.
const char *emit_host(struct writer *out, const struct program *program, bool has_probes);
// `probes` is null for a program without any.
const char *emit_kernels(struct writer *out, const struct program *program,
                         const struct probes *probes);
// One file that calls OpenCL itself. It rewrites the host's tree, and reports the blocks that need
// the runtime.
const char *emit_plain_host(struct writer *out, struct program *program,
                            const struct writer *kernel, struct diagnostics *diagnostics);
