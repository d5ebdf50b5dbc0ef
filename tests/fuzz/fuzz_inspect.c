// What a checked or traced program sends back. The first byte chooses the
// kind of event, and the rest is its text.
#include "base/embedded.h"
#include "compiler/compile.h"
#include "preview.h"
#include "target.h"
#include "tools/inspect/check_report.h"
#include "tools/inspect/timeline.h"
#include "tools/inspect/trace_report.h"

static const char *const names[] = {"trace", "left-out", "faults", "shadowing", "call", "span"};

// As runtime/launcher/launches.cpp describes it.
static const struct {
    int64_t number, rank, items[3], first[3], group[3], argument_count, shapes[3][3];
    char name[10];
} launch = {1,           1, {128, 1, 1}, {0}, {64, 1, 1}, 3, {{100, 1, 1}, {2, 1, 1}, {256, 1, 1}},
            "sum_groups"};

static void read_as_trace(struct compilation *compilation, const struct event *events,
                          bool lists_items)
{
    struct trace_options options = {.wants_speed = true, .lists_items = lists_items};
    struct trace_report report = {.compilation = compilation, .options = options};
    REQUIRE(trace_report_begin(&report));
    trace_report_add(&report, &events[0]);
    REQUIRE(report.launch.kernel);
    trace_report_add(&report, &events[1]);
    json_t *members = trace_report_finish(&report, NULL, true);
    REQUIRE(json_object_size(members) == 3);
    json_decref(members);
}

static void read_as_check(struct compilation *compilation, const struct event *events)
{
    struct list settings = {0};
    struct check_report report;
    check_report_init(&report, compilation, CHECK_COMPLETE, &settings);
    for (int i = 0; i < 2; i++)
        json_decref(check_report_add(&report, &events[i]));
    json_decref(check_report_finish(&report, CHECK_CUT_OFF));
    // The launch never said that it had ended.
    REQUIRE(compilation->diagnostics.error_count > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    size_t kind = data[0] % COUNT_OF(names);
    struct event events[] = {
        {"", "", 0, 0, (const char *)&launch,
         offsetof(__typeof__(launch), name) + sizeof launch.name},
        {"", "", 0, size % 16 < 8, (const char *)data + 1, size - 1},
    };
    const char *first = kind == 0 ? "probed" : "shadowing";
    memcpy(events[0].name, first, strlen(first));
    memcpy(events[1].name, names[kind], strlen(names[kind]));

    const struct embedded_file *project = embedded_find("examples/reduction.xml");
    struct compilation compilation;
    compilation_init(&compilation, built_in_catalogue());
    compilation.probes.checks = true;
    compilation.probes.traces = kind == 0;
    compilation_check(&compilation, project->start, embedded_size(project));
    REQUIRE(compilation_emit(&compilation) == STATUS_OK);
    if (kind == 0)
        read_as_trace(&compilation, events, size % 8 == 1);
    else
        read_as_check(&compilation, events);
    json_t *timeline = timeline_create();
    timeline_add(timeline, &compilation.host, &events[1]);
    json_decref(timeline);

    json_t *reply = diagnostics_reply(&compilation.diagnostics);
    REQUIRE(json_array_size(json_object_get(reply, "diagnostics")) ==
            compilation.diagnostics.items.count);
    json_decref(reply);
    compilation_finish(&compilation);
    return 0;
}
