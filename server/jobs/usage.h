// What a running job uses, read from outside through /proc.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Where a sandbox has a job's files, and its one folder that can be written.
#define SANDBOX_JOB_FOLDER "blockcl-job"
#define SANDBOX_SCRATCH_FOLDER "tmp"

struct usage {
    size_t memory_bytes; // without mapped files, which the system can drop
    size_t threads;
    size_t disk_bytes;
};

// A sandbox's own /proc and scratch folder. Both are -1 until it has been set up.
struct sandbox_view {
    int processes;
    int scratch;
};

// Does nothing if the view is open, or if the sandbox is not ready yet.
void sandbox_view_open(struct sandbox_view *view, pid_t first_process);
void sandbox_view_close(struct sandbox_view *view);

// Stops counting once it is past `most_threads`, so that a flood of processes cannot delay it.
struct usage usage_of_sandbox(const struct sandbox_view *view, size_t most_threads);
struct usage usage_of_process(pid_t process);
