#include "compiler/compile.h"

#include "base/unicode.h"
#include "compiler/check/check.h"
#include "compiler/emit/emit.h"
#include "compiler/front/front.h"
#include "compiler/instrument/instrument.h"
#include "compiler/instrument/raw_habits.h"
#include "compiler/lower/lower.h"
#include "compiler/plain/plain.h"
#include "compiler/project/format.h"
#include "compiler/project/pack.h"
#include "compiler/project/xml_reader.h"
#include "compiler/standard/standard.h"
#include "compiler/targets/opencl/opencl.h"
#include "runtime/common/masked_kernels.h"

#include <inttypes.h>

void compilation_init(struct compilation *compilation, const struct catalogue *catalogue)
{
    *compilation = (struct compilation){
        .catalogue = catalogue,
        .target = &opencl_target,
        .diagnostics.arena = &compilation->arena,
        .host.arena = &compilation->arena,
        .kernel.arena = &compilation->arena,
        .checked.arena = &compilation->arena,
        .masked.arena = &compilation->arena,
        .traced.arena = &compilation->arena,
    };
}

void compilation_finish(struct compilation *compilation)
{
    writer_finish(&compilation->host);
    writer_finish(&compilation->kernel);
    writer_finish(&compilation->checked);
    writer_finish(&compilation->masked);
    writer_finish(&compilation->traced);
    catalogue_finish(&compilation->overlay);
    arena_finish(&compilation->arena);
}

static enum status status_so_far(const struct compilation *compilation)
{
    return compilation->diagnostics.error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
}

enum status compilation_check(struct compilation *compilation, const char *xml, size_t length)
{
    struct arena *arena = &compilation->arena;
    struct diagnostics *diagnostics = &compilation->diagnostics;
    struct list *stacks = &compilation->stacks;
    if (xml_read_project(arena, xml, length, stacks, diagnostics) &&
        format_accept(stacks, diagnostics)) {
        compilation->catalogue = packs_apply(&compilation->overlay, compilation->catalogue, stacks,
                                             &compilation->uncarried_packs, diagnostics);
        compilation->program = front_build(arena, compilation->catalogue, stacks, diagnostics);
        if (compilation->adjust)
            compilation->adjust(compilation, compilation->adjust_context);
        standard_translate(arena, compilation->catalogue, &compilation->program, diagnostics);
        check_program(arena, &compilation->program, diagnostics);
        if (compilation->adjust_checked && diagnostics->error_count == 0)
            compilation->adjust_checked(compilation, compilation->adjust_context);
    }
    return status_so_far(compilation);
}

static const char *emit_masked_kernels(struct compilation *compilation)
{
    struct probes probes = {.checks = true};
    struct program masked =
        mask_kernels(&compilation->arena, compilation->catalogue, &compilation->program, &probes,
                     compilation->is_plain, &compilation->unmasked);
    if (!masked.kernels)
        return NULL;
    const char *error = emit_kernels(&compilation->masked, compilation->target, &masked, &probes,
                                     false, &(struct map){0});
    if (compilation->is_plain)
        return error;
    write_text(&compilation->kernel, "\n// " NEEDS_MASKS_COMMENT "\n");
    list_foreach (const struct symbol *kernel, &compilation->unmasked)
        write_format(&compilation->masked, "\n" UNMASKED_NOTE "%s.\n", kernel->code_name);
    write_format(&compilation->masked, "\n" MASKED_SIGNATURE "%" PRIu64 ".\n",
                 hash_of_source(buffer_text(&compilation->kernel.text)));
    return error;
}

// Returns null, or what is wrong with a template. The bare kernels must have been printed, since
// this may change their tree.
static const char *emit_probed_kernels(struct compilation *compilation)
{
    struct arena *arena = &compilation->arena;
    struct probes *probes = &compilation->probes;
    struct program *to_trace = &compilation->program;
    struct checked_kernels checked = {0};
    const char *error = NULL;
    note_raw_habits(arena, &compilation->program);
    if (probes->checks) {
        checked = instrument_kernels(arena, compilation->catalogue, &compilation->program, probes);
        compilation->check_plan = checked.plan;
        to_trace = &checked.to_trace;
    }
    if (checked.has_forms)
        error = emit_kernels(&compilation->checked, compilation->target, &checked.program, probes,
                             false, &(struct map){0});
    if (!error)
        error = emit_masked_kernels(compilation);
    if (error || !probes->traces)
        return error;
    instrument_steps(arena, compilation->catalogue, to_trace, probes);
    return emit_kernels(&compilation->traced, compilation->target, to_trace, probes, true,
                        &(struct map){0});
}

enum status compilation_emit(struct compilation *compilation)
{
    struct program *program = &compilation->program;
    if (!program->host || !lower_layouts(program, &compilation->diagnostics))
        return STATUS_PROJECT_FAULT;
    bool is_sound = status_so_far(compilation) == STATUS_OK;
    bool is_checked = is_sound && compilation->probes.checks;
    lower_program(&compilation->arena, compilation->catalogue, program);
    if (compilation->overlay.base)
        program_drop_stand_ins(program);
    compilation->requirements = requirements_find(&compilation->arena, program);
    const struct target *target = compilation->target;
    const char *error =
        emit_kernels(&compilation->kernel, target, program, NULL, false, &compilation->extensions);
    if (!error && is_sound)
        error = emit_probed_kernels(compilation);
    if (is_checked && !compilation->probes.only_tests)
        instrument_threads(&compilation->arena, compilation->catalogue, program,
                           &compilation->probes);
    if (is_checked)
        instrument_host(&compilation->arena, compilation->catalogue, program, &compilation->probes);
    const struct kernel_sources sources = {&compilation->kernel, &compilation->masked,
                                           &compilation->unmasked};
    if (!error && compilation->is_plain)
        error = emit_plain_host(&compilation->host, target, program, &sources,
                                &compilation->diagnostics);
    else if (!error)
        error = emit_host(&compilation->host, target, program,
                          (struct host_form){is_checked, compilation->library != NULL});
    if (error)
        report_error(&compilation->diagnostics, NULL, "internal",
                     "A template of blockcl is faulty: %s. Please report this.", error);
    return status_so_far(compilation);
}

static void add_packs(json_t *reply, const struct compilation *compilation)
{
    json_t *carried = json_object_get(catalogue_json(&compilation->overlay), "categories");
    json_object_set_new(reply, "packs", carried ? json_incref(carried) : json_array());
    json_t *uncarried = json_array();
    list_foreach (const struct pack *pack, &compilation->uncarried_packs)
        json_array_append_new(uncarried, json_from_text(pack->text));
    json_object_set_new(reply, "uncarried_packs", uncarried);
}

json_t *compilation_code_reply(const struct compilation *compilation)
{
    json_t *reply = diagnostics_reply(&compilation->diagnostics);
    json_object_set_new(reply, "host", json_from_text(buffer_text(&compilation->host.text)));
    json_object_set_new(reply, "kernel", json_from_text(buffer_text(&compilation->kernel.text)));
    json_object_set_new(reply, "map",
                        json_pack("{so so}", "host", writer_map_to_json(&compilation->host),
                                  "kernel", writer_map_to_json(&compilation->kernel)));
    add_packs(reply, compilation);
    return reply;
}
