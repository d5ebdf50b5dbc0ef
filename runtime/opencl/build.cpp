// Builds kernel.cl for the device.
#include "context.hpp"

namespace bcl
{

// The arguments are still worked out, since that may have effects.
static const char without_printf[] = "#undef printf\n#define printf !!\n#line 1\n";

static bool mutes_kernels()
{
    return context().session && !is_printing();
}

bool kernels_print()
{
    return context().kernels_print;
}

std::string build_log(cl_program program, cl_device_id id, int line)
{
    return without_driver_chatter(query_text("clGetProgramBuildInfo", line, clGetProgramBuildInfo,
                                             program, id, CL_PROGRAM_BUILD_LOG));
}

void add_build_options(Words options, int line)
{
    RunState &run = context().run;
    if (run.has_built)
        fail(Fault::Program, "wrong-place", line,
             phrase("The kernels are built already. Give their options earlier."));
    run.build_options += std::string(" ") + options.text;
    run.options_line = line;
}

void forget_build_options()
{
    context().run.build_options.clear();
    context().run.has_built = false;
}

// Drivers pass over an extension that they lack with a warning, and then fail on its first use.
static void require_extensions(const std::string &source, const Device &target, int line)
{
    const std::string pragma = "\n#pragma OPENCL EXTENSION ";
    // The compiler's own pragmas follow the first line. One in raw text may be under an #if.
    for (size_t at = source.find('\n');
         at != std::string::npos && source.compare(at, pragma.size(), pragma) == 0;
         at = source.find('\n', at)) {
        at += pragma.size();
        std::string extension = source.substr(at, source.find(' ', at) - at);
        if (has_extension(target.id, extension))
            continue;
        if (extension == "cl_khr_fp64")
            fail(Fault::Machine, "no-double", line,
                 phrase("%s cannot compute with double. Use float, or another device.",
                        target.name));
        fail(Fault::Machine, "no-feature", line,
             phrase("%s lacks the extension %s. Use another device.", target.name, extension));
    }
}

// By default a GPU may give 6.0f / 3.0f as 1.9999999f.
static const char *exactness_option(cl_device_id id)
{
    auto abilities = device_info<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG);
    return abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
               ? "-cl-fp32-correctly-rounded-divide-sqrt"
               : "";
}

Build build_source(cl_device_id id, const std::string &source, int line, const char *more_options)
{
    std::string options = exactness_option(id) + pattern_option(id, source) +
                          context().run.build_options + more_options;
    // Drivers count their warnings on the standard error stream.
    options += context().session ? " -w" : "";
    Build &build = context().builds[{id, source, options}];
    if (build.program)
        return build;
    const std::string mended =
        (mutes_kernels() ? without_printf : "") + mended_for_driver(id, source);
    const char *text = mended.c_str();
    build.program = create("clCreateProgramWithSource", line, clCreateProgramWithSource,
                           context_of(id, line), 1, &text, nullptr);
    build.status = clBuildProgram(build.program, 1, &id, options.c_str(), nullptr, nullptr);
    return build;
}

static bool calls_printf(std::string_view source)
{
    const std::string_view name = "printf";
    for (size_t at = 0; (at = source.find(name, at)) != source.npos;) {
        at = source.find_first_not_of(" \t\r\n", at + name.size());
        if (at != source.npos && source[at] == '(')
            return true;
    }
    return false;
}

static cl_program build_program(int line)
{
    const Device &target = device(line);
    std::string source = kernel_source(line);
    require_extensions(source, target, line);

    prepare_for_kernels(target.id, source);
    context().kernels_print = !mutes_kernels() && calls_printf(source);
    Build build = build_kernels(target.id, source, line);
    while (build.status == CL_SUCCESS && refit_patterns(target.id, source, build.program))
        build = build_kernels(target.id, source, line);
    auto [program, status] = build;
    std::string log = build_log(program, target.id, line);
    report_build_log(log);
    const std::string &own_options = context().run.build_options;
    // NVIDIA's driver and Rusticl tell of a bad option only in the log.
    if (status == CL_INVALID_BUILD_OPTIONS ||
        log.rfind("Error in processing command line", 0) == 0 ||
        log.rfind("Couldn't create Clang invocation", 0) == 0)
        fail(Fault::Program, "build-failed", context().run.options_line,
             phrase("%s does not know the build options %s.", target.name,
                    own_options.substr(own_options.empty() ? 0 : 1)));
    if (status == CL_BUILD_PROGRAM_FAILURE)
        fail(Fault::Program, "build-failed", line,
             phrase("The kernel did not build for %s. Its build log says why.", target.name));
    check(status, "clBuildProgram", line);
    return program;
}

static BuiltKernels &built_kernels(int line)
{
    RunState &run = context().run;
    BuiltKernels &built = context().built_kernels[{device(line).number, run.build_options}];
    run.has_built = true;
    if (!built.program)
        built.program = build_program(line);
    return built;
}

cl_program built_program(int line)
{
    return built_kernels(line).program;
}

cl_kernel kernel_in(cl_program program, const char *name, cl_int *status)
{
    cl_kernel kernel = clCreateKernel(program, name, status);
    if (kernel)
        context().kernels_to_release.push_back(kernel);
    return kernel;
}

cl_kernel find_kernel(const char *name, int line)
{
    BuiltKernels &built = built_kernels(line);
    if (auto found = built.by_name.find(name); found != built.by_name.end())
        return found->second;
    cl_kernel kernel = create("clCreateKernel", line, kernel_in, built.program, name);
    return built.by_name[name] = kernel;
}

} // namespace bcl
