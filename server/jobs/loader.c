#include "jobs/loader.h"

#include <dlfcn.h>

// From the global scope, where a preloaded library such as Oclgrind's comes first.
#define FIND(member, name) (loader->member = (__typeof__(name) *)dlsym(RTLD_DEFAULT, #name))

bool loader_open(struct loader *loader)
{
    Dl_info found = {0};
    bool ok = dlopen(LOADER_LIBRARY, RTLD_NOW | RTLD_GLOBAL) &&
              FIND(get_platforms, clGetPlatformIDs) && FIND(get_platform_info, clGetPlatformInfo) &&
              FIND(get_devices, clGetDeviceIDs) && FIND(get_device_info, clGetDeviceInfo);
    loader->path = ok && dladdr((void *)loader->get_platforms, &found) ? found.dli_fname : "";
    return ok;
}
