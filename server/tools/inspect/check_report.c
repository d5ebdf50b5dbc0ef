#include "tools/inspect/check_report.h"

#include "base/unicode.h"

enum { MAX_LOG_BYTES = 32 * 1024 * 1024, MAX_BASES = 4096, MAX_PROGRESS_EVENTS = 100000 };

// Unset values come last, since the other faults explain them.
static void end_launch(struct check_report *report)
{
    struct logged message;
    for (int round = 0; report->facts.launch.kernel && round < 2; round++) {
        for (const char *at = buffer_text(&report->log); oclgrind_log_next(&at, &message);) {
            if ((message.kind == LOGGED_UNSET) == round)
                findings_add_logged(&report->findings, &report->facts, &message);
        }
    }
    buffer_finish(&report->log);
}

static void begin_launch(struct check_report *report, const struct event *event)
{
    struct compilation *compilation = report->findings.compilation;
    end_launch(report);
    arena_finish(&report->launch_arena);
    report->facts = (struct launch_facts){0};
    report->items_started = 0;
    report->is_in_launch = true;
    struct launch *launch = &report->facts.launch;
    report->is_damaged |= !launch_parse(launch, &report->launch_arena, compilation, event);
    if (launch->kernel && !report->smaller)
        report->smaller = smaller_settings(&compilation->program, launch, report->settings);
}

static void add_fault(struct check_report *report, const struct event *event)
{
    // runtime/launcher/check.cpp writes it.
    struct {
        uint64_t site, count;
        int64_t numbers[MAX_RANK + 2];
    } fault = {UINT64_MAX, 0, {0}};
    if (event->text_length == sizeof fault)
        memcpy(&fault, event->text, sizeof fault);
    const struct site *site = probes_site(&report->findings.compilation->probes, fault.site);
    struct launch_facts *facts = &report->facts;
    if (!site || (!site->is_host && !facts->launch.kernel)) {
        report->is_damaged = true;
    } else if (site->kind != PROBE_BASE) {
        findings_add_fault(&report->findings, facts, site, (uint32_t)fault.count, fault.numbers);
    } else if (facts->bases.count < MAX_BASES) {
        struct base *base = arena_alloc(&report->launch_arena, sizeof *base);
        *base = base_at(&facts->launch, site, (uint64_t)fault.numbers[MAX_RANK]);
        list_add(&report->launch_arena, &facts->bases, base);
    }
}

static json_t *progress_of(struct check_report *report, double started)
{
    const struct launch *launch = &report->facts.launch;
    // A launch that is over at the first look was not worth showing.
    if (!launch->kernel || started <= report->items_started || started >= launch_item_count(launch))
        return NULL;
    report->items_started = started;
    if (report->progress_count++ >= MAX_PROGRESS_EVENTS)
        return NULL;
    return json_pack("{so sf sf sO*}", "kernel", json_from_text(launch->kernel->symbol->name),
                     "done", started, "total", launch_item_count(launch), "smaller",
                     report->smaller);
}

json_t *check_report_add(struct check_report *report, const struct event *event)
{
    if (text_equal(event->name, "probed")) {
        begin_launch(report, event);
    } else if (text_equal(event->name, "fault")) {
        add_fault(report, event);
    } else if (text_equal(event->name, "check-log")) {
        report->log_bytes += event->text_length;
        report->is_damaged |= report->log_bytes > MAX_LOG_BYTES;
        if (report->log_bytes <= MAX_LOG_BYTES)
            buffer_add(&report->log, event->text, event->text_length);
    } else if (text_equal(event->name, "checked")) {
        report->is_in_launch = false;
    } else if (text_equal(event->name, "progress")) {
        return progress_of(report, event->number);
    }
    return NULL;
}

bool check_report_has_findings(struct check_report *report)
{
    end_launch(report);
    return report->findings.items.count > 0;
}

static void report_unfinished_launch(struct check_report *report)
{
    struct diagnostics *diagnostics = &report->findings.compilation->diagnostics;
    const struct launch *launch = &report->facts.launch;
    struct buffer flags = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (report->smaller, name, value)
        buffer_printf(&flags, "%s%s=%lld", flags.length > 0 ? ", " : "", name,
                      json_integer_value(value));
    report_error(
        diagnostics, launch->origin, "check-incomplete",
        "The check ended at work-item %.0f of %.0f in “%s”, so the rest is not checked. %s",
        report->items_started, launch_item_count(launch), launch->kernel->symbol->name,
        report->smaller ? translate_printf(diagnostics, "Try it with “%s”.", buffer_text(&flags))
                        : translate(diagnostics, "A check is slow, so try it on less data."));
    if (report->smaller)
        diagnostics_add_details(diagnostics, json_pack("{s{ss sO}}", "mend", "kind", "smaller",
                                                       "set", report->smaller));
    buffer_finish(&flags);
}

void check_report_finish(struct check_report *report, bool has_ended)
{
    struct diagnostics *diagnostics = &report->findings.compilation->diagnostics;
    end_launch(report);
    findings_report(&report->findings);
    if (report->is_in_launch && report->facts.launch.kernel)
        report_unfinished_launch(report);
    else if (!has_ended || report->is_damaged)
        report_error(
            diagnostics, NULL, "check-incomplete",
            "The check did not get to the end of the program, so there may be more problems.");
    else if (report->findings.is_capped)
        report_error(
            diagnostics, NULL, "check-incomplete",
            "The check saw so many repeats that it stopped looking. Mend what it found, or "
            "use less data, and check again.");
    json_decref(report->smaller);
    arena_finish(&report->launch_arena);
}
