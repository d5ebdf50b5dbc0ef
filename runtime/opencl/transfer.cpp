// The writes, reads, copies, fills and maps that a program asks for itself.
#include "context.hpp"

#include <algorithm>
#include <cstring>

namespace bcl
{

namespace
{

// A box in an array, in OpenCL's order: bytes along a row, then rows, then layers.
struct Region {
    size_t first_byte() const
    {
        return origin[2] * slice_pitch + origin[1] * row_pitch + origin[0];
    }
    size_t bytes() const { return size[0] * size[1] * size[2]; }
    bool is_one_run() const { return is_whole || size[1] * size[2] == 1; }
    Access access() const { return is_whole ? Access::Overwrite : Access::Write; }

    ArrayBase &array;
    bool is_whole;
    size_t origin[3] = {0, 0, 0};
    size_t size[3] = {1, 1, 1};
    size_t row_pitch = 0, slice_pitch = 0;
};

Region make_region(ArrayBase &array, const Shape &position, const Shape &size, int line)
{
    Region region{array, count_elements(size.sizes) == array.length()};
    int rank = array.shape().rank;
    for (int axis = 0; axis < rank; axis++) {
        if (position.sizes[axis] < 0 || size.sizes[axis] < 0 ||
            position.sizes[axis] > array.shape().sizes[axis] - size.sizes[axis])
            fail(Fault::Program, "out-of-bounds", line,
                 phrase("A region of %s at %s does not fit in %s, whose size is %s.",
                        describe(size), describe(position), quoted(array.name()),
                        describe(array.shape())));
        size_t unit = axis == rank - 1 ? array.layout().size : 1;
        region.origin[rank - 1 - axis] = size_t(position.sizes[axis]) * unit;
        region.size[rank - 1 - axis] = size_t(size.sizes[axis]) * unit;
    }
    region.row_pitch = array.columns() * array.layout().size;
    region.slice_pitch = array.rows() * region.row_pitch;
    return region;
}

// Through a third place, since the two regions may overlap.
void copy_on_host(const Region &from, const Region &to)
{
    std::vector<char> rows(from.bytes());
    for (const Region *region : {&from, &to}) {
        char *first =
            static_cast<char *>(region->array.on_host(region == &to)) + region->first_byte();
        for (size_t i = 0; i < from.size[1] * from.size[2]; i++) {
            char *row = first + i / from.size[1] * region->slice_pitch +
                        i % from.size[1] * region->row_pitch;
            char *kept = &rows[i * from.size[0]];
            std::memcpy(region == &to ? row : kept, region == &to ? kept : row, from.size[0]);
        }
    }
}

// The same box, counted from the start of the buffer that its array may be a part of.
Region in_whole(Region region)
{
    region.origin[0] += region.array.storage->offset;
    return region;
}

CommandPointer copy_box(const Region &from, const Region &to, int line)
{
    Submission submission(line);
    cl_mem source = submission.use_whole(from.array, Access::Read);
    cl_mem target = submission.use_whole(to.array, to.access());
    if (from.is_one_run() && to.is_one_run())
        return submission.submit("clEnqueueCopyBuffer", clEnqueueCopyBuffer, source, target,
                                 from.first_byte(), to.first_byte(), from.bytes());
    return submission.submit("clEnqueueCopyBuffer", clEnqueueCopyBufferRect, source, target,
                             from.origin, to.origin, from.size, from.row_pitch, from.slice_pitch,
                             to.row_pitch, to.slice_pitch);
}

Region row_of(Region region, size_t row)
{
    region.origin[1] += row % region.size[1];
    region.origin[2] += row / region.size[1];
    region.size[1] = region.size[2] = 1;
    region.is_whole = false;
    return region;
}

CommandPointer copy_on_device(const Region &from, const Region &to, int line)
{
    // OpenCL copies a box within one buffer only if both sides have rows of one length.
    bool goes_by_rows = from.array.storage != to.array.storage &&
                        from.array.storage->whole == to.array.storage->whole &&
                        !(from.is_one_run() && to.is_one_run());
    if (!goes_by_rows)
        return copy_box(in_whole(from), in_whole(to), line);
    CommandPointer last;
    for (size_t row = 0; row < from.size[1] * from.size[2]; row++)
        last = copy_box(row_of(in_whole(from), row), row_of(in_whole(to), row), line);
    return last;
}

CommandPointer write_buffer(const Region &from, const Region &to, int line)
{
    Submission submission(line);
    cl_mem target = submission.use(to.array, to.access());
    // Several writes of one array may be under way, but not while a read fills it.
    const char *source = static_cast<char *>(from.array.on_host(false));
    from.array.view.can_write = false;
    if (from.is_one_run() && to.is_one_run())
        return submission.submit("clEnqueueWriteBuffer", clEnqueueWriteBuffer, target, CL_FALSE,
                                 to.first_byte(), to.bytes(), source + from.first_byte());
    return submission.submit("clEnqueueWriteBuffer", clEnqueueWriteBufferRect, target, CL_FALSE,
                             to.origin, from.origin, to.size, to.row_pitch, to.slice_pitch,
                             from.row_pitch, from.slice_pitch, source);
}

CommandPointer read_buffer(const Region &from, const Region &to, int line)
{
    Submission submission(line);
    cl_mem source = submission.use(from.array, Access::Read);
    char *target = static_cast<char *>(host_memory(to.array, to.access(), line));
    to.array.view = {};
    if (from.is_one_run() && to.is_one_run())
        return submission.submit("clEnqueueReadBuffer", clEnqueueReadBuffer, source, CL_FALSE,
                                 from.first_byte(), from.bytes(), target + to.first_byte());
    return submission.submit("clEnqueueReadBuffer", clEnqueueReadBufferRect, source, CL_FALSE,
                             from.origin, to.origin, from.size, from.row_pitch, from.slice_pitch,
                             to.row_pitch, to.slice_pitch, target);
}

struct Mapping {
    ArrayBase &buffer;
    std::shared_ptr<QueueState> queue;
    int line;
};

void set_mapped(Storage &storage, bool is_mapped)
{
    storage.is_mapped = is_mapped;
    storage.map_count += is_mapped ? 1 : -1;
    if (storage.whole != &storage)
        storage.whole->map_count += is_mapped ? 1 : -1;
}

void unmap(void *subject)
{
    std::unique_ptr<Mapping> mapping(static_cast<Mapping *>(subject));
    ArrayBase &buffer = mapping->buffer;
    void *data = buffer.view.data;
    set_mapped(*buffer.storage, false);
    buffer.view = {};
    without_throwing([&] {
        Submission submission(mapping->queue, mapping->line);
        cl_mem handle = submission.use(buffer, Access::Write);
        submission.submit("clEnqueueUnmapMemObject", clEnqueueUnmapMemObject, handle, data);
    });
}

} // namespace

void transfer(ArrayBase &from, ArrayBase &to, Wait wait, int line)
{
    require_same_shape(from, to, line);
    Shape corner = from.shape();
    std::memset(corner.sizes, 0, sizeof corner.sizes);
    if (&from != &to)
        transfer_region(from, corner, to, corner, from.shape(), wait, line);
}

void transfer_region(ArrayBase &from, Shape from_position, ArrayBase &to, Shape to_position,
                     Shape size, Wait wait, int line)
{
    Region source = make_region(from, from_position, size, line);
    Region target = make_region(to, to_position, size, line);
    if (source.bytes() == 0)
        return;
    for (const ArrayBase *array : {&from, &to})
        require_unmapped(*array, line);
    report_copy(from, from_position, to, to_position, size, line);
    bool reads = from.storage->is_buffer;
    bool is_only_on_device = !from.storage->host_is_fresh && !from.storage->copies.empty();
    // A run of elements is no run of bytes in planes.
    bool has_planes = from.planes() != Planes::None || to.planes() != Planes::None;
    CommandPointer command;
    if (reads != to.storage->is_buffer) {
        command = (reads ? read_buffer : write_buffer)(source, target, line);
        std::vector<CommandPointer> &transfers = (reads ? to : from).storage->host_transfers;
        transfers.erase(
            std::remove_if(transfers.begin(), transfers.end(),
                           [](const CommandPointer &old) { return !old->may_be_running(); }),
            transfers.end());
        transfers.push_back(command);
    } else if (reads || (is_only_on_device && &from != &to && !has_planes)) {
        command = copy_on_device(source, target, line);
    } else {
        copy_on_host(source, target);
        return;
    }
    if (wait == Wait::Yes)
        command->wait();
    else
        check(clFlush(command->queue->handle), "clFlush", line);
    retire_commands();
}

void fill_with(ArrayBase &array, const void *value, int line)
{
    size_t size = array.layout().size;
    size_t bytes = array.storage->bytes;
    report_stores(array, 0, array.length(), line);
    // The value may be an element of this array.
    std::vector<char> pattern(static_cast<const char *>(value),
                              static_cast<const char *>(value) + size);
    if (array.planes() != Planes::None) {
        char *records = static_cast<char *>(host_memory(array, Access::Overwrite, line));
        array.view = {};
        for (size_t i = 0; i < size_t(array.length()); i++)
            std::memcpy(records + i * size, pattern.data(), size);
        return;
    }
    Submission submission(line);
    cl_mem buffer = submission.use(array, Access::Overwrite);
    // OpenCL repeats only what is as large as a number or a vector.
    if (size <= 128 && (size & (size - 1)) == 0) {
        submission.submit("clEnqueueFillBuffer", clEnqueueFillBuffer, buffer, pattern.data(), size,
                          0, bytes);
        return;
    }
    pattern.resize(bytes);
    for (size_t at = size; at < bytes; at += size)
        std::memcpy(&pattern[at], pattern.data(), size);
    submission
        .submit("clEnqueueWriteBuffer", clEnqueueWriteBuffer, buffer, CL_TRUE, 0, bytes,
                pattern.data())
        ->wait();
}

Guard map(ArrayBase &buffer, int line)
{
    Submission submission(line);
    cl_mem handle = submission.use(buffer, Access::Write);
    auto enqueue = [&](auto queue, auto... events) {
        cl_int status = CL_SUCCESS;
        buffer.view.data = clEnqueueMapBuffer(queue, handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                              buffer.storage->bytes, events..., &status);
        return status;
    };
    submission.submit("clEnqueueMapBuffer", enqueue)->wait();
    retire_commands();
    buffer.view.can_read = buffer.view.can_write = true;
    set_mapped(*buffer.storage, true);
    return {unmap, new Mapping{buffer, current_queue(line), line}};
}

} // namespace bcl
