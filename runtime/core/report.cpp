// Errors.
#include "internal.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

namespace bcl
{

Phrase fill_phrase(const char *format, std::initializer_list<Phrase> arguments)
{
    Phrase result{format, std::to_string(arguments.size()) + " " +
                              std::to_string(std::strlen(format)) + ":" + format};
    size_t at = 0;
    for (const Phrase &argument : arguments) {
        at = result.english.find("%s", at);
        result.english.replace(at, 2, argument.english);
        at += argument.english.size();
        result.encoded += argument.encoded;
    }
    return result;
}

void fail(Fault fault, const char *code, int line, const Phrase &message)
{
    // Of several threads that fail, only the first speaks.
    static std::mutex speaking;
    speaking.lock();
    std::fflush(stdout);
    report_error(code, line, message);
    // exit() would tear the driver down under kernels that still run.
    std::_Exit(int(fault));
}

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
