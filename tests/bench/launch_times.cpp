// Linked into an export with --wrap=clEnqueueNDRangeKernel, it tells on stderr how long each launch
// took: the kernel, milliseconds, the device's kind and its name, with tabs between.
#include "commands.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;

extern "C" cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel,
                                                cl_uint rank, const size_t *first,
                                                const size_t *items, const size_t *group,
                                                cl_uint wait_count, const cl_event *waits,
                                                cl_event *event)
{
    bcl::check(__real_clEnqueueNDRangeKernel(queue, kernel, rank, first, items, group, wait_count,
                                             waits, event),
               "clEnqueueNDRangeKernel", 0);
    bcl::check(clWaitForEvents(1, event), "clWaitForEvents", 0);
    auto time = [&](cl_profiling_info moment) {
        cl_ulong nanoseconds = 0;
        bcl::check(
            clGetEventProfilingInfo(*event, moment, sizeof nanoseconds, &nanoseconds, nullptr),
            "clGetEventProfilingInfo", 0);
        return nanoseconds;
    };
    char name[256];
    bcl::check(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, nullptr),
               "clGetKernelInfo", 0);
    const bcl::Device &device = bcl::chosen_device(0);
    bool is_gpu = bcl::device_info<cl_device_type>(device.id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
    std::fprintf(stderr, "launch\t%s\t%f\t%s\t%s\n", name,
                 double(time(CL_PROFILING_COMMAND_END) - time(CL_PROFILING_COMMAND_START)) / 1e6,
                 is_gpu ? "gpu" : "cpu", device.name.c_str());
    return CL_SUCCESS;
}
// NOLINTEND(bugprone-reserved-identifier)
