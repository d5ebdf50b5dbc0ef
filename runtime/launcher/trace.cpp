// A trace. Before the launch itself, its twin from traced.cl runs on the same device and the same
// data, and what that wrote is undone. So the program's results and times are those of a plain run.
#include "checker.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <sstream>

namespace bcl
{

namespace
{

// templates/probes/trace.cl has the other side of this layout.
enum Header { Picked = 0, WindowSize = 3, Room, PickedRoom, Group, Slabs = 16 };
enum Slab { Reads = 3, Writes = 5, Accesses = 11, Records };
constexpr size_t most_items = 1024;
constexpr size_t window_words = 1 << 20, picked_words = 1 << 16;
// Beside the chosen launch, the first of each kernel is traced for its speed.
constexpr size_t most_kernels = 16;

struct TraceOptions {
    TraceOptions()
    {
        std::istringstream(variable("BLOCKCL_TRACE")) >> wants_speed >> launch >> item[0] >>
            item[1] >> item[2] >> kernel;
    }

    bool wants_speed = false;
    long long launch = 0; // 0 for the first of the kernel
    long long item[3] = {};
    std::string kernel;
};

bool has_traced_choice = false;

cl_kernel traced_kernel(const Launch &launch)
{
    static const std::string source = job_file("traced.cl");
    cl_device_id id = device(launch.line).id;
    auto [program, status] = build_source(id, source, launch.line, options_for_large_groups(id));
    if (status != CL_SUCCESS) {
        report_build_log(build_log(program, id, launch.line));
        fail(
            Fault::Program, "no-trace", launch.line,
            phrase("The kernel did not build with the probes of a trace. Its build log says why."));
    }
    return create("clCreateKernel", launch.line, clCreateKernel, program, launch.name);
}

// In a checked run the twin has the tests too, so that it is as safe as the launch.
void run_and_undo(const Launch &launch, cl_mem words)
{
    int line = launch.line;
    Snapshot snapshot(launch, nullptr);
    cl_kernel twin = traced_kernel(launch);
    const KernelPlan *plan = is_checked ? plan_of(launch) : nullptr;
    cl_uint position = plan ? set_form_arguments(twin, launch, facts_of(launch, *plan), {0})
                            : cl_uint(launch.arguments.size());
    check(clSetKernelArg(twin, position, sizeof(cl_mem), &words), "clSetKernelArg", line);
    run_in_place_of(launch, twin);
    check(clReleaseKernel(twin), "clReleaseKernel", line);
    snapshot.restore();
}

// The group's sizes, then the used part of each slab, which starts with its length. Slabs without
// room for steps still count accesses.
std::vector<cl_uint> record(const Launch &launch, const long long *item, size_t window = most_items,
                            bool wants_steps = true)
{
    const Grid &grid = launch.grid;
    size_t items = size_t(min(double(window), 1.0 * grid.items[0] * grid.items[1] * grid.items[2]));
    size_t picked_room = wants_steps ? picked_words : size_t(Records);
    size_t room = max(size_t(Records), min(picked_room, window_words / items));
    std::vector<cl_uint> words(Slabs + picked_room + items * room);
    for (int d = 0; d < 3; d++)
        words[Picked + d] = cl_uint(item[d]);
    words[WindowSize] = cl_uint(items);
    words[Room] = cl_uint(room);
    words[PickedRoom] = cl_uint(picked_room);

    run_twin(launch, words.data(), words.size() * sizeof(cl_uint));

    std::vector<cl_uint> used(&words[Group], &words[Group + 3]);
    for (size_t at = Slabs, size = picked_room; at < words.size(); at += size, size = room)
        used.insert(used.end(), &words[at], &words[at] + min(size_t(words[at]), size));
    return used;
}

// In GB/s, read plus written, as kernels' bandwidth is counted.
double copy_rate(int line)
{
    static std::map<int, double> measured;
    const Device &target = device(line);
    double &rate = measured[target.number];
    if (rate > 0)
        return rate;
    // Well past any cache.
    size_t bytes = min(size_t(is_cpu(target.id) ? 64 : 512) << 20,
                       size_t(device_info<cl_ulong>(target.id, CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 4));
    bytes = (is_cpu(target.id) ? min(bytes, memory_limit() / 8) : bytes) & ~size_t(15);
    Scratch source(bytes, line);
    Scratch target_buffer(bytes, line);
    const cl_uint pattern = 0x3F9D70A4;
    Submission(line)
        .submit_quietly("clEnqueueFillBuffer", clEnqueueFillBuffer, source.handle, &pattern,
                        sizeof pattern, 0, bytes)
        ->wait();
    double best = copy_buffer(source.handle, target_buffer.handle, bytes, line);
    for (int round = 0; round < 3; round++)
        best = min(best, copy_buffer(source.handle, target_buffer.handle, bytes, line));
    return rate = best > 0 ? 2.0 * double(bytes) / best / 1e9 : 0;
}

} // namespace

void run_twin(const Launch &launch, void *memory, size_t bytes)
{
    Scratch buffer(bytes, launch.line);
    cl_command_queue queue = current_queue(launch.line)->handle;
    check(
        clEnqueueWriteBuffer(queue, buffer.handle, CL_TRUE, 0, bytes, memory, 0, nullptr, nullptr),
        "clEnqueueWriteBuffer", launch.line);
    run_and_undo(launch, buffer.handle);
    check(clEnqueueReadBuffer(queue, buffer.handle, CL_TRUE, 0, bytes, memory, 0, nullptr, nullptr),
          "clEnqueueReadBuffer", launch.line);
}

bool awaits_trace()
{
    return !has_traced_choice;
}

void trace_launch(const Launch &launch, long long number)
{
    static const TraceOptions options;
    static std::set<std::string> seen;
    bool is_first = seen.insert(launch.name).second;
    bool is_chosen =
        options.launch ? options.launch == number : is_first && options.kernel == launch.name;
    if (launch.is_pattern && is_chosen)
        fail(Fault::Program, "no-trace", launch.line,
             phrase(
                 "A pattern's launches have no trace. Pick that of a parallel loop or a kernel."));
    bool is_measured =
        !launch.is_pattern && options.wants_speed && is_first && seen.size() <= most_kernels;
    if (!is_chosen && !is_measured)
        return;
    long long item[3];
    long long middle[3]; // where work-items are the most typical
    bool exists = true;
    for (int d = 0; d < 3; d++) {
        auto first = static_cast<long long>(launch.grid.first[d]);
        middle[d] = first + static_cast<long long>(launch.grid.items[d] / 2);
        item[d] = options.item[d] >= 0 ? options.item[d] : first;
        exists &= item[d] >= first && size_t(item[d] - first) < launch.grid.items[d];
    }

    Interlude interlude(launch);
    has_traced_choice |= is_chosen;
    describe_launch(launch);
    if (is_chosen)
        send_event("trace", bytes_of(exists ? record(launch, item) : std::vector<cl_uint>()), 0, 1);
    if (is_measured) {
        send_event("copy-rate", "", 0, copy_rate(launch.line));
        send_event("trace", bytes_of(record(launch, middle)));
    }
}

// server/tools/grade/budget.c reads the counts.
void count_launch(const Launch &launch)
{
    static std::set<std::shared_ptr<QueueState>> queues;
    static const bool wants_marks = variable("BLOCKCL_HARNESS") == "marks";
    queues.insert(current_queue(launch.line));
    std::vector<long long> counts = {0, 0, 0, static_cast<long long>(queues.size())};
    describe_launch(launch);
    if (!launch.is_pattern) {
        Interlude interlude(launch);
        long long first[3];
        std::copy_n(launch.grid.first, 3, first);
        std::vector<cl_uint> words = record(launch, first, max_elements, false);
        for (size_t at = 3; at + Records <= words.size() && words[at] > 0; at += words[at]) {
            counts[0] += words[at + Reads];
            counts[1] += words[at + Writes];
            counts[2] = max(counts[2], static_cast<long long>(words[at + Accesses]));
        }
        // Shared among all the work-items of a large launch, the room would hold too few steps.
        if (wants_marks)
            send_event("trace", bytes_of(record(launch, first)));
    }
    send_event("counts", bytes_of(counts));
}

} // namespace bcl
