// The built-in functions that ask about devices, kernels, events and the clock.
#include "compiler/targets/opencl/plain.h"

#include <string.h>

static const struct {
    const char *name;
    const char *pattern;
} calls[] = {
    {"device_count", "(int)#all_devices().size()"},
    {"platform_count", "(int)#all_platforms().size()"},
    {"device_in_use", "#number_of_device(device)"},
    {"device_group_limit", "#group_limit($, $)"},
    {"device_has_extension", "#has_extension($, $)"},
    {"platform_of", "#number_of_platform($)"},
    {"wait_for_event", "#wait_for_events($)"},
    {"event_busy_ms", "#busy_ms($)"},
    {"event_elapsed_ms", "#elapsed_ms($)"},
    {"event_is_done", "#has_ended($)"},
};

static struct node *device_id(struct plain *plain, struct node *number)
{
    return is_call_of(number, "device_in_use") ? code(plain, "device")
                                               : code(plain, "#device_at($)", number);
}

static const char *property_type(const char *property)
{
    static const char *const of_bytes[] = {"MEM_SIZE", "CACHE_SIZE", "BUFFER_SIZE", "ALLOC_SIZE"};
    static const char *const of_size[] = {"WORK_GROUP_SIZE", "D_MAX_", "PARAMETER_SIZE", "TIMER"};
    for (size_t i = 0; i < COUNT_OF(of_bytes); i++) {
        if (strstr(property, of_bytes[i]))
            return "cl_ulong";
        if (strstr(property, of_size[i]))
            return "size_t";
    }
    return "cl_uint";
}

// Of a device, a platform or a kernel.
static struct node *property_query(struct plain *plain, const struct node *call)
{
    struct arena *arena = plain->make.arena;
    struct node *owner = call_argument(call, 0);
    const char *property =
        call_argument(call, 1)->kind == NODE_TEXT ? call_argument(call, 1)->text : "";
    bool is_of_kernel = is_call_of(call, "kernel_limit");
    if (!*property || property[strspn(property, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] ||
        (is_of_kernel && !owner->symbol))
        return make(&plain->make, NODE_ERROR, NULL, NULL, NULL);
    if (is_call_of(call, "platform_text"))
        return code(plain,
                    arena_printf(arena, "#platform_text(#platform_at($), %s).c_str()", property),
                    owner);
    owner = is_of_kernel ? opencl_kernel_handle(plain, owner->symbol) : owner;
    if (text_equal(property, "CL_DEVICE_TYPE"))
        return code(plain, "#device_kind($)", owner);
    if (call->type == &type_text)
        return code(plain, arena_printf(arena, "#device_text($, %s).c_str()", property), owner);
    const char *pattern =
        arena_printf(arena, "#%s_info<%s>($, %s)", is_of_kernel ? "kernel" : "device",
                     property_type(property), property);
    return make_conversion(&plain->make, code(plain, pattern, owner), call->type);
}

struct node *opencl_call(struct plain *plain, struct node *call)
{
    if (takes_device(call))
        node_set(call, 0, device_id(plain, call_argument(call, 0)));
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (text_equal(call->builtin->name, calls[i].name))
            return code_from(plain, calls[i].pattern, call);
    }
    if (is_call_of(call, "seconds") && has_queues(plain))
        need_helper(plain, "finish_queues");
    if (is_call_of(call, "seconds"))
        return code(plain, plain->uses_device ? "#seconds_when_idle()" : "#clock_seconds()");
    if (is_call_of(call, "hold_queue"))
        return code(plain, "#hold_until($, $)", current_queue(plain), call_argument(call, 0));
    if (is_call_of(call, "device_") || is_call_of(call, "platform_text") ||
        is_call_of(call, "kernel_limit"))
        return property_query(plain, call);
    return NULL;
}
