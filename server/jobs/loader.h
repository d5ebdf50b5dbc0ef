// The OpenCL loader. Only the device query opens it, so blockcl starts without one and can say so.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdbool.h>

#define LOADER_LIBRARY "libOpenCL.so.1"

struct loader {
    __typeof__(clGetPlatformIDs) *get_platforms;
    __typeof__(clGetPlatformInfo) *get_platform_info;
    __typeof__(clGetDeviceIDs) *get_devices;
    __typeof__(clGetDeviceInfo) *get_device_info;
    const char *path;
};

// If it returns false, dlerror has the reason.
bool loader_open(struct loader *loader);
