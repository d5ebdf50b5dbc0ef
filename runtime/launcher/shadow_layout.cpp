// Decides which arguments of a launch have shadows, and where those lie.
#include "checker.hpp"

#include <map>

namespace bcl
{

// More would only push the arrays out of the cache.
constexpr size_t local_shadows_at_once = size_t(32) << 20;
// An array with several shadows for each element may have this many at once, however short it is.
constexpr cl_long shadows_of_any_array = cl_long(budgeted_shadow_bytes / SHADOW_BYTES);

static bool is_shared_with_another(const Launch &launch, const Argument &argument)
{
    for (const Argument &other : launch.arguments) {
        if (&other != &argument && other.array && other.pixel == Argument::Pixel::None &&
            (other.is_written || argument.is_written) &&
            overlap(*other.array->storage, *argument.array->storage))
            return true;
    }
    return false;
}

static bool needs_shadows(const Launch &launch, const Argument &argument, int need,
                          bool assumptions_are_met)
{
    if (!argument.array || argument.array->length() == 0 || need == SHADOW_NEVER)
        return false;
    return need == SHADOW_ALWAYS || (argument.is_written && !assumptions_are_met) ||
           is_shared_with_another(launch, argument);
}

ShadowLayout::ShadowLayout(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met)
    : facts(facts_of(launch, plan))
{
    describe_groups(launch, plan);
    std::map<const void *, Stretch> by_buffer;
    for (size_t i = 0; i < plan.parameters.size(); i++) {
        const Argument &argument = launch.arguments[i];
        const ParameterPlan &parameter = plan.parameters[i];
        cl_long count = facts.arguments[i].length * parameter.shadows_each;
        if (argument.is_local) {
            facts.arguments[i].first_shadow = facts.launch.local_each;
            facts.launch.local_each += count;
        }
        if (!needs_shadows(launch, argument, parameter.shadow_need, assumptions_are_met))
            continue;
        // An image is a copy of its array.
        const Storage &storage = *argument.array->storage;
        bool is_image = argument.pixel != Argument::Pixel::None;
        const void *buffer = is_image ? static_cast<const void *>(&argument) : storage.whole;
        cl_long begin =
            is_image ? 0
                     : cl_long(storage.offset) / parameter.element_bytes * parameter.shadows_each;
        Stretch &stretch = by_buffer[buffer];
        stretch.begin = min(stretch.begin, begin);
        stretch.end = max(stretch.end, begin + count);
        stretch.shadows_each = parameter.shadows_each;
        stretch.arguments.emplace_back(i, begin);
    }
    for (const auto &[buffer, stretch] : by_buffer)
        stretches_.push_back(stretch);
}

void ShadowLayout::describe_groups(const Launch &launch, const KernelPlan &plan)
{
    const Grid &grid = launch.grid;
    LaunchFacts &own = facts.launch;
    own.group_count = 1;
    for (int d = 0; d < 3; d++) {
        own.group_counts[d] = cl_long(grid.items[d] / grid.group[d]);
        own.first_ids[d] = cl_long(grid.first[d]);
        own.group_count = min(own.group_count * own.group_counts[d], cl_long(INT32_MAX));
    }
    own.member_bits = bits_for(grid.group[0] * grid.group[1] * grid.group[2]);
    own.group_bits = bits_for(uint64_t(own.group_count));
    own.runs_whole = (plan.flags & PLAN_RUNS_WHOLE) != 0;
    own.hides_barriers = (plan.flags & PLAN_HIDES_BARRIERS) != 0;
    own.local_start = 1;
    own.local_each = plan.local_shadows;
}

bool ShadowLayout::fit_into(size_t bytes, size_t most_for_windows)
{
    LaunchFacts &own = facts.launch;
    // A kernel that runs whole starts again for each batch, so its batches are as large as can be.
    size_t for_groups = own.runs_whole ? bytes / 2 : min(bytes / 2, local_shadows_at_once);
    cl_long fitting = cl_long(for_groups / SHADOW_BYTES) / max(own.local_each, cl_long(1));
    most_in_batch =
        own.local_each == 0 ? own.group_count : min(own.group_count, max(fitting, cl_long(1)));
    if (bytes_for(most_in_batch) > bytes)
        return false;
    size_t for_windows = min(bytes - bytes_for(most_in_batch), most_for_windows);
    auto share = cl_long(for_windows / SHADOW_BYTES / max(stretches_.size(), size_t(1)));
    if (share == 0)
        return false;
    for (Stretch &stretch : stretches_) {
        cl_long count = stretch.end - stretch.begin;
        cl_long allowed = max(count / stretch.shadows_each, shadows_of_any_array);
        stretch.window_size = min(count, min(share, allowed));
        for (const auto &[position, begin] : stretch.arguments) {
            ArgumentFacts &argument = facts.arguments[position];
            argument.first_shadow = own.local_start;
            argument.shadow_count = count;
            argument.window_size = stretch.window_size;
        }
        own.local_start += stretch.window_size;
        window_count = max(window_count, (count + stretch.window_size - 1) / stretch.window_size);
    }
    return true;
}

// The first window has the start of each array and its end.
void ShadowLayout::place_window(cl_long window)
{
    for (const Stretch &stretch : stretches_) {
        cl_long count = stretch.end - stretch.begin, size = stretch.window_size;
        cl_long turn = count == size ? 0 : size / 2 + window * size;
        for (const auto &[position, begin] : stretch.arguments)
            facts.arguments[position].window_start = (begin - stretch.begin + turn) % count;
    }
}

size_t ShadowLayout::bytes_for(cl_long groups) const
{
    return size_t(facts.launch.local_start + groups * facts.launch.local_each) * SHADOW_BYTES;
}

} // namespace bcl
