// An export is a program as source code that builds without blockcl: the generated host and
// kernels, the runtime, and build files filled in from templates. It needs only a C++17 compiler
// and OpenCL. In a folder, only the files of an earlier export are replaced, and only if nobody has
// edited them.
#pragma once

#include "compiler/compile.h"

// Call it before emitting. Unless it is unchecked, a library tests its indices and arithmetic.
enum status export_as_library(struct compilation *compilation, const char *name, bool is_unchecked);

// Writes an emitted program to `folder`: its sources, a Makefile, a CMakeLists.txt and a README.
enum status export_to_folder(struct compilation *compilation, const char *folder, bool is_forced);

// The same files as a zip, with the project that they came from as project.xml.
enum status export_zip(struct compilation *compilation, const struct buffer *project,
                       struct buffer *zip);
