// The doctor's look at the C++ compiler, OpenCL's headers and Clang.
#include "tools/doctor/parts.h"

#include "jobs/toolchain.h"

#include <unistd.h>

enum { TOOL_SECONDS = 60 };

static const char host_source[] = "#include \"runtime/blockcl.hpp\"\n";
static const char export_source[] = "#define CL_TARGET_OPENCL_VERSION 120\n"
                                    "#include <CL/cl.h>\n"
                                    "int ask() { return clGetPlatformIDs(0, 0, 0); }\n";

static void start_watch(struct doctor *doctor, struct watch *watch)
{
    struct limits limits = limits_for_building(doctor->runner->options.limits);
    limits.seconds = TOOL_SECONDS;
    watch_init(watch, limits, doctor->options.cancel_descriptor);
}

// As a run does it, but past the cache. `flag` may be null.
static bool builds(struct doctor *doctor, const char *source, const char *flag, const char **log)
{
    struct list compiler = toolchain_find(doctor->arena);
    if (flag)
        list_add(doctor->arena, &compiler, flag);
    struct watch watch;
    start_watch(doctor, &watch);
    struct job job = {.arena = doctor->arena, .sandbox = &doctor->runner->sandbox, .watch = &watch};
    struct host_build build = {0};
    struct outcome outcome = toolchain_build(&compiler, (struct host_source){.text = source},
                                             &(struct cache){0}, &job, &build);
    *log = buffer_move(&build.log, doctor->arena);
    buffer_finish(&build.library);
    watch_finish(&watch);
    return outcome_is_success(outcome);
}

void examine_compiler(struct doctor *doctor)
{
    struct list compiler = toolchain_find(doctor->arena);
    struct check fault = {"compiler", VERDICT_ERROR, .code = "no-compiler",
                          .command = remedy_unset(doctor, "CXX")};
    if (compiler.count == 0 && fault.command) {
        doctor_report(doctor, fault,
                      "There is no C++ compiler where CXX points, so nothing can run.");
    } else if (compiler.count == 0) {
        fault.command = remedy_install(doctor, PACKAGE_COMPILER);
        doctor_report(doctor, fault, "There is no C++ compiler, so nothing can run.");
    } else if (doctor->options.depth == DOCTOR_THOROUGH &&
               !builds(doctor, host_source, NULL, &fault.detail)) {
        fault.command = fault.command ? fault.command : remedy_unset(doctor, "CXXFLAGS");
        fault.command = fault.command ? fault.command : remedy_reinstall(doctor, PACKAGE_COMPILER);
        doctor_report(doctor, fault, "“%s” does not build C++17, so nothing can run.",
                      (char *)compiler.items[0]);
    } else {
        doctor->has_compiler = true;
        doctor_report(doctor, (struct check){.name = "compiler"}, "“%s” builds the host programs.",
                      (char *)compiler.items[0]);
    }
}

void examine_headers(struct doctor *doctor)
{
    struct check fault = {"headers", VERDICT_WARNING, .code = "no-headers",
                          .command = remedy_install(doctor, PACKAGE_HEADERS)};
    // Only a compiler knows the other places where they may be.
    bool is_tried = doctor->has_compiler && doctor->options.depth == DOCTOR_THOROUGH;
    bool is_there = !is_tried && access("/usr/include/CL/cl.h", R_OK) == 0;
    if (is_there ||
        (doctor->has_compiler && builds(doctor, export_source, "-lOpenCL", &fault.detail)))
        doctor_report(doctor, (struct check){.name = "headers"},
                      "OpenCL's headers are there, for building exports.");
    else
        doctor_report(doctor, fault,
                      "OpenCL's headers or its link library are missing, so exports do not build.");
}

bool doctor_run_tool(struct doctor *doctor, const struct list *command, const char **log)
{
    struct watch watch;
    start_watch(doctor, &watch);
    struct buffer output = {0};
    struct outcome outcome = process_run(&(struct process){
        .arguments = command,
        .watch = &watch,
        .on_output = process_collect,
        .context = &output,
    });
    watch_finish(&watch);
    *log = buffer_move(&output, doctor->arena);
    return outcome_is_success(outcome);
}

// Before version 15, it does not know the last flag.
static bool reads_opencl(struct doctor *doctor, const char *clang, const char **log)
{
    struct list command = {0};
    ADD_WORDS(doctor->arena, &command, clang, "-x", "cl", "-cl-no-stdinc", "-E",
              "-fdirectives-only", "/dev/null");
    return doctor_run_tool(doctor, &command, log);
}

void examine_clang(struct doctor *doctor)
{
    const char *clang = clang_find(doctor->arena);
    struct check fault = {"clang", VERDICT_WARNING, .code = "no-clang",
                          .command = remedy_unset(doctor, "BLOCKCL_CLANG")};
    if (!clang) {
        fault.command = fault.command ? fault.command : remedy_install(doctor, PACKAGE_CLANG);
        doctor_report(doctor, fault, "There is no Clang, so OpenCL C cannot be imported.");
    } else if (doctor->options.depth == DOCTOR_THOROUGH &&
               !reads_opencl(doctor, clang, &fault.detail)) {
        bool is_old = strstr(fault.detail, "-fdirectives-only") != NULL;
        if (!fault.command)
            fault.command = (is_old ? remedy_install : remedy_reinstall)(doctor, PACKAGE_CLANG);
        doctor_report(doctor, fault, "“%s” does not read OpenCL C, so that cannot be imported.",
                      clang);
    } else {
        doctor_report(doctor, (struct check){.name = "clang"}, "“%s” reads OpenCL C for import.",
                      clang);
    }
}
