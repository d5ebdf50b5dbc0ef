#pragma once

#include "app/compile.h"

// Writes an emitted program to `folder`: host.cpp, kernel.cl, the runtime and a Makefile.
enum status export_program(struct compilation *compilation, const char *folder);
