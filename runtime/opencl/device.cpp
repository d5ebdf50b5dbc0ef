// Lists, chooses and opens devices.
#include "context.hpp"
#include "device_choice.h"

namespace bcl
{

constexpr cl_uint most_listed = 64;

std::string device_string(cl_device_id id, cl_device_info key)
{
    return query_text("clGetDeviceInfo", 0, clGetDeviceInfo, id, key);
}

bool has_extension(cl_device_id id, const std::string &extension)
{
    return (" " + device_string(id, CL_DEVICE_EXTENSIONS) + " ").find(" " + extension + " ") !=
           std::string::npos;
}

struct Machine {
    std::vector<cl_platform_id> platforms;
    std::vector<cl_device_id> devices; // in the order of `blockcl devices`
};

// A platform that fails to answer has no devices.
static Machine list_machine()
{
    const DriverStart start;
    cl_platform_id platforms[most_listed];
    cl_uint count = 0;
    if (clGetPlatformIDs(most_listed, platforms, &count) != CL_SUCCESS)
        count = 0;
    Machine found{{platforms, platforms + min(count, most_listed)}, {}};
    for (cl_platform_id platform : found.platforms) {
        cl_device_id ids[most_listed];
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most_listed, ids, &count) == CL_SUCCESS)
            found.devices.insert(found.devices.end(), ids, ids + min(count, most_listed));
    }
    return found;
}

// It never changes, so all contexts share it.
static const Machine &machine()
{
    static const Machine &listed = *new Machine(list_machine());
    return listed;
}

const std::vector<cl_platform_id> &all_platforms()
{
    return machine().platforms;
}

const std::vector<cl_device_id> &all_devices()
{
    return machine().devices;
}

[[noreturn]] static void fail_to_find(const std::string &choice, int line)
{
    std::string list;
    for (size_t i = 0; i < all_devices().size(); i++)
        list += (i ? ", " : "") + std::to_string(i) + " (" +
                device_string(all_devices()[i], CL_DEVICE_NAME) + ")";
    fail(Fault::Machine, "no-device", line,
         list.empty()
             ? phrase("There is no OpenCL device. Install a driver: on Debian, the package "
                      "pocl-opencl-icd runs kernels on the CPU.")
             : phrase("No OpenCL device matches %s. Choose one of: %s.", quoted(choice), list));
}

cl_device_id device_with_number(long long number, int line)
{
    if (number < 0 || size_t(number) >= all_devices().size())
        fail_to_find(std::to_string(number), line);
    return all_devices()[size_t(number)];
}

int find_device(const std::string &choice)
{
    std::vector<std::string> names(all_devices().size());
    std::vector<device_summary> summaries;
    for (cl_device_id id : all_devices()) {
        auto type = device_info<cl_device_type>(id, CL_DEVICE_TYPE);
        std::string &name = names[summaries.size()] = device_string(id, CL_DEVICE_NAME);
        summaries.push_back(
            {name.c_str(), (type & CL_DEVICE_TYPE_GPU) != 0, (type & CL_DEVICE_TYPE_CPU) != 0});
    }
    return device_for_choice(choice.c_str(), summaries.data(), int(summaries.size()));
}

void use_device(Words choice, int line)
{
    int &chosen_number = context().run.chosen_device;
    if (chosen_number >= 0)
        return;
    auto [known, is_new] = context().devices_by_choice.try_emplace(choice.text);
    if (is_new)
        known->second = find_device(choice.text);
    chosen_number = known->second;
    if (chosen_number < 0)
        fail_to_find(choice.text, line);
}

void use_device_number(long long device, int line)
{
    int &chosen_number = context().run.chosen_device;
    if (chosen_number >= 0)
        return;
    device_with_number(device, line);
    chosen_number = int(device);
}

cl_context context_of(cl_device_id id, int line)
{
    cl_context &handle = context().opencl_contexts[id];
    if (handle)
        return handle;
    auto platform = device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, cl_context_properties(platform), 0};
    handle = create("clCreateContext", line, clCreateContext, properties, 1, &id, nullptr, nullptr);
    return handle;
}

Device &open_device(int number, int line)
{
    auto &opened = context().devices;
    Device &device = opened[number];
    if (device.queue)
        return device;
    device.number = number;
    device.id = device_with_number(number, line);
    device.name = device_string(device.id, CL_DEVICE_NAME);
    device.context = context_of(device.id, line);
    device.queue = std::make_shared<QueueState>(device, Order::AsQueued, line);

    std::string names;
    for (const auto &entry : opened)
        names += (names.empty() ? "" : " and ") + entry.second.name;
    report_device(names);
    return device;
}

Device &chosen_device(int line)
{
    use_device("any", line);
    return open_device(context().run.chosen_device, line);
}

} // namespace bcl
