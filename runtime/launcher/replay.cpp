// Records the launches of a program's first run, and makes them again without the host. Reading
// files, filling arrays and moving them often take far longer than the kernels that are timed.
//
// The recording keeps the device's buffers. Each replay starts from their first contents, and what
// the host changed between two launches is put back at that point, so every launch sees the data
// that it first saw. Where that cannot be promised, or takes too much memory, the recording is
// given up.
#include "benchmark.hpp"
#include "checker.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace bcl
{

namespace
{

using SharedMemory = std::shared_ptr<_cl_mem>;

struct KeptBuffer {
    SharedMemory buffer;
    size_t bytes = 0;
    unsigned long long version = 0; // that its storage has if only launches have changed it
    bool starts_as_zeros = false;
    std::unique_ptr<Scratch> start; // null for zeros, and for a large array that is only read
    bool is_read = false, is_changed = false;
    bool is_unchanged_at_end = false;

    bool has_start() const { return starts_as_zeros || start; }
    bool needs_restoring() const { return is_read && (is_changed || !is_unchanged_at_end); }
};

struct RecordedArgument {
    size_t size;
    std::string value; // empty for local memory
    SharedMemory memory;
};

struct RecordedLaunch {
    Placement placement;
    int line;
    std::vector<RecordedArgument> arguments;
    std::vector<std::pair<const KeptBuffer *, std::unique_ptr<Scratch>>> changes_by_host;
};

class Recording
{
public:
    void add(const Launch &launch);
    void end_launch();
    void note_final_state(const Storage &storage);
    bool finish();
    std::vector<Placement> placements() const;
    // A buffer that no launch reads is restored only if it `restores_all`.
    void replay(const std::vector<Placement> &placements, bool restores_all) const;
    std::vector<size_t> hash_changed_buffers() const;

private:
    RecordedArgument record(const Argument &argument, bool is_read, RecordedLaunch &launch);
    SharedMemory keep_image(const Argument &argument, int line);
    void keep_buffer(const Argument &argument, bool is_read, RecordedLaunch &launch);
    std::unique_ptr<Scratch> copy_of(const KeptBuffer &kept, int line);
    bool take_room(size_t bytes, int line);

    bool is_given_up_ = false;
    bool writes_image_ = false;
    const Device *device_ = nullptr;
    size_t bytes_ = 0;
    std::map<cl_mem, KeptBuffer> buffers_;
    std::map<cl_mem, unsigned long long> image_versions_;
    std::vector<RecordedLaunch> launches_;
    // The buffers of the launch that is being queued.
    std::vector<std::pair<const Argument *, KeptBuffer *>> in_use_;
};

SharedMemory retained(cl_mem memory)
{
    clRetainMemObject(memory);
    return {memory, [](cl_mem released) { clReleaseMemObject(released); }};
}

RecordedArgument by_handle(void *handle, SharedMemory memory = {})
{
    return {sizeof handle, std::string(bytes_of(std::vector{handle})), std::move(memory)};
}

// Half of the memory is left to the program, which may yet need more.
bool Recording::take_room(size_t bytes, int line)
{
    cl_device_id id = device(line).id;
    bytes_ += bytes;
    is_given_up_ |= is_cpu(id) ? spare_memory() < memory_limit() / 2 + bytes
                               : bytes_ > device_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE) / 2;
    return !is_given_up_;
}

std::unique_ptr<Scratch> Recording::copy_of(const KeptBuffer &kept, int line)
{
    if (!take_room(kept.bytes, line))
        return nullptr;
    auto copy = std::make_unique<Scratch>(kept.bytes, line);
    copy_buffer(kept.buffer.get(), copy->handle, kept.bytes, line);
    return copy;
}

void Recording::keep_buffer(const Argument &argument, bool is_read, RecordedLaunch &launch)
{
    constexpr size_t cheaply_copied_bytes = 1 << 20;
    const Storage &whole = *argument.array->storage->whole;
    bool is_zeros =
        !whole.host_is_fresh && std::none_of(whole.copies.begin(), whole.copies.end(),
                                             [](const DeviceCopy &copy) { return copy.is_fresh; });
    cl_mem buffer = Submission(launch.line).use_whole(*argument.array, Access::Read);
    KeptBuffer &kept = buffers_[buffer];
    if (!kept.buffer) {
        kept = {retained(buffer), whole.bytes, whole.version, is_zeros, nullptr};
        take_room(whole.bytes, launch.line);
    }
    if (kept.version != whole.version) {
        is_given_up_ |= !kept.has_start();
        launch.changes_by_host.emplace_back(&kept, copy_of(kept, launch.line));
        kept.version = whole.version;
        kept.is_changed = true;
    }
    // Only of an array does the program's end tell whether it has stayed as it was.
    if (!kept.has_start() &&
        (argument.is_written || whole.is_buffer || whole.bytes <= cheaply_copied_bytes))
        kept.start = copy_of(kept, launch.line);
    kept.is_read |= is_read;
    kept.is_changed |= argument.is_written;
    in_use_.emplace_back(&argument, &kept);
}

// An image that is read changes only when a launch fills it anew.
SharedMemory Recording::keep_image(const Argument &argument, int line)
{
    Submission submission(line);
    cl_mem image = use_image(submission, argument, line);
    const Storage &whole = *argument.array->storage->whole;
    auto [known, is_new] = image_versions_.try_emplace(image, whole.version);
    if (is_new)
        take_room(whole.bytes, line);
    writes_image_ |= argument.is_written;
    is_given_up_ |= !argument.is_written && known->second != whole.version;
    return retained(image);
}

RecordedArgument Recording::record(const Argument &argument, bool is_read, RecordedLaunch &launch)
{
    if (argument.pixel != Argument::Pixel::None) {
        SharedMemory image = keep_image(argument, launch.line);
        return by_handle(image.get(), image);
    }
    if (argument.array) {
        keep_buffer(argument, is_read, launch);
        cl_mem buffer = Submission(launch.line).use(*argument.array, Access::Read);
        return by_handle(buffer, retained(buffer));
    }
    const auto *value =
        reinterpret_cast<const char *>(argument.address ? argument.address : argument.bytes);
    if (argument.is_sampler) {
        int flags = 0;
        std::memcpy(&flags, value, sizeof flags);
        return by_handle(find_sampler(flags, launch.line));
    }
    const auto size = size_t(argument.size);
    return {size, argument.is_local ? std::string() : std::string(value, size), nullptr};
}

void Recording::add(const Launch &launch)
{
    constexpr size_t most_launches = 100'000;
    device_ = device_ ? device_ : &device(launch.line);
    is_given_up_ |= has_several_queues() || device_ != &device(launch.line) ||
                    launches_.size() == most_launches;
    if (!is_given_up_) {
        const KernelPlan *plan = plan_of(launch);
        cl_kernel bare = kernel_for_driver(launch.name, launch.kernel, launch.line);
        Placement placement{launch.name,
                            bare,
                            plan,
                            launch.range.items,
                            launch.range.rounds_up,
                            launch.grid,
                            launch.driver_chooses};
        RecordedLaunch recorded{placement, launch.line, {}, {}};
        for (size_t i = 0; i < launch.arguments.size(); i++) {
            const Argument &argument = launch.arguments[i];
            bool is_read = !argument.is_written || needs_saving(launch, plan, i);
            recorded.arguments.push_back(record(argument, is_read, recorded));
        }
        launches_.push_back(std::move(recorded));
    }
    if (is_given_up_) {
        in_use_.clear();
        launches_.clear();
        buffers_.clear();
    }
}

void Recording::end_launch()
{
    for (auto [argument, kept] : in_use_)
        kept->version = argument->array->storage->whole->version;
    // launch_with counts one more change for each argument that is written.
    for (auto [argument, kept] : in_use_)
        kept->version += argument->is_written;
    in_use_.clear();
}

void Recording::note_final_state(const Storage &storage)
{
    for (const DeviceCopy &copy : storage.copies) {
        if (auto found = buffers_.find(copy.buffer); found != buffers_.end())
            found->second.is_unchanged_at_end = found->second.version == storage.version;
    }
}

bool Recording::finish()
{
    for (const auto &[buffer, kept] : buffers_)
        is_given_up_ |= kept.needs_restoring() && !kept.has_start();
    if (is_given_up_ || has_several_queues() || (device_ && device_ != &device(0))) {
        launches_.clear();
        buffers_.clear();
        return false;
    }
    return true;
}

void enqueue_again(const RecordedLaunch &launch, const Placement &placement)
{
    for (const auto &[kept, contents] : launch.changes_by_host)
        copy_buffer(contents->handle, kept->buffer.get(), kept->bytes, launch.line);
    cl_uint position = 0;
    for (const RecordedArgument &argument : launch.arguments)
        check(clSetKernelArg(placement.kernel, position++, argument.size,
                             argument.value.empty() ? nullptr : argument.value.data()),
              "clSetKernelArg", launch.line);
    const Grid &grid = placement.grid;
    Submission(launch.line, placement.name)
        .submit_quietly("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel, placement.kernel,
                        cl_uint(grid.rank), grid.first, grid.items,
                        placement.driver_chooses ? nullptr : grid.group);
}

std::vector<Placement> Recording::placements() const
{
    std::vector<Placement> all;
    all.reserve(launches_.size());
    for (const RecordedLaunch &launch : launches_)
        all.push_back(launch.placement);
    return all;
}

std::vector<size_t> Recording::hash_changed_buffers() const
{
    std::vector<size_t> hashes;
    for (const auto &[buffer, kept] : buffers_) {
        if (!kept.is_changed)
            continue;
        std::shared_ptr<const void> bytes = mapped_bytes(buffer, kept.bytes);
        hashes.push_back(
            std::hash<std::string_view>()({static_cast<const char *>(bytes.get()), kept.bytes}));
    }
    return writes_image_ ? std::vector<size_t>() : hashes;
}

void Recording::replay(const std::vector<Placement> &placements, bool restores_all) const
{
    for (const auto &[buffer, kept] : buffers_) {
        if (!kept.needs_restoring() && !(restores_all && kept.is_changed))
            continue;
        if (kept.start)
            copy_buffer(kept.start->handle, buffer, kept.bytes, 0);
        else
            clear_buffer(buffer, 0, kept.bytes, 0);
    }
    for (size_t i = 0; i < launches_.size(); i++)
        enqueue_again(launches_[i], placements[i]);
    wait_for_launches();
}

// Never destroyed, since the driver may have gone by then.
Recording &recording()
{
    static auto &only = *new Recording;
    return only;
}

// Only addresses, since the arrays may be gone.
std::set<const Storage *> written_by_kernels;

} // namespace

