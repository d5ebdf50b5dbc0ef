// The program's own queues and events.
#include "context.hpp"

#include <algorithm>

namespace bcl
{

QueueState::QueueState(Device &device, Order order, int line)
    : device(device), is_timed(context().times_commands)
{
    auto abilities =
        device_info<cl_command_queue_properties>(device.id, CL_DEVICE_QUEUE_PROPERTIES);
    // Keeping the order is one of the ways to run in any order.
    cl_command_queue_properties freedom =
        order == Order::Any ? abilities & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    is_in_order = freedom == 0;
    handle = create("clCreateCommandQueue", line, clCreateCommandQueue, device.context, device.id,
                    (is_timed ? CL_QUEUE_PROFILING_ENABLE : 0) | freedom);
}

QueueState::~QueueState()
{
    without_throwing([&] { check(clReleaseCommandQueue(handle), "clReleaseCommandQueue", 0); });
}

struct Queue::Owner {
    std::shared_ptr<QueueState> state;
};

const std::shared_ptr<QueueState> &current_queue(int line)
{
    const auto &in_use = context().run.queues_in_use;
    return in_use.empty() ? chosen_device(line).queue : in_use.back();
}

Device &device(int line)
{
    return current_queue(line)->device;
}

bool has_several_queues()
{
    return context().run.has_made_queue;
}

// A library does without events until its program shows that it needs them.
static void start_timing(int line)
{
    if (context().times_commands)
        return;
    wait_for_launches();
    context().times_commands = true;
    for (auto &[number, device] : context().devices) {
        if (device.queue)
            device.queue = std::make_shared<QueueState>(device, Order::AsQueued, line);
    }
}

Queue::Queue(int device, Order order, int line)
{
    start_timing(line);
    auto owner = std::make_unique<Owner>(
        Owner{std::make_shared<QueueState>(open_device(device, line), order, line)});
    context().run.has_made_queue = true;
    retire_commands(); // which also flushes what was queued before
    owner_ = owner.release();
}

Queue::~Queue()
{
    delete owner_;
}

Guard Queue::use() const
{
    context().run.queues_in_use.push_back(owner_->state);
    return {[](void *) { context().run.queues_in_use.pop_back(); }, nullptr};
}

void Queue::finish() const
{
    wait_for_queue(*owner_->state);
}

struct Event::Record {
    // Sums up the commands that have ended, so that a long loop of them takes no memory.
    void fold()
    {
        for (; !open.empty() && !open.front()->may_be_running(); open.pop_front()) {
            const Command &command = *open.front();
            auto &[start, end] =
                spans.try_emplace(&command.queue->device, command.start, command.end).first->second;
            start = min(start, command.start);
            end = max(end, command.end);
            busy += command.end - command.start;
        }
    }

    std::list<CommandPointer> open;
    std::map<const Device *, std::pair<cl_ulong, cl_ulong>> spans; // each has a clock of its own
    cl_ulong busy = 0;
};

CommandPointer record_in_events(CommandPointer command)
{
    for (Event::Record *record : context().run.recordings) {
        record->open.push_back(command);
        record->fold();
    }
    return command;
}

bool has_events()
{
    return context().run.has_made_event;
}

Event::Event()
{
    start_timing(0);
    record_ = new Record;
    context().run.has_made_event = true;
}

Event::~Event()
{
    delete record_;
}

Guard Event::record() const
{
    auto &recordings = context().run.recordings;
    if (std::find(recordings.begin(), recordings.end(), record_) != recordings.end())
        return {[](void *) {}, nullptr};
    *record_ = {};
    recordings.push_back(record_);
    return {[](void *) { context().run.recordings.pop_back(); }, nullptr};
}

bool Event::is_done() const
{
    return std::all_of(record_->open.begin(), record_->open.end(),
                       [](const CommandPointer &command) { return command->has_ended(); });
}

void Event::wait() const
{
    for (const CommandPointer &command : record_->open)
        command->wait();
    record_->fold();
    retire_commands();
}

void Event::hold_queue(int line) const
{
    const QueueState &queue = *current_queue(line);
    std::vector<cl_event> events;
    for (const CommandPointer &command : record_->open) {
        // An event means nothing in another device's context, so there the host waits.
        if (&command->queue->device != &queue.device || !command->event)
            command->wait();
        else
            events.push_back(command->event);
    }
    if (!events.empty())
        check(clEnqueueBarrierWithWaitList(queue.handle, cl_uint(events.size()), events.data(),
                                           nullptr),
              "clEnqueueBarrierWithWaitList", line);
}

double Event::elapsed_ms() const
{
    wait();
    cl_ulong longest = 0;
    for (const auto &[device, span] : record_->spans)
        longest = max(longest, span.second - span.first);
    return double(longest) / 1e6;
}

double Event::busy_ms() const
{
    wait();
    return double(record_->busy) / 1e6;
}

} // namespace bcl
