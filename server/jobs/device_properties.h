#pragma once

#include "jobs/loader.h"

#include <jansson.h>

// Each property of OpenCL 3.0 that the driver answers, by its name there, as text for people.
json_t *device_properties(const struct loader *loader, cl_device_id device);
