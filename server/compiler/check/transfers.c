// Warns where the host touches an array whose transfer has not ended. The runtime keeps that safe
// by waiting after all, but the same steps in plain OpenCL would give wrong data.
#include "compiler/check/checker.h"

#include "compiler/analysis/pending.h"

static void report_transfer(const struct hazard *hazard, struct diagnostics *diagnostics)
{
    report_warning(diagnostics, hazard->use->origin, "unfinished-transfer",
                   "“%s” may still be on its way %s, so the host must not %s yet. "
                   "Record the transfer in an event, and wait for the event before this block.",
                   hazard->array->name,
                   hazard->command_writes ? "from the device" : "to the device",
                   hazard->use_writes ? "change it" : "read it");
}

void check_transfers(struct checker *checker, const struct node *code)
{
    static const struct hazard_search search = {.pending_kind = COMMAND_TRANSFER,
                                                .follows_rounds = true,
                                                .separates_branches = true,
                                                .report = report_transfer};
    pending_find_hazards(code, &search, checker->diagnostics);
}
