#include "tools/compare/compare.h"

#include "base/unicode.h"
#include "compiler/outline.h"
#include "compiler/settings.h"
#include "tools/compare/benchmark.h"

struct candidate {
    const struct compared_project *project;
    struct benchmark *benchmark;
    json_t *outline; // null if the project has errors
    struct measurement measurement;
};

struct comparison {
    struct benchmark_series series;
    struct diagnostics *diagnostics;
    struct candidate candidates[MAX_COMPARED];
    size_t count;
    const struct candidate *standard; // the one that the others are verified against, or null
};

// ---- What each project takes of the settings and files

enum name_kind { NAME_OF_PARAMETER, NAME_OF_INPUT, NAME_OF_ARRAY };

// The parameter or array that NAME=VALUE is for, or null.
static const json_t *find_named(const struct candidate *candidate, enum name_kind kind,
                                const char *setting)
{
    const json_t *all =
        json_object_get(candidate->outline, kind == NAME_OF_PARAMETER ? "parameters" : "arrays");
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *each = json_array_get(all, i);
        if (setting_value(setting, json_text_at(each, "name")) &&
            (kind != NAME_OF_INPUT || json_is_true(json_object_get(each, "input"))))
            return each;
    }
    return NULL;
}

static struct list those_for(const struct candidate *candidate, enum name_kind kind,
                             const struct list *settings, struct arena *arena)
{
    struct list own = {0};
    list_foreach (const char *setting, settings) {
        if (find_named(candidate, kind, setting))
            list_add(arena, &own, setting);
    }
    return own;
}

static const char *setting_of(const struct upload *upload, struct arena *arena)
{
    return arena_printf(arena, "%s=%s", upload->name, upload->file_name);
}

static void open_project(struct comparison *comparison, struct candidate *candidate)
{
    const struct compared_project *project = candidate->project;
    const struct run *model = comparison->series.model;
    struct benchmark *benchmark = candidate->benchmark = benchmark_create(&comparison->series);
    struct arena *arena = &benchmark->compilation.arena;
    struct run_request *request = &benchmark->run.request;
    benchmark->status = compilation_check(&benchmark->compilation, project->xml, project->length);
    if (benchmark->status == STATUS_OK && !candidate->outline)
        candidate->outline = outline_of(&benchmark->compilation);
    request->folder = project->folder;
    request->shown_folder = project->shown_folder;
    benchmark->run.settings = those_for(candidate, NAME_OF_PARAMETER, &model->settings, arena);
    request->inputs = those_for(candidate, NAME_OF_INPUT, &model->request.inputs, arena);
    request->uploads = (struct list){0};
    list_foreach (const struct upload *upload, &model->request.uploads) {
        if (find_named(candidate, NAME_OF_INPUT, setting_of(upload, arena)))
            list_add(arena, &request->uploads, upload);
    }
}

// A name that no project has is a mistake. One that some lack may be, since they then work on other
// data.
static void check_name(struct comparison *comparison, enum name_kind kind, const char *setting)
{
    struct buffer lacking = {0};
    bool is_known = false;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct candidate *candidate = &comparison->candidates[i];
        if (!candidate->outline || find_named(candidate, kind, setting))
            is_known = true;
        else
            buffer_printf(&lacking, "%s%s", lacking.length ? ", " : "", candidate->project->name);
    }
    struct diagnostics *diagnostics = comparison->diagnostics;
    const char *name = arena_copy(diagnostics->arena, setting, strcspn(setting, "="));
    const char *what = kind == NAME_OF_PARAMETER ? "a parameter"
                       : kind == NAME_OF_INPUT   ? "an input array"
                                                 : "a top-level array";
    if (!is_known && !strchr(setting, '='))
        report_error(diagnostics, NULL, "usage", "“%s” needs a name, “=” and a value.", setting);
    else if (!is_known)
        report_error(diagnostics, NULL, "usage", "None of the projects has %s called “%s”.", what,
                     name);
    else if (lacking.length > 0 && kind != NAME_OF_ARRAY)
        report_warning(diagnostics, NULL, "not-shared",
                       "“%s” is not %s of “%s”, so it has no effect there.", name, what,
                       buffer_text(&lacking));
    buffer_finish(&lacking);
}

static enum status check_names(struct comparison *comparison)
{
    const struct run *model = comparison->series.model;
    list_foreach (const char *setting, &model->settings)
        check_name(comparison, NAME_OF_PARAMETER, setting);
    list_foreach (const char *input, &model->request.inputs)
        check_name(comparison, NAME_OF_INPUT, input);
    list_foreach (const struct upload *upload, &model->request.uploads)
        check_name(comparison, NAME_OF_INPUT, setting_of(upload, comparison->diagnostics->arena));
    list_foreach (const char *output, &model->request.outputs)
        check_name(comparison, NAME_OF_ARRAY, output);
    return comparison->diagnostics->error_count == 0 ? STATUS_OK : STATUS_USAGE;
}

// ---- Verdicts

