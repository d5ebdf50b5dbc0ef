// Keeps the copies of an array fresh where they are needed, and orders the commands that use them.
#include "context.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace bcl
{

// That of double16, the widest vector.
constexpr size_t host_alignment = 128;
constexpr size_t large_buffer_bytes = 1 << 20;

static std::string megabytes(unsigned long long bytes)
{
    return std::to_string(bytes >> 20) + " MB";
}

static void finish_host_transfers(Storage &storage)
{
    for (const CommandPointer &transfer : storage.host_transfers)
        transfer->wait();
    if (!storage.host_transfers.empty())
        after_waiting();
    storage.host_transfers.clear();
}

static void wait_for_sharers(const Storage &storage)
{
    if (!storage.shared_copy)
        return;
    for (const Use &use : storage.shared_copy->uses)
        use.command->wait();
}

static void allocate_host(Storage &storage, const char *name, int line)
{
    if (storage.bytes > memory_limit())
        fail(Fault::Program, "memory-limit", line,
             phrase("%s needs %s, but the memory limit is %s. Use a smaller array, or start "
                    "blockcl with a higher --max-memory.",
                    quoted(name), megabytes(storage.bytes), megabytes(memory_limit())));
    // Unlike aligned_alloc and memset, calloc touches no page.
    storage.allocation = std::calloc(storage.bytes + host_alignment, 1);
    if (!storage.allocation)
        fail(Fault::Program, "out-of-memory", line,
             phrase("The computer has no room for the %s of %s.", megabytes(storage.bytes),
                    quoted(name)));
    size_t gap = -reinterpret_cast<uintptr_t>(storage.allocation) % host_alignment;
    storage.host = static_cast<char *>(storage.allocation) + gap;
}

static DeviceCopy *fresh_copy(Storage &storage)
{
    for (DeviceCopy &copy : storage.copies) {
        if (copy.is_fresh)
            return &copy;
    }
    return nullptr;
}

static void download(Storage &storage, DeviceCopy &copy, void *target, int line)
{
    // Waiting for each writer puts a failure on that writer's line.
    std::shared_ptr<QueueState> queue = copy.device->queue;
    for (const Use &use : copy.uses) {
        if (use.writes) {
            use.command->wait();
            queue = use.command->queue;
        }
    }
    Submission(queue, line)
        .submit_quietly("clEnqueueReadBuffer", clEnqueueReadBuffer, copy.buffer, CL_TRUE, 0,
                        storage.bytes, target)
        ->wait();
    retire_commands();
}

static void mark_changed(Storage &whole)
{
    whole.version++;
    whole.lent = nullptr;
    whole.host_is_fresh = false;
    for (DeviceCopy &copy : whole.copies)
        copy.is_fresh = false;
}

void *host_memory(ArrayBase &array, Access access, int line)
{
    Storage &whole = *array.storage->whole;
    if (!whole.host)
        allocate_host(whole, array.name(), line);
    finish_host_transfers(whole);
    DeviceCopy *source = fresh_copy(whole);
    bool is_stale = !whole.host_is_fresh && access != Access::Overwrite;
    if (is_stale || access != Access::Read)
        wait_for_sharers(whole);
    if (is_stale && whole.lent) {
        std::memcpy(whole.host, whole.lent, whole.bytes);
    } else if (is_stale && source) {
        report_name(source->buffer, array.name());
        std::vector<char> planes(array.planes() == Planes::None ? 0 : whole.bytes);
        download(whole, *source, planes.empty() ? whole.host : planes.data(), line);
        if (!planes.empty())
            from_planes(array, planes, whole.host);
    }
    if (access != Access::Read)
        mark_changed(whole);
    whole.host_is_fresh = true;
    return whole.host;
}

void give_back_lent(ArrayBase &array)
{
    if (array.storage->lent && !fresh_copy(*array.storage))
        host_memory(array, Access::Read, 0);
    array.storage->lent = nullptr;
}

bool needs_plain_download(ArrayBase &array)
{
    return !array.storage->host_is_fresh && array.planes() == Planes::None &&
           fresh_copy(*array.storage);
}

void start_download(ArrayBase &array, Wait wait, int line)
{
    Storage &storage = *array.storage;
    DeviceCopy *source = fresh_copy(storage);
    if (!storage.host)
        allocate_host(storage, array.name(), line);
    Submission reading(source->device->queue, line);
    reading.claim(*source, 0, storage.bytes, false);
    storage.host_transfers.push_back(
        reading.submit_quietly("clEnqueueReadBuffer", clEnqueueReadBuffer, source->buffer,
                               cl_bool(wait == Wait::Yes), 0, storage.bytes, storage.host));
    storage.host_is_fresh = true;
    if (wait == Wait::Yes)
        source->device->queue->finished_count = source->device->queue->queued_count;
}

void copy_out(ArrayBase &array, void *target, int line)
{
    if (array.length() == 0)
        return;
    if (needs_plain_download(array))
        download(*array.storage, *fresh_copy(*array.storage), target, line);
    else
        std::memcpy(target, host_memory(array, Access::Read, line),
                    size_t(array.length()) * array.layout().size);
}

static void release_copies(const Storage &storage, int line)
{
    for (const DeviceCopy &copy : storage.copies) {
        for (const Image &image : copy.images)
            check(clReleaseMemObject(image.handle), "clReleaseMemObject", line);
        if (context().spares_buffers && storage.whole == &storage)
            copy.device->spare_buffers.emplace(storage.bytes, copy.buffer);
        else
            check(clReleaseMemObject(copy.buffer), "clReleaseMemObject", line);
    }
}

void release_storage(Storage *storage, int line) noexcept
{
    without_throwing([&] {
        finish_host_transfers(*storage);
        wait_for_sharers(*storage);
    });
    storage->whole->part_count -= storage->whole != storage;
    std::free(storage->allocation);
    if (storage->outlives_driver && !context().session) {
        context().abandoned.push_back(storage);
        return;
    }
    without_throwing([&] { release_copies(*storage, line); });
    delete storage;
}

void release_spare_buffers(Device &device)
{
    for (const auto &[bytes, buffer] : device.spare_buffers)
        clReleaseMemObject(buffer);
    device.spare_buffers.clear();
}

// It lies in `host` if that is given.
static cl_mem create_buffer(Device &target, size_t bytes, void *host, const char *name, int line)
{
    if (auto spare = target.spare_buffers.find(bytes); spare != target.spare_buffers.end())
        return target.spare_buffers.extract(spare).mapped();
    // The sizes have changed, and the device may need the room.
    if (bytes >= large_buffer_bytes)
        release_spare_buffers(target);
    auto limit = device_info<cl_ulong>(target.id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (bytes > limit)
        fail(Fault::Program, "out-of-memory", line,
             phrase("The array %s needs %s, but %s allows at most %s for one array.", quoted(name),
                    megabytes(bytes), target.name, megabytes(limit)));
    return create("clCreateBuffer", line, clCreateBuffer, target.context,
                  CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0), bytes, host);
}

static cl_mem create_sub_buffer(const DeviceCopy &whole, const Storage &part, const char *name,
                                int line)
{
    cl_uint step = device_info<cl_uint>(whole.device->id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    if (part.offset % step != 0)
        fail(
            Fault::Program, "bad-size", line,
            phrase(
                "The sub-buffer %s starts at byte %s, but on %s it must start at a multiple of %s.",
                quoted(name), part.offset, whole.device->name, step));
    cl_buffer_region region{part.offset, part.bytes};
    return create("clCreateSubBuffer", line, clCreateSubBuffer, whole.buffer, CL_MEM_READ_WRITE,
                  CL_BUFFER_CREATE_TYPE_REGION, &region);
}

DeviceCopy &Submission::copy_of(Storage &storage, const char *name)
{
    Device &target = queue_->device;
    for (DeviceCopy &copy : storage.copies) {
        if (copy.device == &target)
            return copy;
    }
    cl_mem buffer = storage.whole == &storage
                        ? create_buffer(target, storage.bytes, nullptr, name, line_)
                        : create_sub_buffer(copy_of(*storage.whole, name), storage, name, line_);
    report_name(buffer, name);
    return storage.copies.emplace_back(DeviceCopy{&target, buffer, false, {}, {}});
}

// A CPU's buffer would be a second copy in the same memory. The transfers are still made, as OpenCL
// demands, but move nothing. The host must then wait for kernels that only read, so this is done
// only where two copies might not fit.
static void share_if_large(ArrayBase &array, Device &target, int line)
{
    Storage &storage = *array.storage;
    if (!storage.copies.empty() || !is_short_of_memory_for(storage.bytes) || storage.is_buffer ||
        storage.outlives_driver || array.planes() != Planes::None || !is_cpu(target.id))
        return;
    if (!storage.host)
        allocate_host(storage, array.name(), line);
    finish_host_transfers(storage);
    cl_mem buffer = create_buffer(target, storage.bytes, storage.host, array.name(), line);
    storage.shared_copy = &storage.copies.emplace_back(DeviceCopy{&target, buffer, false, {}, {}});
}

void Submission::refresh(ArrayBase &array, DeviceCopy &copy)
{
    Storage &whole = *array.storage->whole;
    Submission move(queue_, line_);
    move.claim(copy, 0, whole.bytes, true);
    if (whole.lent) {
        whole.host_transfers.push_back(move.submit_quietly("clEnqueueWriteBuffer",
                                                           clEnqueueWriteBuffer, copy.buffer,
                                                           CL_FALSE, 0, whole.bytes, whole.lent));
        return;
    }
    if (whole.host_is_fresh || fresh_copy(whole)) {
        const void *source = host_memory(array, Access::Read, line_);
        std::vector<char> planes;
        if (array.planes() != Planes::None) {
            planes = to_planes(array, source);
            source = planes.data();
        }
        move.submit_quietly("clEnqueueWriteBuffer", clEnqueueWriteBuffer, copy.buffer, CL_TRUE, 0,
                            whole.bytes, source)
            ->wait();
        return;
    }
    const cl_ulong zero = 0;
    size_t pattern = min(sizeof zero, whole.bytes & -whole.bytes);
    move.submit_quietly("clEnqueueFillBuffer", clEnqueueFillBuffer, copy.buffer, &zero, pattern, 0,
                        whole.bytes);
}

void require_unmapped(const ArrayBase &array, int line)
{
    if (array.storage->map_count > 0 || array.storage->whole->is_mapped)
        fail(Fault::Program, "wrong-place", line,
             phrase("The device cannot use %s while its memory is mapped. Move this block out of "
                    "the \"map\" block.",
                    quoted(array.name())));
}

cl_mem Submission::use(ArrayBase &array, Access access)
{
    Storage &storage = *array.storage;
    Storage &whole = *storage.whole;
    require_unmapped(array, line_);
    if (whole.map_count > 0 && whole.last_user != &queue_->device)
        fail(Fault::Program, "wrong-place", line_,
             phrase("%s cannot move to another device while a part of the same buffer is mapped. "
                    "Move this block out of the \"map\" block.",
                    quoted(array.name())));
    whole.last_user = &queue_->device;
    share_if_large(array, queue_->device, line_);
    if (whole.shared_copy && access != Access::Read)
        finish_host_transfers(whole);
    DeviceCopy &copy = copy_of(whole, array.name());
    // A swap gives a buffer another name.
    if (logs_calls() && &whole == &storage)
        report_name(copy.buffer, array.name());
    if (!copy.is_fresh && !(access == Access::Overwrite && &whole == &storage))
        refresh(array, copy);
    if (access != Access::Read)
        mark_changed(whole);
    copy.is_fresh = true;
    array.view.can_write = false;
    array.view.can_read &= whole.host_is_fresh;
    claim(copy, storage.offset, storage.offset + storage.bytes, access != Access::Read);
    return copy_of(storage, array.name()).buffer;
}

cl_mem Submission::use_whole(ArrayBase &array, Access access)
{
    use(array, access);
    return copy_of(*array.storage->whole, array.name()).buffer;
}

_cl_mem *ArrayBase::on_device(bool will_write, int line)
{
    return Submission(line).use(*this, will_write ? Access::Write : Access::Read);
}

void Submission::claim(DeviceCopy &copy, size_t begin, size_t end, bool writes)
{
    claims_.push_back({&copy, {nullptr, begin, end, writes}});
}

// Whether all who would wait for the earlier use also wait for the later one, which follows it.
static bool supersedes(const Use &later, const Use &earlier)
{
    bool is_in_line =
        later.command->queue == earlier.command->queue && later.command->queue->is_in_order;
    return later.begin <= earlier.begin && earlier.end <= later.end &&
           (later.writes || (is_in_line && !earlier.writes));
}

std::vector<cl_event> Submission::wait_list() const
{
    std::vector<cl_event> waits;
    for (const auto &[copy, wanted] : claims_) {
        for (const Use &use : copy->uses) {
            bool clashes =
                (use.writes || wanted.writes) && use.begin < wanted.end && wanted.begin < use.end;
            if (!clashes || (use.command->queue == queue_ && queue_->is_in_order))
                continue;
            if (use.command->event)
                waits.push_back(use.command->event);
            else
                use.command->wait();
        }
    }
    return waits;
}

CommandPointer Submission::track(cl_event event)
{
    // Until it is flushed, a command may never start, and other queues would wait for it in vain.
    if (has_several_queues())
        check(clFlush(queue_->handle), "clFlush", line_);

    auto command = std::make_shared<Command>(Command{queue_, event, kernel_, line_});
    command->number = event ? 0 : ++queue_->queued_count;
    for (auto &[copy, wanted] : claims_) {
        const Use later{command, wanted.begin, wanted.end, wanted.writes};
        auto is_spent = [&](const Use &use) {
            return !use.command->may_be_running() || supersedes(later, use);
        };
        copy->uses.erase(std::remove_if(copy->uses.begin(), copy->uses.end(), is_spent),
                         copy->uses.end());
        copy->uses.push_back(later);
    }
    add_pending(command);
    return command;
}

} // namespace bcl
