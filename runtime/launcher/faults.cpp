// Passes faults on to blockcl. A run stops at its first, unless it is a complete check.
#include "checker.hpp"
#include "probes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace bcl
{

namespace
{

using FaultRecords = std::array<fault_record, FAULT_RECORDS>;
constexpr size_t table_bytes = sizeof(FaultRecords) + STAMP_LOCKS * sizeof(cl_uint);

// It has a queue of its own, so that looking at it waits for no launch.
struct FaultTable {
    FaultTable(Device &device, int line)
        : queue(device, Order::AsQueued, line),
          records(table_bytes, line, std::vector<char>(table_bytes).data())
    {
    }

    void read(void *target, size_t bytes, int line) const
    {
        check(clEnqueueReadBuffer(queue.handle, records.handle, CL_TRUE, 0, bytes, target, 0,
                                  nullptr, nullptr),
              "clEnqueueReadBuffer", line);
    }

    bool has_faults(int line) const
    {
        cl_uint first_faulty = 0;
        read(&first_faulty, sizeof first_faulty, line);
        return first_faulty != 0;
    }

    QueueState queue;
    Scratch records;
};

struct Suspect {
    CommandPointer command;
    std::string description;
    cl_uint number;
    int line;
};

bool is_stop_due = false; // a trace goes on only as far as its launch

// These are never destroyed, since the driver may have gone by then.
std::map<Device *, FaultTable> &tables()
{
    static auto &all = *new std::map<Device *, FaultTable>;
    return all;
}

std::vector<Suspect> &suspects()
{
    static auto &all = *new std::vector<Suspect>;
    return all;
}

FaultTable &table_of(Device &device, int line)
{
    return tables().try_emplace(&device, device, line).first->second;
}

// Those of the first faulty launch, in the order of the code.
void send_faults(FaultTable &table, const std::vector<Suspect> &launches, int line)
{
    FaultRecords records;
    table.read(records.data(), sizeof records, line);
    cl_uint number = ~records[0].key;
    std::vector<fault_record> found;
    std::copy_if(records.begin() + 1, records.end(), std::back_inserter(found),
                 [&](const fault_record &record) { return record.launch == number; });
    std::sort(found.begin(), found.end(), [](const fault_record &a, const fault_record &b) {
        return std::tie(a.site, a.variety) < std::tie(b.site, b.variety);
    });
    for (const Suspect &suspect : launches) {
        if (suspect.number == number)
            send_event("faulty", suspect.description, suspect.line);
    }
    send_event("faults", bytes_of(found));
    check(clEnqueueWriteBuffer(table.queue.handle, table.records.handle, CL_TRUE, 0, sizeof records,
                               FaultRecords{}.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer", line);
}

// The host's faults. The first at each site is sent at once, since the program may not live on.
struct HostFaults {
    std::mutex mutex;
    std::map<std::pair<int, int>, fault_record> repeats;
};

HostFaults &host_faults()
{
    static auto &all = *new HostFaults;
    return all;
}

void send_host_fault(fault_record &record)
{
    if (record.count > 0)
        send_event("faults", bytes_of(std::vector{record}));
    record.count = 0;
}

} // namespace

cl_mem fault_table(int line)
{
    return table_of(device(line), line).records.handle;
}

bool has_faults(int line)
{
    return table_of(device(line), line).has_faults(line);
}

bool pass_on_faults(const Launch &launch, cl_uint number)
{
    int line = launch.line;
    if (!has_faults(line))
        return false;
    send_faults(table_of(device(line), line), {{nullptr, description_of(launch), number, line}},
                line);
    return true;
}

void expect_faults(const CommandPointer &command, std::string description, cl_uint number)
{
    suspects().push_back({command, std::move(description), number, command->line});
}

void stop_at_fault()
{
    is_stop_due = true;
    if (!goes_on_after_faults())
        end_at_fault();
}

void end_at_fault()
{
    std::fflush(stdout);
    send_event("fault-stop", "");
    end_launcher();
    // exit() would tear the driver down under kernels that still run.
    std::_Exit(int(Fault::Program));
}

void after_waiting()
{
    if (is_stop_due && !is_in_interlude())
        stop_at_fault();
    // A launch that has not ended cannot have reached the host yet.
    auto is_running = [](const Suspect &suspect) { return !suspect.command->has_ended(); };
    auto ended = std::partition(suspects().begin(), suspects().end(), is_running);
    if (ended == suspects().end())
        return;
    bool is_faulty = false;
    pause_call_log(true);
    for (auto &[device, table] : tables()) {
        if (!table.has_faults(0))
            continue;
        for (const Suspect &suspect : suspects())
            suspect.command->wait();
        send_faults(table, suspects(), 0);
        is_faulty = true;
    }
    pause_call_log(false);
    suspects().erase(ended, suspects().end());
    if (is_faulty)
        stop_at_fault();
}

static void await_suspects()
{
    for (const Suspect &suspect : suspects())
        suspect.command->wait();
    after_waiting();
}

// A program with queues or events of its own may be showing what overlaps, so it is not held up.
void probe::await_faults()
{
    static std::mutex cores; // the rounds of a loop on all cores may print
    std::lock_guard lock(cores);
    if (!has_several_queues() && !has_events())
        await_suspects();
}

void send_findings()
{
    await_suspects();
    std::lock_guard lock(host_faults().mutex);
    for (auto &[key, record] : host_faults().repeats)
        send_host_fault(record);
}

void probe::fault(int site, int variety, long long a, long long b)
{
    std::lock_guard lock(host_faults().mutex);
    auto [at, is_new] = host_faults().repeats.try_emplace(
        {site, variety},
        fault_record{0, 0, 0, uint32_t(site), 0, uint32_t(variety), {}, 0, {a, b, 0}});
    at->second.count += at->second.count < MOST_COUNTED_FAULTS;
    if (!is_new)
        return;
    send_host_fault(at->second);
    stop_at_fault();
}

} // namespace bcl
