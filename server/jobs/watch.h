// Holds a child process to its limits. It has a thread of its own, so whatever serves the child
// may block.
#pragma once

#include "jobs/limits.h"
#include "jobs/usage.h"

#include <pthread.h>

enum ending {
    ENDING_EXITED,      // `code` is the status
    ENDING_SIGNALLED,   // `code` is the signal
    ENDING_NOT_STARTED, // `code` is errno
    ENDING_CANCELLED,
    ENDING_TIME_LIMIT,
    ENDING_MEMORY_LIMIT,
    ENDING_PROCESS_LIMIT,
    ENDING_OUTPUT_LIMIT,
    ENDING_DISK_LIMIT,
};

struct outcome {
    enum ending ending;
    int code;
};

struct watch {
    int cancel_descriptor; // the child is killed when this becomes readable; -1 for none
    int done_descriptor;   // readable once the child and all that it started are gone
    int wake_descriptor;
    pthread_t thread;
    pid_t child;
    int sandbox_report;

    pthread_mutex_t lock; // guards the rest
    struct limits limits;
    double deadline; // 0 while paused
    size_t memory_at_resume;
    struct outcome outcome;
    pid_t first_process; // of the sandbox, or 0
    struct sandbox_view view;
};

void watch_init(struct watch *watch, struct limits limits, int cancel_descriptor);
void watch_finish(struct watch *watch);

// `sandbox_report` is bubblewrap's --info-fd, or -1 for a child without a sandbox. The child must
// lead a process group. False if there is no thread to be had.
bool watch_start(struct watch *watch, pid_t child, int sandbox_report);
// Waits for the end, and reaps the child.
struct outcome watch_join(struct watch *watch);

// For a child that waits for us: no time passes and nothing is measured.
void watch_pause(struct watch *watch);
// The time starts anew, and the memory that it holds by now does not count.
void watch_resume(struct watch *watch, struct limits limits);
// Sets the time that is left. The other limits stay as they are.
void watch_allow_time(struct watch *watch, double seconds);
// Kills the child, even one that has yet to start. The first reason given counts.
void watch_end(struct watch *watch, struct outcome reason);

bool outcome_is_success(struct outcome outcome);
double now_seconds(void);
// Waits until `descriptor` has one of poll's `events`. False if `other` becomes readable first.
bool descriptor_wait(int descriptor, short events, int other);
bool descriptor_is_readable(int descriptor);
