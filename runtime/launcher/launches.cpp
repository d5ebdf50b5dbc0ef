// What a checked, traced or counted run does around each launch.
#include "benchmark.hpp"

#include <cstdlib>

namespace bcl
{

static long long launch_count = 0;

std::string variable(const char *name)
{
    const char *value = std::getenv(name);
    return value ? value : "";
}

// server/tools/inspect/launch.c reads it.
std::string description_of(const Launch &launch)
{
    const Grid &grid = launch.grid;
    std::vector<long long> words = {launch_count, grid.rank};
    for (const size_t *sizes : {grid.items, grid.first, grid.group})
        words.insert(words.end(), sizes, sizes + 3);
    words.push_back(static_cast<long long>(launch.arguments.size()));
    for (const Argument &argument : launch.arguments) {
        Shape shape = argument.array ? argument.array->shape() : argument.size;
        words.insert(words.end(), shape.sizes, shape.sizes + 3);
    }
    return std::string(bytes_of(words)) + launch.name;
}

void describe_launch(const Launch &launch)
{
    send_event("probed", description_of(launch), launch.line);
}

// A benchmark times bare kernels, once its first run has been checked.
static bool checks_launches()
{
    return is_checked && !is_timing_repeats();
}

// A trace may be of a launch after the first faulty one.
bool goes_on_after_faults()
{
    return is_check_complete || (is_traced && awaits_trace());
}

void restart_launch_count()
{
    launch_count = 0;
}

void before_launch(Launch &launch)
{
    launch_count++;
    if (is_benchmark && !is_timing_repeats() && !fills_array(launch.name))
        record_launch(launch);
    if (is_graded)
        settle_group(launch);
    if (checks_launches())
        prepare_checked_launch(launch);
    if (is_traced)
        trace_launch(launch, launch_count);
    else if (finds_writers)
        begin_watched_launch(launch, launch_count);
    else if (is_graded && !is_checked)
        count_launch(launch);
    if (checks_launches())
        begin_checked_launch(launch, launch_count);
}

void after_launch(const CommandPointer &command)
{
    if (is_benchmark)
        end_recorded_launch();
    if (checks_launches())
        end_checked_launch(command);
    else if (finds_writers)
        end_watched_launch(*command);
}

} // namespace bcl
