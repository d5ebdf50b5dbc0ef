// The table of OpenCL's plain host, with its helpers, set-up, queues and events.
#include "compiler/targets/opencl/plain.h"

#include "compiler/emit/escape.h"
#include "compiler/lang/raw_text.h"
#include "runtime/common/masked_kernels.h"

#include <inttypes.h>
#include <string.h>

static const struct helper helpers[] = {
    {"check", H_CSTDIO | H_CSTDLIB, .macro = "CHECK"},
    {.name = "zero_byte"},
    {"all_platforms", H_VECTOR, .uses = {"check"}},
    {"platform_at", H_VECTOR, .uses = {"require", "all_platforms"}},
    {"platform_text", H_STRING | H_VECTOR, .uses = {"check"}},
    {"all_devices", H_VECTOR, .uses = {"check", "all_platforms"}},
    {"device_at", H_VECTOR, .uses = {"require", "all_devices"}},
    {"device_info", .uses = {"check"}},
    {"device_text", H_STRING | H_VECTOR, .uses = {"check"}},
    {"device_kind", .uses = {"device_info"}},
    {"first_device", .uses = {"all_platforms"}},
    {"device_named", H_ALGORITHM | H_CCTYPE | H_STRING | H_VECTOR,
     .uses = {"require", "all_devices", "device_text", "device_kind"}},
    {"number_of_device", H_ALGORITHM | H_VECTOR, .uses = {"all_devices"}},
    {"number_of_platform", H_ALGORITHM | H_VECTOR, .uses = {"all_platforms", "device_info"}},
    {"group_limit", H_VECTOR, .uses = {"check", "device_info"}},
    {"has_extension", H_ALGORITHM | H_STRING, .uses = {"device_text"}},
    {"kernel_info", .uses = {"check"}},
    {"round_up", .uses = {"require"}},
    {"fit_groups", H_ALGORITHM, .uses = {"group_limit", "kernel_info", "round_up"}},
    {"shrunk_group", .headers = H_ALGORITHM},
    {"shrink_groups", .uses = {"group_limit", "kernel_info", "round_up", "shrunk_group"}},
    {"any_order", .uses = {"device_info"}},
    {"finish_queues", .uses = {"check"}},
    {"release_queue", H_ALGORITHM, .uses = {"check"}},
    {"release_events", H_VECTOR, .uses = {"check"}},
    {"wait_for_events", H_VECTOR, .uses = {"check"}},
    {"hold_until", H_VECTOR, .uses = {"check"}},
    {"has_ended", H_VECTOR, .uses = {"check"}},
    {"event_time", .uses = {"check"}},
    {"busy_ms", H_VECTOR, .uses = {"event_time"}},
    {"elapsed_ms", H_ALGORITHM | H_VECTOR, .uses = {"event_time"}},
    {"clock_seconds", .headers = H_CHRONO},
    {"seconds_when_idle", .uses = {"check", "clock_seconds"}},
    {"set_default", .headers = H_CSTDLIB},
    {"prepare_pocl", .uses = {"set_default"}},
    {"with_pocl_barrier", H_STRING, .uses = {"pocl_version"}},
    {"with_sound_functions", H_STRING, .uses = {"platform_name"}, .macro = "mends"},
    {"hash_bytes", H_CSTDINT, .macro = "HASH_START"},
    {"hash_of_source", H_CSTRING, .uses = {"hash_bytes"}},
    {"platform_name", .uses = {"platform_text", "device_info"}},
    {"pocl_version", H_CSTDLIB, .uses = {"platform_name", "device_text"}},
    {"is_early_pocl", .uses = {"pocl_version"}},
    {"refuse_early_pocl", .uses = {"require", "is_early_pocl"}},
    {"source_for_driver", .headers = H_STRING},
    {0},
};

static const char *const variables[] = {
    "all_queues",    "build_options", "context",       "device",  "global_offset", "global_size",
    "kernel_source", "local_size",    "masked_source", "program", "status",        NULL,
};

