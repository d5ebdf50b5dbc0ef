// Replays the launches in other work-groups. A tuning can then try a group size without starting
// the program again, and so without reading, filling and moving its data. That is sound only for a
// kernel that cannot tell how it is grouped, and counts only if all that it writes stays the same,
// bit for bit. Any other candidate gets a run of its own.
#include "benchmark.hpp"
#include "checker.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

namespace bcl
{

namespace
{

struct WantedGroup {
    bool is_of_loop = false; // the kernel of a parallel loop ignores any extra work-items
    size_t sizes[3] = {1, 1, 1};
};

// Each line is a kernel's name, whether it is a loop's, and three sizes, dimension 0 first.
std::map<std::string, WantedGroup> read_groups(const std::string &text)
{
    std::map<std::string, WantedGroup> groups;
    std::istringstream in(text);
    for (std::string name; in >> name;) {
        WantedGroup &group = groups[name];
        in >> group.is_of_loop >> group.sizes[0] >> group.sizes[1] >> group.sizes[2];
    }
    return groups;
}

// False if the device refuses the group, or if it adds work-items that no check has seen.
bool regroup(Placement &placement, const WantedGroup &wanted)
{
    Grid &grid = placement.grid;
    bool fits = placement.plan ? !(placement.plan->flags & PLAN_SEES_GROUPS) : wanted.is_of_loop;
    fits &=
        wanted.sizes[0] * wanted.sizes[1] * wanted.sizes[2] <= most_in_group(placement.kernel, 0);
    for (int d = 0; d < grid.rank; d++) {
        const size_t size = wanted.sizes[d];
        const auto asked = size_t(placement.asked.sizes[grid.rank - 1 - d]);
        const size_t items = (asked + size - 1) / size * size;
        fits &= size <= most_along(d, 0) && (wanted.is_of_loop || items <= grid.items[d]) &&
                (placement.rounds_up || items == asked);
        grid.items[d] = items;
        grid.group[d] = size;
    }
    placement.driver_chooses = false;
    return fits;
}

std::optional<std::vector<Placement>> placements_for(const std::string &text)
{
    std::vector<Placement> placements = recorded_placements();
    for (const auto &[name, wanted] : read_groups(text)) {
        bool is_launched = false;
        for (Placement &placement : placements) {
            is_launched |= name == placement.name;
            if (name == placement.name && !regroup(placement, wanted))
                return std::nullopt;
        }
        if (!is_launched)
            return std::nullopt;
    }
    return placements;
}

} // namespace

bool replay_in_groups(const std::string &groups)
{
    static std::vector<std::string> verified;
    std::optional<std::vector<Placement>> placements = placements_for(groups);
    if (!placements)
        return false;
    if (groups.empty() || std::count(verified.begin(), verified.end(), groups) > 0) {
        replay_launches(*placements);
        return true;
    }
    static const std::vector<size_t> as_recorded = replay_and_hash(recorded_placements());
    if (as_recorded.empty() || replay_and_hash(*placements) != as_recorded)
        return false;
    verified.push_back(groups);
    return true;
}

} // namespace bcl
