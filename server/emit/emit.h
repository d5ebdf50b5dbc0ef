// A lowered program to host.cpp and kernel.cl.
#pragma once

#include "emit/writer.h"
#include "lang/ast.h"

// Both return null, or what is wrong with a template.
const char *emit_host(struct writer *out, const struct program *program);
const char *emit_kernels(struct writer *out, const struct program *program);
const char *emit_plain_host(struct writer *out, const struct program *program,
                            const struct writer *kernel, struct diagnostics *diagnostics);