static bool is_set(const struct comparison *comparison, const char *name)
{
    list_foreach (const char *setting, &comparison->series.model->settings) {
        if (setting_value(setting, name))
            return true;
    }
    return false;
}

// Why the two may not have had the same inputs, or null.
static const char *find_other_input(const struct comparison *comparison,
                                    const struct candidate *candidate)
{
    struct diagnostics *diagnostics = comparison->diagnostics;
    const json_t *parameters = json_object_get(candidate->outline, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *own = json_array_get(parameters, i);
        const char *name = json_text_at(own, "name");
        const json_t *other = find_named(comparison->standard, NAME_OF_PARAMETER,
                                         arena_printf(diagnostics->arena, "%s=", name));
        if (other && !is_set(comparison, name) &&
            !text_equal(json_text_at(own, "type"), "layout") &&
            !text_equal(json_text_at(own, "value"), json_text_at(other, "value")))
            return translate_printf(
                diagnostics, "The parameter “%s” is %s here and %s there, so set it for both.",
                name, json_text_at(own, "value"), json_text_at(other, "value"));
    }
    return candidate->measurement.mismatch.is_input
               ? translate(diagnostics,
                           "This array is an input, so give both the same file for it.")
               : NULL;
}

static void start(struct comparison *comparison, struct candidate *candidate)
{
    struct measurement *measurement = &candidate->measurement;
    benchmark_start(candidate->benchmark, measurement, candidate->project->name);
    if (!comparison->standard && comparison->series.has_standard)
        comparison->standard = candidate;
    const char *advice = measurement->verdict == VERDICT_DIFFERS && comparison->standard
                             ? find_other_input(comparison, candidate)
                             : NULL;
    if (advice)
        measurement->reason =
            arena_printf(comparison->diagnostics->arena, "%s %s", measurement->reason, advice);
}

// Only the first project's blocks are those that a diagnostic's id stands for.
static enum status report_verdict(struct comparison *comparison, const struct candidate *candidate)
{
    struct diagnostics *diagnostics = comparison->diagnostics;
    const struct measurement *measurement = &candidate->measurement;
    const struct benchmark *benchmark = candidate->benchmark;
    const struct diagnostic *error = diagnostics_first_error(&benchmark->compilation.diagnostics);
    const char *name = candidate->project->name;
    if (error && candidate == comparison->candidates) {
        diagnostics_adopt_findings(diagnostics, &benchmark->compilation.diagnostics);
    } else if (measurement->verdict != VERDICT_TIMED) {
        const char *code = error ? arena_text(diagnostics->arena, error->code)
                           : measurement->verdict == VERDICT_DIFFERS ? "mismatch"
                                                                     : "not-compared";
        if (error && error->origin.line > 0)
            name = arena_printf(diagnostics->arena, "%s:%d", name, error->origin.line);
        report_error(diagnostics, NULL, code, "%.*s: %.*s", (int)strlen(name), name,
                     (int)strlen(measurement->reason), measurement->reason);
    } else {
        list_foreach (const char *array, &measurement->unmatched)
            report_warning(diagnostics, NULL, "not-compared",
                           "“%s” was not compared, since only one of “%s” and “%s” has it.", array,
                           comparison->standard->project->name, name);
    }
    return benchmark->status != STATUS_OK          ? benchmark->status
           : measurement->verdict != VERDICT_TIMED ? STATUS_PROJECT_FAULT
                                                   : STATUS_OK;
}

// Null unless one is clearly faster than each of the others whose results are right.
static const struct candidate *find_winner(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++) {
        const struct measurement *own = &comparison->candidates[i].measurement;
        size_t rivals = 0;
        size_t beaten = 0;
        for (size_t k = 0; own->verdict == VERDICT_TIMED && k < comparison->count; k++) {
            const struct measurement *other = &comparison->candidates[k].measurement;
            bool is_rival = k != i && other->verdict == VERDICT_TIMED;
            rivals += is_rival;
            beaten += is_rival && timing_is_faster(&own->timing, &other->timing);
        }
        if (rivals > 0 && beaten == rivals)
            return &comparison->candidates[i];
    }
    return NULL;
}

static void add_to_reply(const struct comparison *comparison, size_t count)
{
    json_t *candidates = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = &comparison->candidates[i];
        json_t *json = json_pack("{so so}", "name", json_from_text(candidate->project->name),
                                 "device", json_from_text(candidate->measurement.device));
        json_object_update_new(json, measurement_to_json(&candidate->measurement));
        json_array_append_new(candidates, json);
    }
    const struct candidate *winner = count > 0 ? find_winner(comparison) : NULL;
    run_add_to_reply(
        comparison->series.model,
        json_pack("{so so}", "candidates", candidates, "winner",
                  winner ? json_integer(winner - comparison->candidates) : json_null()));
}

// ---- The comparison

static void publish(const struct comparison *comparison, size_t done)
{
    run_publish(
        &comparison->series.model->client, "comparing",
        json_pack("{sI sI}", "done", (json_int_t)done, "total", (json_int_t)comparison->count));
}