void record_launch(const Launch &launch)
{
    for (const Argument &argument : launch.arguments) {
        if (argument.is_written)
            written_by_kernels.insert(argument.array->storage->whole);
    }
    recording().add(launch);
}

void end_recorded_launch()
{
    recording().end_launch();
}

void record_final_state(const ArrayBase &array)
{
    recording().note_final_state(*array.storage->whole);
}

bool is_written_by_kernel(const ArrayBase &array)
{
    return written_by_kernels.count(array.storage->whole) > 0;
}

bool finish_recording()
{
    return recording().finish();
}

std::vector<Placement> recorded_placements()
{
    return recording().placements();
}

void replay_launches(const std::vector<Placement> &placements)
{
    recording().replay(placements, false);
}

std::vector<size_t> replay_and_hash(const std::vector<Placement> &placements)
{
    recording().replay(placements, true);
    return recording().hash_changed_buffers();
}

std::shared_ptr<const void> mapped_bytes(cl_mem buffer, size_t bytes)
{
    cl_command_queue queue = current_queue(0)->handle;
    wait_for_commands();
    void *mapped = create("clEnqueueMapBuffer", 0, clEnqueueMapBuffer, queue, buffer, CL_TRUE,
                          CL_MAP_READ, 0, bytes, 0, nullptr, nullptr);
    return {mapped, [=](void *shown) {
                clEnqueueUnmapMemObject(queue, buffer, shown, 0, nullptr, nullptr);
                clFinish(queue);
            }};
}

} // namespace bcl
