// Launches kernels.
#include "commands.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace bcl
{

namespace
{

// Enough to keep a GPU's memory busy, and within the limit of nearly every device.
constexpr size_t preferred_group_size = 256;

struct GroupLimits {
    size_t total = 0;
    size_t each[3] = {};
    size_t required[3] = {}; // zeros, unless the kernel says
};

GroupLimits group_limits(cl_kernel kernel, int line)
{
    GroupLimits limits;
    cl_device_id id = device(line).id;
    check(clGetKernelWorkGroupInfo(kernel, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limits.total,
                                   &limits.total, nullptr),
          "clGetKernelWorkGroupInfo", line);
    check(clGetKernelWorkGroupInfo(kernel, id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                   sizeof limits.required, limits.required, nullptr),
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
    auto refuse = [&](const Phrase &problem) {
        fail(Fault::Program, "launch-size", line,
             phrase("Cannot run %s work-items in groups of %s: %s.", describe(range.items),
                    describe(range.group), problem));
    };

    if (range.group.rank != grid.rank)
        refuse(phrase("they need the same number of dimensions"));
    for (int d = 0; d < grid.rank; d++) {
        long long size = range.group.sizes[grid.rank - 1 - d];
        if (size < 1)
            refuse(phrase("a group needs at least 1 work-item"));
        grid.group[d] = size_t(size);
    }
    if (limits.required[0] > 0 && !std::equal(grid.group, grid.group + 3, limits.required))
        refuse(phrase("the kernel says that it needs groups of another size"));
    if (size_t(count_elements(range.group)) > limits.total)
        refuse(phrase("%s allows at most %s in a group", device(line).name, limits.total));
    for (int d = 0; d < grid.rank; d++) {
        if (grid.group[d] > limits.each[d])
            refuse(phrase("%s allows at most %s in a group along dimension %s", device(line).name,
                          limits.each[d], d));
        if (!range.rounds_up && grid.items[d] % grid.group[d] != 0)
            refuse(phrase("%s does not divide %s", grid.group[d], grid.items[d]));
    }
}

Grid plan_grid(cl_kernel kernel, const Range &range, int line)
{
    Grid grid{range.items.rank};
    for (int d = 0; d < grid.rank; d++) {
        long long size = range.items.sizes[grid.rank - 1 - d];
        if (size < 0 || size > max_elements)
            fail(Fault::Program, "launch-size", line,
                 phrase("Cannot run %s work-items: each size must be from 0 to %s.",
                        describe(range.items), max_elements));
        long long first = range.first.sizes[grid.rank - 1 - d];
        if (first < 0 || first > max_elements - size)
            fail(Fault::Program, "launch-size", line,
                 phrase("Work-items cannot start at %s: their ids go from 0 to %s.",
                        describe(range.first), max_elements));
        grid.items[d] = size_t(size);
        grid.first[d] = size_t(first);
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
void require_local_memory(cl_kernel kernel, const std::vector<Argument> &arguments, int line)
{
    // Asked before any argument is set, the driver gives the kernel's own arrays alone.
    static auto &fixed_bytes = *new std::map<cl_kernel, cl_ulong>;
    const auto limit = device_info<cl_ulong>(device(line).id, CL_DEVICE_LOCAL_MEM_SIZE);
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
             phrase("The kernel needs %s bytes of local memory, but %s has %s.", bytes,
                    device(line).name, limit));
}

void require_constant_memory(const ArrayBase &array, int line)
{
    auto limit = device_info<cl_ulong>(device(line).id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    if (array.storage->bytes > limit)
        fail(Fault::Program, "out-of-memory", line,
             phrase("%s has %s bytes, but %s has only %s of constant memory. Let the kernel take "
                    "an ordinary array.",
                    quoted(array.name()), array.storage->bytes, device(line).name, limit));
}

cl_mem use_argument(Submission &launch, const Argument &argument, int line)
{
    if (argument.is_constant)
        require_constant_memory(*argument.array, line);
    if (argument.pixel != Argument::Pixel::None)
        return use_image(launch, argument, line);
    return launch.use(*argument.array, argument.is_written ? Access::Write : Access::Read);
}

cl_int set_argument(Submission &launch, cl_kernel kernel, cl_uint index, const Argument &argument,
                    int line)
{
    if (argument.array) {
        cl_mem memory = use_argument(launch, argument, line);
        return clSetKernelArg(kernel, index, sizeof(cl_mem), &memory);
    }
    if (argument.is_sampler) {
        int flags = 0;
        std::memcpy(&flags, argument.bytes, sizeof flags);
        cl_sampler sampler = find_sampler(flags, line);
        return clSetKernelArg(kernel, index, sizeof(cl_sampler), &sampler);
    }
    if (argument.size < 1)
        fail(Fault::Program, "bad-size", line, phrase("A local list needs at least 1 element."));
    const void *value = argument.address ? argument.address : argument.bytes;
    if (logs_calls() && !argument.is_local)
        report_name(value, format_value(argument.layout(), value));
    return clSetKernelArg(kernel, index, size_t(argument.size),
                          argument.is_local ? nullptr : value);
}

// A written image is copied back whole, over whatever else the kernel wrote there.
void require_separate_images(const std::vector<Argument> &arguments, int line)
{
    for (const Argument &image : arguments) {
        for (const Argument &other : arguments) {
            if (&image != &other && image.is_written && other.is_written &&
                image.pixel != Argument::Pixel::None &&
                overlap(*image.array->storage, *other.array->storage))
                fail(Fault::Program, "wrong-place", line,
                     phrase("The kernel writes %s as an image and in another way, so one would "
                            "undo the other. Use a second array.",
                            quoted(image.array->name())));
        }
    }
}

} // namespace

bool overlap(const Storage &a, const Storage &b)
{
    return a.whole == b.whole && a.offset < b.offset + b.bytes && b.offset < a.offset + a.bytes;
}

Submission::Enqueue prepare_launch(Submission &submission, cl_kernel kernel, const Launch &launch)
{
    cl_uint index = 0;
    for (const Argument &argument : launch.arguments) {
        if (kernel)
            check(set_argument(submission, kernel, index++, argument, launch.line),
                  "clSetKernelArg", launch.line);
        else if (argument.array)
            use_argument(submission, argument, launch.line);
    }
    return [kernel, &launch](auto queue, auto... events) {
        const Grid &grid = launch.grid;
        return clEnqueueNDRangeKernel(queue, kernel, cl_uint(grid.rank), grid.first, grid.items,
                                      launch.driver_chooses ? nullptr : grid.group, events...);
    };
}

void launch_with(const char *name, const Range &range, const std::vector<Argument> &arguments,
                 bool is_pattern, int line)
{
    cl_kernel kernel = find_kernel(name, line);
    Grid grid = plan_grid(kernel, range, line);
    if (count_elements(range.items) == 0)
        return;
    require_local_memory(kernel, arguments, line);
    require_separate_images(arguments, line);
    Launch planned{name,      kernel, grid,      !range.has_group && !range.rounds_up,
                   arguments, line,   is_pattern};
    before_launch(planned);
    Submission submission(line);
    Submission::Enqueue enqueue = prepare_launch(submission, kernel, planned);
    if (kernels_print())
        std::fflush(stdout);
    CommandPointer command = submission.submit("clEnqueueNDRangeKernel", enqueue, name);
    after_launch(*command);
    for (const Argument &argument : arguments) {
        if (argument.is_written && argument.pixel != Argument::Pixel::None)
            keep_image(argument, line);
        else if (argument.is_written) // an image of it in this same launch is out of date now
            argument.array->storage->whole->version++;
    }
    // What a kernel prints must come before what the host prints next.
    if (kernels_print())
        wait_for_queue(*command->queue);
}

void launch(const char *name, const Range &range, std::initializer_list<Argument> arguments,
            int line)
{
    launch_with(name, range, arguments, false, line);
}

} // namespace bcl