static bool is_narrow_win(const struct comparison *comparison, const struct candidate *winner)
{
    const double clear_factor = 3;
    const double clear_ms = 0.1;
    for (size_t i = 0; winner && i < comparison->count; i++) {
        const struct measurement *other = &comparison->candidates[i].measurement;
        if (other != &winner->measurement && other->verdict == VERDICT_TIMED &&
            other->timing.median < clear_factor * winner->measurement.timing.median + clear_ms)
            return true;
    }
    return false;
}

// Where a process happens to get its memory and its cores bears on all of its repeats. So those
// of a second process join them, and widen the spread if that was the cause.
static void time_afresh(struct comparison *comparison)
{
    struct benchmark *benchmarks[MAX_COMPARED];
    struct timing earlier[MAX_COMPARED];
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        struct candidate *candidate = &comparison->candidates[i];
        if (candidate->measurement.verdict != VERDICT_TIMED)
            continue;
        earlier[count] = candidate->measurement.timing;
        benchmark_destroy(candidate->benchmark);
        open_project(comparison, candidate);
        candidate->measurement = (struct measurement){0};
        start(comparison, candidate);
        benchmarks[count++] = candidate->benchmark;
    }
    benchmarks_time(benchmarks, count);
    for (size_t i = 0; i < count; i++) {
        struct timing *timing = &benchmarks[i]->measurement->timing;
        for (size_t k = 0; k < timing->repeats; k++)
            timing_add(&earlier[i], timing->times[k]);
        if (timing->repeats > 0)
            *timing = earlier[i];
    }
}

// False if it had to end early.
static bool measure(struct comparison *comparison)
{
    struct benchmark *benchmarks[MAX_COMPARED];
    for (size_t i = 0; i < comparison->count; i++) {
        if (series_is_overdue(&comparison->series)) {
            report_error(comparison->diagnostics, NULL, "timeout",
                         "The comparison reached its time limit after %zu of %zu projects. Compare "
                         "fewer, or use less data.",
                         i, comparison->count);
            return false;
        }
        publish(comparison, i);
        if (!series_is_cancelled(&comparison->series))
            start(comparison, &comparison->candidates[i]);
        benchmarks[i] = comparison->candidates[i].benchmark;
    }
    publish(comparison, comparison->count);
    if (!series_is_cancelled(&comparison->series))
        benchmarks_time(benchmarks, comparison->count);
    if (!series_is_cancelled(&comparison->series) &&
        is_narrow_win(comparison, find_winner(comparison)))
        time_afresh(comparison);
    if (!series_is_cancelled(&comparison->series))
        return true;
    report_error(comparison->diagnostics, NULL, "stopped", "The run was stopped.");
    return false;
}

// Each array is saved by the first project that has it, in one more run.
static enum status save_outputs(struct comparison *comparison)
{
    struct arena *arena = comparison->diagnostics->arena;
    struct list left = comparison->series.model->request.outputs;
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < comparison->count; i++) {
        struct candidate *candidate = &comparison->candidates[i];
        struct list own = {0};
        struct list others = {0};
        list_foreach (const char *output, &left)
            list_add(arena, find_named(candidate, NAME_OF_ARRAY, output) ? &own : &others, output);
        left = others;
        if (own.count == 0)
            continue;
        open_project(comparison, candidate);
        candidate->benchmark->run.request.outputs = own;
        status = benchmark_save_outputs(candidate->benchmark);
        benchmark_destroy(candidate->benchmark);
    }
    return status;
}

enum status compare_projects(struct run *run, const struct list *projects,
                             const struct benchmark_options *options)
{
    struct diagnostics *diagnostics = &run->compilation->diagnostics;
    if (projects->count < 2 || projects->count > MAX_COMPARED) {
        report_error(diagnostics, NULL, "usage", "A comparison takes from 2 to %d projects.",
                     MAX_COMPARED);
        return STATUS_USAGE;
    }
    struct comparison comparison = {
        .series = {.model = run,
                   .options = options,
                   .most_at_once = projects->count,
                   .start_seconds = now_seconds()},
        .diagnostics = diagnostics,
        .count = projects->count,
    };
    for (size_t i = 0; i < comparison.count; i++) {
        comparison.candidates[i].project = projects->items[i];
        open_project(&comparison, &comparison.candidates[i]);
    }
    enum status status = check_names(&comparison);
    bool is_measured = status == STATUS_OK && measure(&comparison);
    if (status == STATUS_OK && !is_measured)
        status = STATUS_PROJECT_FAULT;
    for (size_t i = 0; i < comparison.count; i++) {
        enum status own =
            is_measured ? report_verdict(&comparison, &comparison.candidates[i]) : STATUS_OK;
        status = own > status ? own : status;
        benchmark_destroy(comparison.candidates[i].benchmark);
    }
    series_finish(&comparison.series);
    if (status == STATUS_OK)
        status = save_outputs(&comparison);
    add_to_reply(&comparison, is_measured ? comparison.count : 0);
    for (size_t i = 0; i < comparison.count; i++)
        json_decref(comparison.candidates[i].outline);
    return status;
}
