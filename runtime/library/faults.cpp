// A library tests its indices and arithmetic as a run does, so that a bad array or parameter is an
// error, and never a crash of the caller's process. It does not look for races.
#include "probes.hpp"
#include "session.hpp"

#include <algorithm>
#include <utility>

namespace bcl
{

namespace
{

const Site &site_at(size_t number)
{
    static const Site unknown{Site::Other, ""};
    const auto &sites = kernels_of_library.sites;
    return number < sites.size() ? sites.begin()[number] : unknown;
}

Failure describe_fault(const std::string &who, const fault_record &record)
{
    const Site &site = site_at(record.site);
    const std::string name = site.name;
    const std::string first = std::to_string(record.facts[0]);
    auto failure = [&](const char *code, const std::string &what) {
        return Failure{Fault::Program, code, who + " " + what + "."};
    };
    switch (site.kind) {
    case Site::Index:
    case Site::Pixel:
        return failure("out-of-bounds", "uses the index " + first + " in " + quoted(name) +
                                            ", whose size there is " +
                                            std::to_string(record.facts[1]));
    case Site::Pointer:
        if (record.variety == FAULT_MISALIGNED)
            return failure("misaligned", "uses a pointer that is not aligned for its type");
        return failure("out-of-bounds",
                       record.base == 0
                           ? "follows a null pointer"
                           : "reaches outside " + quoted(site_at(record.base - 1).name));
    case Site::Factor:
        return failure("overflow", "multiplies by " + first + ", which does not fit in 24 bits");
    case Site::Wait:
        return failure("unfinished-transfer", "ends without waiting for its group's copy");
    case Site::Arrival:
        return failure("barrier-divergence", "waits where the rest of its group does not");
    default:
        if (site.kind == Site::Arithmetic && record.variety == FAULT_ZERO_DIVISOR)
            return failure("division-by-zero", "divides by zero");
        return failure("overflow", "works out a number that does not fit in the type " + name);
    }
}

std::string name_item(const fault_record &record, const TestedLaunch &launch)
{
    std::string id = std::to_string(record.id[0]);
    for (int dimension = 1; dimension < launch.rank; dimension++)
        id += ", " + std::to_string(record.id[dimension]);
    return "Work-item " + (launch.rank > 1 ? "(" + id + ")" : id) + " of the kernel " +
           quoted(launch.kernel);
}

[[noreturn]] void fail_at_first_fault(const FaultTable &table)
{
    const std::vector<TestedLaunch> &launches = session().tested_launches;
    for (const TestedLaunch &launch : launches)
        launch.command->wait();
    cl_uint number = 0;
    std::vector<fault_record> records = table.take_faults(number, 0);
    for (const TestedLaunch &launch : launches) {
        if (launch.number == number && !records.empty())
            throw describe_fault(name_item(records[0], launch), records[0]);
    }
    throw Failure{Fault::Program, "out-of-bounds", "A kernel has failed one of its tests."};
}

} // namespace

void report_unbuilt_forms(cl_program program, cl_device_id id, int line)
{
    report_build_log(build_log(program, id, line));
    fail(Fault::Machine, "build-failed", line,
         verbatim("The tested forms of the kernels did not build for this device. Generate the "
                  "library with --unchecked to do without them."));
}

void before_launch(Launch &launch)
{
    throw_kept_failure();
    const KernelPlan *plan = plan_of(launch);
    if (!plan)
        return;
    if (plan->flags & PLAN_SEES_GROUPS)
        settle_group(launch);
    cl_kernel form =
        find_safe_form(launch, *plan, assumptions_hold(plan->assumptions, launch), false);
    if (!form)
        return;
    cl_uint number = ++session().launch_count;
    set_form_arguments(form, launch, facts_of(launch, *plan), {number});
    launch.kernel = form;
    session().next_tested = {nullptr, number, launch.name, launch.grid.rank};
}

void after_launch(const CommandPointer &command)
{
    TestedLaunch launch = std::exchange(session().next_tested, {});
    launch.command = command;
    if (launch.kernel)
        session().tested_launches.push_back(launch);
}

void after_waiting()
{
    // A launch that has not ended cannot have reached the host yet.
    std::vector<TestedLaunch> &launches = session().tested_launches;
    auto is_running = [](const TestedLaunch &launch) { return !launch.command->has_ended(); };
    auto ended = std::partition(launches.begin(), launches.end(), is_running);
    if (ended == launches.end())
        return;
    for (const auto &[device, table] : check_state().fault_tables) {
        if (table.has_faults(0))
            fail_at_first_fault(table);
    }
    launches.erase(ended, launches.end());
}

// On one queue, the wait for the results does for this too.
bool start_look_for_faults()
{
    if (session().tested_launches.empty() || context().times_commands || !queues_reads_well())
        return false;
    Submission(0).submit_quietly("clEnqueueReadBuffer", clEnqueueReadBuffer,
                                 fault_table(0).records.handle, CL_FALSE, 0,
                                 sizeof session().first_faulty, &session().first_faulty);
    return true;
}

void end_look_for_faults()
{
    if (!context().pending.empty()) // or else it has been waited for
        context().pending.back()->wait();
    if (session().first_faulty == 0)
        session().tested_launches.clear();
}

void forget_faults()
{
    session().tested_launches.clear();
    session().next_tested = {};
    if (context().checks)
        check_state().fault_tables.clear();
}

// What was printed is the caller's only once the run has ended.
void probe::await_faults() {}

void probe::fault(int site, int variety, long long a, long long b)
{
    Failure failure = describe_fault(
        "The host", {0, 0, 0, uint32_t(site), 0, uint32_t(variety), {}, 0, {a, b, 0}});
    // The cores' sums are joined outside the rounds, where nothing would catch it.
    if (context().run.is_in_team)
        keep_failure(context(), std::make_exception_ptr(failure));
    else
        throw Failure(std::move(failure));
}

} // namespace bcl
