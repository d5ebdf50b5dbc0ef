#pragma once

#include <jansson.h>

struct _cl_device_id;

// Each property of OpenCL 3.0 that the driver answers, by its name there, as text for people.
json_t *device_properties(struct _cl_device_id *device);