void opencl_put_checked(struct plain *plain, const char *function, struct node *statement)
{
    put(plain, statement);
    put_code(plain, arena_printf(plain->make.arena, "#check(status, \"%s\")", function));
}

struct node *opencl_enqueue(struct plain *plain, const char *function, struct node *arguments)
{
    struct arena *arena = plain->make.arena;
    const struct recording *recording = plain->scope.recording;
    const char *pattern =
        arena_printf(arena, "#CHECK(%s(@$, %s, 0, nullptr, %s@))", function, arguments->text,
                     recording ? "&$.emplace_back()" : "nullptr");
    struct node *node = code(plain, pattern, current_queue(plain));
    list_add_all(arena, &node->operands, &arguments->operands);
    return recording ? node_add(arena, node, name_of(plain, recording->event)) : node;
}

// A command gives its cl_event to the innermost record block, and the outer ones share it.
static void share_event(struct plain *plain, const struct recording *outer, struct symbol *event)
{
    if (!outer)
        return;
    share_event(plain, outer->outer, event);
    put_code(plain, "#CHECK(clRetainEvent($.emplace_back($.back())))", name_of(plain, outer->event),
             name_of(plain, event));
}

static void after_command(struct plain *plain)
{
    if (plain->scope.recording)
        share_event(plain, plain->scope.recording->outer, plain->scope.recording->event);
    // Until it is flushed, a command may never start.
    if (has_queues(plain))
        put_code(plain, "#CHECK(clFlush($))", current_queue(plain));
}

static void create_queue(struct plain *plain, struct node *name, bool is_unordered)
{
    static const char *const properties[2][2] = {
        {"0", "CL_QUEUE_PROFILING_ENABLE"},
        {"#any_order()", "#any_order() | CL_QUEUE_PROFILING_ENABLE"},
    };
    const char *pattern =
        arena_printf(plain->make.arena,
                     "cl_command_queue $ = clCreateCommandQueue(@context, device, %s, &status@)",
                     properties[is_unordered][plain->has_timing]);
    opencl_put_checked(plain, "clCreateCommandQueue", code(plain, pattern, name));
    put_code(plain, "all_queues.push_back($)", name);
}

static void choose_device(struct plain *plain, struct node *choice, const char *kind)
{
    if (choice) {
        put_code(plain,
                 choice->type->kind == TYPE_INTEGER ? "device = #device_at($)"
                                                    : "device = #device_named($)",
                 choice);
        return;
    }
    put_code(plain, text_equal(kind, "cpu") ? "device = #first_device(CL_DEVICE_TYPE_CPU)"
                                            : "device = #first_device(CL_DEVICE_TYPE_GPU)");
    if (text_equal(kind, "any"))
        put_code(plain, "device = device ? device : #first_device(CL_DEVICE_TYPE_ALL)");
    put_code(plain, "#require(device != nullptr, \"No such OpenCL device was found.\")");
}

static void tear_down(struct plain *plain)
{
    list_foreach (const struct symbol *kernel, &plain->kernels)
        put_code(plain, "#CHECK(clReleaseKernel($))", opencl_kernel_handle(plain, kernel));
    if (plain->kernels.count > 0)
        put_code(plain, "#CHECK(clReleaseProgram(program))");
    put_code(plain, "#CHECK(clFinish(queue))");
    put_code(plain, "#CHECK(clReleaseCommandQueue(queue))");
    put_code(plain, "#CHECK(clReleaseContext(context))");
}

// Of those that with_sound_functions.inc replaces. A conversion's name ends with _sat or has _rt.
static bool may_call_faulty_function(const char *source)
{
    return strstr(source, "mad_sat") || strstr(source, "lgamma_r") ||
           strstr(source, "smoothstep") ||
           (strstr(source, "convert_") && (strstr(source, "_sat") || strstr(source, "_rt")));
}

