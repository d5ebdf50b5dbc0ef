// Chooses and opens the device.
#include "internal.hpp"

#ifdef __GLIBC__
#include <pthread.h>
#endif

namespace bcl
{

static cl_device_id chosen_device = nullptr;

std::string device_text(cl_device_id id, cl_device_info key)
{
    size_t size = 0;
    check(clGetDeviceInfo(id, key, 0, nullptr, &size), "clGetDeviceInfo", 0);
    std::vector<char> text(size + 1);
    check(clGetDeviceInfo(id, key, size, text.data(), nullptr), "clGetDeviceInfo", 0);
    return text.data();
}

// In the order of `blockcl devices`. A platform that fails to answer has none.
static std::vector<cl_device_id> list_devices()
{
    constexpr cl_uint most = 64;
    cl_platform_id platforms[most];
    cl_uint platform_count = 0;
    std::vector<cl_device_id> devices;
    if (clGetPlatformIDs(most, platforms, &platform_count) != CL_SUCCESS)
        return devices;
    for (cl_uint i = 0; i < min(platform_count, most); i++) {
        cl_device_id ids[most];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, most, ids, &count) == CL_SUCCESS)
            devices.insert(devices.end(), ids, ids + min(count, most));
    }
    return devices;
}

static bool matches(cl_device_id id, size_t index, const std::string &choice)
{
    auto type = device_info<cl_device_type>(id, CL_DEVICE_TYPE);
    if (choice == "gpu" || choice == "any")
        return type & CL_DEVICE_TYPE_GPU;
    if (choice == "cpu")
        return type & CL_DEVICE_TYPE_CPU;
    // A longer number is part of a name, as in "4090".
    if (choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos)
        return choice == std::to_string(index);
    return lower_case(device_text(id, CL_DEVICE_NAME)).find(choice) != std::string::npos;
}

// PoCL keeps the private arrays of a whole group on one thread's stack. Pages that are never
// touched cost nothing.
static void enlarge_thread_stacks()
{
#ifdef __GLIBC__
    pthread_attr_t attributes;
    if (pthread_getattr_default_np(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, size_t(128) << 20);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
#endif
}

void use_device(const char *choice, int line)
{
    if (chosen_device)
        return;
    enlarge_thread_stacks();
    std::vector<cl_device_id> devices = list_devices();
    if (devices.empty())
        fail(Fault::Machine, "no-device", line,
             "There is no OpenCL device. Install a driver: on Debian, the package "
             "pocl-opencl-icd runs kernels on the CPU.");

    std::string list;
    for (size_t i = 0; i < devices.size() && !chosen_device; i++) {
        if (matches(devices[i], i, lower_case(choice)))
            chosen_device = devices[i];
        list += (i ? ", " : "") + std::to_string(i) + " (" +
                device_text(devices[i], CL_DEVICE_NAME) + ")";
    }
    if (!chosen_device && lower_case(choice) == "any")
        chosen_device = devices[0];
    if (!chosen_device)
        fail(Fault::Machine, "no-device", line,
             "No OpenCL device matches \"" + std::string(choice) + "\". Choose one of: " + list +
                 ".");
}

Device &device(int line)
{
    static Device opened{};
    if (opened.queue)
        return opened;
    use_device("any", line);
    opened.id = chosen_device;
    opened.name = device_text(opened.id, CL_DEVICE_NAME);
    report_device(opened.name);

    auto platform = device_info<cl_platform_id>(opened.id, CL_DEVICE_PLATFORM);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, cl_context_properties(platform), 0};
    cl_int status = CL_SUCCESS;
    opened.context = clCreateContext(properties, 1, &opened.id, nullptr, nullptr, &status);
    check(status, "clCreateContext", line);
    opened.queue =
        clCreateCommandQueue(opened.context, opened.id, CL_QUEUE_PROFILING_ENABLE, &status);
    check(status, "clCreateCommandQueue", line);
    return opened;
}

} // namespace bcl
