// Passes faults on to blockcl. A run stops at its first, unless it is a complete check.
#include "checker.hpp"
#include "probes.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace bcl
{

namespace
{

struct Suspect {
    CommandPointer command;
    std::string description;
    cl_uint number;
    int line;
};

bool is_stop_due = false; // a trace goes on only as far as its launch

// Never destroyed, since the driver may have gone by then.
std::vector<Suspect> &suspects()
{
    static auto &all = *new std::vector<Suspect>;
    return all;
}

void send_faults(FaultTable &table, const std::vector<Suspect> &launches, int line)
{
    cl_uint number = 0;
    std::vector<fault_record> found = table.take_faults(number, line);
    for (const Suspect &suspect : launches) {
        if (suspect.number == number)
            send_event("faulty", suspect.description, suspect.line);
    }
    send_event("faults", bytes_of(found));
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

bool has_faults(int line)
{
    return fault_table(line).has_faults(line);
}

bool pass_on_faults(const Launch &launch, cl_uint number)
{
    int line = launch.line;
    if (!has_faults(line))
        return false;
    send_faults(fault_table(line), {{nullptr, description_of(launch), number, line}}, line);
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
    for (auto &[device, table] : check_state().fault_tables) {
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
