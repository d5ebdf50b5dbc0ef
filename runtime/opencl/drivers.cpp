// Makes up for the faults and habits of particular drivers. docs/drivers.md lists them.
#include "commands.hpp"
#include "masked_kernels.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#ifdef __GLIBC__
#include <pthread.h>
#endif

namespace bcl
{

namespace
{
#include "set_default.inc"

#include "prepare_pocl.inc"
#include "with_pocl_barrier.inc"
#include "with_sound_functions.inc"
} // namespace

static std::string platform_name(cl_device_id id)
{
    auto platform = device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM);
    return query_text("clGetPlatformInfo", 0, clGetPlatformInfo, platform, CL_PLATFORM_NAME);
}

Driver driver_of(cl_device_id id)
{
    std::string name = platform_name(id);
    return name == "Portable Computing Language" ? Driver::Pocl
           : name == "rusticl"                   ? Driver::Rusticl
                                                 : Driver::Other;
}

// Its first number, or 0 for another driver.
static long pocl_version(cl_device_id id)
{
    if (driver_of(id) != Driver::Pocl)
        return 0;
    return std::strtol(device_string(id, CL_DRIVER_VERSION).c_str(), nullptr, 10);
}

// PoCL keeps the private arrays of a whole group on one thread's stack. Pages that are never
// touched cost nothing.
static void enlarge_thread_stacks()
{
#ifdef __GLIBC__
    pthread_attr_t attributes;
    if (pthread_getattr_default_np(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, size_t(128) << 20);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
#endif
}

void prepare_for_drivers()
{
    enlarge_thread_stacks();
    // PoCL would hide every division by zero in the process, the host's too.
    set_default("POCL_SIGFPE_HANDLER", "0");
    // Rusticl's cache does not notice that a header has changed.
    set_default("MESA_SHADER_CACHE_DISABLE", "true");
#ifdef __x86_64__
    // With AVX-512, Intel's runtime for CPUs can make a load that a test forbids, and crash.
    if (__builtin_cpu_supports("avx512f"))
        set_default("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2");
#endif
}

void prepare_for_kernels(cl_device_id id, const std::string &source)
{
    if (may_wait_at_barrier(source.c_str()))
        prepare_pocl(pocl_version(id));
}

std::string mended_for_driver(cl_device_id id, const std::string &source)
{
    std::string mended =
        with_sound_functions(platform_name(id), with_pocl_barrier(pocl_version(id), source));
    if (driver_of(id) != Driver::Rusticl)
        return mended;
    // In a function that is given a sampler, Rusticl takes that one for the function's own too.
    if (source.find("sampler_t") != std::string::npos)
        mended = "#define noinline\n"
                 "#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)"
                 "\n#line 1\n" +
                 mended + "\n#pragma clang attribute pop\n";
    return "#define BCL_IS_RUSTICL\n#line 1\n" + mended;
}

// What drivers say of every good kernel. Nothing in the source cures it.
static bool is_driver_chatter(std::string_view line)
{
    // Intel's runtime for CPUs reports each of its steps.
    static const std::string_view starts[] = {
        "Compilation started",
        "Compilation done",
        "Linking started",
        "Linking done",
        "Device build started",
        "Device build done",
        "Options used by backend compiler",
        "Reload Program Binary Object",
        "remark: ",
        "Done.",
    };
    static const std::string_view middles[] = {
        "\" was successfully vectorized",                // Intel
        "vectorized due to unsupported vec type hint",   // Intel, of a hint that it passes over
        "\" was not vectorized",                         // Intel
        "is a kernel, so overriding noinline attribute", // NVIDIA
        "' enabled changes the ABI",                     // PoCL, of every wide vector
    };
    return std::any_of(std::begin(starts), std::end(starts),
                       [&](auto start) { return line.substr(0, start.size()) == start; }) ||
           std::any_of(std::begin(middles), std::end(middles),
                       [&](auto middle) { return line.find(middle) != line.npos; });
}

std::string without_driver_chatter(const std::string &log)
{
    std::string kept;
    for (size_t start = 0, end = 0; start < log.size(); start = end) {
        end = min(log.find('\n', start), log.size() - 1) + 1;
        std::string line = log.substr(start, end - start);
        if (!is_driver_chatter(line))
            kept += line;
    }
    return kept.find_first_not_of(" \n") == std::string::npos ? "" : kept;
}

// PoCL 5 and 6 always say 0.
cl_ulong local_bytes_of(const char *kernel, int line)
{
    auto bytes =
        query<cl_ulong>("clGetKernelWorkGroupInfo", line, clGetKernelWorkGroupInfo,
                        find_kernel(kernel, line), device(line).id, CL_KERNEL_LOCAL_MEM_SIZE);
    return bytes > 0 ? bytes : declared_local_bytes(kernel);
}

// Empty unless it was written for the kernel.cl that is there now.
static std::string masked_source(int line)
{
    std::string masked = file_beside_kernels(MASKED_FILE), bare = kernel_source(line);
    if (!masked.empty() &&
        masked.find(MASKED_SIGNATURE + std::to_string(hash_of_source(bare.c_str())) + ".") !=
            masked.npos)
        return masked;
    if (bare.find(NEEDS_MASKS_COMMENT) != bare.npos)
        fail(Fault::Machine, "no-feature", line,
             phrase("PoCL %s may give wrong results if a barrier can be skipped, and %s is missing "
                    "or older than your edit of kernel.cl. To run kernel.cl as it stands, remove "
                    "its line that names that file.",
                    pocl_version(device(line).id), MASKED_FILE));
    return "";
}

// Whoever asks for the bare kernels gets them, with a note.
static void refuse_skipped_barrier(const char *name, int line)
{
    Phrase problem = phrase(
        "PoCL %s may give wrong results for the kernel %s, because a branch or a return can skip "
        "its barrier. Raw text or a build option keeps blockcl from working around that. Let no "
        "barrier be skipped, use blocks for the raw text, or use PoCL 7 or another driver.",
        pocl_version(device(line).id), quoted(name));
    if (!wants_bare_kernels())
        fail(Fault::Machine, "no-feature", line, problem);
    report_note(problem.english);
}

// A second program would have copies of its own. A PoCL that cannot answer has no such variables.
static bool has_global_variables(cl_program program, cl_device_id id)
{
    constexpr cl_program_build_info global_variable_total_size = 0x1185; // from OpenCL 2.0
    size_t bytes = 0;
    clGetProgramBuildInfo(program, id, global_variable_total_size, sizeof bytes, &bytes, nullptr);
    return bytes > 0;
}

cl_kernel kernel_for_driver(const char *name, cl_kernel planned, int line)
{
    cl_device_id id = device(line).id;
    static auto &takes_masks = *new std::map<cl_device_id, bool>;
    if (auto [entry, is_new] = takes_masks.try_emplace(id); is_new)
        entry->second = pocl_version(id) > 0 && pocl_version(id) < FIRST_POCL_WITHOUT_MASKS;
    if (!takes_masks[id])
        return planned;
    static const std::string source = masked_source(line);
    static auto &kernels = *new std::map<cl_kernel, cl_kernel>;
    auto [entry, is_new] = kernels.try_emplace(planned, planned);
    if (!is_new)
        return entry->second;

    const std::string masked_name = std::string(MASKED_PREFIX) + name;
    if (source.find(UNMASKED_NOTE + std::string(name) + ".") != std::string::npos) {
        refuse_skipped_barrier(name, line);
    } else if (planned == find_kernel(name, line) && // a checked form has its masks already
               source.find(" " + masked_name + "(") != std::string::npos) {
        Build build = build_source(id, source, line, " -w");
        cl_kernel masked = clCreateKernel(build.program, masked_name.c_str(), nullptr);
        if (masked && !has_global_variables(build.program, id)) {
            report_name(masked, name);
            entry->second = masked;
        } else {
            refuse_skipped_barrier(name, line);
        }
    }
    return entry->second;
}

} // namespace bcl
