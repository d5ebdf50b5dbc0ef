#include "run/devices.h"

#include "base/utf8.h"
#include "run/device_properties.h"
#include "run/process.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PLATFORMS = 64, MAX_DEVICES = 64, PROBE_TIMEOUT_SECONDS = 30 };

static json_t *device_text(cl_device_id device, cl_device_info key)
{
    char text[1024] = "";
    clGetDeviceInfo(device, key, sizeof text - 1, text, NULL);
    return json_from_text(text);
}

static json_t *describe_device(cl_platform_id platform, cl_device_id device, size_t index)
{
    // A property that the driver withholds shows as empty or 0.
    char platform_name[1024] = "";
    cl_device_type type = 0;
    cl_uint units = 0;
    cl_ulong memory = 0;
    size_t group_size = 0;
    cl_device_fp_config doubles = 0;
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group_size, &group_size, NULL);
    clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
    const char *kind = type & CL_DEVICE_TYPE_GPU   ? "gpu"
                       : type & CL_DEVICE_TYPE_CPU ? "cpu"
                                                   : "other";
    return json_pack(
        "{sI so ss so so sI sI sI sb so}", "index", (json_int_t)index, "name",
        device_text(device, CL_DEVICE_NAME), "type", kind, "platform",
        json_from_text(platform_name), "version", device_text(device, CL_DEVICE_OPENCL_C_VERSION),
        "compute_units", (json_int_t)units, "global_memory", (json_int_t)memory, "max_group_size",
        (json_int_t)group_size, "double", doubles != 0, "properties", device_properties(device));
}

bool devices_probe(void)
{
    json_t *list = json_array();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS; i++) {
        cl_device_id devices[MAX_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count) !=
            CL_SUCCESS)
            continue;
        for (cl_uint j = 0; j < count && j < MAX_DEVICES; j++)
            json_array_append_new(list,
                                  describe_device(platforms[i], devices[j], json_array_size(list)));
    }
    bool ok = json_dumpfd(list, REPORT_DESCRIPTOR, JSON_COMPACT) == 0;
    json_decref(list);
    return ok;
}

// Drivers print to stdout and stderr as they please, so only the report is kept.
static void collect_report(void *buffer, enum channel channel, const char *bytes, size_t length)
{
    if (channel == CHANNEL_REPORT)
        process_collect(buffer, CHANNEL_STDOUT, bytes, length);
}

json_t *devices_list(void)
{
    void *words[] = {"/proc/self/exe", DEVICE_PROBE_COMMAND};
    struct limits limits = limits_for_one_user();
    limits.seconds = PROBE_TIMEOUT_SECONDS;
    struct watch watch;
    watch_init(&watch, limits, -1);
    struct buffer report = {0};
    process_run(&(struct process){
        .arguments = &(struct list){words, COUNT_OF(words), COUNT_OF(words)},
        .watch = &watch,
        .on_output = collect_report,
        .context = &report,
    });
    watch_finish(&watch);
    json_t *list = json_loadb(buffer_text(&report), report.length, 0, NULL);
    buffer_finish(&report);
    return list;
}

bool device_is_cpu(const json_t *device)
{
    return text_equal(json_string_value(json_object_get(device, "type")), "cpu");
}

static bool matches(const json_t *device, size_t index, const char *choice)
{
    const char *type = json_string_value(json_object_get(device, "type"));
    if (strcasecmp(choice, "any") == 0 || strcasecmp(choice, "gpu") == 0)
        return text_equal(type, "gpu");
    if (strcasecmp(choice, "cpu") == 0)
        return device_is_cpu(device);
    if (strlen(choice) <= 2 && !choice[strspn(choice, "0123456789")])
        return *choice && strtoul(choice, NULL, 10) == index;
    return strcasestr(json_string_value(json_object_get(device, "name")), choice) != NULL;
}

int devices_find(const json_t *list, const char *choice)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (matches(json_array_get(list, i), i, choice))
            return (int)i;
    }
    return strcasecmp(choice, "any") == 0 && json_array_size(list) > 0 ? 0 : -1;
}

json_t *devices_reply(struct diagnostics *diagnostics, json_t *list)
{
    if (!list)
        report_error(diagnostics, NULL, "no-device",
                     "An OpenCL driver crashed or hung while listing its devices. Reinstall it, or "
                     "remove its file from /etc/OpenCL/vendors.");
    else if (json_array_size(list) == 0)
        report_error(diagnostics, NULL, "no-device",
                     "There is no OpenCL device. Install a driver: on Debian, the package "
                     "pocl-opencl-icd runs kernels on the CPU.");
    json_t *reply = diagnostics_reply(diagnostics);
    json_object_set_new(reply, "devices", list ? list : json_array());
    return reply;
}
