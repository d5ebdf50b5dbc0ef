#include "tools/inspect/trace_report.h"

#include "base/unicode.h"
#include "tools/inspect/findings.h"
#include "tools/inspect/speed.h"
#include "tools/inspect/values.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_TRACES = 17, MAX_LISTED_BYTES = 24 * 1024 * 1024 };

// The editor finds a site by its number, so those that record no step have names too.
static const char *const kind_names[] = {
    [PROBE_BASE] = "base",       [PROBE_SET] = "set",       [PROBE_READ] = "read",
    [PROBE_WRITE] = "write",     [PROBE_UPDATE] = "update", [PROBE_ATOMIC] = "atomic",
    [PROBE_VALUE] = "value",     [PROBE_BRANCH] = "branch", [PROBE_LOOP] = "loop",
    [PROBE_BARRIER] = "barrier", [PROBE_USE] = "use",       [PROBE_ACCESS] = "access",
};

static const char *kind_of(const struct site *site)
{
    if (site_is_test(site))
        return "fault";
    return site->kind == PROBE_BRANCH && site->is_generated ? "range" : kind_names[site->kind];
}

bool trace_options_parse_item(struct trace_options *options, const char *text)
{
    for (int d = 0; d < MAX_RANK; d++)
        options->item[d] = -1;
    for (int d = 0; text && d < MAX_RANK && isdigit((unsigned char)*text); d++) {
        char *end = NULL;
        options->item[d] = strtoll(text, &end, 10);
        if (*end != ',')
            return !*end;
        text = end + 1;
    }
    return !text;
}

// The fills that lowering makes have no block of their own to show.
static int interest_in(const struct symbol *kernel)
{
    return kernel->launches.count == 0 || kernel->pattern   ? 0
           : !kernel->is_generated                          ? 3
           : text_starts_with(kernel->name, "fill_random_") ? 1
                                                            : 2;
}

static bool wants_steps(const struct trace_options *options)
{
    return !options->wants_speed || options->kernel || options->launch > 0 || options->item[0] >= 0;
}

static const char *encode_choice(const struct trace_options *options,
                                 struct compilation *compilation)
{
    const struct node *kernels = compilation->program.kernels;
    const struct symbol *chosen = NULL;
    for (size_t i = 0; i < node_count(kernels); i++) {
        const struct symbol *kernel = node_at(kernels, i)->symbol;
        if (options->kernel ? text_equal(options->kernel, kernel->name) ||
                                  text_equal(options->kernel, kernel->code_name)
                            : interest_in(kernel) > (chosen ? interest_in(chosen) : 0))
            chosen = kernel;
    }
    // A program that only moves data still has a timeline.
    if (!chosen && !wants_steps(options))
        return "1 0 -1 -1 -1 -";
    if (!chosen && options->kernel)
        report_error(&compilation->diagnostics, NULL, "no-trace", "There is no kernel called “%s”.",
                     options->kernel);
    else if (!chosen)
        report_error(&compilation->diagnostics, NULL, "no-trace",
                     "There is nothing to trace. Add a parallel loop, or launch a kernel.");
    return chosen ? arena_printf(compilation->diagnostics.arena, "%d %lld %lld %lld %lld %s",
                                 options->wants_speed, (long long)options->launch,
                                 (long long)options->item[0], (long long)options->item[1],
                                 (long long)options->item[2], chosen->code_name)
                  : NULL;
}

const char *trace_report_begin(struct trace_report *report)
{
    const char *choice = encode_choice(&report->options, report->compilation);
    if (!choice)
        return NULL;
    report->members = json_pack("{s[] sn}", "steps", "trace");
    if (report->options.wants_speed)
        json_object_set_new(report->members, "kernels", json_array());
    return choice;
}

static json_t *take_text(struct buffer *text)
{
    json_t *json = json_from_bytes(buffer_text(text), text->length);
    buffer_finish(text);
    return json;
}

// A fault has the words of a finding in place of a value.
static void describe_outcome(struct buffer *out, const struct trace_report *report,
                             const struct traced_item *item, const struct step *step)
{
    if (!site_is_test(step->site)) {
        step_describe_value(out, step);
        return;
    }
    struct fault_record record = step_fault(step, item);
    buffer_add_text(
        out, describe_failed_test(report->compilation, &report->launch, step->site, &record));
}

