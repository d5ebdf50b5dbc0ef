// Launches kernels, and times them.
#include "internal.hpp"

#include <map>

namespace bcl
{

namespace
{

// Enough to keep a GPU's memory busy, and within the limit of nearly every device.
constexpr size_t preferred_group_size = 256;
// Waiting now and then bounds the memory of a long loop of launches.
constexpr size_t max_pending_launches = 1024;

struct PendingLaunch {
    const char *kernel;
    int line;
    cl_event event;
};

std::vector<PendingLaunch> &pending_launches()
{
    static std::vector<PendingLaunch> launches;
    return launches;
}

// Sizes in OpenCL's order: dimension 0 first.
struct Grid {
    int rank;
    size_t items[3] = {1, 1, 1};
    size_t group[3] = {1, 1, 1};
};

struct GroupLimits {
    size_t total = 0;
    size_t each[3] = {};
};

GroupLimits group_limits(cl_kernel kernel, int line)
{
    GroupLimits limits;
    cl_device_id id = device(line).id;
    check(clGetKernelWorkGroupInfo(kernel, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limits.total,
                                   &limits.total, nullptr),
          "clGetKernelWorkGroupInfo", line);
    std::vector<size_t> sizes(device_info<cl_uint>(id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
    check(clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizes.size() * sizeof(size_t),
                          sizes.data(), nullptr),
          "clGetDeviceInfo", line);
    for (size_t d = 0; d < 3; d++)
        limits.each[d] = d < sizes.size() ? sizes[d] : 1;
    return limits;
}

// Fills dimension 0 first, because neighbours there touch neighbouring memory.
void choose_group(Grid &grid, const GroupLimits &limits)
{
    size_t room = min(preferred_group_size, limits.total);
    for (int d = 0; d < grid.rank; d++) {
        while (grid.group[d] < grid.items[d] && grid.group[d] * 2 <= min(room, limits.each[d]))
            grid.group[d] *= 2;
        room /= grid.group[d];
    }
}

void take_group(Grid &grid, const Range &range, const GroupLimits &limits, int line)
{
    auto refuse = [&](const std::string &problem) {
        fail(Fault::Program, "launch-size", line,
             "Cannot run " + describe(range.items) + " work-items in groups of " +
                 describe(range.group) + ": " + problem + ".");
    };
    auto allows = [&](size_t limit) {
        return device(line).name + " allows at most " + std::to_string(limit) + " in a group";
    };
    if (range.group.rank != grid.rank)
        refuse("they need the same number of dimensions");
    for (int d = 0; d < grid.rank; d++) {
        long long size = range.group.sizes[grid.rank - 1 - d];
        if (size < 1)
            refuse("a group needs at least 1 work-item");
        grid.group[d] = size_t(size);
    }
    if (size_t(count_elements(range.group)) > limits.total)
        refuse(allows(limits.total));
    for (int d = 0; d < grid.rank; d++) {
        if (grid.group[d] > limits.each[d])
            refuse(allows(limits.each[d]) + " along dimension " + std::to_string(d));
        if (!range.rounds_up && grid.items[d] % grid.group[d] != 0)
            refuse(std::to_string(grid.group[d]) + " does not divide " +
                   std::to_string(grid.items[d]));
    }
}

Grid plan_grid(cl_kernel kernel, const Range &range, int line)
{
    Grid grid{range.items.rank};
    for (int d = 0; d < grid.rank; d++) {
        long long size = range.items.sizes[grid.rank - 1 - d];
        if (size < 0 || size > max_elements)
            fail(Fault::Program, "launch-size", line,
                 "Cannot run " + describe(range.items) +
                     " work-items: each size must be from 0 to " + std::to_string(max_elements) +
                     ".");
        grid.items[d] = size_t(size);
    }
    if (range.has_group)
        take_group(grid, range, group_limits(kernel, line), line);
    else if (range.rounds_up)
        choose_group(grid, group_limits(kernel, line));
    for (int d = 0; d < grid.rank; d++)
        grid.items[d] = (grid.items[d] + grid.group[d] - 1) / grid.group[d] * grid.group[d];
    return grid;
}

// Drivers crash, or give a bare error code, when a kernel asks for too much.
void require_local_memory(cl_kernel kernel, std::initializer_list<Argument> arguments, int line)
{
    // Asked before any argument is set, the driver gives the kernel's own arrays alone.
    static auto &fixed_bytes = *new std::map<cl_kernel, cl_ulong>;
    static const auto limit = device_info<cl_ulong>(device(line).id, CL_DEVICE_LOCAL_MEM_SIZE);
    auto [entry, is_new] = fixed_bytes.try_emplace(kernel, 0);
    if (is_new)
        check(clGetKernelWorkGroupInfo(kernel, device(line).id, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof(cl_ulong), &entry->second, nullptr),
              "clGetKernelWorkGroupInfo", line);
    cl_ulong bytes = entry->second;
    for (const Argument &argument : arguments)
        bytes += argument.is_local ? max(argument.size, 0LL) : 0;
    if (bytes > limit)
        fail(Fault::Program, "out-of-memory", line,
             "The kernel needs " + std::to_string(bytes) + " bytes of local memory, but " +
                 device(line).name + " has " + std::to_string(limit) + ".");
}

void set_argument(cl_kernel kernel, cl_uint index, const Argument &argument, int line)
{
    if (argument.array) {
        cl_mem buffer = argument.array->on_device(argument.is_written, line);
        check(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer), "clSetKernelArg", line);
    } else if (argument.size < 1) {
        fail(Fault::Program, "bad-size", line, "A local list needs at least 1 element.");
    } else {
        check(clSetKernelArg(kernel, index, size_t(argument.size),
                             argument.is_local ? nullptr : argument.bytes),
              "clSetKernelArg", line);
    }
}

} // namespace

void launch(const char *name, const Range &range, std::initializer_list<Argument> arguments,
            int line)
{
    cl_kernel kernel = find_kernel(name, line);
    Grid grid = plan_grid(kernel, range, line);
    if (count_elements(range.items) == 0)
        return;
    require_local_memory(kernel, arguments, line);
    cl_uint index = 0;
    for (const Argument &argument : arguments)
        set_argument(kernel, index++, argument, line);

    bool driver_chooses = !range.has_group && !range.rounds_up;
    cl_event event = nullptr;
    if (kernels_print())
        std::fflush(stdout);
    check(clEnqueueNDRangeKernel(device(line).queue, kernel, cl_uint(grid.rank), nullptr,
                                 grid.items, driver_chooses ? nullptr : grid.group, 0, nullptr,
                                 &event),
          "clEnqueueNDRangeKernel", line);
    pending_launches().push_back({name, line, event});
    // What a kernel prints must come before what the host prints next.
    if (kernels_print() || pending_launches().size() >= max_pending_launches)
        wait_for_launches();
}

double finish_event(cl_event event, int line)
{
    check(clWaitForEvents(1, &event), "The kernel", line);
    auto nanoseconds = [&](cl_profiling_info moment) {
        cl_ulong time = 0;
        check(clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr),
              "clGetEventProfilingInfo", line);
        return time;
    };
    cl_ulong elapsed =
        nanoseconds(CL_PROFILING_COMMAND_END) - nanoseconds(CL_PROFILING_COMMAND_START);
    check(clReleaseEvent(event), "clReleaseEvent", line);
    return double(elapsed) / 1e6;
}

double wait_for_launches()
{
    double total = 0;
    for (const PendingLaunch &launch : pending_launches()) {
        double milliseconds = finish_event(launch.event, launch.line);
        report_launch(launch.kernel, launch.line, milliseconds);
        total += milliseconds;
    }
    // Some drivers hold a kernel's output back until the queue is finished.
    if (kernels_print() && !pending_launches().empty())
        check(clFinish(device(0).queue), "clFinish", 0);
    pending_launches().clear();
    return total;
}

} // namespace bcl
