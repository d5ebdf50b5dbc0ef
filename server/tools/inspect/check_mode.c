// A check as a mode of a run.
#include "tools/inspect/inspect.h"

#include "runtime/common/checks.h"

static enum status begin_check(struct run *run, void *state)
{
    const struct check_report *report = state;
    run_set_variable(run, "BLOCKCL_CHECK", "1");
    if (report->depth != CHECK_BUDGETED)
        run_set_variable(
            run, report->depth == CHECK_COMPLETE ? "BLOCKCL_CHECK_ALL" : "BLOCKCL_TIME_BARE", "1");
    run_add_file(run, PLAN_FILE, run->compilation->check_plan);
    return STATUS_OK;
}

static void on_check_event(struct run *run, void *report, const struct event *event)
{
    run->result.has_stopped_at_fault |= text_equal(event->name, "fault-stop");
    json_t *progress = check_report_add(report, event);
    if (progress)
        run_publish(&run->client, "progress", progress);
}

static void end_check(struct run *run, void *report, bool has_ended)
{
    // Before the host program runs, a failure says all that there is to say.
    enum check_ending ending = has_ended                          ? CHECK_ENDED
                               : !run->result.has_started         ? CHECK_NEVER_BEGAN
                               : run->result.has_stopped_at_fault ? CHECK_STOPPED_AT_FAULT
                               : run->result.lost_reader          ? CHECK_LOST_READER
                                                                  : CHECK_CUT_OFF;
    run_add_to_reply(run, json_pack("{so}", "check", check_report_finish(report, ending)));
}

struct check_report *check_attach(struct run *run, enum check_depth depth)
{
    struct check_report *report = arena_alloc(&run->compilation->arena, sizeof *report);
    check_report_init(report, run->compilation, depth, &run->settings);
    run->compilation->probes.checks = true;
    run_attach(run, (struct run_mode){begin_check, on_check_event, end_check, report});
    return report;
}
