#include "jobs/devices.h"

#include "base/buffer.h"
#include "jobs/device_query.h"
#include "jobs/drivers.h"
#include "runtime/common/device_choice.h"

json_t *devices_list(void)
{
    struct arena arena = {0};
    json_t *answer = device_query(drivers_folder(&arena), NULL);
    json_t *list = json_incref(json_object_get(answer, "devices"));
    json_decref(answer);
    arena_finish(&arena);
    return list;
}

bool device_is_cpu(const json_t *device)
{
    return text_equal(json_string_value(json_object_get(device, "type")), "cpu");
}

int devices_find(const json_t *list, const char *choice)
{
    struct arena arena = {0};
    size_t count = json_array_size(list);
    struct device_summary *summaries = arena_alloc(&arena, count * sizeof *summaries);
    for (size_t i = 0; i < count; i++) {
        const json_t *device = json_array_get(list, i);
        const char *type = json_string_value(json_object_get(device, "type"));
        summaries[i] = (struct device_summary){json_string_value(json_object_get(device, "name")),
                                               text_equal(type, "gpu"), device_is_cpu(device)};
    }
    int index = device_for_choice(choice, summaries, (int)count);
    arena_finish(&arena);
    return index;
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
