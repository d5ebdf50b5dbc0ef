// PoCL can give wrong results for a kernel in which a branch may skip a barrier. So the compiler
// writes such kernels a second time, with their barriers outside all branches, and the runtime
// takes those on PoCL 6 and earlier.
#pragma once

#include "hash.h"

#include <string.h>

#include "hash_of_source.inc"

#define FIRST_POCL_WITHOUT_MASKS 7
#define MASKED_FILE "kernel_pocl.cl"
// Before a kernel's own name.
#define MASKED_PREFIX "bcl_masked_"
// This, a name and a full stop tell of a kernel that needs this form and cannot have it.
#define UNMASKED_NOTE "// Raw text keeps this kernel from being rewritten: "
// The file ends with this, hash_of_source of kernel.cl in decimal, and a full stop. So it is not
// used once kernel.cl has been edited.
#define MASKED_SIGNATURE "// Written by blockcl for PoCL, from the kernel.cl whose hash is "
// The last line of kernel.cl, if there is a second file.
#define NEEDS_MASKS_COMMENT                                                                        \
    "PoCL up to 6 needs kernel_pocl.cl too, since a branch may skip a barrier."

static inline int may_wait_at_barrier(const char *source)
{
    return strstr(source, "barrier") || strstr(source, "wait_group_events") ||
           strstr(source, "#include");
}
