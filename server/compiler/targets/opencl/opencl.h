// The OpenCL target. Its kernels are written in OpenCL C, which is C99 with vectors, images and
// qualifiers for the kinds of memory. The shared printer in emit/ lays the code out, and takes each
// word that is OpenCL's own from a table in opencl.c. templates/kernel.cl.in is the file around
// that code, and the catalogue spells the built-in functions.
//
// The host normally calls the runtime. Its plain form calls OpenCL itself, as plain.h spells it.
#pragma once

#include "compiler/emit/target.h"

extern const struct target opencl_target;
