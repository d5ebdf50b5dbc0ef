// Runs the shadowed form of a launch, a batch of groups at a time. A complete check takes all the
// groups and all the elements. Any other run has a budget, and tells what that left out.
#include "checker.hpp"

#include <map>
#include <set>

namespace bcl
{

namespace
{

// In seconds. A kernel's first launch always gets its first batch.
constexpr double budget_of_run = 0.4, budget_of_launch = 0.25;
constexpr double longest_batch = 0.2; // of a complete check, so that progress shows
// What a budget allows a kernel that runs whole, and so has only one batch.
constexpr cl_long items_watched_in_one_go = 1 << 16;
// About as many accesses as take a budget's time: on one core, and one after another on a GPU.
constexpr cl_long accesses_on_a_core = 1 << 26, accesses_in_a_row = 1 << 17;

double spent_seconds = 0;

// How much of the device's memory the launcher may take. The rest is left to the program.
size_t room_on(const Device &target)
{
    auto most = size_t(device_info<cl_ulong>(target.id, CL_DEVICE_GLOBAL_MEM_SIZE) / 4);
    return is_cpu(target.id) ? min(most, spare_memory() / 4 * 3) : most;
}

// server/tools/inspect/coverage.c reads it.
void tell_left_out(const char *reason, const Launch &launch, cl_long seen = 0, cl_long all = 0)
{
    static std::set<std::pair<std::string, std::string>> told;
    if (told.emplace(launch.name, reason).second)
        send_event("left-out", std::string(bytes_of(std::vector{seen, all})) + launch.name,
                   launch.line, 0, reason);
}

// They come before the shadows, as templates/probes/unset.cl sets them.
struct Flags {
    cl_uint has_given_up, has_used_unset;
};

class Shadowing
{
public:
    Shadowing(const Launch &launch, const KernelPlan &plan, ShadowLayout &layout, cl_kernel form,
              cl_uint number);
    void run(const Interlude &interlude);
    Flags flags() const;

    double device_seconds = 0;
    bool is_faulty = false;

private:
    cl_long first_batch() const;
    cl_long next_batch(cl_long last, double seconds) const;
    void run_batch(cl_long count);
    void tell_what_is_left_out() const;

