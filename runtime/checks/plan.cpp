// Reads the plan that server/compiler/instrument/instrument.c writes: two lines for each kernel.
#include "forms.hpp"

#include <sstream>

namespace bcl
{

CheckState::CheckState() : source(file_beside_kernels(CHECKED_FILE))
{
    if (source.empty())
        source = kernel_source(0);
    std::istringstream in(file_beside_kernels(PLAN_FILE));
    size_t count = 0;
    for (std::string name; in >> name;) {
        KernelPlan &plan = plans[name];
        in >> plan.flags >> plan.local_shadows >> count;
        plan.parameters.resize(count);
        for (ParameterPlan &each : plan.parameters)
            in >> each.shadow_need >> each.shadows_each >> each.element_bytes >> each.needs_undoing;
        std::getline(in.ignore(), plan.assumptions);
    }
}

CheckState &check_state()
{
    std::shared_ptr<CheckState> &state = context().checks;
    if (!state)
        state = std::make_shared<CheckState>();
    return *state;
}

// A pattern's kernels add to its name, and take further arguments.
const KernelPlan *plan_of(const Launch &launch)
{
    const auto &plans = check_state().plans;
    std::string_view name = launch.name;
    while (launch.is_pattern && !plans.count(name) && name.find('_') != name.npos)
        name = name.substr(0, name.rfind('_'));
    auto found = plans.find(name);
    if (found == plans.end())
        return nullptr;
    size_t count = found->second.parameters.size();
    bool fits =
        launch.is_pattern ? count <= launch.arguments.size() : count == launch.arguments.size();
    return fits ? &found->second : nullptr;
}

} // namespace bcl
