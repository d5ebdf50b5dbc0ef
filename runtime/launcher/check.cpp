// What a checked run does around each launch.
#include "checker.hpp"

#include <thread>
#include <utility>

namespace bcl
{

namespace
{

// Of the launch that is being queued, if it may record faults.
struct {
    bool is_suspect = false;
    bool is_faulty = false; // its shadowed form has found so
    ShadowedRun shadowed;
    std::string description;
    cl_uint number = 0;
} current;

// An unset value may keep a loop from ending. The shadowed form leaves such a loop, but the launch
// itself cannot tell.
void end_if_endless(Command &command)
{
    using namespace std::chrono;
    auto deadline = steady_clock::now() + duration<double>(2 + 2 * current.shadowed.seconds);
    while (!command.has_ended()) {
        if (steady_clock::now() > deadline)
            end_at_fault();
        std::this_thread::sleep_for(1ms);
    }
}

bool rehearsal_is_clean(const Launch &launch, const KernelPlan &plan, cl_kernel form)
{
    Interlude interlude(launch);
    Snapshot snapshot(launch, &plan);
    run_in_place_of(launch, form);
    snapshot.restore();
    return !has_faults(launch.line);
}

} // namespace

void report_unbuilt_forms(cl_program program, cl_device_id id, int line)
{
    static bool has_reported = false;
    if (std::exchange(has_reported, true))
        return;
    send_event("not-built", "");
    if (is_check_complete)
        report_build_log(build_log(program, id, line));
}

void prepare_checked_launch(Launch &launch)
{
    const KernelPlan *plan = plan_of(launch);
    // The shadowed form and the launch must have the same groups, if the kernel can tell.
    if (plan && plan->flags & PLAN_SEES_GROUPS)
        settle_group(launch);
}

void begin_checked_launch(Launch &launch, long long number)
{
    current = {};
    const KernelPlan *plan = plan_of(launch);
    if (!plan)
        return;
    current.number = cl_uint(number);
    bool assumptions_are_met =
        plan->assumptions.empty() || assumptions_hold(plan->assumptions, launch);
    if (plan->flags & PLAN_SHADOWED)
        current.shadowed = shadow_launch(launch, *plan, assumptions_are_met, current.number);
    current.is_faulty = current.shadowed.is_faulty;
    pause_call_log(true);
    cl_kernel form =
        find_safe_form(launch, *plan, assumptions_are_met, current.shadowed.has_used_unset);
    if (form)
        set_form_arguments(form, launch, facts_of(launch, *plan), {current.number});
    pause_call_log(false);
    if (form && times_bare_kernels && !current.is_faulty) {
        current.is_faulty = !rehearsal_is_clean(launch, *plan, form);
        form = current.is_faulty ? form : nullptr;
        // The table has its faults already, and takes none from a later launch.
        if (form)
            set_form_arguments(form, launch, facts_of(launch, *plan), {current.number + 1});
    }
    current.is_suspect = form || current.is_faulty;
    if (current.is_suspect) {
        Launch shadowed = launch;
        settle_group(shadowed);
        current.description = description_of(shadowed);
    }
    if (form) {
        report_name(form, launch.name);
        launch.kernel = form;
    }
}

// A faulty launch is still made, for what it prints and for its other faults.
void end_checked_launch(const CommandPointer &command)
{
    if (!current.is_suspect)
        return;
    if (current.shadowed.has_used_unset)
        end_if_endless(*command);
    expect_faults(command, std::move(current.description), current.number);
    if (current.is_faulty || goes_on_after_faults())
        wait_for_queue(*command->queue);
    if (current.is_faulty)
        stop_at_fault();
}

} // namespace bcl
