// The launcher's side of a check. The compiler has set checked forms beside the kernels, and its
// plan says which. Before a launch, the shadowed form runs on the same data, and is then undone.
// The launch itself takes the fastest form that is safe. Faults go into a table on the device,
// which is read whenever the host has waited for a launch, and so before it can use that launch's
// results.
#pragma once

#include "launcher.hpp"

#include <chrono>

namespace bcl
{

// ---- faults.cpp

// The launch may record faults, which are looked for once it has ended.
void expect_faults(const CommandPointer &command, std::string description, cl_uint number);
// Both are for a stand-in that has ended, and tell whether it had faults.
bool has_faults(int line);
bool pass_on_faults(const Launch &launch, cl_uint number);
// Even in a complete check, and with kernels still running.
[[noreturn]] void end_at_fault();

// ---- shadow_layout.cpp

// Clearing more would take a budgeted launch's whole time on a CPU.
constexpr size_t budgeted_shadow_bytes = size_t(128) << 20;

// Where a launch's shadows lie in their buffer. The first holds flags. Then come a window of each
// global array's, and those of local memory for one batch of groups.
class ShadowLayout
{
public:
    // The launch must have its group.
    ShadowLayout(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met);

    bool has_global_arrays() const { return !stretches_.empty(); }
    // False if the bytes are too few. Global arrays get at most `most_for_windows` of them.
    bool fit_into(size_t bytes, size_t most_for_windows);
    void place_window(cl_long window);
    size_t bytes_for(cl_long groups) const;

    Facts facts;
    cl_long window_count = 1; // that it takes to cover the largest array
    cl_long most_in_batch = 0;

private:
    // The arguments that lie in one buffer share a stretch of shadows.
    struct Stretch {
        cl_long begin = INT64_MAX, end = 0; // in shadows, from the start of the buffer
        cl_long shadows_each = 1, window_size = 0;
        std::vector<std::pair<size_t, cl_long>> arguments; // each one's position, and its `begin`
    };

    void describe_groups(const Launch &launch, const KernelPlan &plan);

    std::vector<Stretch> stretches_;
};

// ---- shadows.cpp

struct ShadowedRun {
    bool is_faulty = false;
    bool has_used_unset = false;
    double seconds = 0;
};

// Runs the shadowed form on all of the launch or on some of it, and undoes that.
ShadowedRun shadow_launch(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met,
                          cl_uint number);

// ---- undo.cpp

// Both wait, and return their time in seconds.
double copy_buffer(cl_mem source, cl_mem target, size_t bytes, int line);
double clear_buffer(cl_mem buffer, size_t offset, size_t bytes, int line);

// While one lives, the launcher works on its own: the device has nothing else to do, its calls are
// not logged, kernels print nothing, and the program's clocks stand still.
class Interlude
{
public:
    explicit Interlude(const Launch &launch);
    Interlude(const Interlude &) = delete;
    Interlude &operator=(const Interlude &) = delete;
    ~Interlude();

    double seconds() const;

private:
    std::chrono::steady_clock::time_point start_;
    int real_output_ = -1;
};

bool is_in_interlude();

// Whether the launch writes this argument, and may read it too.
bool needs_saving(const Launch &launch, const KernelPlan *plan, size_t position);

// A copy of what a launch will change.
class Snapshot
{
public:
    // Without a plan, it takes every array that the launch writes.
    static size_t bytes_for(const Launch &launch, const KernelPlan *plan);
    Snapshot(const Launch &launch, const KernelPlan *plan);
    void restore() const;

private:
    struct Saved {
        cl_mem buffer;
        size_t bytes;
        std::unique_ptr<Scratch> before;
    };
    std::vector<Saved> saved_;
    int line_;
};

// Runs another kernel in the launch's place, and returns its time in seconds.
double run_in_place_of(const Launch &launch, cl_kernel twin);

} // namespace bcl
