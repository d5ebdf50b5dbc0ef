// PoCL can give wrong results for a kernel in which a branch may skip a barrier. So the compiler
// writes such kernels a second time, with their barriers outside all branches, and the runtime
// takes those on PoCL.
#pragma once

#define MASKED_FILE "kernel_pocl.cl"
// Before a kernel's own name.
#define MASKED_PREFIX "bcl_masked_"
// The file's last line is this and hash_bytes of kernel.cl, in decimal. So it is not used once
// kernel.cl has been edited.
#define MASKED_SIGNATURE "// Written by blockcl for PoCL, from the kernel.cl whose hash is "
