// Times the generated vector_add kernel against hand-written ones, in turns on the same buffers.
// The generated one is built and launched by its own runtime, exactly as its host.cpp does.
#include "commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>

namespace
{

constexpr int warm_up_rounds = 3;
constexpr int timed_rounds = 31;
constexpr double allowed_ratio = 1.03;

constexpr char hand_written[] = R"(
__kernel void scalar(__global const float *restrict a, __global const float *restrict b,
                     __global float *restrict c)
{
    size_t i = get_global_id(0);
    c[i] = a[i] + b[i];
}

__kernel void wide(__global const float4 *restrict a, __global const float4 *restrict b,
                   __global float4 *restrict c)
{
    size_t i = get_global_id(0);
    c[i] = a[i] + b[i];
})";

struct Variant {
    const char *kernel; // null for the generated one
    size_t group;       // 0 leaves it to the driver
    std::vector<double> milliseconds;

    bool is_wide() const { return kernel && std::string(kernel) == "wide"; }
    double median()
    {
        std::sort(milliseconds.begin(), milliseconds.end());
        return milliseconds[milliseconds.size() / 2];
    }
};

class Bench
{
public:
    explicit Bench(int length) : a("a", length), b("b", length), c("c", length)
    {
        std::mt19937 random(std::random_device{}());
        std::uniform_real_distribution<float> uniform(-1, 1);
        for (int i = 0; i < length; i++) {
            a.at(i) = uniform(random);
            b.at(i) = uniform(random);
        }
        const char *source = hand_written;
        cl_int status = CL_SUCCESS;
        program = clCreateProgramWithSource(bcl::device(0).context, 1, &source, nullptr, &status);
        bcl::check(status, "clCreateProgramWithSource", __LINE__);
        bcl::check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), "clBuildProgram",
                   __LINE__);
    }

    // Device time, from the launch's own event.
    double run(const Variant &variant)
    {
        if (!variant.kernel) {
            bcl::launch("vector_add", bcl::at_least(c.length()),
                        {a, b, bcl::writes(c), c.length()});
            return bcl::wait_for_launches();
        }
        cl_int status = CL_SUCCESS;
        cl_kernel kernel = clCreateKernel(program, variant.kernel, &status);
        bcl::check(status, "clCreateKernel", __LINE__);
        cl_mem buffers[] = {a.on_device(false, 0), b.on_device(false, 0), c.on_device(true, 0)};
        for (cl_uint i = 0; i < 3; i++)
            bcl::check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "clSetKernelArg",
                       __LINE__);
        size_t items = c.length() / (variant.is_wide() ? 4 : 1);
        cl_event event = nullptr;
        bcl::check(clEnqueueNDRangeKernel(bcl::device(0).queue->handle, kernel, 1, nullptr, &items,
                                          variant.group ? &variant.group : nullptr, 0, nullptr,
                                          &event),
                   "clEnqueueNDRangeKernel", __LINE__);
        bcl::check(clReleaseKernel(kernel), "clReleaseKernel", __LINE__);
        bcl::Command command{bcl::device(0).queue, event, "vector_add", __LINE__};
        command.wait();
        return double(command.end - command.start) / 1e6;
    }

    bool gives_right_sums(const Variant &variant)
    {
        for (int i = 0; i < c.length(); i++)
            c.at(i) = 99; // no sum of two inputs
        run(variant);
        for (int i = 0; i < c.length(); i++) {
            if (c[i] != a[i] + b[i])
                return false;
        }
        return true;
    }

private:
    bcl::Array<float> a, b, c;
    cl_program program = nullptr;
};

} // namespace

int main(int argc, char **argv)
{
    bcl::start(argc, argv, {"power"});
    const int length = 1 << bcl::min(bcl::max(bcl::parameter("power", 28), 12), 30);
    Bench bench(length);
    std::vector<Variant> variants = {{nullptr, 0, {}}};
    for (const char *kernel : {"scalar", "wide"}) {
        for (size_t group : {0, 128, 256, 512, 1024}) {
            if (group <= bcl::device_info<size_t>(bcl::device(0).id, CL_DEVICE_MAX_WORK_GROUP_SIZE))
                variants.push_back({kernel, group, {}});
        }
    }
    for (const Variant &variant : variants) {
        if (!bench.gives_right_sums(variant))
            bcl::fail(bcl::Fault::Program, "wrong", 0, bcl::phrase("A kernel gave a wrong sum."));
    }
    for (int round = -warm_up_rounds; round < timed_rounds; round++) {
        for (Variant &variant : variants) {
            double milliseconds = bench.run(variant);
            if (round >= 0)
                variant.milliseconds.push_back(milliseconds);
        }
    }

    std::printf("%s, %d floats, median of %d; group 0 is the kernel's own choice\n",
                bcl::device(0).name.c_str(), length, timed_rounds);
    double best[2] = {1e30, 1e30};
    for (Variant &variant : variants) {
        std::printf("%-10s group %4zu %9.4f ms %8.1f GB/s\n",
                    variant.kernel ? variant.kernel : "generated", variant.group, variant.median(),
                    12e-6 * length / variant.median());
        if (variant.kernel)
            best[variant.is_wide()] = bcl::min(best[variant.is_wide()], variant.median());
    }
    double generated = variants[0].median();
    std::printf("generated time / best hand-written scalar: %.3f (target: at most %.2f)\n",
                generated / best[0], allowed_ratio);
    std::printf("generated time / best hand-written float4: %.3f\n", generated / best[1]);
    return generated / best[0] <= allowed_ratio ? 0 : 1;
}