// A program has only those mends for drivers that its kernels may need.
static void describe_mends(struct plain *plain, json_t *values)
{
    struct arena *arena = plain->make.arena;
    const char *source = buffer_text(&plain->sources->bare->text);
    const char *masked = buffer_text(&plain->sources->masked->text);
    bool has_barriers = may_wait_at_barrier(source) || *masked;
    bool has_faulty_calls = may_call_faulty_function(source);
    bool has_include = raw_after(source, "#include");
    const struct {
        bool is_needed;
        const char *name;
    } mends[] = {
        {has_include, "set_default"},
        {has_barriers, "prepare_pocl"},
        {has_barriers, "with_pocl_barrier"},
        {*masked, "require"},
        {*masked, "is_early_pocl"},
        {*masked, "hash_of_source"},
        {has_faulty_calls, "with_sound_functions"},
        {has_barriers || has_faulty_calls, "source_for_driver"},
    };
    for (size_t i = 0; i < COUNT_OF(mends); i++) {
        if (mends[i].is_needed)
            need_helper(plain, mends[i].name);
    }
    json_object_update_new(
        values, json_pack("{sb sb sb sb sb ss ss si}", "has_include", has_include, "has_barriers",
                          has_barriers, "has_faulty_calls", has_faulty_calls, "is_mended",
                          has_barriers || has_faulty_calls, "has_masks", *masked,
                          "masked_delimiter", raw_string_delimiter(arena, masked), "hash",
                          arena_printf(arena, "%" PRIu64, hash_of_source(source)),
                          "first_without_masks", FIRST_POCL_WITHOUT_MASKS));
}

static void describe(struct plain *plain, json_t *values)
{
    const char *kernel_source = buffer_text(&plain->sources->bare->text);
    json_t *kernels = json_array();
    list_foreach (const struct symbol *kernel, &plain->kernels) {
        json_array_append_new(kernels,
                              json_pack("{ss ss}", "name", kernel->code_name, "handle",
                                        opencl_kernel_handle(plain, kernel)->symbol->code_name));
        need_headers_for(plain, kernel->code_name);
    }
    json_object_set_new(values, "kernels", kernels);
    json_object_set_new(values, "delimiter",
                        json_string(raw_string_delimiter(plain->make.arena, kernel_source)));
    if (has_queues(plain))
        plain->headers |= H_VECTOR;
    if (plain->kernels.count > 0) {
        need_helper(plain, "device_info");
        plain->headers |= H_CMATH | H_STRING;
        describe_mends(plain, values);
    }
}

const struct plain_target opencl_plain_target = {
    .skeleton = "plain.cpp.in",
    .api_prefix = "cl",
    .variables = variables,
    .helpers = helpers,
    .buffer_parameter = "cl_mem &",
    .queue_parameter = "cl_command_queue ",
    .event_parameter = "std::vector<cl_event> &",

    .release_buffer = "#CHECK(clReleaseMemObject($))",
    .buffer_argument = "sizeof(cl_mem), &$",
    .declare_event = "std::#vector<cl_event> $",
    .clear_event = "#release_events($)",
    .finish_queue = "#CHECK(clFinish($))",
    .release_queue = "#release_queue($)",
    .finish_only_queue = "#CHECK(clFinish(queue))",
    .finish_all_queues = "#finish_queues()",

    .choose_device = choose_device,
    .tear_down = tear_down,
    .create_queue = create_queue,
    .create_buffer = opencl_create_buffer,
    .create_sub_buffer = opencl_create_sub_buffer,
    .create_constant = opencl_create_constant,
    .declare_region_part = opencl_declare_region_part,
    .declare_range = opencl_declare_range,
    .declare_offset = opencl_declare_offset,
    .transfer = opencl_transfer,
    .fill = opencl_fill,
    .launch = opencl_launch,
    .after_command = after_command,
    .map = opencl_map,
    .value_argument = opencl_value_argument,
    .call = opencl_call,
    .describe = describe,
};
