// Child processes: started without a shell, and killed with all their children at a limit.
#pragma once

#include "base/buffer.h"
#include "jobs/watch.h"

enum channel { CHANNEL_STDOUT, CHANNEL_STDERR, CHANNEL_REPORT, CHANNEL_COUNT };

// Where the child finds the report channel, and then the descriptors that it is passed.
enum { REPORT_DESCRIPTOR = 3, FIRST_PASSED_DESCRIPTOR = 4, MAX_PASSED_DESCRIPTORS = 32 };

typedef void output_handler(void *context, enum channel channel, const char *bytes, size_t length);

struct process {
    const struct list *arguments;       // the first is the program's path
    const struct list *environment;     // null for ours
    const char *folder;                 // null for ours
    int passed[MAX_PASSED_DESCRIPTORS]; // process_run closes them
    int passed_count;
    const int *sandbox_report; // see watch_start; null for none
    bool yields;               // it has a lower priority than the server
    struct watch *watch;
    output_handler *on_output;
    void *context;
};

// Blocks until the child is gone. The child dies with the calling thread.
struct outcome process_run(const struct process *process);

// An output_handler that collects both streams in the struct buffer given as context, up to 1 MB.
output_handler process_collect;

// The absolute path of a program, looked up on PATH unless `name` has a slash. Null if absent.
const char *process_find_program(struct arena *arena, const char *name);

// Commands, environments and search paths are lists of words. `words` ends with a null.
void words_add(struct arena *arena, struct list *list, const char *const *words);
#define ADD_WORDS(arena, list, ...) words_add(arena, list, (const char *[]){__VA_ARGS__, NULL})

// The value of one of our own variables. Null if it is unset or empty.
const char *environment_get(const char *name);
// Puts NAME=VALUE into an environment in place of any earlier value. A NAME alone unsets it.
void environment_put(struct arena *arena, struct list *environment, const char *variable);
