// The system calls that a sandbox refuses.
#pragma once

#include "base/buffer.h"

// Adds the filter as bubblewrap's --seccomp reads it. False if it cannot be made.
bool syscall_filter_export(struct buffer *program);
