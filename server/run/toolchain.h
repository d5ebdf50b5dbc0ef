// The C++ compiler, and the runtime that it builds once and keeps.
#pragma once

#include "run/process.h"

// What the meaning of host code depends on. The exported Makefile has them too.
#define HOST_LANGUAGE_FLAGS "-std=c++17 -ffp-contract=off"

struct toolchain {
    struct arena *arena;
    struct list command; // the compiler and its flags
    int cancel_descriptor;
};

// Takes $CXX, or the first of g++, clang++ and c++, with $CXXFLAGS. False if there is none.
bool toolchain_init(struct toolchain *toolchain, struct arena *arena, int cancel_descriptor);

// Both work in `folder`, which holds a generated program, and add to `log`.
// Sets `object` to the compiled runtime, from the user's cache if it is there.
struct outcome toolchain_build_runtime(const struct toolchain *toolchain, const char *folder,
                                       const char **object, struct buffer *log);
// Makes `folder`/program.
struct outcome toolchain_build_host(const struct toolchain *toolchain, const char *folder,
                                    const char *runtime_object, bool uses_threads,
                                    struct buffer *log);
