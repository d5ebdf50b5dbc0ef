// A check as a mode of a run.
#include "tools/inspect/inspect.h"

// Each repeat of a fault is a message of half a kilobyte.
static const char most_messages[] = "10000";

static void add_to_wrapper(struct run *run, const char *word)
{
    list_add(&run->compilation->arena, &run->request.wrapper, word);
}

// The limits are as wide as any real device's, which a plain run holds a program to. With
// optimisation, correct kernels abort it. One thread makes its findings the same each time.
enum status inspect_use_oclgrind(struct run *run)
{
    const char *options[][2] = {
        {"--build-options", "-cl-opt-disable"}, {"--num-threads", "1"},
        {"--max-errors", most_messages},        {"--max-wgsize", "4096"},
        {"--local-mem-size", "1048576"},        {"--constant-mem-size", "1048576"},
        {"--global-mem-size", "2147483648"},
    };
    const char *oclgrind = process_find_program(&run->compilation->arena, "oclgrind");
    if (!oclgrind) {
        report_error(&run->compilation->diagnostics, NULL, "no-checker",
                     "A checked run needs Oclgrind. Install it: on Debian, the package oclgrind.");
        return STATUS_MACHINE_LACKS;
    }
    add_to_wrapper(run, oclgrind);
    for (size_t i = 0; i < 2 * COUNT_OF(options); i++)
        add_to_wrapper(run, options[i / 2][i % 2]);
    // Under it, the simulator is the only device.
    run->request.device = NULL;
    run->request.device_use.choice = "0";
    run->request.hides_gpus = true;
    return STATUS_OK;
}

static enum status begin_check(struct run *run, void *report)
{
    (void)report;
    enum status status = inspect_use_oclgrind(run);
    if (status != STATUS_OK)
        return status;
    add_to_wrapper(run, "--data-races");
    // It halves the speed, so it is left out where all memory starts with a value. Oclgrind 21
    // applies a copy's stride to both ends, and so loses track of what is set.
    const struct probes *probes = &run->compilation->probes;
    if (probes->strided_copy)
        report_warning(
            &run->compilation->diagnostics, probes->strided_copy, "check-incomplete",
            "The check cannot follow a copy with a stride, so it does not look for unset "
            "values in this program.");
    else if (probes->may_read_unset)
        add_to_wrapper(run, "--uninitialized");
    // A flag that many work-items raise would use up the messages.
    if (!probes->raises_flag)
        add_to_wrapper(run, "--uniform-writes");
    run_set_variable(run, "BLOCKCL_CHECK",
                     arena_printf(&run->compilation->arena, "%zu", probes->sites.count));
    return STATUS_OK;
}

static void on_check_event(struct run *run, void *report, const struct event *event)
{
    json_t *progress = check_report_add(report, event);
    if (progress)
        run_publish(&run->client, "progress", progress);
}

static void end_check(struct run *run, void *report, bool has_ended)
{
    // Before the host program runs, a failure says all that there is to say.
    check_report_finish(report, has_ended || !run->result.has_started);
}

struct check_report *check_attach(struct run *run)
{
    struct check_report *report = arena_alloc(&run->compilation->arena, sizeof *report);
    *report =
        (struct check_report){.findings.compilation = run->compilation, .settings = &run->settings};
    run->compilation->probes.purpose = PROBES_CHECK;
    run_attach(run, (struct run_mode){begin_check, on_check_event, end_check, report});
    return report;
}
