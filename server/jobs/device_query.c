#include "jobs/device_query.h"

#include "base/files.h"
#include "base/unicode.h"
#include "jobs/cache.h"
#include "jobs/device_properties.h"
#include "jobs/process.h"

#include <dlfcn.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 64, MAX_DEVICES = 64, QUERY_TIMEOUT_SECONDS = 30 };

static struct {
    __typeof__(clGetPlatformIDs) *get_platforms;
    __typeof__(clGetPlatformInfo) *get_platform_info;
    __typeof__(clGetDeviceIDs) *get_devices;
    __typeof__(clGetDeviceInfo) *get_device_info;
} loader;

// From the global scope, where a preloaded library comes first, as it does in a program.
#define FIND(member, name) (loader.member = (__typeof__(name) *)dlsym(RTLD_DEFAULT, #name))

// If it returns false, dlerror has the reason.
static bool open_loader(void)
{
    return dlopen(LOADER_LIBRARY, RTLD_NOW | RTLD_GLOBAL) &&
           FIND(get_platforms, clGetPlatformIDs) && FIND(get_platform_info, clGetPlatformInfo) &&
           FIND(get_devices, clGetDeviceIDs) && FIND(get_device_info, clGetDeviceInfo);
}

static json_t *device_text(cl_device_id device, cl_device_info key)
{
    char text[1024] = "";
    loader.get_device_info(device, key, sizeof text - 1, text, NULL);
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
    loader.get_platform_info(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name,
                             NULL);
    loader.get_device_info(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    loader.get_device_info(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    loader.get_device_info(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    loader.get_device_info(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group_size, &group_size,
                           NULL);
    loader.get_device_info(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
    const char *kind = type & CL_DEVICE_TYPE_GPU   ? "gpu"
                       : type & CL_DEVICE_TYPE_CPU ? "cpu"
                                                   : "other";
    return json_pack("{sI so ss so so sI sI sI sb so}", "index", (json_int_t)index, "name",
                     device_text(device, CL_DEVICE_NAME), "type", kind, "platform",
                     json_from_text(platform_name), "version",
                     device_text(device, CL_DEVICE_OPENCL_C_VERSION), "compute_units",
                     (json_int_t)units, "global_memory", (json_int_t)memory, "max_group_size",
                     (json_int_t)group_size, "double", doubles != 0, "properties",
                     device_properties(loader.get_device_info, device));
}

static json_t *describe_devices(void)
{
    json_t *list = json_array();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (loader.get_platforms(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS; i++) {
        cl_device_id devices[MAX_DEVICES];
        cl_uint count = 0;
        if (loader.get_devices(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count) !=
            CL_SUCCESS)
            continue;
        for (cl_uint j = 0; j < count && j < MAX_DEVICES; j++)
            json_array_append_new(list,
                                  describe_device(platforms[i], devices[j], json_array_size(list)));
    }
    return list;
}

bool device_query_answer(const char *library)
{
    json_t *answer = json_object();
    bool has_loader = open_loader();
    if (!has_loader || (library && !dlopen(library, RTLD_LAZY)))
        json_object_set_new(answer, "error", json_from_text(dlerror()));
    Dl_info found;
    if (has_loader && dladdr((void *)loader.get_platforms, &found))
        json_object_set_new(answer, "loader", json_from_text(found.dli_fname));
    json_object_set_new(answer, "devices", has_loader ? describe_devices() : json_array());
    bool ok = json_dumpfd(answer, REPORT_DESCRIPTOR, JSON_COMPACT) == 0;
    json_decref(answer);
    return ok;
}

// Drivers print to stdout and stderr as they please, so only the report is kept.
static void collect_report(void *buffer, enum channel channel, const char *bytes, size_t length)
{
    if (channel == CHANNEL_REPORT)
        process_collect(buffer, CHANNEL_STDOUT, bytes, length);
}

json_t *device_query(const char *vendors, const char *library)
{
    struct arena arena = {0};
    struct list command = {0};
    struct list environment = {0};
    ADD_WORDS(&arena, &command, "/proc/self/exe", DEVICE_QUERY_COMMAND, library);
    words_add(&arena, &environment, (const char *const *)environ);
    if (vendors)
        environment_put(&arena, &environment, arena_printf(&arena, "OCL_ICD_VENDORS=%s", vendors));
    // Some loaders take further drivers from there.
    if (library)
        environment_put(&arena, &environment, "OCL_ICD_FILENAMES");
    // PoCL has no device without a cache that it can write. A job always has one.
    const char *scratch = cache_folder(&arena) ? NULL : folder_make_unique(&arena, "/tmp");
    if (scratch)
        environment_put(&arena, &environment, arena_printf(&arena, "XDG_CACHE_HOME=%s", scratch));
    struct limits limits = limits_for_one_user();
    limits.seconds = QUERY_TIMEOUT_SECONDS;
    struct watch watch;
    watch_init(&watch, limits, -1);
    struct buffer report = {0};
    process_run(&(struct process){
        .arguments = &command,
        .environment = &environment,
        .watch = &watch,
        .on_output = collect_report,
        .context = &report,
    });
    watch_finish(&watch);
    folder_remove(scratch);
    json_t *answer = json_loadb(buffer_text(&report), report.length, 0, NULL);
    buffer_finish(&report);
    arena_finish(&arena);
    return answer;
}
