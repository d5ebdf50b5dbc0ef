// A trace and a timeline as modes of a run.
#include "tools/inspect/inspect.h"

#include "tools/inspect/timeline.h"

void inspect_add_traced_kernels(struct run *run)
{
    run_add_file(run, "traced.cl", buffer_text(&run->compilation->traced.text));
}

static enum status begin_trace(struct run *run, void *report)
{
    const char *choice = trace_report_begin(report);
    if (!choice)
        return STATUS_PROJECT_FAULT;
    run_set_variable(run, "BLOCKCL_TRACE", choice);
    inspect_add_traced_kernels(run);
    return STATUS_OK;
}

static void on_trace_event(struct run *run, void *report, const struct event *event)
{
    (void)run;
    trace_report_add(report, event);
}

static void end_trace(struct run *run, void *report, bool has_ended)
{
    run_add_to_reply(run, trace_report_finish(report, run->result.launches, has_ended));
}

void trace_attach(struct run *run, struct trace_options options)
{
    struct trace_report *report = arena_alloc(&run->compilation->arena, sizeof *report);
    *report = (struct trace_report){.compilation = run->compilation, .options = options};
    run->compilation->probes.traces = true;
    run_attach(run, (struct run_mode){begin_trace, on_trace_event, end_trace, report});
}

static enum status begin_timeline(struct run *run, void *state)
{
    (void)state;
    run_set_variable(run, "BLOCKCL_TIMELINE", "1");
    run_add_to_reply(run, json_pack("{so}", "timeline", timeline_create()));
    return STATUS_OK;
}

static void on_timeline_event(struct run *run, void *state, const struct event *event)
{
    (void)state;
    timeline_add(json_object_get(run->result.members, "timeline"), &run->compilation->host, event);
}

void timeline_attach(struct run *run)
{
    run_attach(run, (struct run_mode){.begin = begin_timeline, .on_event = on_timeline_event});
}
