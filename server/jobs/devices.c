#include "jobs/devices.h"

#include "base/buffer.h"
#include "jobs/device_query.h"
#include "jobs/drivers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
