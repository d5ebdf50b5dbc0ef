// What each project of a comparison takes of the user's settings and files.
#include "tools/compare/parts.h"

#include "compiler/outline.h"
#include "compiler/settings.h"

const json_t *find_named(const struct candidate *candidate, enum name_kind kind,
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

struct list those_for(const struct candidate *candidate, enum name_kind kind,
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

void open_project(struct comparison *comparison, struct candidate *candidate,
                  void (*adjust)(struct compilation *, void *))
{
    const struct compared_project *project = candidate->project;
    const struct run *model = comparison->series.model;
    struct benchmark *benchmark = candidate->benchmark = benchmark_create(&comparison->series);
    struct arena *arena = &benchmark->compilation.arena;
    struct run_request *request = &benchmark->run.request;
    benchmark->compilation.adjust = adjust;
    benchmark->status = compilation_check(&benchmark->compilation, project->xml, project->length);
    if (benchmark->status == STATUS_OK && !candidate->outline)
        candidate->outline = outline_of(&benchmark->compilation);
    request->folder = project->folder;
    request->shown_folder = project->shown_folder;
    benchmark->run.settings = those_for(candidate, NAME_OF_PARAMETER, &model->settings, arena);
    request->inputs = those_for(candidate, NAME_OF_INPUT, &model->request.inputs, arena);
    request->columns = those_for(candidate, NAME_OF_ARRAY, &model->request.columns, arena);
    list_add_all(arena, &request->inputs, &candidate->lent_inputs);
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
            buffer_printf(&lacking, "%s“%s”", lacking.length ? ", " : "", candidate->project->name);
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
                       "“%s” is not %s of %s, so it has no effect there.", name, what,
                       buffer_text(&lacking));
    buffer_finish(&lacking);
}

enum status check_names(struct comparison *comparison)
{
    const struct run *model = comparison->series.model;
    list_foreach (const char *setting, &model->settings)
        check_name(comparison, NAME_OF_PARAMETER, setting);
    list_foreach (const char *input, &model->request.inputs)
        check_name(comparison, NAME_OF_INPUT, input);
    list_foreach (const char *columns, &model->request.columns)
        check_name(comparison, NAME_OF_ARRAY, columns);
    list_foreach (const struct upload *upload, &model->request.uploads)
        check_name(comparison, NAME_OF_INPUT, setting_of(upload, comparison->diagnostics->arena));
    list_foreach (const char *output, &model->request.outputs)
        check_name(comparison, NAME_OF_ARRAY, output);
    return comparison->diagnostics->error_count == 0 ? STATUS_OK : STATUS_USAGE;
}

static bool is_set(const struct comparison *comparison, const char *name)
{
    list_foreach (const char *setting, &comparison->series.model->settings) {
        if (setting_value(setting, name))
            return true;
    }
    return false;
}

const char *find_other_input(const struct comparison *comparison, const struct candidate *candidate)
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
