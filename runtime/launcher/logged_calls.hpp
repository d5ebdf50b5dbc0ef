// The launcher's build includes this first, so that the runtime's OpenCL calls pass through a log.
// Queries are left out.
#pragma once

#include "commands.hpp"

#include <cstdint>

namespace bcl
{

// ---- timeline.cpp

// Since the first call, without the pauses.
double elapsed_ms();
// A parameter's name may end in ":" and a letter for the way to show it.
void log_call(const char *function, const char *parameters, const std::vector<uintptr_t> &arguments,
              uintptr_t result, double began);

template <class Result, class... Parameters>
auto logged(const char *function, const char *parameters, Result (*call)(Parameters...))
{
    return [=](Parameters... arguments) {
        if (!logs_calls())
            return call(arguments...);
        double began = elapsed_ms();
        Result result = call(arguments...);
        log_call(function, parameters, {uintptr_t(arguments)...}, uintptr_t(result), began);
        return result;
    };
}

} // namespace bcl

#define BCL_LOGGED(function, parameters) bcl::logged(#function, parameters, function)
#define BCL_ENQUEUE(function, parameters)                                                          \
    BCL_LOGGED(function, "queue:h " parameters " num_events wait_list:p event:o")
#define BCL_RECTANGLES "region:3 row_pitch slice_pitch other_row_pitch other_slice_pitch"

#define clCreateContext                                                                            \
    BCL_LOGGED(clCreateContext, "properties:p num_devices devices:p notify:p user_data:p "         \
                                "status:o")
#define clCreateCommandQueue                                                                       \
    BCL_LOGGED(clCreateCommandQueue, "context:o device:o properties:q status:o")
#define clCreateProgramWithSource                                                                  \
    BCL_LOGGED(clCreateProgramWithSource, "context:o count strings:p lengths:p status:o")
#define clBuildProgram                                                                             \
    BCL_LOGGED(clBuildProgram, "program:o num_devices devices:p options:t notify:p user_data:p")
#define clCreateKernel BCL_LOGGED(clCreateKernel, "program:o name:t status:o")
#define clCreateBuffer BCL_LOGGED(clCreateBuffer, "context:o flags:m size host_ptr:p status:o")
#define clCreateSubBuffer BCL_LOGGED(clCreateSubBuffer, "buffer:h flags:m type:x region:2 status:o")
#define clCreateImage                                                                              \
    BCL_LOGGED(clCreateImage, "context:o flags:m format:p description:p host_ptr:p status:o")
#define clCreateSampler                                                                            \
    BCL_LOGGED(clCreateSampler, "context:o normalized:b addressing:x filter:x status:o")
#define clSetKernelArg BCL_LOGGED(clSetKernelArg, "kernel:h index size value:a")
#define clReleaseMemObject BCL_LOGGED(clReleaseMemObject, "buffer:h")
#define clWaitForEvents BCL_LOGGED(clWaitForEvents, "num_events events:p")
#define clFlush BCL_LOGGED(clFlush, "queue:h")
#define clFinish BCL_LOGGED(clFinish, "queue:h")

#define clEnqueueNDRangeKernel                                                                     \
    BCL_ENQUEUE(clEnqueueNDRangeKernel, "kernel:h work_dim offset:d global_size:d local_size:d")
#define clEnqueueWriteBuffer                                                                       \
    BCL_ENQUEUE(clEnqueueWriteBuffer, "buffer:h blocking:b offset size ptr:p")
#define clEnqueueReadBuffer                                                                        \
    BCL_ENQUEUE(clEnqueueReadBuffer, "buffer:h blocking:b offset size ptr:p")
#define clEnqueueCopyBuffer                                                                        \
    BCL_ENQUEUE(clEnqueueCopyBuffer, "source:h target:h source_offset target_offset size")
#define clEnqueueFillBuffer                                                                        \
    BCL_ENQUEUE(clEnqueueFillBuffer, "buffer:h pattern:p pattern_size offset size")
#define clEnqueueWriteBufferRect                                                                   \
    BCL_ENQUEUE(clEnqueueWriteBufferRect,                                                          \
                "buffer:h blocking:b origin:3 host_origin:3 " BCL_RECTANGLES " ptr:p")
#define clEnqueueReadBufferRect                                                                    \
    BCL_ENQUEUE(clEnqueueReadBufferRect,                                                           \
                "buffer:h blocking:b origin:3 host_origin:3 " BCL_RECTANGLES " ptr:p")
#define clEnqueueCopyBufferRect                                                                    \
    BCL_ENQUEUE(clEnqueueCopyBufferRect,                                                           \
                "source:h target:h source_origin:3 target_origin:3 " BCL_RECTANGLES)
#define clEnqueueCopyBufferToImage                                                                 \
    BCL_ENQUEUE(clEnqueueCopyBufferToImage, "buffer:h image:o offset origin:3 region:3")
#define clEnqueueCopyImageToBuffer                                                                 \
    BCL_ENQUEUE(clEnqueueCopyImageToBuffer, "image:o buffer:h origin:3 region:3 offset")
#define clEnqueueMapBuffer                                                                         \
    BCL_LOGGED(clEnqueueMapBuffer,                                                                 \
               "queue:h buffer:h blocking:b flags:x offset size num_events wait_list:p event:o "   \
               "status:o")
#define clEnqueueUnmapMemObject BCL_ENQUEUE(clEnqueueUnmapMemObject, "buffer:h ptr:p")
#define clEnqueueBarrierWithWaitList                                                               \
    BCL_LOGGED(clEnqueueBarrierWithWaitList, "queue:h num_events wait_list:p event:p")
