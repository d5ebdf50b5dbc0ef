// Builds the kernels together with their checked forms, and gives those their further arguments.
#include "forms.hpp"

#include <cstring>

namespace bcl
{

// A loop of launches uses the same few facts again and again.
constexpr size_t most_kept_facts = 256;

const std::string &source_to_build()
{
    return check_state().source;
}

// Null until the forms have been built.
static cl_program &program_with_forms(cl_device_id id)
{
    return check_state().programs_with_forms[{id, context().run.build_options}];
}

// A log must tell of the code that the user sees, so that is built too if there is one.
Build build_kernels(cl_device_id id, const std::string &source, int line)
{
    if (source_to_build() == source)
        return build_source(id, source, line);
    Build checked = build_source(id, source_to_build(), line);
    if (checked.status == CL_SUCCESS) {
        program_with_forms(id) = checked.program;
        if (build_log(checked.program, id, line).empty())
            return checked;
    }
    Build bare = build_source(id, source, line);
    if (checked.status != CL_SUCCESS && bare.status == CL_SUCCESS)
        report_unbuilt_forms(checked.program, id, line);
    return bare;
}

// Null if the program lacks it.
static cl_kernel form_in(cl_program program, const std::string &name)
{
    auto [entry, is_new] = check_state().forms.try_emplace({program, name});
    if (is_new)
        entry->second = kernel_in(program, name.c_str());
    return entry->second;
}

static bool limits_registers(cl_device_id id)
{
    return has_extension(id, "cl_nv_compiler_options");
}

// A second build has the forms and tests that few launches need, and makes do with fewer registers.
// The shadowed form mostly waits for memory, so it gains by that too: more of its groups fit on a
// GPU.
cl_kernel find_form(const char *prefix, const Launch &launch, bool assumptions_are_met)
{
    int line = launch.line;
    cl_device_id id = device(line).id;
    cl_program built = program_with_forms(id);
    if (!built)
        return nullptr;
    std::string name = std::string(prefix) + launch.name;
    bool wants_few_registers = std::strcmp(prefix, SHADOWED_PREFIX) == 0 && limits_registers(id);
    cl_kernel form = wants_few_registers || !assumptions_are_met ? nullptr : form_in(built, name);
    const size_t *group = launch.grid.group;
    if (form && group[0] * group[1] * group[2] <= most_in_group(form, line))
        return form;
    std::string options = std::string(options_for_large_groups(id)) + " -D" RARE_FORMS_MACRO;
    Build second = build_source(id, source_to_build(), line, options.c_str());
    if (second.status == CL_SUCCESS)
        return form_in(second.program, name);
    report_unbuilt_forms(second.program, id, line);
    return nullptr;
}

cl_kernel find_safe_form(const Launch &launch, const KernelPlan &plan, bool assumptions_are_met,
                         bool uses_unset)
{
    bool assumes = assumptions_are_met && !plan.assumptions.empty();
    if (assumes && plan.flags & PLAN_ASSUMING)
        return find_form(ASSUMING_PREFIX, launch, assumptions_are_met);
    unsigned needed = uses_unset ? PLAN_TESTED | PLAN_CLEARING : assumes ? 0 : PLAN_TESTED;
    return plan.flags & needed ? find_form(TESTED_PREFIX, launch, assumptions_are_met) : nullptr;
}

// The largest that divides the launch, filling dimension 0 first.
void settle_group(Launch &launch)
{
    if (!launch.driver_chooses)
        return;
    size_t room = min(size_t(256), most_in_group(launch.kernel, launch.line));
    for (int d = 0; d < launch.grid.rank; d++) {
        size_t size = min(room, min(launch.grid.items[d], most_along(d, launch.line)));
        while (size > 1 && launch.grid.items[d] % size != 0)
            size--;
        launch.grid.group[d] = size;
        room /= size;
    }
    launch.driver_chooses = false;
}

const char *options_for_large_groups(cl_device_id id)
{
    // With more registers than this, a group of 1,024 would not fit.
    return limits_registers(id) ? " -w -cl-nv-maxrregcount=64" : " -w";
}

static ArgumentFacts facts_of(const Argument &argument, const ParameterPlan &plan)
{
    ArgumentFacts facts;
    if (argument.array) {
        facts.layers = argument.array->layers();
        facts.rows = argument.array->rows();
        facts.columns = argument.array->columns();
    } else if (argument.is_local) {
        facts.columns = argument.size / plan.element_bytes;
    } else if (argument.is_sampler) {
        int flags = 0;
        std::memcpy(&flags, argument.bytes, sizeof flags);
        facts.columns = flags;
    }
    facts.length = facts.layers * facts.rows * facts.columns;
    return facts;
}

Facts facts_of(const Launch &launch, const KernelPlan &plan)
{
    Facts facts;
    for (size_t i = 0; i < plan.parameters.size(); i++)
        facts.arguments.push_back(facts_of(launch.arguments[i], plan.parameters[i]));
    return facts;
}

static cl_mem buffer_with(const Facts &facts, int line)
{
    auto &kept = check_state().facts;
    std::string bytes(reinterpret_cast<const char *>(&facts.launch), sizeof facts.launch);
    bytes += bytes_of(facts.arguments);
    if (kept.size() >= most_kept_facts)
        kept.clear();
    auto &buffer = kept[{device(line).number, bytes}];
    if (!buffer)
        buffer = std::make_unique<Scratch>(bytes.size(), line, bytes.data());
    return buffer->handle;
}

cl_uint set_form_arguments(cl_kernel form, const Launch &launch, const Facts &facts, Pass pass,
                           cl_mem shadows)
{
    int line = launch.line;
    auto position = cl_uint(launch.arguments.size());
    for (cl_mem buffer : {buffer_with(facts, line), fault_table(line).records.handle, shadows})
        check(clSetKernelArg(form, position++, sizeof(cl_mem), &buffer), "clSetKernelArg", line);
    check(clSetKernelArg(form, position++, sizeof pass, &pass), "clSetKernelArg", line);
    return position;
}

} // namespace bcl
