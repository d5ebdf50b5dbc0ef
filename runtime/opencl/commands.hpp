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

#include <functional>
#include <list>
#include <memory>

namespace bcl
{

// ---- errors.cpp

void check(cl_int status, const char *call, int line);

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
};

// Each has a context of its own, so that devices of different platforms can work together.
struct Device {
    int number;
    cl_device_id id;
    std::string name;
    cl_context context;
    std::shared_ptr<QueueState> queue;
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
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are handles
    check(clGetDeviceInfo(id, key, sizeof value, &value, nullptr), "clGetDeviceInfo", 0);
    return value;
}
std::string device_string(cl_device_id id, cl_device_info key);
bool has_extension(cl_device_id id, const std::string &extension);

// ---- build.cpp

struct Build {
    cl_program program;
    cl_int status;
};

// Builds once, and then remembers.
Build build_source(cl_device_id id, const std::string &source, int line,
                   const char *more_options = "");
std::string build_log(cl_program program, cl_device_id id, int line);
// Builds kernel.cl on its first use on each device.
cl_kernel find_kernel(const char *name, int line);
// For a process that runs its program again, which then gives the same options.
void forget_build_options();
// Whether the built source calls printf.
bool kernels_print();

// ---- commands.cpp, queues.cpp

struct Command {
    // Both keep its times, and let its event go, once it has ended.
    void wait();
    bool has_ended();

    std::shared_ptr<QueueState> queue;
    cl_event event;     // null once it has ended
    const char *kernel; // null for a transfer
    int line;
    cl_ulong start = 0, end = 0; // in nanoseconds
};

using CommandPointer = std::shared_ptr<Command>;

const std::shared_ptr<QueueState> &current_queue(int line);
// That of the current queue.
Device &device(int line);
// Whether the program has made a queue of its own.
bool has_several_queues();
void record_in_events(const CommandPointer &command);

void add_pending(const CommandPointer &command);
// Waits for all queues, and returns the device time of the launches that had not been reported.
double wait_for_launches();
void wait_for_queue(const QueueState &queue);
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
    std::vector<CommandPointer> host_transfers; // that were not waited for
    std::list<DeviceCopy> copies;
    unsigned long long version = 1; // goes up with each change
};

enum class Access { Read, Write, Overwrite };

// The array's memory on the host, brought up to date unless it is to be overwritten.
void *host_memory(ArrayBase &array, Access access, int line);
void release_storage(Storage *storage, int line);
void require_unmapped(const ArrayBase &array, int line);

// Gathers what one command uses, so that it waits for the earlier commands that it clashes with.
class Submission
{
public:
    // Calls one of the clEnqueue functions, whose last three arguments these are.
    using Enqueue = std::function<cl_int(cl_command_queue, cl_uint, const cl_event *, cl_event *)>;

    explicit Submission(int line) : Submission(current_queue(line), line) {}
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

    // For what the runtime does by itself, which is in no event.
    CommandPointer submit_quietly(const char *call, const Enqueue &enqueue,
                                  const char *kernel = nullptr);
    CommandPointer submit(const char *call, const Enqueue &enqueue, const char *kernel = nullptr);

private:
    void refresh(ArrayBase &array, DeviceCopy &copy);

    std::shared_ptr<QueueState> queue_;
    int line_;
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
};

void launch_with(const char *name, const Range &range, const std::vector<Argument> &arguments,
                 bool is_pattern, int line);
bool overlap(const Storage &a, const Storage &b);

// Brings the arrays to the device, and sets the kernel's arguments unless it is null.
Submission::Enqueue prepare_launch(Submission &submission, cl_kernel kernel, const Launch &launch);

// ---- image.cpp

// An image with the contents of the argument's array, for the launch that is being gathered.
cl_mem use_image(Submission &launch, const Argument &argument, int line);
// Copies a written image back into its array.
void keep_image(const Argument &argument, int line);
cl_sampler find_sampler(int flags, int line);

} // namespace bcl
