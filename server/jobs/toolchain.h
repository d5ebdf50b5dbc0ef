// The C++ compiler, which makes a host program into a library for the launcher to load.
#pragma once

#include "jobs/cache.h"
#include "jobs/job.h"

// What the meaning of host code depends on. The exported Makefile has them too.
#define HOST_LANGUAGE_FLAGS "-std=c++17 -ffp-contract=off"

struct host_source {
    const char *text;
    bool uses_threads, includes_own_header;
};

struct host_build {
    struct buffer library;
    struct buffer log;
};

// $CXX, or the first of g++, clang++ and c++, as its path and arguments. Empty if there is none.
struct list toolchain_find(struct arena *arena);
// The Clang that reads OpenCL C for `blockcl import`: $BLOCKCL_CLANG, or one on PATH, or null.
const char *clang_find(struct arena *arena);

// Takes the result from the cache, or else completes `job` and runs it.
struct outcome toolchain_build(const struct list *compiler, struct host_source source,
                               struct cache *cache, struct job *job, struct host_build *build);
