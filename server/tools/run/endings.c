// Says why a run ended, where the program could not say so itself.
#include "tools/run/execution.h"

#include "tools/run/build_log.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const char *explain_signal(int signal_number)
{
    switch (signal_number) {
    case SIGFPE:
    case SIGILL:
        return "The usual cause is a quotient or remainder by zero.";
    case SIGKILL:
        return "The usual cause is that the computer ran out of memory.";
    default:
        return "The usual causes are a kernel that uses an index outside its array, and a function "
               "that calls itself without end.";
    }
}

static void report_limit(struct diagnostics *diagnostics, const char *subject, enum ending ending,
                         const struct limits *limits)
{
    if (ending == ENDING_MEMORY_LIMIT)
        report_error(diagnostics, NULL, "memory-limit",
                     "%s was stopped at its memory limit of %g MB. Use less, or start blockcl with "
                     "a higher --max-memory.",
                     subject, limits->memory_mb);
    else if (ending == ENDING_PROCESS_LIMIT)
        report_error(diagnostics, NULL, "process-limit",
                     "%s was stopped at its limit of %g processes and threads. Start fewer, or "
                     "start blockcl with a higher --max-processes.",
                     subject, limits->processes);
    else if (ending == ENDING_DISK_LIMIT)
        report_error(
            diagnostics, NULL, "disk-limit",
            "%s was stopped at its disk limit of %g MB. Save less, or start blockcl with a "
            "higher --max-disk.",
            subject, limits->disk_mb);
    else
        report_error(diagnostics, NULL, "output-limit",
                     "%s was stopped at its output limit of %g MB. Print less, save large arrays "
                     "to a file, or start blockcl with a higher --max-output.",
                     subject, limits->output_mb);
}

static enum status report(struct execution *execution, const char *subject, struct outcome outcome,
                          const struct limits *limits)
{
    struct diagnostics *diagnostics = &execution->run->compilation->diagnostics;
    switch (outcome.ending) {
    case ENDING_NOT_STARTED:
        report_error(diagnostics, NULL, "cannot-start", "%s could not start: %s.", subject,
                     strerror(outcome.code));
        return STATUS_MACHINE_LACKS;
    case ENDING_EXITED:
        report_error(diagnostics, NULL, "crash", "%s ended with status %d.", subject, outcome.code);
        break;
    case ENDING_SIGNALLED:
        report_error(diagnostics, NULL, "crash", "%s crashed (%s). %s", subject,
                     strsignal(outcome.code), explain_signal(outcome.code));
        break;
    case ENDING_TIME_LIMIT:
        if (execution->result->has_started)
            report_error(diagnostics, NULL, "timeout",
                         "%s was stopped at its time limit of %g s. Look for a loop that never "
                         "ends, or start blockcl with a higher --timeout.",
                         subject, limits->seconds);
        else
            report_error(diagnostics, NULL, "timeout",
                         "%s was stopped at its time limit of %g s. Make the program smaller, or "
                         "start blockcl with a higher --build-timeout.",
                         subject, limits->seconds);
        break;
    case ENDING_CANCELLED:
        report_error(diagnostics, NULL, "stopped", "The run was stopped.");
        break;
    default:
        report_limit(diagnostics, subject, outcome.ending, limits);
    }
    return STATUS_PROJECT_FAULT;
}

static enum status report_host_failure(struct execution *execution)
{
    struct outcome outcome = execution->host.outcome;
    if (outcome.ending != ENDING_EXITED && outcome.ending != ENDING_SIGNALLED)
        return report(execution, "The C++ compiler", outcome, &execution->host.watch.limits);
    struct compilation *compilation = execution->run->compilation;
    const char *log = buffer_text(&execution->result->host_log);
    // A compiler that got as far as the program names it.
    if (outcome.ending == ENDING_EXITED && !strstr(log, "host.")) {
        report_error(&compilation->diagnostics, NULL, "no-compiler",
                     "The C++ compiler does not work; the host build log says why. It needs C++17: "
                     "on Debian, the package g++.");
        return STATUS_MACHINE_LACKS;
    }
    report_error(&compilation->diagnostics, build_log_blame(log, "host.cpp", &compilation->host),
                 "build-failed", "The host program did not build. %s",
                 outcome.ending == ENDING_EXITED ? "Its build log says why."
                                                 : "The compiler crashed.");
    return STATUS_PROJECT_FAULT;
}

enum status ending_report(struct execution *execution, struct outcome outcome)
{
    struct diagnostics *diagnostics = &execution->run->compilation->diagnostics;
    if (!outcome_is_success(execution->host.outcome) &&
        execution->host.outcome.ending != ENDING_CANCELLED)
        return report_host_failure(execution);
    if (execution->output_error && execution->output_error != EPIPE) {
        report_error(diagnostics, NULL, "write-failed",
                     "The program's output could not be written.");
        return STATUS_PROJECT_FAULT;
    }
    if (execution->result->has_stopped_at_fault && outcome.ending == ENDING_EXITED)
        return STATUS_PROJECT_FAULT;
    execution->result->lost_reader = execution->output_error == EPIPE;
    if (outcome_is_success(outcome) || execution->result->lost_reader)
        return execution->has_explained ? STATUS_PROJECT_FAULT : STATUS_OK;
    if (execution->files.missed_folder)
        report_error(diagnostics, NULL, "bad-input",
                     "A class server has no folder to read files from. Make the array an input, "
                     "and drop the file on it.");
    if (outcome.ending == ENDING_EXITED && execution->has_explained &&
        outcome.code <= STATUS_MACHINE_LACKS)
        return (enum status)outcome.code;
    bool was_building = !execution->result->has_started &&
                        execution->request->device_use.has_kernels &&
                        outcome.ending != ENDING_NOT_STARTED;
    return report(execution, was_building ? "The kernel's compiler" : "The program", outcome,
                  &execution->watch.limits);
}
