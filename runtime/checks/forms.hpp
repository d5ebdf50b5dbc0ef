// The checked forms that the compiler sets beside a program's kernels: which one a launch needs,
// what it takes, and where it records its faults. blockcl's own runs and libraries both use them.
#pragma once

#include "checks.h"
#include "context.hpp"

#include <string_view>

namespace bcl
{

template <class T> std::string_view bytes_of(const std::vector<T> &words)
{
    return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(T)};
}

// ---- plan.cpp

struct ParameterPlan {
    int shadow_need = SHADOW_NEVER;
    long long shadows_each = 0; // for one element
    long long element_bytes = 1;
    bool needs_undoing = true;
};

struct KernelPlan {
    unsigned flags = 0;
    long long local_shadows = 0; // for the local memory that it declares
    std::vector<ParameterPlan> parameters;
    std::string assumptions;
};

// Null for a kernel from raw text.
const KernelPlan *plan_of(const Launch &launch);

// ---- assumptions.cpp

// Whether the launch meets what the proofs of its kernel assume. An empty line assumes nothing.
bool assumptions_hold(const std::string &line, const Launch &launch);

// ---- forms.cpp

// What a checked form reads of its launch. templates/probes/ has the other side.
struct ArgumentFacts {
    cl_long length = 1, layers = 1, rows = 1, columns = 1;
    cl_long first_shadow = -1;
    cl_long window_start = 0, shadow_count = 0, window_size = 0;
};

struct LaunchFacts {
    cl_long group_counts[3], first_ids[3];
    cl_long group_count, member_bits, group_bits;
    cl_long runs_whole, hides_barriers;
    cl_long local_start, local_each;
    cl_long accesses_each; // that a work-item notes before it gives up
    cl_long unused[2];
};

struct Facts {
    LaunchFacts launch{};
    std::vector<ArgumentFacts> arguments;
};

// The turns of the groups that a shadowed form watches, from `first` up to `end`.
struct Pass {
    cl_uint launch, first = 0, end = 0, unused = 0;
};

// kernel.cl, or a file that also has the checked forms.
const std::string &source_to_build();
const char *options_for_large_groups(cl_device_id id);
// The launcher and a library each define it.
void report_unbuilt_forms(cl_program program, cl_device_id id, int line);

// Chooses the group where the driver would.
void settle_group(Launch &launch);
Facts facts_of(const Launch &launch, const KernelPlan &plan);
// Null if the checked forms did not build.
cl_kernel find_form(const char *prefix, const Launch &launch, bool assumptions_are_met);
// Null if the bare kernel is safe. One that uses an unset value is not, since the driver's compiler
// may make anything of that.
cl_kernel find_safe_form(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met,
                         bool uses_unset);
// Gives a form what it takes after the launch's own arguments. Returns the position after those.
cl_uint set_form_arguments(cl_kernel form, const Launch &launch, const Facts &facts, Pass pass,
                           cl_mem shadows = nullptr);

// ---- fault_table.cpp

// A buffer that is none of the program's arrays.
struct Scratch {
    Scratch(size_t bytes, int line, const void *contents = nullptr);
    Scratch(const Scratch &) = delete;
    Scratch &operator=(const Scratch &) = delete;
    ~Scratch();

    cl_mem handle;
};

// It has a queue of its own, so that looking at it waits for no launch.
struct FaultTable {
    FaultTable(Device &device, int line);

    bool has_faults(int line) const;
    // Those of the first faulty launch, in the order of the code. It empties the table.
    std::vector<fault_record> take_faults(cl_uint &launch, int line) const;

    QueueState queue;
    Scratch records;
};

// That of the current device.
FaultTable &fault_table(int line);

// ---- The checks' part of the context

struct CheckState {
    CheckState();

    std::string source;
    std::map<std::string, KernelPlan, std::less<>> plans;
    // By device and build options.
    std::map<std::pair<cl_device_id, std::string>, cl_program> programs_with_forms;
    std::map<std::pair<cl_program, std::string>, cl_kernel> forms;
    std::map<std::pair<int, std::string>, std::unique_ptr<Scratch>> facts;
    std::map<Device *, FaultTable> fault_tables;
};

CheckState &check_state();

} // namespace bcl
