// Times a library's later calls against the same transfers and launch by hand, in turns.
// library.py builds it. Usage: library_calls DEVICE LENGTH ROUNDS
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <numeric>

// The libraries' headers exist only while the benchmark runs.
#define DECLARE(name)                                                                              \
    void *name##_open(const char *device);                                                         \
    void name##_set_a(void *context, const float *data, size_t length);                            \
    void name##_set_b(void *context, const float *data, size_t length);                            \
    int name##_run(void *context);                                                                 \
    int name##_get_c(void *context, float *data, size_t length);
extern "C" {
DECLARE(proven)
DECLARE(tested)
}

namespace
{

const char *const source = R"(
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n)
        c[i] = a[i] + b[i];
})";

cl::Device first_device(const std::string &kind)
{
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (const cl::Platform &platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(kind == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU, &devices);
        if (!devices.empty())
            return devices[0];
    }
    throw cl::Error(CL_DEVICE_NOT_FOUND, "Finding the device");
}

struct Candidate {
    const char *name;
    std::function<int()> call;
    std::vector<double> microseconds = {};
};

// Several calls in a row, as a caller's loop would make them.
bool time_turn(Candidate &candidate, int calls)
{
    for (int call = 0; call < calls; call++) {
        auto start = std::chrono::steady_clock::now();
        if (candidate.call() != 0)
            return false;
        std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
        candidate.microseconds.push_back(taken.count());
    }
    return true;
}

} // namespace

int main(int, char **argv)
try {
    const size_t n = std::stoul(argv[2]), bytes = n * sizeof(float), group = 256;
    std::vector<float> a(n), b(n, 0.5f), c(n);
    std::iota(a.begin(), a.end(), 0.0f);

    // The best case: the buffers and the arguments are kept, and there is one wait.
    cl::Context context(first_device(argv[1]));
    cl::CommandQueue queue(context);
    cl::Kernel add(cl::Program(context, source, true), "add");
    std::vector<cl::Buffer> buffers;
    for (cl_uint i = 0; i < 3; i++)
        add.setArg(i, buffers.emplace_back(context, CL_MEM_READ_WRITE, bytes));
    add.setArg(3, cl_int(n));
    auto by_hand = [&] {
        queue.enqueueWriteBuffer(buffers[0], CL_FALSE, 0, bytes, a.data());
        queue.enqueueWriteBuffer(buffers[1], CL_FALSE, 0, bytes, b.data());
        queue.enqueueNDRangeKernel(add, cl::NullRange, (n + group - 1) / group * group, group);
        return queue.enqueueReadBuffer(buffers[2], CL_TRUE, 0, bytes, c.data());
    };
#define CALL(name)                                                                                 \
    [&, library = name##_open(argv[1])] {                                                          \
        name##_set_a(library, a.data(), n);                                                        \
        name##_set_b(library, b.data(), n);                                                        \
        return name##_run(library) || name##_get_c(library, c.data(), n);                          \
    }
    Candidate candidates[] = {
        {"by hand", by_hand}, {"C", CALL(proven)}, {"C, tested", CALL(tested)}};

    for (int round = 0; round < std::stoi(argv[3]); round++) {
        for (Candidate &candidate : candidates) {
            c.assign(n, 0);
            if (!time_turn(candidate, 10) || c.back() != a.back() + 0.5f)
                throw cl::Error(CL_INVALID_VALUE, candidate.name);
        }
    }
    for (Candidate &candidate : candidates) {
        std::vector<double> &times = candidate.microseconds;
        std::sort(times.begin(), times.end());
        std::printf("%s\t%f\n", candidate.name, times[times.size() / 2]);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s failed\n", error.what());
    return 1;
}
