// Runs the shadowed form of a launch, a batch of groups at a time. A complete check takes all the
// groups and all the elements. Any other run has a budget, and tells what that left out.
#include "checker.hpp"

#include <fstream>
#include <map>
#include <set>
#include <unistd.h>

namespace bcl
{

namespace
{

// In seconds. A kernel's first launch always gets its first batch.
constexpr double budget_of_run = 0.4, budget_of_launch = 0.25;
constexpr double longest_batch = 0.2; // so that progress shows
constexpr cl_long items_watched_in_one_go = 1 << 16;
// In bytes. Clearing more for a budgeted launch would take its whole time on a CPU.
constexpr size_t budgeted_shadows = size_t(128) << 20, local_shadows_at_once = size_t(32) << 20;

double spent_seconds = 0;

// How much the launcher may take of the device's memory. The rest is left to the program.
size_t room_on(const Device &target)
{
    auto most = size_t(device_info<cl_ulong>(target.id, CL_DEVICE_GLOBAL_MEM_SIZE) / 4);
    if (!is_cpu(target))
        return most;
    size_t pages[6] = {}; // the last are those of data
    std::ifstream usage("/proc/self/statm");
    for (size_t &count : pages)
        usage >> count;
    size_t used = pages[5] * size_t(getpagesize());
    return min(most, (memory_limit() - min(used, memory_limit())) / 4 * 3);
}

// At least one group of each of the eight strips. A GPU takes no longer for as many as fill it.
cl_long smallest_batch(const Device &target, cl_long group_size)
{
    constexpr cl_long items_on_a_gpu_unit = 2048;
    cl_long units = device_info<cl_uint>(target.id, CL_DEVICE_MAX_COMPUTE_UNITS);
    return max(cl_long(8),
               is_cpu(target) ? units : units * items_on_a_gpu_unit / max(group_size, cl_long(64)));
}

bool is_shared_with_another(const Launch &launch, const Argument &argument)
{
    for (const Argument &other : launch.arguments) {
        if (&other != &argument && other.array && other.pixel == Argument::Pixel::None &&
            (other.is_written || argument.is_written) &&
            overlap(*other.array->storage, *argument.array->storage))
            return true;
    }
    return false;
}

// The arguments that lie in one buffer share a stretch of shadows.
struct Stretch {
    cl_long begin = INT64_MAX, end = 0;                // in shadows, from the start of the buffer
    std::vector<std::pair<size_t, cl_long>> arguments; // each one's position, and where it begins
};

std::vector<Stretch> find_stretches(const Launch &launch, const KernelPlan &plan,
                                    bool assumptions_are_met)
{
    std::map<const void *, Stretch> by_buffer;
    for (size_t i = 0; i < plan.parameters.size(); i++) {
        const Argument &argument = launch.arguments[i];
        const ParameterPlan &parameter = plan.parameters[i];
        if (!argument.array || argument.array->length() == 0 ||
            parameter.shadow_need == SHADOW_NEVER)
            continue;
        if (parameter.shadow_need == SHADOW_IF_UNSURE &&
            !is_shared_with_another(launch, argument) &&
            (assumptions_are_met || !argument.is_written))
            continue;
        const Storage &storage = *argument.array->storage;
        bool is_image = argument.pixel != Argument::Pixel::None;
        Stretch &stretch =
            by_buffer[is_image ? static_cast<const void *>(&argument) : storage.whole];
        cl_long begin =
            is_image ? 0
                     : cl_long(storage.offset) / parameter.element_bytes * parameter.shadows_each;
        stretch.begin = min(stretch.begin, begin);
        stretch.end =
            max(stretch.end, cl_long(begin + argument.array->length() * parameter.shadows_each));
        stretch.arguments.emplace_back(i, begin);
    }
    std::vector<Stretch> stretches;
    for (const auto &[buffer, stretch] : by_buffer)
        stretches.push_back(stretch);
    return stretches;
}

class Shadowing
{
public:
    Shadowing(const Launch &launch, const KernelPlan &plan, std::vector<Stretch> stretches)
        : launch_(launch), plan_(plan), stretches_(std::move(stretches)),
          facts_(facts_of(launch, plan))
    {
        settle_group(launch_);
        describe_groups();
    }

    // False if there is no room.
    bool lay_out(size_t room);
    void run(cl_kernel form, cl_uint number, const Interlude &interlude);

