// A job is one process that blockcl does not trust: a compiler, or a user's program. This folder
// starts jobs and confines them, and knows nothing of blocks.
//
// A job has only the files that it is given, and in a sandbox (sandbox.h) nothing of it is ever on
// the machine's disk. A thread holds it to its limits (watch.h). It reports through a pipe, as
// events (events.h). Some events are questions, such as for a data file (file_service.h), and their
// answers go back through a socket. The jobs of one command or server share a runner (runner.h),
// with its cache of built code, and on a server they take turns in a queue (queue.h).
//
// The server never loads an OpenCL driver, which could crash it. A child process lists the devices
// (device_query.h), among them those of drivers that were never registered (drivers.h).
#pragma once

#include "jobs/process.h"
#include "jobs/sandbox.h"

// Where a job that asks things reads the answers.
enum { ANSWER_DESCRIPTOR = FIRST_PASSED_DESCRIPTOR };

struct job {
    struct arena *arena;
    const struct sandbox *sandbox;
    struct list files;     // from job_add_file; the job starts in their folder
    struct list arguments; // the first is a path, or the name of one of its files
    struct list variables; // NAME=VALUE. TMPDIR names a folder for it to write in.
    const char *vendors;   // a folder of .icd files in place of the loader's own, or null
    bool sees_gpus;
    bool is_first_process; // of its sandbox, so that no other can signal it
    bool yields;
    struct watch *watch; // the disk limit that it has at the start is the most that it can have
    output_handler *on_output;
    void *context;

    int answer_descriptor; // for job_answer
};

// Does nothing for a null value.
void job_set_variable(struct job *job, const char *name, const char *value);
void job_add_file(struct job *job, const char *name, const char *bytes, size_t length);
// As its program: runtime/launcher/, ready built, with every driver that blockcl offers.
void job_add_launcher(struct job *job);
// Blocks until the job is gone. It dies with the calling thread.
struct outcome job_run(struct job *job);

// From on_output. An answer is any number of parts and then its end, which holds errno or 0. Each
// blocks until the job has read it, and is false if the job is gone.
bool job_answer_part(const struct job *job, const char *bytes, size_t length);
// A part that the kernel lends from its cache of the file, with no copy. False on a failure too.
bool job_answer_from_file(const struct job *job, int file, off_t offset, size_t length);
bool job_answer_end(const struct job *job, int error);
bool job_answer(const struct job *job, const struct buffer *answer);

// Whether a job can start in the sandbox. If not, adds bubblewrap's words to `reason`.
bool job_can_start_in(const struct sandbox *sandbox, struct buffer *reason);