// Writes go to `steps`, and everything to the result.
static json_t *list_events(const struct trace_report *report, const struct traced_item *item,
                           json_t *steps)
{
    json_t *events = json_array();
    for (const struct step *step = item->steps; step < item->steps + item->step_count; step++) {
        const struct site *site = step->site;
        struct buffer name = {0};
        struct buffer text = {0};
        step_describe_place(&name, step);
        describe_outcome(&text, report, item, step);
        json_t *event =
            json_pack("{so so ss so}", "block", origin_to_json(site->origin), "name",
                      take_text(&name), "kind", kind_of(site), "text", take_text(&text));
        json_array_append_new(events, event);
        if (site->kind != PROBE_SET && site->kind != PROBE_WRITE && site->kind != PROBE_UPDATE)
            continue;
        json_array_append_new(
            steps,
            json_pack("{sO sO so}", "block", json_object_get(event, "block"), "name",
                      json_object_get(event, "name"), "value",
                      step->value ? value_to_json(site->type, step->value, step_value_length(step))
                                  : json_incref(json_object_get(event, "text"))));
    }
    return events;
}

// Users' names must not add a column or a line.
static void add_column(struct buffer *lines, struct buffer *text)
{
    buffer_add_char(lines, '\t');
    size_t start = lines->length;
    buffer_add_text(lines, buffer_text(text));
    buffer_finish(text);
    for (char *at = lines->bytes + start; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
}

// A line for each step: site, array's site, index, value and place. As JSON arrays they would take
// ten times the memory.
static json_t *list_item(const struct trace_report *report, const struct traced_item *item,
                         size_t *room)
{
    struct buffer lines = {0};
    size_t count = 0;
    for (; count < item->step_count && lines.length < *room; count++) {
        const struct step *step = &item->steps[count];
        bool is_access = step->base && step->site->kind != PROBE_SET;
        buffer_printf(&lines, "%zu\t%lld\t%lld", step->site->number,
                      is_access ? (long long)step->base->site->number : -1,
                      is_access ? (long long)base_index(step->base, step->address) : 0);
        struct buffer value = {0};
        struct buffer place = {0};
        describe_outcome(&value, report, item, step);
        step_describe_place(&place, step);
        add_column(&lines, &value);
        add_column(&lines, &place);
        buffer_add_char(&lines, '\n');
    }
    *room -= lines.length < *room ? lines.length : *room;
    return json_pack("{so sI sb so}", "id", launch_sizes_to_json(&report->launch, item->id), "slot",
                     (json_int_t)item->slot, "cut", item->is_cut || count < item->step_count,
                     "steps", take_text(&lines));
}

static json_t *list_arrays(const struct trace *trace)
{
    json_t *arrays = json_array();
    list_foreach (const struct base *base, &trace->bases) {
        json_t *shape = json_array();
        for (int axis = 0; axis < base->rank; axis++)
            json_array_append_new(shape, json_integer(base->sizes[axis]));
        json_array_append_new(arrays,
                              json_pack("{sI so ss so}", "site", (json_int_t)base->site->number,
                                        "name", json_from_text(base->site->name), "space",
                                        space_name(base->site->space), "shape", shape));
    }
    return arrays;
}

static json_t *list_window(const struct trace_report *report, const struct trace *trace)
{
    const struct probes *probes = &report->compilation->probes;
    json_t *sites = json_array();
    for (size_t i = 0; i < probes->sites.count; i++) {
        const struct site *site = probes_site(probes, i);
        json_array_append_new(sites, json_pack("{so ss}", "block", origin_to_json(site->origin),
                                               "kind", kind_of(site)));
    }
    json_t *items = json_array();
    size_t room = MAX_LISTED_BYTES;
    for (size_t i = 0; i < trace->items.count; i++)
        json_array_append_new(items, list_item(report, trace->items.items[i], &room));
    return json_pack("{so so so}", "sites", sites, "arrays", list_arrays(trace), "items", items);
}

static void add_chosen(struct trace_report *report, const struct trace *trace)
{
    const struct launch *launch = &trace->launch;
    const struct traced_item *picked = trace->items.items[0];
    json_t *json = json_pack("{sI so so so so so so sb}", "launch", (json_int_t)launch->number,
                             "kernel", json_from_text(launch->kernel->symbol->code_name), "block",
                             origin_to_json(launch->origin), "size",
                             launch_sizes_to_json(launch, launch->items), "first",
                             launch_sizes_to_json(launch, launch->first), "group",
                             launch_sizes_to_json(launch, launch->group), "item",
                             launch_sizes_to_json(launch, picked->id), "cut", picked->is_cut);
    if (report->options.lists_items)
        json_object_set_new(json, "window", list_window(report, trace));
    else
        json_object_set_new(json, "events",
                            list_events(report, picked, json_object_get(report->members, "steps")));
    json_object_set_new(report->members, "trace", json);
    if (picked->is_cut && wants_steps(&report->options))
        report_warning(&report->compilation->diagnostics, NULL, "trace-cut",
                       "The trace was cut after %zu steps of this work-item. It ran on to its end.",
                       picked->step_count);
}

static void report_missing_item(const struct trace_report *report)
{
    const struct launch *launch = &report->launch;
    struct arena *arena = report->compilation->diagnostics.arena;
    int64_t last[MAX_RANK];
    for (int d = 0; d < MAX_RANK; d++)
        last[d] = launch->first[d] + launch->items[d] - 1;
    report_error(&report->compilation->diagnostics, launch->origin, "no-trace",
                 "This launch has no such work-item. Pick one from %s to %s.",
                 launch_item_name(launch, arena, launch->first),
                 launch_item_name(launch, arena, last));
}

static void add_trace(struct trace_report *report, const struct event *event)
{
    bool is_chosen = event->number != 0 && !report->has_chosen;
    report->has_chosen |= is_chosen;
    struct arena arena = {0};
    struct trace trace = {.launch = report->launch};
    if (trace_parse(&trace, &arena, &report->compilation->probes, event)) {
        if (is_chosen)
            add_chosen(report, &trace);
        else if (report->options.wants_speed)
            json_array_append_new(json_object_get(report->members, "kernels"),
                                  speed_of(&trace, report->compilation, report->copy_rate));
    } else if (is_chosen && event->text_length == 0) {
        report_missing_item(report);
    } else if (is_chosen) {
        report_error(
            &report->compilation->diagnostics, report->launch.origin, "no-trace",
            "The trace is damaged. The usual cause is a write outside an array, in raw text "
            "or in an unchecked run.");
    }
    arena_finish(&arena);
}

void trace_report_add(struct trace_report *report, const struct event *event)
{
    if (text_equal(event->name, "probed")) {
        arena_finish(&report->launch_arena);
        launch_parse(&report->launch, &report->launch_arena, report->compilation, event);
    } else if (text_equal(event->name, "trace") && report->launch.kernel &&
               report->count++ < MAX_TRACES) {
        add_trace(report, event);
    } else if (text_equal(event->name, "copy-rate")) {
        report->copy_rate = event->number;
    }
}

// What the work-items asked of global memory, over the time of the launch itself.
static void add_rates(json_t *kernel, const json_t *launches)
{
    size_t index = (size_t)json_integer_value(json_object_get(kernel, "launch")) - 1;
    const json_t *time = json_object_get(json_array_get(launches, index), "ms");
    double ms = json_number_value(time);
    double bytes = json_number_value(json_object_get(kernel, "bytes")) *
                   json_number_value(json_object_get(kernel, "items"));
    json_object_set_new(kernel, "ms", time ? json_real(ms) : json_null());
    json_object_set_new(kernel, "gbps",
                        ms > 1e-9 && bytes > 0 ? json_real(bytes / ms / 1e6) : json_null());
}

json_t *trace_report_finish(struct trace_report *report, const json_t *launches, bool has_ended)
{
    json_t *kernels = json_object_get(report->members, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++)
        add_rates(json_array_get(kernels, i), launches);
    if (has_ended && !report->has_chosen && wants_steps(&report->options))
        report_error(
            &report->compilation->diagnostics, NULL, "no-trace",
            "The program never made this launch. It made %zu in all, so pick one of those.",
            json_array_size(launches));
    arena_finish(&report->launch_arena);
    return report->members;
}