    const Launch &launch() const { return launch_; }
    cl_long group_count() const { return facts_.launch.group_count; }
    cl_long groups_seen = 0;
    cl_long window_count = 1; // that it takes to cover the largest array
    double device_seconds = 0;
    bool is_faulty = false;

private:
    void describe_groups();
    void place_window(cl_long window);
    void run_batch(cl_kernel form, Pass pass, cl_mem shadows);

    Launch launch_;
    const KernelPlan &plan_;
    std::vector<Stretch> stretches_;
    Facts facts_;
    cl_long window_size_ = 0, most_in_batch_ = 0;
};

void Shadowing::describe_groups()
{
    const Grid &grid = launch_.grid;
    LaunchFacts &facts = facts_.launch;
    facts.group_count = 1;
    for (int d = 0; d < 3; d++) {
        facts.group_counts[d] = cl_long(grid.items[d] / grid.group[d]);
        facts.first_ids[d] = cl_long(grid.first[d]);
        facts.group_count = min(facts.group_count * facts.group_counts[d], cl_long(INT32_MAX));
    }
    facts.member_bits = bits_for(grid.group[0] * grid.group[1] * grid.group[2]);
    facts.group_bits = bits_for(uint64_t(facts.group_count));
    facts.runs_whole = (plan_.flags & PLAN_RUNS_WHOLE) != 0;
    facts.hides_barriers = (plan_.flags & PLAN_HIDES_BARRIERS) != 0;
    facts.local_each = plan_.local_shadows;
    for (size_t i = 0; i < facts_.arguments.size(); i++) {
        if (!launch_.arguments[i].is_local)
            continue;
        facts_.arguments[i].first_shadow = facts.local_each;
        facts.local_each += facts_.arguments[i].length * plan_.parameters[i].shadows_each;
    }
}

bool Shadowing::lay_out(size_t room)
{
    LaunchFacts &facts = facts_.launch;
    room = min(
        room, size_t(device_info<cl_ulong>(device(launch_.line).id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)));
    auto shadows = cl_long(room / SHADOW_BYTES);
    // A kernel that runs whole starts again for each batch, so its batches are as large as can be.
    cl_long for_groups = facts.runs_whole
                             ? shadows / 2
                             : min(shadows / 2, cl_long(local_shadows_at_once / SHADOW_BYTES));
    most_in_batch_ =
        min(group_count(), max(for_groups / max(facts.local_each, cl_long(1)), cl_long(1)));
    shadows -= most_in_batch_ * facts.local_each;
    if (!is_check_complete)
        shadows = min(shadows, cl_long(budgeted_shadows / SHADOW_BYTES));
    window_size_ = shadows / max(cl_long(stretches_.size()), cl_long(1));
    if (window_size_ < 1)
        return false;
    for (const Stretch &stretch : stretches_) {
        cl_long count = stretch.end - stretch.begin;
        for (const auto &[position, begin] : stretch.arguments) {
            ArgumentFacts &argument = facts_.arguments[position];
            argument.first_shadow = facts.local_start;
            argument.shadow_count = count;
            argument.window_size = min(count, window_size_);
        }
        facts.local_start += min(count, window_size_);
        window_count = max(window_count, (count + window_size_ - 1) / window_size_);
    }
    return true;
}

// The first window has the start of each array and its end.
void Shadowing::place_window(cl_long window)
{
    for (const Stretch &stretch : stretches_) {
        cl_long count = stretch.end - stretch.begin;
        cl_long turn = count <= window_size_ ? 0 : window_size_ / 2 + window * window_size_;
        for (const auto &[position, begin] : stretch.arguments)
            facts_.arguments[position].window_start = (begin - stretch.begin + turn) % count;
    }
}

void Shadowing::run_batch(cl_kernel form, Pass pass, cl_mem shadows)
{
    const LaunchFacts &facts = facts_.launch;
    size_t count = pass.end - pass.first;
    if (facts.local_each > 0)
        device_seconds +=
            clear_buffer(shadows, size_t(facts.local_start) * SHADOW_BYTES,
                         count * size_t(facts.local_each) * SHADOW_BYTES, launch_.line);
    Launch batch = launch_;
    for (int d = 0; !facts.runs_whole && d < 3; d++) {
        batch.grid.items[d] = batch.grid.group[d] * (d == 0 ? count : 1);
        batch.grid.first[d] = 0;
    }
    set_form_arguments(form, batch, facts_, pass, shadows);
    device_seconds += run_in_place_of(batch, form);
}

void Shadowing::run(cl_kernel form, cl_uint number, const Interlude &interlude)
{
    int line = launch_.line;
    const LaunchFacts &facts = facts_.launch;
    const size_t *group = launch_.grid.group;
    auto group_size = cl_long(group[0] * group[1] * group[2]);
    cl_long first_batch = smallest_batch(device(line), group_size);
    Snapshot snapshot(launch_, &plan_);
    Scratch shadows(
        size_t(facts.local_start + most_in_batch_ * facts.local_each + 1) * SHADOW_BYTES, line);
    double budget = min(budget_of_launch, budget_of_run - spent_seconds);
    cl_long windows = is_check_complete ? window_count : 1;
    for (cl_long window = 0; window < windows; window++) {
        place_window(window);
        if (facts.local_start > 0)
            device_seconds +=
                clear_buffer(shadows.handle, 0, size_t(facts.local_start) * SHADOW_BYTES, line);
        cl_long batch = !facts.runs_whole ? first_batch
                        : is_check_complete
                            ? most_in_batch_
                            : max(first_batch, items_watched_in_one_go / group_size);
        for (groups_seen = 0; groups_seen < group_count() && batch > 0;) {
            batch = min(batch, min(most_in_batch_, group_count() - groups_seen));
            double before = device_seconds;
            run_batch(form, {number, cl_uint(groups_seen), cl_uint(groups_seen + batch)},
                      shadows.handle);
            groups_seen += batch;
            is_faulty |= pass_on_faults(launch_, number);
            if (facts.runs_whole || groups_seen == group_count())
                snapshot.restore();
            // The next batch is as large as the time allows, if this one was a fair sample.
            double allowed = is_check_complete ? longest_batch : budget - device_seconds;
            double fitting = double(batch) * min(allowed / (device_seconds - before + 1e-6), 32.0);
            if (!is_check_complete)
                batch = facts.runs_whole || fitting < first_batch ? 0 : cl_long(fitting);
            else if (!facts.runs_whole)
                batch = max(first_batch, cl_long(fitting));
            if (is_check_complete && interlude.seconds() > longest_batch)
                send_event("progress", "", line,
                           (double(window) + double(groups_seen) / double(group_count())) /
                               double(windows));
        }
    }
    if (!facts.runs_whole && groups_seen < group_count())
        snapshot.restore();
}

// server/tools/inspect/coverage.c reads it.
void tell_left_out(const char *reason, const Launch &launch, cl_long seen = 0, cl_long all = 0)
{
    static std::set<std::pair<std::string, std::string>> told;
    if (!told.emplace(launch.name, reason).second)
        return;
    send_event("left-out", std::string(bytes_of(std::vector{seen, all})) + launch.name, launch.line,
               0, reason);
}

} // namespace

bool shadow_launch(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met,
                   cl_uint number)
{
    struct History {
        cl_long launches = 0;
        double seconds = 0; // of the last
    };
    static std::map<std::string, History> histories;
    std::vector<Stretch> stretches = find_stretches(launch, plan, assumptions_are_met);
    const size_t *items = launch.grid.items;
    if (!(plan.flags & PLAN_ALWAYS_SHADOWED) &&
        (stretches.empty() || items[0] * items[1] * items[2] == 1))
        return false;
    History &history = histories[launch.name];
    if (!is_check_complete && history.launches > 0 &&
        spent_seconds + history.seconds > budget_of_run) {
        tell_left_out("launches", launch, history.launches);
        return false;
    }

    Interlude interlude(launch);
    Shadowing shadowing(launch, plan, std::move(stretches));
    size_t room = room_on(device(launch.line));
    size_t saved = Snapshot::bytes_for(launch, &plan);
    if (saved >= room || !shadowing.lay_out(room - saved)) {
        tell_left_out("memory", launch);
        return false;
    }
    cl_kernel form = find_form(SHADOWED_PREFIX, shadowing.launch());
    if (!form)
        return false;
    if (is_check_complete)
        send_event("shadowing", description_of(shadowing.launch()), launch.line);
    shadowing.run(form, number, interlude);
    if (is_check_complete)
        send_event("shadowed", "", launch.line, shadowing.device_seconds * 1000);
    // A driver may compile the form at its first launch, which a later one does not repeat.
    history.seconds = history.launches++ == 0 ? shadowing.device_seconds : interlude.seconds();
    spent_seconds += history.seconds;
    if (shadowing.groups_seen < shadowing.group_count())
        tell_left_out("groups", launch, shadowing.groups_seen, shadowing.group_count());
    else if (!is_check_complete && shadowing.window_count > 1)
        tell_left_out("elements", launch);
    return shadowing.is_faulty;
}

} // namespace bcl
