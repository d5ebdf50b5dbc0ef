#include "tools/inspect/check_report.h"

#include "base/unicode.h"

#include <math.h>

enum { MAX_FAULTS_OF_A_LAUNCH = 16 * FAULT_RECORDS, MAX_PROGRESS_EVENTS = 100000 };

void check_report_init(struct check_report *report, struct compilation *compilation,
                       enum check_depth depth, const struct list *settings)
{
    *report = (struct check_report){.depth = depth,
                                    .settings = settings,
                                    .findings.compilation = compilation,
                                    .coverage.compilation = compilation};
}

static void end_launch(struct check_report *report)
{
    findings_add_launch(&report->findings, &report->launch, &report->faults);
    report->faults = (struct list){0};
    report->launch = (struct launch){0};
    arena_finish(&report->launch_arena);
}

// The shadowed form and the launch itself each tell of their faults.
static void turn_to_launch(struct check_report *report, const struct event *event)
{
    struct compilation *compilation = report->findings.compilation;
    struct arena scratch = {0};
    struct launch next;
    report->is_damaged |= !launch_parse(&next, &scratch, compilation, event);
    arena_finish(&scratch);
    if (next.kernel == report->launch.kernel && next.number == report->launch.number)
        return;
    end_launch(report);
    launch_parse(&report->launch, &report->launch_arena, compilation, event);
}

static void begin_shadowing(struct check_report *report, const struct event *event)
{
    turn_to_launch(report, event);
    report->is_shadowing = true;
    report->share_done = 0;
    if (report->launch.kernel && !report->smaller)
        report->smaller = smaller_settings(&report->findings.compilation->program, &report->launch,
                                           report->settings);
}

static void add_faults(struct check_report *report, const struct event *event)
{
    const struct probes *probes = &report->findings.compilation->probes;
    struct fault_record record;
    report->is_damaged |= event->text_length % sizeof record != 0;
    for (size_t at = 0; at + sizeof record <= event->text_length; at += sizeof record) {
        memcpy(&record, event->text + at, sizeof record);
        const struct site *site = probes_site(probes, record.site);
        if (!site ||
            !(site_is_test(site) || site->kind == PROBE_USE || site->kind == PROBE_ACCESS) ||
            (!site->is_host && !report->launch.kernel))
            report->is_damaged = true;
        else if (site->is_host)
            findings_add_test(&report->findings, NULL, site, &record);
        else if (report->faults.count < MAX_FAULTS_OF_A_LAUNCH)
            list_add(
                &report->launch_arena, &report->faults,
                memcpy(arena_alloc(&report->launch_arena, sizeof record), &record, sizeof record));
    }
}

static json_t *progress_of(struct check_report *report, double share)
{
    const struct launch *launch = &report->launch;
    if (!launch->kernel || !(share > report->share_done && share < 1))
        return NULL;
    report->share_done = share;
    if (report->progress_count++ >= MAX_PROGRESS_EVENTS)
        return NULL;
    double total = launch_item_count(launch);
    return json_pack("{so sf sf sO*}", "kernel", json_from_text(launch->kernel->symbol->name),
                     "done", ceil(share * total), "total", total, "smaller", report->smaller);
}

json_t *check_report_add(struct check_report *report, const struct event *event)
{
    coverage_add(&report->coverage, event);
    if (text_equal(event->name, "faulty")) {
        turn_to_launch(report, event);
    } else if (text_equal(event->name, "faults")) {
        add_faults(report, event);
    } else if (text_equal(event->name, "round-race")) {
        report->is_damaged |= !findings_add_round_race(&report->findings, event);
    } else if (text_equal(event->name, "shadowing")) {
        begin_shadowing(report, event);
    } else if (text_equal(event->name, "shadowed")) {
        report->is_shadowing = false;
        report->shadowed_ms += isfinite(event->number) ? fmin(event->number, INT32_MAX) : 0;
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

static void report_unfinished_launch(struct check_report *report, const struct launch *launch)
{
    struct diagnostics *diagnostics = &report->findings.compilation->diagnostics;
    struct buffer flags = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (report->smaller, name, value)
        buffer_printf(&flags, "%s%s=%lld", flags.length > 0 ? ", " : "", name,
                      json_integer_value(value));
    double total = launch_item_count(launch);
    report_error(
        diagnostics, launch->origin, "check-incomplete",
        "The check ended at work-item %.0f of %.0f in “%s”, so the rest is not checked. %s",
        ceil(report->share_done * total), total, launch->kernel->symbol->name,
        report->smaller ? translate_printf(diagnostics, "Try it with “%s”.", buffer_text(&flags))
                        : translate(diagnostics, "A check is slow, so try it on less data."));
    if (report->smaller)
        diagnostics_add_details(diagnostics, json_pack("{s{ss sO}}", "mend", "kind", "smaller",
                                                       "set", report->smaller));
    buffer_finish(&flags);
}

json_t *check_report_finish(struct check_report *report, enum check_ending ending)
{
    struct diagnostics *diagnostics = &report->findings.compilation->diagnostics;
    struct launch last = report->launch;
    bool has_findings = check_report_has_findings(report);
    findings_report(&report->findings);
    bool is_cut_off = ending == CHECK_CUT_OFF && report->depth == CHECK_COMPLETE;
    if (is_cut_off && report->is_shadowing && last.kernel)
        report_unfinished_launch(report, &last);
    else if (is_cut_off || report->is_damaged ||
             (ending == CHECK_STOPPED_AT_FAULT &&
              (!has_findings || report->depth == CHECK_COMPLETE)))
        report_error(
            diagnostics, NULL, "check-incomplete",
            "The check did not get to the end of the program, so there may be more problems.");
    json_t *left_out = coverage_finish(&report->coverage, ending == CHECK_ENDED);
    // Raw text and idle kernels are the program's own doing, and no depth of check would see them.
    if (report->depth == CHECK_COMPLETE && report->coverage.failure)
        report_error(diagnostics, report->coverage.failure_origin, "check-incomplete", "%.*s",
                     (int)strlen(report->coverage.failure), report->coverage.failure);
    json_decref(report->smaller);
    json_t *reply =
        json_pack("{sb so}", "complete", ending == CHECK_ENDED && json_array_size(left_out) == 0,
                  "left_out", left_out);
    if (report->depth == CHECK_COMPLETE)
        json_object_set_new(reply, "shadowed_ms", json_real(report->shadowed_ms));
    return reply;
}
