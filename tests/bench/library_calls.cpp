// The calls from C that library.py times: a library's, and the same by hand.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <chrono>
#include <map>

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

// The best case: the buffers and the arguments are kept, and there is one wait.
class ByHand
{
public:
    ByHand(const char *kind, size_t n)
        : n_(n), context_(first_device(kind)), queue_(context_),
          add_(cl::Program(context_, source, true), "add")
    {
        for (cl_uint i = 0; i < 3; i++)
            add_.setArg(i, buffers_.emplace_back(context_, CL_MEM_READ_WRITE, n * sizeof(float)));
        add_.setArg(3, cl_int(n));
    }

    int add(const float *a, const float *b, float *c) const
    {
        const size_t bytes = n_ * sizeof(float), group = 256;
        queue_.enqueueWriteBuffer(buffers_[0], CL_FALSE, 0, bytes, a);
        queue_.enqueueWriteBuffer(buffers_[1], CL_FALSE, 0, bytes, b);
        queue_.enqueueNDRangeKernel(add_, cl::NullRange, (n_ + group - 1) / group * group, group);
        return queue_.enqueueReadBuffer(buffers_[2], CL_TRUE, 0, bytes, c);
    }

private:
    size_t n_;
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Kernel add_;
    std::vector<cl::Buffer> buffers_;
};

// Negative if the call fails.
template <class Call> double microseconds(Call call)
{
    auto start = std::chrono::steady_clock::now();
    int status = call();
    std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    return status == 0 ? taken.count() : -1;
}

} // namespace

extern "C" double time_by_hand(const char *kind, size_t n, const float *a, const float *b, float *c)
{
    static auto &by_length = *new std::map<size_t, ByHand>;
    const ByHand &by_hand = by_length.try_emplace(n, kind, n).first->second;
    return microseconds([&] { return by_hand.add(a, b, c); });
}

#define DEFINE_TIMER(name)                                                                         \
    extern "C" double time_##name(const char *kind, size_t n, const float *a, const float *b,      \
                                  float *c)                                                        \
    {                                                                                              \
        static void *const library = name##_open(kind);                                            \
        return microseconds([&] {                                                                  \
            name##_set_a(library, a, n);                                                           \
            name##_set_b(library, b, n);                                                           \
            return name##_run(library) || name##_get_c(library, c, n);                             \
        });                                                                                        \
    }
DEFINE_TIMER(proven)
DEFINE_TIMER(tested)
