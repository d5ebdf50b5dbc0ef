// The host of tests/bench/patterns.py: each pattern and its peers, on the same random floats.
#include "pattern_steps.hpp"

#include <algorithm>
#include <cblas.h>
#include <chrono>
#include <clblast_c.h>
#include <cmath>
#include <numeric>

namespace
{

using Floats = bcl::Array<float>;

// Prints the median of the times in ms, each of which is the mean over a batch of calls.
void report(const char *name, const std::function<void()> &work, int rounds = 9)
{
    auto time = [&](int calls) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < calls; i++)
            work();
        clFinish(bcl::current_queue(0)->handle);
        bcl::wait_for_launches();
        std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
        return spent.count() / calls;
    };
    time(1);
    int calls = int(std::clamp(10 / time(1), 1.0, 100.0));
    std::vector<double> times(size_t(rounds), 0);
    std::generate(times.begin(), times.end(), [&] { return time(calls); });
    std::sort(times.begin(), times.end());
    std::printf("%s\t%.5f\n", name, times[times.size() / 2]);
    std::fflush(stdout);
}

float *on_host(Floats &array, bool will_write = false)
{
    return static_cast<float *>(array.on_host(will_write));
}

void fill_randomly(Floats &array, int seed)
{
    float *values = on_host(array, true);
    for (int i = 0; i < array.length(); i++)
        values[i] = bcl::random_float(seed, i, 0, 1);
}

void require(bool holds, const char *what)
{
    if (!holds) {
        std::fprintf(stderr, "The result of %s is wrong.\n", what);
        std::exit(1);
    }
}

bool is_near(double found, double wanted)
{
    return std::abs(found - wanted) <= 1e-4 * std::max(1.0, std::abs(wanted));
}

void report_copy(const char *name, Floats &source, Floats &target)
{
    cl_mem from = source.on_device(false, 0);
    cl_mem to = target.on_device(true, 0);
    report(name, [&] {
        clEnqueueCopyBuffer(bcl::current_queue(0)->handle, from, to, 0, 0,
                            sizeof(float) * source.length(), 0, nullptr, nullptr);
    });
}

void time_lists(int length, bool is_cpu)
{
    Floats a("a", length);
    Floats out("out", length);
    Floats total("total", 1);
    fill_randomly(a, 1);
    const float *values = on_host(a);
    cl_command_queue queue = bcl::current_queue(0)->handle;
    report_copy("copy", a, out);

    report("map", [&] { bcl::pattern::map("map_out", {out}, {a}); });
    require(std::equal(values, values + length, on_host(out),
                       [](float x, float y) { return is_near(y, 2 * x + 1); }),
            "map");

    report("sum", [&] { bcl::pattern::reduce("reduce_total", {total}, {a}); });
    require(is_near(total[0], std::accumulate(values, values + length, 0.0)), "sum");
    if (!is_cpu) {
        cl_mem from = a.on_device(false, 0);
        cl_mem to = total.on_device(true, 0);
        report("CLBlast sum", [&] {
            require(!CLBlastSsum(length, to, 0, from, 0, 1, &queue, nullptr), "CLBlast");
        });
    }

    report("scan", [&] { bcl::pattern::scan("scan_out", {out}, {a}); });
    double running = 0;
    require(std::equal(values, values + length, on_host(out),
                       [&](float x, float y) { return is_near(y, running += x); }),
            "scan");
    float *results = on_host(out, true);
    if (is_cpu)
        report("std::inclusive_scan",
               [&] { std::inclusive_scan(values, values + length, results); });
}

void time_sort(int length, bool is_cpu)
{
    Floats a("a", length);
    Floats out("out", length);
    fill_randomly(a, 2);
    report(
        "sort", [&] { bcl::pattern::sort<float>("sort_out", {out}, {a}); }, 5);
    // The values are whole multiples of 2^-24, so counting them is a sort too.
    std::vector<int> counts(1 << 24);
    const float *values = on_host(a);
    const float *sorted = on_host(out);
    for (int i = 0; i < length; i++) {
        counts[size_t(values[i] * 0x1p24f)]++;
        counts[size_t(sorted[i] * 0x1p24f)]--;
    }
    require(std::is_sorted(sorted, sorted + length) &&
                std::count(counts.begin(), counts.end(), 0) == 1 << 24,
            "sort");
    std::vector<float> copy(is_cpu ? length : 0);
    if (is_cpu)
        report(
            "std::sort",
            [&] {
                std::copy_n(values, length, copy.begin());
                std::sort(copy.begin(), copy.end());
            },
            1);
}

void time_matrices(int side, const std::string &ending, bool is_cpu)
{
    Floats a("a", {side, side});
    Floats b("b", {side, side});
    Floats c("c", {side, side});
    fill_randomly(a, 3);
    fill_randomly(b, 4);
    cl_command_queue queue = bcl::current_queue(0)->handle;
    report(("transpose" + ending).c_str(),
           [&] { bcl::pattern::transpose("transpose_c", {c}, {a}); });
    for (int i = 0; i < side * side; i++)
        require(c(i / side, i % side) == a(i % side, i / side), "transpose");
    report(("product" + ending).c_str(), [&] { bcl::pattern::product("product_c", {c}, {a, b}); });
    for (int i = 0; i < side * side; i += 4093) {
        double wanted = 0;
        for (int k = 0; k < side; k++)
            wanted += double(a(i / side, k)) * b(k, i % side);
        require(is_near(c(i / side, i % side), wanted), "product");
    }
    if (!ending.empty())
        return;

    report_copy("matrix copy", a, c);
    cl_mem left = a.on_device(false, 0);
    cl_mem right = b.on_device(false, 0);
    cl_mem result = c.on_device(true, 0);
    report("CLBlast product", [&] {
        require(!CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, side,
                              side, side, 1, left, 0, side, right, 0, side, 0, result, 0, side,
                              &queue, nullptr),
                "CLBlast");
    });
    if (!is_cpu)
        return;
    report("CLBlast transpose", [&] {
        require(!CLBlastSomatcopy(CLBlastLayoutRowMajor, CLBlastTransposeYes, side, side, 1, left,
                                  0, side, result, 0, side, &queue, nullptr),
                "CLBlast");
    });
    report("OpenBLAS product", [&] {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, on_host(a),
                    side, on_host(b), side, 0, on_host(c, true), side);
    });
}

} // namespace

int main(int argc, char **argv)
{
    bcl::start(argc, argv);
    bool is_cpu =
        bcl::device_info<cl_device_type>(bcl::device(0).id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    std::printf("%s\t%s\n", is_cpu ? "cpu" : "gpu", bcl::device(0).name.c_str());
    time_lists(1 << (is_cpu ? 25 : 28), is_cpu);
    time_sort(1 << (is_cpu ? 25 : 26), is_cpu);
    time_matrices(is_cpu ? 1023 : 4095, ", one less", is_cpu);
    time_matrices(is_cpu ? 1024 : 4096, "", is_cpu);
    return bcl::finish();
}
