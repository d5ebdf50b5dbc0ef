// The host of tests/bench/patterns.py: each pattern and its peers, on the same random floats.
#include "pattern_steps.hpp"

#include <algorithm>
#include <cblas.h>
#include <chrono>
#include <clblast_c.h>
#include <cmath>
#include <functional>
#include <numeric>

namespace
{

using Floats = bcl::Array<float>;

struct Contender {
    const char *name;
    std::function<void()> work;
};

// They take turns, since a machine's speed drifts. Each prints its median in ms. A turn is the mean
// over a batch of calls that takes about 10 ms.
void race(const std::vector<Contender> &contenders, size_t rounds = 15)
{
    auto time = [](const Contender &contender, int calls) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < calls; i++)
            contender.work();
        clFinish(bcl::current_queue(0)->handle);
        bcl::wait_for_launches();
        std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
        return spent.count() / calls;
    };
    std::vector<std::vector<double>> times(contenders.size());
    for (size_t round = 0; round < rounds + 2; round++) {
        for (size_t i = 0; i < contenders.size(); i++) {
            int calls = round < 2 ? 1 : int(std::clamp(10 / times[i][1], 1.0, 100.0));
            times[i].push_back(time(contenders[i], calls));
        }
    }
    for (size_t i = 0; i < contenders.size(); i++) {
        std::sort(times[i].begin() + 2, times[i].end());
        std::printf("%s\t%.5f\n", contenders[i].name, times[i][2 + rounds / 2]);
    }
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

cl_command_queue queue()
{
    return bcl::current_queue(0)->handle;
}

// The peers only read the source, and nothing reads what they write.
std::function<void()> copying(Floats &source, Floats &target)
{
    return [from = source.on_device(false, 0), to = target.on_device(true, 0), &source] {
        clEnqueueCopyBuffer(queue(), from, to, 0, 0, sizeof(float) * source.length(), 0, nullptr,
                            nullptr);
    };
}

void require_success(CLBlastStatusCode status)
{
    require(status == CLBlastSuccess, "CLBlast");
}

void time_lists(int length, bool is_cpu)
{
    Floats a("a", length);
    Floats out("out", length);
    Floats total("total", 1);
    fill_randomly(a, 1);
    const float *values = on_host(a);
    auto map = [&] { bcl::pattern::map("map_out", {out}, {a}); };
    auto sum = [&] { bcl::pattern::reduce("reduce_total", {total}, {a}); };
    auto scan = [&] { bcl::pattern::scan("scan_out", {out}, {a}); };
    map();
    require(std::equal(values, values + length, on_host(out),
                       [](float x, float y) { return is_near(y, 2 * x + 1); }),
            "map");
    sum();
    require(is_near(total[0], std::accumulate(values, values + length, 0.0)), "sum");
    scan();
    double running = 0;
    require(std::equal(values, values + length, on_host(out),
                       [&](float x, float y) { return is_near(y, running += x); }),
            "scan");

    std::vector<float> results(is_cpu ? length : 0);
    cl_command_queue handle = queue();
    Contender on_cpu{"std::inclusive_scan",
                     [&] { std::inclusive_scan(values, values + length, results.begin()); }};
    Contender on_gpu{"CLBlast sum", [&] {
                         require_success(CLBlastSsum(length, total.on_device(true, 0), 0,
                                                     a.on_device(false, 0), 0, 1, &handle,
                                                     nullptr));
                     }};
    race({{"copy", copying(a, out)},
          {"map", map},
          {"sum", sum},
          {"scan", scan},
          is_cpu ? on_cpu : on_gpu});
}

void time_sort(int length, bool is_cpu)
{
    Floats a("a", length);
    Floats out("out", length);
    fill_randomly(a, 2);
    const float *values = on_host(a);
    std::vector<float> copy;
    std::vector<Contender> contenders = {
        {"sort", [&] { bcl::pattern::sort<float>("sort_out", {out}, {a}); }}};
    if (is_cpu)
        contenders.push_back({"std::sort", [&] {
                                  copy.assign(values, values + length);
                                  std::sort(copy.begin(), copy.end());
                              }});
    race(contenders, is_cpu ? 3 : 15);
    // The values are whole multiples of 2^-24, so counting them is a sort too.
    std::vector<int> counts(1 << 24);
    const float *sorted = on_host(out);
    for (int i = 0; i < length; i++) {
        counts[size_t(values[i] * 0x1p24f)]++;
        counts[size_t(sorted[i] * 0x1p24f)]--;
    }
    require(std::is_sorted(sorted, sorted + length) &&
                std::count(counts.begin(), counts.end(), 0) == 1 << 24,
            "sort");
}

// It verifies both patterns when it is made.
struct Matrices {
    explicit Matrices(int side) : a("a", {side, side}), b("b", {side, side}), c("c", {side, side})
    {
        fill_randomly(a, 3);
        fill_randomly(b, 4);
        transpose();
        for (int i = 0; i < side * side; i++)
            require(c(i / side, i % side) == a(i % side, i / side), "transpose");
        multiply();
        for (int i = 0; i < side * side; i += 4093) {
            double wanted = 0;
            for (int k = 0; k < side; k++)
                wanted += double(a(i / side, k)) * b(k, i % side);
            require(is_near(c(i / side, i % side), wanted), "product");
        }
    }
    void transpose() { bcl::pattern::transpose("transpose_c", {c}, {a}); }
    void multiply() { bcl::pattern::product("product_c", {c}, {a, b}); }

    Floats a, b, c;
};

void time_matrices(int side, bool is_cpu)
{
    Matrices even(side);
    Matrices odd(side - 1);
    cl_command_queue handle = queue();
    cl_mem a = even.a.on_device(false, 0);
    cl_mem b = even.b.on_device(false, 0);
    cl_mem c = even.c.on_device(true, 0);
    Contender peer{"CLBlast transpose", [&] {
                       require_success(CLBlastSomatcopy(CLBlastLayoutRowMajor, CLBlastTransposeYes,
                                                        side, side, 1, a, 0, side, c, 0, side,
                                                        &handle, nullptr));
                   }};
    race({{"transpose", [&] { even.transpose(); }},
          {"transpose, one less", [&] { odd.transpose(); }},
          is_cpu ? peer : Contender{"matrix copy", copying(even.a, even.c)}});
    race({{"product", [&] { even.multiply(); }},
          {"product, one less", [&] { odd.multiply(); }},
          {"CLBlast product", [&] {
               require_success(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                                            CLBlastTransposeNo, side, side, side, 1, a, 0, side, b,
                                            0, side, 0, c, 0, side, &handle, nullptr));
           }}});
    // It goes last and alone, since its threads spin for a while after each call.
    if (is_cpu)
        race({{"OpenBLAS product", [&] {
                   cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1,
                               on_host(even.a), side, on_host(even.b), side, 0,
                               on_host(even.c, true), side);
               }}});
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
    time_matrices(is_cpu ? 1024 : 4096, is_cpu);
    return bcl::finish();
}
