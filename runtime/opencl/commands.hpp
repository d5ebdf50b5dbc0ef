// Shared by the files that call OpenCL: devices, builds, commands, and the memory that they use.
#pragma once

#include "internal.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <list>
#include <map>
#include <memory>

namespace bcl
{

// ---- errors.cpp

void check(cl_int status, const char *call, int line);

// Calls a function that takes `arguments` and then the place for its status, as clCreateBuffer
// does.
template <class Function, class... Arguments>
auto create(const char *call, int line, Function function, Arguments... arguments)
{
    cl_int status = CL_SUCCESS;
    auto handle = function(arguments..., &status);
    check(status, call, line);
    return handle;
}

// Both call one of the clGet...Info functions, whose first arguments are `subject`.
template <class T, class Function, class... Subject>
T query(const char *call, int line, Function function, Subject... subject)
{
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are handles
    check(function(subject..., sizeof value, &value, nullptr), call, line);
    return value;
}

template <class Function, class... Subject>
std::string query_text(const char *call, int line, Function function, Subject... subject)
{
    size_t size = 0;
    check(function(subject..., 0, nullptr, &size), call, line);
    std::vector<char> text(size + 1);
    check(function(subject..., size, text.data(), nullptr), call, line);
    return text.data();
}

// ---- device.cpp

struct Device;

struct QueueState {
    QueueState(Device &device, Order order, int line);
    QueueState(const QueueState &) = delete;
    QueueState &operator=(const QueueState &) = delete;
    ~QueueState();

    Device &device;
    cl_command_queue handle;
    bool is_in_order;
    // Otherwise its commands have no events and no times, which on a GPU halves the cost of a small
    // launch with its transfers. Then they are told apart by their number.
    bool is_timed;
    unsigned long long queued_count = 0, finished_count = 0;
};

// Each has a context of its own, so that devices of different platforms can work together.
struct Device {
    int number = 0;
    cl_device_id id = nullptr;
    std::string name;
    cl_context context = nullptr;
    std::shared_ptr<QueueState> queue;
    // By size. Making a buffer takes a GPU longer than a small launch does.
    std::multimap<size_t, cl_mem> spare_buffers;
};

const std::vector<cl_platform_id> &all_platforms();
const std::vector<cl_device_id> &all_devices();
cl_device_id device_with_number(long long number, int line);
// The number of the first that matches as --device does, or -1.
int find_device(const std::string &choice);
// Each is opened on first use.
cl_context context_of(cl_device_id id, int line);
Device &open_device(int number, int line);
Device &chosen_device(int line);

template <class T> T device_info(cl_device_id id, cl_device_info key)
{
    return query<T>("clGetDeviceInfo", 0, clGetDeviceInfo, id, key);
}
inline bool is_cpu(cl_device_id id)
{
    return device_info<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}
std::string device_string(cl_device_id id, cl_device_info key);
bool has_extension(cl_device_id id, const std::string &extension);

// ---- drivers.cpp

enum class Driver { Pocl, Rusticl, Other };

Driver driver_of(cl_device_id id);

// While one lasts, no other thread of any library holds one.
class ProcessLock
{
public:
    ProcessLock();
    ProcessLock(const ProcessLock &) = delete;
    ProcessLock &operator=(const ProcessLock &) = delete;
    ~ProcessLock();

private:
    int folder_ = -1;
};

// Lasts while the drivers are loaded and start their devices. If two threads do that at once, PoCL
// crashes or hides its device.
class DriverStart
{
public:
    DriverStart();
    ~DriverStart();

private:
    ProcessLock lock_;
    size_t stack_bytes_before_;
};

// Comes before the first launch of any of these kernels.
void prepare_for_kernels(cl_device_id id, const std::string &source);
std::string mended_for_driver(cl_device_id id, const std::string &source);
std::string without_driver_chatter(const std::string &log);
cl_ulong local_bytes_of(const char *kernel, int line);
// The kernel itself, or the form of it that the device's driver gets right.
cl_kernel kernel_for_driver(const char *name, cl_kernel planned, int line);

// ---- build.cpp

struct Build {
    cl_program program;
    cl_int status;
};

// Builds once, and then remembers.
Build build_source(cl_device_id id, const std::string &source, int line,
                   const char *more_options = "");
std::string build_log(cl_program program, cl_device_id id, int line);
// In system.cpp, since blockcl builds checked forms with them.
Build build_kernels(cl_device_id id, const std::string &source, int line);
// Builds kernel.cl on its first use on each device.
cl_program built_program(int line);
cl_kernel find_kernel(const char *name, int line);
// As clCreateKernel, but the context releases it.
cl_kernel kernel_in(cl_program program, const char *name, cl_int *status = nullptr);
// For a process that runs its program again, which then gives the same options.
void forget_build_options();
// Whether the built source calls printf.
bool kernels_print();

// ---- pattern_fit.cpp

struct PatternFit {
    int group_size;
    bool takes_cpu_shape;
};

PatternFit pattern_fit(cl_device_id id);
// The build option that gives the patterns of this source their group size, if they need one.
std::string pattern_option(cl_device_id id, const std::string &source);
// A kernel that needs many registers may allow smaller groups than its device does. True if the
// group size has changed for that, so that the source must be built again.
bool refit_patterns(cl_device_id id, const std::string &source, cl_program program);

// ---- commands.cpp, queues.cpp

struct Command {
    // Both keep its times, and let its event go, once it has ended.
    void wait();
    bool has_ended();
    // As far as is known without asking the driver.
    bool may_be_running() const { return event || number > queue->finished_count; }

