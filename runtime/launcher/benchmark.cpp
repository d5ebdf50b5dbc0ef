// One candidate of a comparison or a tuning. The program runs once, checked, and its results are
// verified. It then waits for turns, so that blockcl can time several candidates alternately. A
// turn replays the launches alone where it can, and otherwise runs the whole program again.
// server/tools/compare/benchmark.c is the other end.
#include "benchmark.hpp"

#include <filesystem>
#include <sched.h>
#include <set>
#include <sstream>
#include <unistd.h>

namespace bcl
{

static bool has_run_once = false;
static double round_milliseconds = 0;

bool is_timing_repeats()
{
    return has_run_once;
}

bool fills_array(const char *kernel)
{
    static const std::set<std::string> names = [] {
        std::set<std::string> all;
        std::istringstream list(job_file("fills.txt"));
        for (std::string name; list >> name;)
            all.insert(name);
        return all;
    }();
    return names.count(kernel) > 0;
}

void count_kernel_time(const char *kernel, double milliseconds)
{
    if (!fills_array(kernel))
        round_milliseconds += milliseconds;
}

// Linux may leave two of a driver's threads on one core for as long as a process lives. A short
// kernel then takes twice as long in one candidate as in its equal.
static void spread_threads_over_cores()
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    std::set<pid_t> threads;
    std::error_code ignored;
    for (const auto &entry : std::filesystem::directory_iterator("/proc/self/task", ignored))
        threads.insert(std::stoi(entry.path().filename()));
    threads.erase(getpid());
    int core = sched_getcpu();
    for (pid_t thread : threads) {
        do
            core = (core + 1) % CPU_SETSIZE;
        while (!CPU_ISSET(core, &allowed));
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        sched_setaffinity(thread, sizeof one, &one);
    }
}

// False if there are no more. A turn may ask for other groups.
static bool await_turn(std::string &groups)
{
    groups.clear();
    send_event("get-turn", "", 0, round_milliseconds);
    round_milliseconds = 0;
    return receive_answer(groups);
}

int run_benchmark(const std::function<int()> &run_once)
{
    // No one reads it, and its repeats could pass the limit on output.
    if (!std::freopen("/dev/null", "w", stdout))
        return EXIT_FAILURE;
    int status = run_once();
    if (status != EXIT_SUCCESS)
        return status;
    send_findings();
    verify_variables();
    has_run_once = true;
    const bool replays = finish_recording();
    if (round_milliseconds > 0 && driver_of(device(0).id) == Driver::Pocl)
        spread_threads_over_cores();
    for (std::string groups; status == EXIT_SUCCESS && await_turn(groups);) {
        if (!replays && groups.empty())
            status = run_once();
        else if (!replays || !replay_in_groups(groups))
            round_milliseconds = 0; // which refuses the turn
    }
    return status;
}

} // namespace bcl
