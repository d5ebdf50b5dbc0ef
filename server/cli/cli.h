// The command line, a thin front over the compiler and the tools. main.c finds the command, parses
// its flags into an invocation, and calls it. A command calls a tool and prints the result for
// people. With --json, main.c prints the tool's reply in its place, as the server would send it.
#pragma once

#include "compiler/compile.h"
#include "tools/run/run.h"

#include <stdio.h>

#define PROGRAM_FLAG_HELP                                                                          \
    "  --unchecked        run the bare kernels, with no tests of indices, arithmetic or races\n"   \
    "  --device SPEC      an index, cpu, gpu, or part of a device's name\n"                        \
    "  --folder DIR       where file blocks read and save; by default the folder of FILE\n"        \
    "  --set NAME=VALUE   change a parameter\n"                                                    \
    "  --in NAME=PATH     read an input array from a .csv, .txt, .npy, .npz, .png or .jpg file\n"  \
    "  --columns NAME=A,B the columns of its text file that it takes, by heading or number\n"      \
    "  --force            let save blocks replace files that are not as blockcl wrote them\n"      \
    "  --out NAME=PATH    save a top-level array when the program ends\n"

// One use of a command. Its compilation also holds the diagnostics of commands that compile
// nothing.
struct invocation {
    struct compilation compilation;
    const struct command *command;
    const char *operand;       // FILE or DIR, or null
    struct list more_operands; // of a command that takes several
    struct map flags;          // by long name, a list of the values given
    struct buffer file;        // the bytes of FILE, once they are read
    struct runner runner;      // zeroed unless the command starts it
    size_t diagnostics_shown;
    json_t *reply; // what --json prints, if more than "ok" and "diagnostics"
};

enum operand { OPERAND_NONE, OPERAND_OPTIONAL, OPERAND_REQUIRED, OPERAND_SEVERAL };

struct command {
    const char *name;
    const char *usage;
    const char *summary;
    // A line for each flag, such as "  -o, --output DIR   where it goes". A flag takes a value if a
    // word in capitals follows its name. The command takes these flags, and no others.
    const char *flag_help;
    bool takes_runner_flags; // those of runner_flag_help too
    enum operand operand;
    enum status (*run)(struct invocation *invocation);
};

extern const struct command compare_command, doctor_command;
extern const struct command grade_command, import_command, lessons_command;
extern const struct command blocks_command, check_command, devices_command, generate_command,
    run_command, serve_command, trace_command, tune_command;

// arguments.c. `argv` starts after the command's name.
enum status arguments_parse(struct invocation *invocation, int argc, char **argv);
// The lines for all of the command's flags.
const char *flag_help(struct invocation *invocation);
// These take a flag's long name, such as "--set".
bool flag_is_given(const struct invocation *invocation, const char *name);
struct list flag_values(const struct invocation *invocation, const char *name);
// The last value given, or null.
const char *flag_value(const struct invocation *invocation, const char *name);
enum status usage_error(struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2);

// run_flags.c. Both leave a value as it is without its flag, and report a bad one.
bool flag_number(struct invocation *invocation, const char *flag, const char *unit, double least,
                 double *value);
bool runner_flags_parse(struct invocation *invocation, struct runner_options *options);
extern const char runner_flag_help[];

// browser.c
bool open_browser(struct arena *arena, const char *url);

// check_command.c: reads and checks FILE.
enum status check_project(struct invocation *invocation);
// Reports a failure. The path "-" is standard input.
bool read_project(const char *path, struct buffer *xml, struct diagnostics *diagnostics);
void report_unreadable(struct diagnostics *diagnostics, const char *path, const char *reason);
// The reason is in errno.
enum status report_unwritable(struct invocation *invocation, const char *path);

// submissions.c
struct submission {
    const char *path;
    const char *problem; // why it is not to be read, or null
};

// Those that `more_operands` name, with the projects in and below each folder.
struct list submissions_find(struct invocation *invocation);
bool is_project_name(const char *name);

// marks_csv.c. False, with errno, if the file cannot be written.
struct replacement;
bool marks_csv_write(struct replacement *file, const json_t *results);

// grade_command.c. With --lesson, the run gets the parameters and inputs of a round of a grading.
enum status attach_graded_round(struct invocation *invocation, struct run *run);

// run_command.c
// Where the file blocks of the project at `path` read and save. It is empty, or ends with a slash.
const char *data_folder_of(struct invocation *invocation, const char *path);
// The run that the flags describe. Modes may be attached to it before begin_run.
struct run run_of_flags(struct invocation *invocation);
// Reads FILE, prepares the run and gives it a runner. end_run must follow in any case.
enum status begin_run(struct invocation *invocation, struct run *run);
// Makes the reply, and prints the build logs unless --json was given.
void end_run(struct invocation *invocation, struct run *run);
// Returns a descriptor that a signal makes readable, to stop runs.
int start_runner(struct invocation *invocation, const struct runner_options *options);

static inline double json_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

// trace_text.c
void print_trace(const json_t *reply);

// terminal.c. A project's text must not move the cursor or recolour the terminal, so this shows
// control characters as "?". It then ends the line.
void print_line(FILE *out, const char *format, ...) PRINTF_LIKE(2);
// Prints the diagnostics not yet shown to stderr, unless --json was given.
void print_diagnostics(struct invocation *invocation);
// Blocks the signals that ask a process to end, and returns a descriptor that they make readable.
int catch_stop_signals(void);
