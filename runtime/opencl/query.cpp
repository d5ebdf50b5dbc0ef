// Answers questions about platforms, devices and kernels.
#include "context.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace bcl
{

static cl_uint property_key(const char *name, int line)
{
#define NAMED(key) std::pair(#key, key)
    static const auto &keys = *new std::map<std::string_view, cl_uint>{
        NAMED(CL_DEVICE_NAME),
        NAMED(CL_DEVICE_VENDOR),
        NAMED(CL_DEVICE_VERSION),
        NAMED(CL_DEVICE_OPENCL_C_VERSION),
        NAMED(CL_DEVICE_PROFILE),
        NAMED(CL_DEVICE_EXTENSIONS),
        NAMED(CL_DEVICE_MAX_COMPUTE_UNITS),
        NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY),
        NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE),
        NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS),
        NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES),
        NAMED(CL_DEVICE_GLOBAL_MEM_SIZE),
        NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
        NAMED(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE),
        NAMED(CL_DEVICE_LOCAL_MEM_SIZE),
        NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        NAMED(CL_DEVICE_MAX_CONSTANT_ARGS),
        NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        NAMED(CL_DEVICE_MAX_PARAMETER_SIZE),
        NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN),
        NAMED(CL_DEVICE_ADDRESS_BITS),
        NAMED(CL_DEVICE_PROFILING_TIMER_RESOLUTION),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT),
        NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE),
        NAMED(CL_DEVICE_IMAGE_SUPPORT),
        NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH),
        NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
        NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH),
        NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
        NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH),
        NAMED(CL_DEVICE_MAX_SAMPLERS),
        NAMED(CL_DEVICE_HOST_UNIFIED_MEMORY),
        NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT),
        NAMED(CL_DEVICE_ENDIAN_LITTLE),
        NAMED(CL_DEVICE_AVAILABLE),
        NAMED(CL_DEVICE_TYPE),
        NAMED(CL_DRIVER_VERSION),
        NAMED(CL_PLATFORM_NAME),
        NAMED(CL_PLATFORM_VENDOR),
        NAMED(CL_PLATFORM_VERSION),
        NAMED(CL_PLATFORM_PROFILE),
        NAMED(CL_PLATFORM_EXTENSIONS),
        NAMED(CL_KERNEL_WORK_GROUP_SIZE),
        NAMED(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
        NAMED(CL_KERNEL_LOCAL_MEM_SIZE),
        NAMED(CL_KERNEL_PRIVATE_MEM_SIZE),
    };
#undef NAMED
    if (auto found = keys.find(name); found != keys.end())
        return found->second;
    fail(Fault::Program, "opencl", line, phrase("The runtime knows no property %s.", quoted(name)));
}

// A number is a cl_uint, a cl_ulong or a size_t, as its size tells.
static long long read_number(const char *bytes, size_t size)
{
    return static_cast<long long>(
        load_number(size == 4 ? Element::UInt : Element::ULong, bytes).whole);
}

int device_count()
{
    return int(all_devices().size());
}

int platform_count()
{
    return int(all_platforms().size());
}

int device_in_use(int line)
{
    return device(line).number;
}

int platform_of(int device, int line)
{
    auto platform =
        device_info<cl_platform_id>(device_with_number(device, line), CL_DEVICE_PLATFORM);
    return int(std::find(all_platforms().begin(), all_platforms().end(), platform) -
               all_platforms().begin());
}

const char *platform_text(int platform, const char *property, int line)
{
    if (platform < 0 || platform >= platform_count())
        fail(Fault::Machine, "no-device", line,
             phrase("There is no platform %s. This computer has %s, numbered from 0.", platform,
                    platform_count()));
    return lasting(query_text("clGetPlatformInfo", line, clGetPlatformInfo,
                              all_platforms()[size_t(platform)], property_key(property, line)));
}

const char *device_text(int device, const char *property, int line)
{
    cl_device_id id = device_with_number(device, line);
    cl_uint key = property_key(property, line);
    if (key != CL_DEVICE_TYPE)
        return lasting(device_string(id, key));
    auto type = device_info<cl_device_type>(id, key);
    return type & CL_DEVICE_TYPE_GPU ? "gpu" : type & CL_DEVICE_TYPE_CPU ? "cpu" : "other";
}

long long device_number(int device, const char *property, int position, int line)
{
    cl_uint key = property_key(property, line);
    char bytes[256] = {};
    size_t size = 0;
    check(clGetDeviceInfo(device_with_number(device, line), key, sizeof bytes, bytes, &size),
          "clGetDeviceInfo", line);
    if (key != CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return read_number(bytes, size);
    size_t offset = size_t(position) * sizeof(size_t);
    return offset < size ? read_number(bytes + offset, sizeof(size_t)) : 1;
}

bool device_has_extension(int device, Words extension, int line)
{
    return has_extension(device_with_number(device, line), extension.text);
}

int kernel_limit(const char *kernel, const char *property, int line)
{
    char bytes[sizeof(cl_ulong)] = {};
    size_t size = 0;
    cl_uint key = property_key(property, line);
    if (key == CL_KERNEL_LOCAL_MEM_SIZE)
        return int(local_bytes_of(kernel, line));
    check(clGetKernelWorkGroupInfo(find_kernel(kernel, line), device(line).id, key, sizeof bytes,
                                   bytes, &size),
          "clGetKernelWorkGroupInfo", line);
    return int(read_number(bytes, size));
}

} // namespace bcl
