// Reads the plan that server/compiler/instrument/instrument.c writes: two lines for each kernel.
#include "checker.hpp"

#include <map>
#include <sstream>

namespace bcl
{

static std::map<std::string, KernelPlan> read_plans()
{
    std::map<std::string, KernelPlan> plans;
    std::istringstream in(job_file("plan.txt"));
    size_t count = 0;
    for (std::string name; in >> name;) {
        KernelPlan &plan = plans[name];
        in >> plan.flags >> plan.local_shadows >> count;
        plan.parameters.resize(count);
        for (ParameterPlan &each : plan.parameters)
            in >> each.shadow_need >> each.shadows_each >> each.element_bytes >> each.needs_undoing;
        std::getline(in.ignore(), plan.assumptions);
    }
    return plans;
}

// A pattern's kernels add to its name, and take further arguments.
const KernelPlan *plan_of(const Launch &launch)
{
    static const std::map<std::string, KernelPlan> plans = read_plans();
    std::string name = launch.name;
    while (launch.is_pattern && !plans.count(name) && name.find('_') != name.npos)
        name.resize(name.rfind('_'));
    auto found = plans.find(name);
    if (found == plans.end())
        return nullptr;
    size_t count = found->second.parameters.size();
    bool fits =
        launch.is_pattern ? count <= launch.arguments.size() : count == launch.arguments.size();
    return fits ? &found->second : nullptr;
}

} // namespace bcl
