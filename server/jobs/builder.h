// A server's warm builder: a long-lived job that builds kernels for PoCL several times faster than
// a new process can. runtime/launcher/builder.cpp is the other end.
#pragma once

#include "jobs/job.h"

struct builder;

// Null if it cannot start.
struct builder *builder_create(const struct sandbox *sandbox, struct limits limits, bool yields);
// Takes null.
void builder_destroy(struct builder *builder);

// Sets `packed` to the driver's cache with `source` built. It stays empty if the builder is absent,
// fails or is busy for long, or if the descriptor becomes readable; the caller then builds alone.
void builder_build(struct builder *builder, const char *source, int cancel_descriptor,
                   struct buffer *packed);
