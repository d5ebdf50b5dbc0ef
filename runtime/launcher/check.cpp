// A checked run. The device is Oclgrind, which writes its findings to a file. The probes of
// templates/probes/ write theirs to a table. A thread passes both on, so that a run that is stopped
// still tells what it had found.
#include "launcher.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <mutex>
#include <thread>
#include <unistd.h>

namespace bcl
{

namespace
{

struct Entry {
    cl_uint count;
    cl_uint is_claimed;
    cl_long facts[7]; // a work-item's ids, and two numbers
};

struct Checker {
    std::mutex mutex;
    // Oclgrind works on this very memory. The first entry's count is that of work-items.
    std::vector<Entry> table;
    std::vector<cl_uint> sent;
    std::map<int, Entry> on_host; // with the count that is not sent yet
    cl_mem buffer = nullptr;
    int log = -1;
};

Checker &checker()
{
    static auto &state = *new Checker;
    return state;
}

void send_entry(size_t site, const Entry &entry, cl_uint count)
{
    std::vector<long long> words = {static_cast<long long>(site), count};
    words.insert(words.end(), entry.facts, entry.facts + 5);
    send_event("fault", bytes_of(words));
}

// With the mutex held.
void pass_on()
{
    Checker &state = checker();
    for (size_t i = 0; i < state.table.size(); i++) {
        cl_uint count = __atomic_load_n(&state.table[i].count, __ATOMIC_ACQUIRE);
        if (count != state.sent[i] && i == 0)
            send_event("progress", "", 0, count);
        else if (count != state.sent[i])
            send_entry(i - 1, state.table[i], count - state.sent[i]);
        state.sent[i] = count;
    }
    for (auto &[site, entry] : state.on_host) {
        if (entry.count > 0)
            send_entry(size_t(site), entry, entry.count);
        entry.count = 0;
    }
    std::array<char, 64 * 1024> text;
    for (ssize_t length = 0; (length = read(state.log, text.data(), text.size())) > 0;)
        send_event("check-log", {text.data(), size_t(length)});
}

void create_table(int line)
{
    Checker &state = checker();
    size_t bytes = state.table.size() * sizeof(Entry);
    state.buffer = create("clCreateBuffer", line, clCreateBuffer, device(line).context,
                          CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, state.table.data());
    // Only what the host has written counts as set.
    const std::vector<char> zeros(bytes);
    check(clEnqueueWriteBuffer(device(line).queue->handle, state.buffer, CL_TRUE, 0, bytes,
                               zeros.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer", line);
}

// Every array has a value from its start. But at each transfer, Oclgrind 21 forgets that the rest
// of the buffer was set, so all of it is written once more.
void mark_arrays_as_set(const Launch &launch)
{
    int line = launch.line;
    upload_arguments(launch);
    cl_command_queue queue = current_queue(line)->handle;
    for (const Argument &argument : launch.arguments) {
        if (!argument.array || argument.pixel != Argument::Pixel::None)
            continue;
        cl_mem buffer = Submission(line).use_whole(*argument.array, Access::Read);
        void *contents =
            create("clEnqueueMapBuffer", line, clEnqueueMapBuffer, queue, buffer, CL_TRUE,
                   CL_MAP_WRITE, 0, argument.array->storage->whole->bytes, 0, nullptr, nullptr);
        check(clEnqueueUnmapMemObject(queue, buffer, contents, 0, nullptr, nullptr),
              "clEnqueueUnmapMemObject", line);
    }
    check(clFinish(queue), "clFinish", line);
}

} // namespace

void start_checking()
{
    Checker &state = checker();
    state.table.resize(1 + std::stoul(variable("BLOCKCL_CHECK")));
    state.sent.resize(state.table.size());
    std::string log = variable("TMPDIR") + "/oclgrind.log";
    state.log = open(log.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    setenv("OCLGRIND_LOG", log.c_str(), 1);
    // Programs that this one starts have no use for the simulator.
    unsetenv("LD_PRELOAD");
    // It is the only device, whichever the program asks for.
    use_device_number(0, 0);
    std::thread([] {
        for (;;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            send_findings();
        }
    }).detach();
}

void send_findings()
{
    if (!is_checked)
        return;
    std::lock_guard lock(checker().mutex);
    pass_on();
}

void choose_simulated_group(Launch &launch)
{
    if (!launch.driver_chooses)
        return;
    size_t room = 256;
    for (int d = 0; d < launch.grid.rank; d++) {
        size_t size = min(room, launch.grid.items[d]);
        while (size > 1 && launch.grid.items[d] % size != 0)
            size--;
        launch.grid.group[d] = size;
        room /= max(size, size_t(1));
    }
    launch.driver_chooses = false;
}

void begin_checked_launch(Launch &launch)
{
    Checker &state = checker();
    choose_simulated_group(launch);
    if (!state.buffer)
        create_table(launch.line);
    if (std::getenv("OCLGRIND_UNINITIALIZED"))
        mark_arrays_as_set(launch);
    check(clSetKernelArg(launch.kernel, cl_uint(launch.arguments.size()), sizeof(cl_mem),
                         &state.buffer),
          "clSetKernelArg", launch.line);
    std::lock_guard lock(state.mutex);
    pass_on();
    std::fill(state.table.begin(), state.table.end(), Entry{});
    std::fill(state.sent.begin(), state.sent.end(), 0);
    describe_launch(launch);
}

void end_checked_launch(Command &command)
{
    command.wait();
    send_findings();
    send_event("checked", "");
}

namespace probe
{

// The first is sent at once, since the program may not live to send it.
void note(int site, long long a, long long b)
{
    std::lock_guard lock(checker().mutex);
    auto [at, is_new] = checker().on_host.try_emplace(site, Entry{0, 0, {0, 0, 0, a, b}});
    at->second.count++;
    if (is_new)
        pass_on();
}

} // namespace probe

} // namespace bcl
