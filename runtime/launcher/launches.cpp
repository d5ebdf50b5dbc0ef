// What a checked, traced or counted run does around each launch.
#include "launcher.hpp"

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
void describe_launch(const Launch &launch)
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
    send_event("probed", std::string(bytes_of(words)) + launch.name, launch.line);
}

void restart_launch_count()
{
    launch_count = 0;
}

void before_launch(Launch &launch)
{
    launch_count++;
    if (is_graded)
        choose_simulated_group(launch);
    if (is_checked)
        begin_checked_launch(launch);
    else if (is_traced)
        trace_launch(launch, launch_count);
    else if (finds_writers)
        begin_watched_launch(launch, launch_count);
    else if (is_graded)
        count_launch(launch);
}

void after_launch(Command &command)
{
    if (is_checked)
        end_checked_launch(command);
    else if (finds_writers)
        end_watched_launch(command);
}

} // namespace bcl
