// Launches kernels.
#include "context.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace bcl
{

namespace
{

// Enough to keep a GPU's memory busy, and within the limit of nearly every device.
constexpr size_t preferred_group_size = 256;

template <class T> T kernel_info(cl_kernel kernel, cl_kernel_work_group_info key, int line)
{
    return query<T>("clGetKernelWorkGroupInfo", line, clGetKernelWorkGroupInfo, kernel,
                    device(line).id, key);
}

// Fills dimension 0 first, because neighbours there touch neighbouring memory.
void choose_group(Grid &grid, cl_kernel kernel, int line)
{
    size_t room = min(preferred_group_size, most_in_group(kernel, line));
    for (int d = 0; d < grid.rank; d++) {
        size_t most = min(room, most_along(d, line));
        while (grid.group[d] < grid.items[d] && grid.group[d] * 2 <= most)
            grid.group[d] *= 2;
        room /= grid.group[d];
    }
}

#include "shrunk_group.inc"

void shrink_group(Grid &grid, const Range &range, cl_kernel kernel, int line)
{
    size_t room = most_in_group(kernel, line);
    for (int d = 0; d < grid.rank; d++) {
        grid.group[d] = shrunk_group(size_t(range.group.sizes[grid.rank - 1 - d]), grid.items[d],
                                     min(room, most_along(d, line)), range.rounds_up);
        room /= grid.group[d];
    }
}

void take_group(Grid &grid, const Range &range, cl_kernel kernel, int line)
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
    // Zeros, unless the kernel says.
    auto required =
        kernel_info<std::array<size_t, 3>>(kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, line);
    if (required[0] > 0 && !std::equal(required.begin(), required.end(), grid.group))
        refuse(phrase("the kernel says that it needs groups of another size"));
    if (size_t most = most_in_group(kernel, line); size_t(count_elements(range.group.sizes)) > most)
        refuse(phrase("%s allows at most %s in a group", device(line).name, most));
    for (int d = 0; d < grid.rank; d++) {
        if (size_t most = most_along(d, line); grid.group[d] > most)
            refuse(phrase("%s allows at most %s in a group along dimension %s", device(line).name,
                          most, d));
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
    if (count_elements(range.items.sizes) == 0)
        return grid;
    if (range.group_may_shrink)
        shrink_group(grid, range, kernel, line);
    else if (range.has_group)
        take_group(grid, range, kernel, line);
    else if (range.rounds_up)
        choose_group(grid, kernel, line);
    for (int d = 0; d < grid.rank; d++)
        grid.items[d] = (grid.items[d] + grid.group[d] - 1) / grid.group[d] * grid.group[d];
    return grid;
}

// Drivers crash, or give a bare error code, when a kernel asks for too much.
void require_local_memory(const char *name, cl_kernel kernel,
                          const std::vector<Argument> &arguments, int line)
{
    // Asked before any argument is set, the driver gives the kernel's own arrays alone.
    const auto limit = device_info<cl_ulong>(device(line).id, CL_DEVICE_LOCAL_MEM_SIZE);
    auto [entry, is_new] = context().local_bytes.try_emplace(kernel, 0);
    if (is_new)
        entry->second = local_bytes_of(name, line);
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

size_t most_in_group(cl_kernel kernel, int line)
{
    return kernel_info<size_t>(kernel, CL_KERNEL_WORK_GROUP_SIZE, line);
}

size_t most_along(int dimension, int line)
{
    return size_t(
        device_number(device_in_use(line), "CL_DEVICE_MAX_WORK_ITEM_SIZES", dimension, line));
}

bool overlap(const Storage &a, const Storage &b)
{
    return a.whole == b.whole && a.offset < b.offset + b.bytes && b.offset < a.offset + a.bytes;
}

void upload_arguments(const Launch &launch)
{
    Submission submission(launch.line);
    for (const Argument &argument : launch.arguments) {
        if (argument.array)
            use_argument(submission, argument, launch.line);
    }
    wait_for_commands();
}

CommandPointer enqueue_launch(const Launch &launch)
{
    Submission submission(launch.line, launch.name);
    cl_uint index = 0;
    for (const Argument &argument : launch.arguments)
        check(set_argument(submission, launch.kernel, index++, argument, launch.line),
              "clSetKernelArg", launch.line);
    const Grid &grid = launch.grid;
    return submission.submit_quietly("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel,
                                     launch.kernel, cl_uint(grid.rank), grid.first, grid.items,
                                     launch.driver_chooses ? nullptr : grid.group);
}

void launch_with(const char *name, const Range &range, const std::vector<Argument> &arguments,
                 bool is_pattern, int line)
{
    cl_kernel kernel = find_kernel(name, line);
    Grid grid = plan_grid(kernel, range, line);
    if (count_elements(range.items.sizes) == 0)
        return;
    require_local_memory(name, kernel, arguments, line);
    require_separate_images(arguments, line);
    Launch planned{name,      kernel, grid,       !range.has_group && !range.rounds_up,
                   arguments, line,   is_pattern, range};
    before_launch(planned);
    planned.kernel = kernel_for_driver(name, planned.kernel, line);
    if (kernels_print())
        std::fflush(stdout);
    CommandPointer command = record_in_events(enqueue_launch(planned));
    after_launch(command);
    for (const Argument &argument : arguments) {
        if (argument.is_written && argument.pixel != Argument::Pixel::None)
            copy_image(argument, false, line);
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
