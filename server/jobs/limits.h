// What one job may use.
#pragma once

#include <stddef.h>

struct limits {
    double seconds;
    double build_seconds;
    double memory_mb;
    double processes; // threads count too
    double output_mb; // of each stream
    double disk_mb;
};

// For a job that has the machine to itself.
struct limits limits_for_one_user(void);
// For one of `job_count` that run side by side.
struct limits limits_for_class(unsigned job_count);
// A limit that suits a small program must not stop the compilers.
struct limits limits_for_building(struct limits limits);

size_t megabytes_to_bytes(double megabytes);
unsigned processor_count(void);
