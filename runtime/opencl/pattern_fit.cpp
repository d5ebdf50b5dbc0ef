// Chooses the shape of the patterns for a device, and the size of their groups.
#include "context.hpp"
#include "pattern_sizes.h"

#include <cstdlib>
#include <cstring>

namespace bcl
{

// A device that allows not even the smallest group gets the shape for CPUs, which needs none.
static void fit_within(PatternFit &fit, size_t most_items)
{
    while (fit.group_size > PATTERN_SMALLEST_GROUP && size_t(fit.group_size) > most_items)
        fit.group_size /= 2;
    fit.takes_cpu_shape |= size_t(fit.group_size) > most_items;
}

static PatternFit &changeable_fit(cl_device_id id)
{
    auto [entry, is_new] = context().pattern_fits.try_emplace(id);
    PatternFit &fit = entry->second;
    if (!is_new)
        return fit;
    const char *wanted = std::getenv("BLOCKCL_SHAPE");
    fit = {PATTERN_LARGEST_GROUP, wanted ? std::strcmp(wanted, "cpu") == 0 : is_cpu(id)};
    std::vector<size_t> along(device_info<cl_uint>(id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, along.size() * sizeof(size_t), along.data(),
                    nullptr);
    fit_within(fit, along.at(0));
    fit_within(fit, device_info<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    fit_within(fit, device_info<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE) / PATTERN_LOCAL_BYTES_EACH);
    return fit;
}

PatternFit pattern_fit(cl_device_id id)
{
    return changeable_fit(id);
}

static bool has_patterns(const std::string &source)
{
    return source.find("#ifndef " PATTERN_GROUP_MACRO) != std::string::npos;
}

std::string pattern_option(cl_device_id id, const std::string &source)
{
    int size = has_patterns(source) ? pattern_fit(id).group_size : int(PATTERN_LARGEST_GROUP);
    return size == PATTERN_LARGEST_GROUP ? ""
                                         : " -D" PATTERN_GROUP_MACRO "=" + std::to_string(size);
}

// The names of the kernels of kernel.cl that a pattern launches in whole groups.
static std::vector<std::string> grouped_kernels(const std::string &source)
{
    const std::string start = "\n__kernel void ";
    std::vector<std::string> names;
    for (size_t at = 0; (at = source.find(start, at)) != std::string::npos;) {
        at += start.size();
        std::string head = source.substr(at, source.find('(', at) + 1 - at);
        if (head.find("_on_gpu(") != std::string::npos ||
            head.find("_offsets(") != std::string::npos)
            names.push_back(head.substr(0, head.size() - 1));
    }
    return names;
}

bool refit_patterns(cl_device_id id, const std::string &source, cl_program program)
{
    if (!has_patterns(source) || pattern_fit(id).takes_cpu_shape)
        return false;
    PatternFit &fit = changeable_fit(id);
    size_t most_items = size_t(fit.group_size);
    for (const std::string &name : grouped_kernels(source)) {
        size_t most = most_items;
        if (cl_kernel kernel = clCreateKernel(program, name.c_str(), nullptr)) {
            clGetKernelWorkGroupInfo(kernel, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most,
                                     nullptr);
            clReleaseKernel(kernel);
        }
        most_items = min(most_items, most);
    }
    int built_for = fit.group_size;
    fit_within(fit, most_items);
    return fit.group_size != built_for;
}

} // namespace bcl
