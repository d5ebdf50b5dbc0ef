// The commands that have been queued: waiting for them, and their times.
#include "context.hpp"

#include <chrono>

namespace bcl
{

// Waiting now and then bounds the memory of a long loop of launches.
constexpr size_t max_pending_commands = 1024;

static std::deque<CommandPointer> &pending()
{
    return context().pending;
}

void Command::wait()
{
    if (!may_be_running())
        return;
    if (!event) {
        queue->finished_count = queue->queued_count;
        check(clFinish(queue->handle), "clFinish", line);
        return;
    }
    check(clWaitForEvents(1, &event), kernel ? "The kernel" : "The transfer", line);
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr),
          "clGetEventProfilingInfo", line);
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr),
          "clGetEventProfilingInfo", line);
    start -= cl_ulong(stopped_before * 1e9);
    end -= cl_ulong(stopped_before * 1e9);
    check(clReleaseEvent(event), "clReleaseEvent", line);
    event = nullptr;
}

bool Command::has_ended()
{
    if (!event)
        return !may_be_running();
    check(clFlush(queue->handle), "clFlush", line);
    auto state = query<cl_int>("clGetEventInfo", line, clGetEventInfo, event,
                               CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (state <= CL_COMPLETE)
        wait();
    return !event;
}

void add_pending(const CommandPointer &command)
{
    pending().push_back(command);
    if (pending().size() >= max_pending_commands)
        wait_for_launches();
}

// Returns the time of a launch.
static double retire_first()
{
    CommandPointer command = std::move(pending().front());
    pending().pop_front();
    command->wait();
    if (!command->kernel)
        return 0;
    double milliseconds = double(command->end - command->start) / 1e6;
    report_launch(command->kernel, command->line, milliseconds);
    return milliseconds;
}

void retire_commands()
{
    while (!pending().empty() && pending().front()->has_ended())
        retire_first();
    after_waiting();
}

double wait_for_launches()
{
    double total = 0;
    while (!pending().empty())
        total += retire_first();
    after_waiting();
    return total;
}

void wait_for_commands()
{
    for (const CommandPointer &command : pending())
        command->wait();
    after_waiting();
}

void wait_for_queue(const QueueState &queue)
{
    for (const CommandPointer &command : pending()) {
        if (command->queue.get() == &queue)
            command->wait();
    }
    check(clFinish(queue.handle), "clFinish", 0);
    retire_commands();
}

void finish_all()
{
    wait_for_launches();
}

double seconds()
{
    finish_all();
    auto now = std::chrono::steady_clock::now().time_since_epoch();
    double running = std::chrono::duration<double>(now).count() - stopped_seconds();
    std::optional<double> &first = context().run.first_second;
    first = first.value_or(running);
    return running - *first;
}

} // namespace bcl
