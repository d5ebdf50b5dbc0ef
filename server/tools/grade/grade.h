// Marks submissions against a lesson's solution, on random inputs that a seed gives.
//
// A lesson is a folder of files (lesson.h), whose lesson.json is its rubric (rubric.h). First, a
// project's blocks are held to the rubric's rules, which needs no run (assignment.h). Then it runs
// twice on a CPU, under a test harness (harness.h) that supplies its inputs and compares its
// outputs with the solution's. The first run is a complete check of every round. The second repeats
// the last round to count launches and traffic, for the lesson's budget (budget.h). After a wrong
// element, the second repeats that element's round instead, to find what wrote it (last_writer.h).
#pragma once

#include "tools/grade/assignment.h"
#include "tools/grade/harness.h"

// Holds pointers to itself, so it must not be copied. All of it is in the arena of `owner`.
struct grader {
    struct compilation *owner; // gets the faults of the lesson and of the machine
    struct assignment assignment;
    struct runner *runner;
    int cancel_descriptor;
    bool is_on_cpu;
    struct answer_key key;
    const char *solution_code;   // as it was checked; null until it has passed
    bool is_solution_seen_whole; // its check left nothing out
};

uint32_t grader_fresh_seed(void);
// False unless the text is a whole number from 0 to UINT32_MAX.
bool grader_parse_seed(const char *text, uint32_t *seed);

// False if the lesson is faulty. Set `runner` and `cancel_descriptor`, and choose the device,
// before the calls below.
bool grader_init(struct grader *grader, struct lesson *lesson, uint32_t seed,
                 struct compilation *owner);
// Takes the first CPU of the list, since that gives like marks on every machine and leaves the GPUs
// to other runs. Without one, it takes a program's usual device. Returns what the runs may use.
struct device_use grader_choose_device(struct grader *grader, const json_t *devices);
// Runs the solution. grader_mark does that itself, once a submission needs it.
enum status grader_solve(struct grader *grader);
// {"passed", "message", "diagnostics", "seed"}, and perhaps "mismatch". If the lesson or the
// machine is at fault, or the grading was stopped, it has "graded": false.
json_t *grader_mark(struct grader *grader, const char *xml, size_t length);
// The result of what did not pass for these errors.
json_t *grader_refusal(const struct grader *grader, const struct diagnostics *errors);
// The same for the errors of `owner`, with "graded": false.
json_t *grader_failure(const struct grader *grader);
