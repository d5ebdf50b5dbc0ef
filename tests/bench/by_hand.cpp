// The program of run_latency.py, as one would write it without blockcl.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <cstdio>
#include <fstream>
#include <iterator>

#ifndef START
#define START 0
#endif

int main(int, char **argv)
try {
    const int n = std::stoi(argv[1]);
    std::vector<int> values(n);
    for (int i = 0; i < n; i++)
        values[i] = i + START;

    cl::Context context(CL_DEVICE_TYPE_CPU);
    cl::CommandQueue queue(context, CL_QUEUE_PROFILING_ENABLE);
    std::ifstream file("kernel.cl");
    cl::Program program(context, std::string(std::istreambuf_iterator<char>(file), {}), true);
    cl::Buffer buffer(queue, values.begin(), values.end(), false);
    cl::KernelFunctor<cl::Buffer> scramble(program, "scramble");
    cl::Event launch = scramble(cl::EnqueueArgs(queue, cl::NDRange(n), cl::NDRange(64)), buffer);
    cl::copy(queue, buffer, values.begin(), values.end());

    std::printf("%d\n", values[5]);
    cl_ulong nanoseconds = launch.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                           launch.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    std::fprintf(stderr, "%f\n", double(nanoseconds) / 1e6);
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s failed\n", error.what());
    return 1;
}
