// All that the runtime remembers between two of a program's calls. A program has one context for
// its whole process. A library makes one for each of its callers, and enters it for each call.
#pragma once

#include "commands.hpp"

#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>

namespace bcl
{

// What lasts for one run of the program's blocks.
struct RunState {
    int chosen_device = -1;

    std::string build_options;
    int options_line = 0;
    bool has_built = false;

    std::vector<std::shared_ptr<QueueState>> queues_in_use; // innermost last
    std::vector<Event::Record *> recordings;
    bool has_made_queue = false;
    bool has_made_event = false;

    std::optional<double> first_second;
    bool is_in_team = false;
};

// The program's own kernels, for one device and its build options.
struct BuiltKernels {
    cl_program program = nullptr;
    std::map<std::string, cl_kernel, std::less<>> by_name;
};

struct CheckState;
struct Session;

struct Context {
    explicit Context(Session *session = nullptr) : session(session) {}
    Context(const Context &) = delete;
    Context &operator=(const Context &) = delete;
    ~Context();

    Session *const session; // a library's caller, or null in a program
    RunState run;
    bool times_commands = !session;
    double stopped_seconds = 0;

    std::map<cl_device_id, cl_context> opencl_contexts;
    std::map<int, Device> devices;
    std::map<std::string, int> devices_by_choice;
    std::deque<CommandPointer> pending;

    // By device, source and options.
    std::map<std::tuple<cl_device_id, std::string, std::string>, Build> builds;
    std::map<std::pair<int, std::string>, BuiltKernels> built_kernels;
    std::vector<cl_kernel> kernels_to_release;
    bool kernels_print = false;
    std::map<cl_kernel, cl_ulong> local_bytes;

    std::map<cl_device_id, bool> takes_masks;
    std::optional<std::string> masked_source;
    std::map<cl_kernel, cl_kernel> kernels_for_driver;

    std::map<cl_device_id, PatternFit> pattern_fits;
    // By device, and by their order within a pattern.
    std::map<std::pair<int, int>, std::unique_ptr<Buffer<long long>>> pattern_scratch;
    std::map<std::pair<cl_context, int>, cl_sampler> samplers;
    std::set<std::string> texts;

    std::shared_ptr<CheckState> checks;

    // While it is set, an array that ends leaves its buffers for the next run to take.
    bool spares_buffers = false;
    // A program's constant arrays end after the driver may have.
    std::vector<Storage *> abandoned;

    // The first failure that could not be thrown where it happened.
    std::exception_ptr kept_failure;
    std::mutex failure_lock;
};

Context &context();

// Makes a context this thread's while it lasts.
class Entry
{
public:
    explicit Entry(Context &entered);
    Entry(const Entry &) = delete;
    Entry &operator=(const Entry &) = delete;
    ~Entry();

private:
    Context *outer_;
    void *outer_locale_ = nullptr;
};

// Where a failure is thrown, as in a library, it cannot leave a destructor or an OpenMP thread.
// So it is kept, and thrown at the next launch, or at the end of the run.
void keep_failure(Context &context, std::exception_ptr failure);
void throw_kept_failure();

template <class Work> void without_throwing(Work work) noexcept
{
    try {
        work();
    } catch (...) {
        keep_failure(context(), std::current_exception());
    }
}

// The same text, at an address that lasts as long as the context.
const char *lasting(const std::string &text);

} // namespace bcl
