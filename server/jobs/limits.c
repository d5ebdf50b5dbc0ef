#include "jobs/limits.h"

#include <math.h>
#include <sched.h>
#include <unistd.h>

enum { MEGABYTE = 1024 * 1024 };

size_t megabytes_to_bytes(double megabytes)
{
    return (size_t)(megabytes * MEGABYTE);
}

unsigned processor_count(void)
{
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0
               ? (unsigned)CPU_COUNT(&usable)
               : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
}

struct limits limits_for_one_user(void)
{
    double memory_mb = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / MEGABYTE;
    return (struct limits){
        .seconds = 60,
        .build_seconds = 120,
        .memory_mb = floor(memory_mb / 2),
        // PoCL and OpenMP each start a thread for every core of the machine.
        .processes = 64 + 4 * (double)sysconf(_SC_NPROCESSORS_CONF),
        .output_mb = 16,
        .disk_mb = floor(memory_mb / 4), // a job's files are held in memory
    };
}

struct limits limits_for_class(unsigned job_count)
{
    struct limits limits = limits_for_one_user();
    limits.seconds = limits.build_seconds = 20;
    limits.memory_mb = fmin(floor(limits.memory_mb / job_count), 4096);
    limits.disk_mb = 64;
    return limits;
}

struct limits limits_for_building(struct limits limits)
{
    limits.seconds = limits.build_seconds;
    limits.memory_mb = fmax(limits.memory_mb, 1024);
    limits.processes = fmax(limits.processes, limits_for_one_user().processes);
    limits.disk_mb = fmax(limits.disk_mb, 64);
    return limits;
}
