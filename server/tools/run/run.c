#include "tools/run/execution.h"

#include "base/unicode.h"
#include "compiler/settings.h"
#include "runtime/common/masked_kernels.h"

#include <errno.h>

void run_attach(struct run *run, struct run_mode mode)
{
    struct run_mode *copy = arena_alloc(&run->compilation->arena, sizeof *copy);
    *copy = mode;
    list_add(&run->compilation->arena, &run->modes, copy);
}

// A layout changes the code, so it is compiled in. The program reads its other parameters.
static enum status apply_settings(struct run *run)
{
    struct arena *arena = &run->compilation->arena;
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < run->settings.count; i++) {
        const char *setting = run->settings.items[i];
        if (setting_is_layout(&run->compilation->program, setting))
            status = settings_apply(run->compilation, setting);
        else
            list_add(arena, &run->request.arguments, arena_printf(arena, "--set=%s", setting));
    }
    return status;
}

// --device overrides the program's own choice.
static struct device_use device_use_of(const struct compilation *compilation, const char *flag)
{
    const struct requirements *required = &compilation->requirements;
    const char *choice = flag ? flag : required->chosen_device;
    return (struct device_use){
        .choice = choice ? choice : "any",
        .may_use_others =
            required->reaches_any_device || (!flag && required->chooses_device_as_it_runs),
        .has_kernels = required->has_kernels,
        .has_build_options = required->has_build_options,
    };
}

enum status run_prepare(struct run *run)
{
    struct compilation *compilation = run->compilation;
    struct run_request *request = &run->request;
    enum status status = apply_settings(run);
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    if (status != STATUS_OK)
        return status;
    request->host_source = buffer_text(&compilation->host.text);
    request->kernel_source = buffer_text(&compilation->kernel.text);
    request->checked_source = compilation->checked.text.bytes;
    if (compilation->masked.text.length > 0)
        run_add_file(run, MASKED_FILE, compilation->masked.text.bytes);
    if (compilation->requirements.local_bytes)
        run_set_variable(run, "BLOCKCL_LOCAL_BYTES", compilation->requirements.local_bytes);
    request->uses_threads = compilation->requirements.uses_threads;
    request->includes_own_header = compilation->requirements.includes_own_header;
    request->device_use = device_use_of(compilation, request->device);
    return STATUS_OK;
}

enum status run_program(struct run *run)
{
    enum status status = STATUS_OK;
    size_t begun = 0;
    while (status == STATUS_OK && begun < run->modes.count) {
        const struct run_mode *mode = run->modes.items[begun];
        status = mode->begin ? mode->begin(run, mode->state) : STATUS_OK;
        begun += status == STATUS_OK;
    }
    if (status == STATUS_OK)
        status = execute_request(run);
    for (size_t i = 0; i < begun; i++) {
        const struct run_mode *mode = run->modes.items[i];
        if (mode->end)
            mode->end(run, mode->state, status == STATUS_OK && !run->result.lost_reader);
    }
    bool has_errors = run->compilation->diagnostics.error_count > 0;
    return status == STATUS_OK && has_errors ? STATUS_PROJECT_FAULT : status;
}

void run_set_variable(struct run *run, const char *name, const char *value)
{
    struct arena *arena = &run->compilation->arena;
    list_add(arena, &run->request.variables, arena_printf(arena, "%s=%s", name, value));
}

void run_add_file(struct run *run, const char *name, const char *text)
{
    struct upload *file = arena_alloc(&run->compilation->arena, sizeof *file);
    *file = (struct upload){.file_name = name, .bytes = text, .length = strlen(text)};
    list_add(&run->compilation->arena, &run->request.files, file);
}

void run_answer(const struct run *run, const struct buffer *answer)
{
    if (answer)
        job_answer(run->launcher, answer);
    else
        job_answer_end(run->launcher, ECANCELED);
}

void run_publish(const struct run_client *client, const char *event, json_t *members)
{
    if (client->on_event) {
        json_t *line = json_pack("{ss}", "event", event);
        json_object_update(line, members);
        client->on_event(client->context, line);
    }
    json_decref(members);
}

void run_add_to_reply(struct run *run, json_t *members)
{
    if (run->result.members)
        json_object_update_new(run->result.members, members);
    else
        run->result.members = members;
}

static json_t *json_from_buffer(const struct buffer *buffer)
{
    return json_from_bytes(buffer_text(buffer), buffer->length);
}

json_t *run_reply(const struct run *run)
{
    const struct run_result *result = &run->result;
    json_t *reply = diagnostics_reply(&run->compilation->diagnostics);
    json_object_update_new(
        reply,
        json_pack("{so so s{so so} so sI so}", "stdout", json_from_buffer(&result->output[0]),
                  "stderr", json_from_buffer(&result->output[1]), "build_log", "host",
                  json_from_buffer(&result->host_log), "kernel",
                  json_from_buffer(&result->kernel_log), "launches",
                  result->launches ? json_incref(result->launches) : json_array(), "launch_count",
                  (json_int_t)result->launch_count, "device",
                  json_from_text(result->device.bytes)));
    json_object_set_new(reply, "pictures",
                        result->pictures ? json_incref(result->pictures) : json_array());
    if (result->members)
        json_object_update(reply, result->members);
    return reply;
}

void run_result_finish(struct run_result *result)
{
    buffer_finish(&result->output[0]);
    buffer_finish(&result->output[1]);
    buffer_finish(&result->host_log);
    buffer_finish(&result->kernel_log);
    buffer_finish(&result->device);
    json_decref(result->launches);
    json_decref(result->pictures);
    json_decref(result->members);
}
