// Finds a launch that would race in plain OpenCL. No run shows it, since the runtime adds the wait.
#include "tools/grade/block_rules.h"

#include "compiler/analysis/pending.h"

static void report_race(const struct hazard *hazard, struct diagnostics *diagnostics)
{
    if (diagnostics->error_count == 0)
        report_error(diagnostics, hazard->use->origin, "race",
                     "In plain OpenCL this launch could use “%s” before an earlier launch is done "
                     "with it. Record that launch in an event, and wait for the event between the "
                     "two, on this queue.",
                     hazard->array->name);
}

// A right answer must never fail, so each block is taken once, and any branch's wait is trusted.
void waits_report(const struct program *program, struct diagnostics *diagnostics)
{
    static const struct hazard_search search = {.pending_kind = COMMAND_LAUNCH,
                                                .report = report_race};
    pending_find_hazards(program->host, &search, diagnostics);
}
