#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <jansson.h>

// Each property of OpenCL 3.0 that the driver answers, by its name there, as text for people.
json_t *device_properties(__typeof__(clGetDeviceInfo) *get_info, cl_device_id device);
