// OpenCL's error codes, in plain words.
#include "commands.hpp"

namespace bcl
{

static const char *explain(cl_int status)
{
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
        return "the device is busy or switched off";
    case CL_COMPILER_NOT_AVAILABLE:
        return "the driver cannot compile kernels";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        return "the device has not enough memory; use smaller arrays";
    case CL_OUT_OF_HOST_MEMORY:
        return "the computer has not enough memory";
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case -9999: // NVIDIA's code for a bad address
        return "the device gave up, most often because a kernel used an index outside its array";
    case CL_MEM_COPY_OVERLAP:
        return "the two regions overlap; copy through a third buffer";
    case CL_INVALID_KERNEL_NAME:
        return PHRASE("kernel.cl has no kernel of this name");
    case CL_INVALID_ARG_INDEX:
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_KERNEL_ARGS:
        return "the arguments do not match the kernel's parameters";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
    case CL_INVALID_GLOBAL_WORK_SIZE:
        return "the device cannot run this number of work-items in groups of this size";
    default:
        return "the driver refused it";
    }
}

void check(cl_int status, const char *call, int line)
{
    report_call(line);
    if (status != CL_SUCCESS)
        fail(Fault::Program, "opencl", line,
             phrase("%s failed: %s (OpenCL error %s).", phrase(call), phrase(explain(status)),
                    status));
}

} // namespace bcl