    std::shared_ptr<QueueState> queue;
    cl_event event;     // null once it has ended
    const char *kernel; // null for a transfer
    int line;
    unsigned long long number = 0; // on a queue that is not timed
    double stopped_before = stopped_seconds();
    cl_ulong start = 0, end = 0; // in nanoseconds
};

using CommandPointer = std::shared_ptr<Command>;

const std::shared_ptr<QueueState> &current_queue(int line);
// That of the current queue.
Device &device(int line);
// Whether the program has made a queue of its own, and whether it has made an event.
bool has_several_queues();
bool has_events();
// Adds the command to the events that are being recorded, and returns it.
CommandPointer record_in_events(CommandPointer command);

void add_pending(const CommandPointer &command);
// Waits for all queues, and returns the device time of the launches that had not been reported.
double wait_for_launches();
void wait_for_queue(const QueueState &queue);
// Waits for all queues, and leaves the launches to be reported later.
void wait_for_commands();
// Reports the launches that have been waited for.
void retire_commands();

// ---- memory.cpp

// A command that may still be using a range of a device's copy.
struct Use {
    CommandPointer command;
    size_t begin, end;
    bool writes;
};

struct Image {
    cl_channel_type channel;
    bool is_written;
    cl_mem handle;
    unsigned long long version; // of the storage, when the image was filled
};

struct DeviceCopy {
    Device *device;
    cl_mem buffer;
    bool is_fresh;
    std::vector<Use> uses;
    std::vector<Image> images;
};

// While no copy is fresh, the array is all zeros and takes no memory. A sub-buffer has only its
// own handles; the rest of its state is that of the `whole`.
struct Storage {
    Storage *whole = this;
    size_t offset = 0;
    size_t bytes = 0;
    int part_count = 0;
    int map_count = 0;                 // of itself and its parts
    const Device *last_user = nullptr; // of the whole; it stays there while a part is mapped
    bool is_mapped = false;
    bool is_buffer = false;
    bool outlives_driver = false;

