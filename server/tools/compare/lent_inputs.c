// Saves the input arrays that the standard fills by itself, so that another project can read them.
#include "tools/compare/parts.h"

#include "base/files.h"
#include "compiler/settings.h"

#include <stdio.h>

static bool is_input(const struct node *node)
{
    return node->kind == NODE_ARRAY && node->symbol->role == ROLE_INPUT;
}

// The rest of the program may change them.
static void end_after_inputs(struct compilation *compilation, void *context)
{
    (void)context;
    struct list *statements = &compilation->program.host->operands;
    while (statements->count > 0 && !is_input(statements->items[statements->count - 1]))
        statements->count--;
}

// Whether the user has given a file for it.
static bool is_given(const struct run_request *request, const char *name)
{
    bool is_found = false;
    list_foreach (const char *input, &request->inputs)
        is_found |= setting_value(input, name) != NULL;
    list_foreach (const struct upload *upload, &request->uploads)
        is_found |= text_equal(upload->name, name);
    return is_found;
}

// After a failure, there are none.
static void save_inputs(struct comparison *comparison)
{
    struct arena *arena = comparison->diagnostics->arena;
    struct candidate lender = {.project = comparison->standard->project};
    open_project(comparison, &lender, end_after_inputs);
    struct run_request *request = &lender.benchmark->run.request;
    request->outputs = (struct list){0};
    const json_t *arrays = json_object_get(lender.outline, "arrays");
    for (size_t i = 0; i < json_array_size(arrays); i++) {
        const json_t *array = json_array_get(arrays, i);
        const char *name = json_text_at(array, "name");
        if (json_is_true(json_object_get(array, "input")) && !is_given(request, name))
            list_add(arena, &request->outputs,
                     arena_printf(arena, "%s=%s/%zu.npy", name, comparison->lending_folder, i));
    }
    if (request->outputs.count > 0 && benchmark_save_outputs(lender.benchmark, NULL) == STATUS_OK)
        comparison->saved_inputs = request->outputs;
    benchmark_destroy(lender.benchmark);
    json_decref(lender.outline);
}

struct list lend_inputs(struct comparison *comparison, const struct candidate *candidate)
{
    struct arena *arena = comparison->diagnostics->arena;
    if (!comparison->lending_folder) {
        const char *parent = environment_get("TMPDIR");
        comparison->lending_folder = folder_make_unique(arena, parent ? parent : P_tmpdir);
        if (comparison->lending_folder)
            save_inputs(comparison);
    }
    return those_for(candidate, NAME_OF_INPUT, &comparison->saved_inputs, arena);
}