    const Launch &launch_;
    ShadowLayout &layout_;
    const LaunchFacts &facts_;
    cl_kernel form_;
    cl_uint number_;
    Snapshot snapshot_;
    Scratch shadows_;
    cl_long group_size_, smallest_batch_;
    cl_long groups_seen_ = 0;
};

Shadowing::Shadowing(const Launch &launch, const KernelPlan &plan, ShadowLayout &layout,
                     cl_kernel form, cl_uint number)
    : launch_(launch), layout_(layout), facts_(layout.facts.launch), form_(form), number_(number),
      snapshot_(launch, &plan), shadows_(layout.bytes_for(layout.most_in_batch), launch.line),
      group_size_(cl_long(launch.grid.group[0] * launch.grid.group[1] * launch.grid.group[2]))
{
    // At least one group of each of the eight strips. A GPU takes no longer for as many as fill it.
    constexpr cl_long items_on_a_gpu_unit = 2048;
    const Device &target = device(launch.line);
    cl_long units = device_info<cl_uint>(target.id, CL_DEVICE_MAX_COMPUTE_UNITS);
    cl_long groups_each =
        is_cpu(target.id) ? 1 : items_on_a_gpu_unit / max(group_size_, cl_long(64));
    smallest_batch_ = max(cl_long(8), units * groups_each);
    cl_long in_turn = (min(first_batch(), facts_.group_count) + units - 1) / units * group_size_;
    layout.facts.launch.accesses_each = is_check_complete   ? INT64_MAX
                                        : is_cpu(target.id) ? accesses_on_a_core / in_turn
                                                            : accesses_in_a_row;
}

cl_long Shadowing::first_batch() const
{
    if (!facts_.runs_whole)
        return smallest_batch_;
    return is_check_complete ? layout_.most_in_batch
                             : max(smallest_batch_, items_watched_in_one_go / group_size_);
}

// As large as the time allows, if the last was a fair sample. 0 once the budget is spent.
cl_long Shadowing::next_batch(cl_long last, double seconds) const
{
    constexpr double most_growth = 32;
    if (facts_.runs_whole)
        return is_check_complete ? last : 0;
    double allowed = is_check_complete
                         ? longest_batch
                         : min(budget_of_launch, budget_of_run - spent_seconds) - device_seconds;
    auto fitting = cl_long(double(last) * min(allowed / max(seconds, 1e-6), most_growth));
    bool is_enough = fitting >= min(smallest_batch_, facts_.group_count - groups_seen_);
    return is_check_complete ? max(smallest_batch_, fitting) : is_enough ? fitting : 0;
}

void Shadowing::run_batch(cl_long count)
{
    // Global memory keeps its shadows from one batch to the next.
    size_t kept = groups_seen_ == 0 ? 0 : layout_.bytes_for(0);
    if (layout_.bytes_for(count) > kept)
        device_seconds +=
            clear_buffer(shadows_.handle, kept, layout_.bytes_for(count) - kept, launch_.line);
    Launch batch = launch_;
    for (int d = 0; !facts_.runs_whole && d < 3; d++) {
        batch.grid.items[d] = batch.grid.group[d] * size_t(d == 0 ? count : 1);
        batch.grid.first[d] = 0;
    }
    Pass pass{number_, cl_uint(groups_seen_), cl_uint(groups_seen_ + count)};
    set_form_arguments(form_, batch, layout_.facts, pass, shadows_.handle);
    device_seconds += run_in_place_of(batch, form_);
    groups_seen_ += count;
    is_faulty |= pass_on_faults(launch_, number_);
}

void Shadowing::run(const Interlude &interlude)
{
    cl_long windows = is_check_complete ? layout_.window_count : 1;
    for (cl_long window = 0; window < windows; window++) {
        layout_.place_window(window);
        groups_seen_ = 0;
        for (cl_long count = first_batch(); count > 0;) {
            count = min(count, min(layout_.most_in_batch, facts_.group_count - groups_seen_));
            double before = device_seconds;
            run_batch(count);
            count =
                groups_seen_ < facts_.group_count ? next_batch(count, device_seconds - before) : 0;
            if (facts_.runs_whole || count == 0)
                snapshot_.restore();
            double share = double(groups_seen_) / double(facts_.group_count);
            if (is_check_complete && interlude.seconds() > longest_batch)
                send_event("progress", "", launch_.line,
                           (double(window) + share) / double(windows));
        }
    }
    if (!is_check_complete)
        tell_what_is_left_out();
}

Flags Shadowing::flags() const
{
    Flags flags{};
    check(clEnqueueReadBuffer(current_queue(launch_.line)->handle, shadows_.handle, CL_TRUE, 0,
                              sizeof flags, &flags, 0, nullptr, nullptr),
          "clEnqueueReadBuffer", launch_.line);
    return flags;
}

void Shadowing::tell_what_is_left_out() const
{
    if (groups_seen_ < facts_.group_count)
        tell_left_out("groups", launch_, groups_seen_, facts_.group_count);
    if (layout_.window_count > 1)
        tell_left_out("elements", launch_);
    if (flags().has_given_up)
        tell_left_out("accesses", launch_, facts_.accesses_each);
}

} // namespace

ShadowedRun shadow_launch(const Launch &planned, const KernelPlan &plan, bool assumptions_are_met,
                          cl_uint number)
{
    struct History {
        cl_long launches = 0;
        double seconds = 0; // of the last
    };
    static std::map<std::string, History> histories;
    Launch launch = planned;
    settle_group(launch);
    ShadowLayout layout(launch, plan, assumptions_are_met);
    const size_t *items = launch.grid.items;
    bool can_race = layout.has_global_arrays() && (items[0] > 1 || items[1] > 1 || items[2] > 1);
    if (!can_race && !(plan.flags & PLAN_ALWAYS_SHADOWED))
        return {};
    History &history = histories[launch.name];
    if (!is_check_complete && history.launches > 0 &&
        spent_seconds + history.seconds > budget_of_run) {
        tell_left_out("launches", launch, history.launches);
        return {};
    }

    Interlude interlude(launch);
    const Device &target = device(launch.line);
    size_t room = room_on(target);
    room -= min(room, Snapshot::bytes_for(launch, &plan));
    room = min(room, size_t(device_info<cl_ulong>(target.id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)));
    if (!layout.fit_into(room, is_check_complete ? SIZE_MAX : budgeted_shadow_bytes)) {
        tell_left_out("memory", launch);
        return {};
    }
    cl_kernel form = find_form(SHADOWED_PREFIX, launch, assumptions_are_met);
    if (!form)
        return {};
    if (is_check_complete)
        send_event("shadowing", description_of(launch), launch.line);
    Shadowing shadowing(launch, plan, layout, form, number);
    shadowing.run(interlude);
    if (is_check_complete)
        send_event("shadowed", "", launch.line, shadowing.device_seconds * 1000);
    // A driver may compile the form at its first launch, which a later one does not repeat.
    history.seconds = history.launches++ == 0 ? shadowing.device_seconds : interlude.seconds();
    spent_seconds += history.seconds;
    return {shadowing.is_faulty, shadowing.is_faulty && shadowing.flags().has_used_unset,
            interlude.seconds()};
}

} // namespace bcl