    void *allocation = nullptr;
    void *host = nullptr; // aligned
    bool host_is_fresh = false;
    // A library's caller's memory, which holds the contents until they change. It is never written.
    const void *lent = nullptr;
    std::vector<CommandPointer> host_transfers; // that were not waited for
    std::list<DeviceCopy> copies;
    DeviceCopy *shared_copy = nullptr; // one whose buffer lies in the host's memory
    unsigned long long version = 1;    // goes up with each change
};

enum class Access { Read, Write, Overwrite };

// The array's memory on the host, brought up to date unless it is to be overwritten.
void *host_memory(ArrayBase &array, Access access, int line);
// Makes sure that the contents no longer depend on lent memory.
void give_back_lent(ArrayBase &array);
// Whether only a device has its contents, and has them as the host lays them out.
bool needs_plain_download(ArrayBase &array);
// For such an array. The host's next use of it waits if need be.
void start_download(ArrayBase &array, Wait wait, int line);
// Writes the elements to `target`, from wherever they are, with no copy on the way if it can.
void copy_out(ArrayBase &array, void *target, int line);
void release_storage(Storage *storage, int line) noexcept;
void release_spare_buffers(Device &device);
void require_unmapped(const ArrayBase &array, int line);

// Gathers what one command uses, so that it waits for the earlier commands that it clashes with.
class Submission
{
public:
    // The command of a launch has the name of its `kernel`, by which its time is reported.
    explicit Submission(int line, const char *kernel = nullptr)
        : queue_(current_queue(line)), line_(line), kernel_(kernel)
    {
    }
    Submission(std::shared_ptr<QueueState> queue, int line) : queue_(std::move(queue)), line_(line)
    {
    }

    // Brings the array to the queue's device.
    cl_mem use(ArrayBase &array, Access access);
    // The same, but gives the buffer that a sub-buffer is part of. PoCL 3.1 crashes if a copy of a
    // region or an image is given the sub-buffer itself.
    cl_mem use_whole(ArrayBase &array, Access access);
    // Only orders the command among those that use the range.
    void claim(DeviceCopy &copy, size_t begin, size_t end, bool writes);
    DeviceCopy &copy_of(Storage &storage, const char *name);

    // Calls one of the clEnqueue functions with the queue, then `arguments`, then the events. It is
    // for what the runtime does by itself, which none of the program's events records.
    template <class Enqueue, class... Arguments>
    CommandPointer submit_quietly(const char *call, Enqueue enqueue, Arguments... arguments)
    {
        std::vector<cl_event> waits = wait_list();
        cl_event event = nullptr;
        check(enqueue(queue_->handle, arguments..., cl_uint(waits.size()),
                      waits.empty() ? nullptr : waits.data(), queue_->is_timed ? &event : nullptr),
              call, line_);
        return track(event);
    }
    // The same, for what the program asks for.
    template <class... Call> CommandPointer submit(Call... call)
    {
        return record_in_events(submit_quietly(call...));
    }

private:
    void refresh(ArrayBase &array, DeviceCopy &copy);
    std::vector<cl_event> wait_list() const;
    CommandPointer track(cl_event event);

    std::shared_ptr<QueueState> queue_;
    int line_;
    const char *kernel_ = nullptr;
    std::vector<std::pair<DeviceCopy *, Use>> claims_;
};

// ---- planes.cpp

std::vector<char> to_planes(const ArrayBase &array, const void *records);
void from_planes(const ArrayBase &array, const std::vector<char> &planes, void *records);
// For two arrays that a device holds differently.
void swap_on_host(ArrayBase &a, ArrayBase &b, int line);

// ---- launch.cpp

// Sizes in OpenCL's order: dimension 0 first.
struct Grid {
    int rank;
    size_t items[3] = {1, 1, 1};
    size_t group[3] = {1, 1, 1};
    size_t first[3] = {0, 0, 0};
};

struct Launch {
    const char *name;
    cl_kernel kernel;
    Grid grid;
    bool driver_chooses; // the group
    const std::vector<Argument> &arguments;
    int line;
    bool is_pattern;
    const Range &range; // as the program gave it
};

void launch_with(const char *name, const Range &range, const std::vector<Argument> &arguments,
                 bool is_pattern, int line);
size_t most_in_group(cl_kernel kernel, int line);
size_t most_along(int dimension, int line);
bool overlap(const Storage &a, const Storage &b);

// Brings the arrays to the device and waits for all queues, but does not launch.
void upload_arguments(const Launch &launch);
CommandPointer enqueue_launch(const Launch &launch);

// ---- image.cpp

// An image with the contents of the argument's array, for the launch that is being gathered.
cl_mem use_image(Submission &launch, const Argument &argument, int line);
// Copies between the argument's array and its image.
void copy_image(const Argument &argument, bool is_into_image, int line);
cl_sampler find_sampler(int flags, int line);

} // namespace bcl
