// server/tools/run/execution.c sets the variables that steer it, and answers its questions.
#include "launcher.hpp"

#include <cstdlib>
#include <cxxabi.h>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace bcl
{

namespace
{

using Main = int(int, char **);

// What blockcl has of the driver's cache.
std::string known_cache;

void hand_over_driver_cache()
{
    std::string packed = pack_driver_cache();
    if (packed != known_cache)
        send_event("keep-cache", packed);
    known_cache = std::move(packed);
}

// Only a guess at what the program will do. If it is wrong, the program does its own work.
void prepare(const char *device_choice)
{
    // The builder may work on the answer while the driver loads.
    send_event("get-cache", "");
    int number = find_device(device_choice);
    cl_device_id id = number < 0 ? nullptr : all_devices()[size_t(number)];
    if (id)
        context_of(id, 0);
    receive_answer(known_cache);
    unpack_driver_cache(known_cache);
    if (id && std::getenv("BLOCKCL_BUILD_AHEAD")) {
        build_source(id, source_to_build(), 0);
        hand_over_driver_cache();
    }
}

std::string readable_error(const std::string &error)
{
    const std::string mark = "undefined symbol: ";
    size_t at = error.find(mark);
    if (at == std::string::npos)
        return error;
    std::string symbol = error.substr(at + mark.size());
    if (char *name = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)) {
        symbol = name;
        std::free(name);
    }
    return "host.cpp: undefined reference to " + symbol;
}

// The kernel refuses further processes even between two of blockcl's looks.
void limit_processes()
{
    if (const char *limit = std::getenv("BLOCKCL_PROCESS_LIMIT")) {
        rlim_t count = std::strtoul(limit, nullptr, 10);
        const rlimit both{count, count};
        setrlimit(RLIMIT_NPROC, &both);
    }
}

// Each call loads a copy under a name of its own, whose globals start afresh.
Main *load_host(const std::string &library)
{
    static int copies = 0;
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("host." + std::to_string(copies++) + ".so");
    std::ofstream(path, std::ios::binary) << library;
    void *handle = dlopen(path.c_str(), RTLD_NOW);
    void *entry = handle ? dlsym(handle, "main") : nullptr;
    if (!entry)
        send_event("link-failed", readable_error(dlerror()) + "\n");
    unlink(path.c_str());
    return reinterpret_cast<Main *>(entry);
}

int run_host(int argc, char **argv)
{
    keep_output_flowing();
    source_to_build();
    const char *folder = std::getenv("BLOCKCL_START_FOLDER");
    if (folder && chdir(folder) != 0)
        return EXIT_FAILURE;
    if (const char *device_choice = std::getenv("BLOCKCL_DEVICE"))
        prepare(device_choice);
    limit_processes();
    std::string library;
    ask("get-host", "", library);
    auto run_once = [&](int count, char **arguments) {
        forget_build_options();
        Main *host_main = load_host(library);
        return host_main ? host_main(count, arguments) : EXIT_FAILURE;
    };
    int status = is_benchmark ? run_benchmark([&] { return run_once(argc, argv); })
                 : is_graded  ? run_harness(run_once, argc, argv)
                              : run_once(argc, argv);
    send_findings();
    end_launcher();
    return status;
}

} // namespace

void end_launcher()
{
    send_timeline();
    hand_over_driver_cache();
}

} // namespace bcl

int main(int argc, char **argv)
{
    if (std::getenv("BLOCKCL_PREVIEW"))
        return bcl::preview_input(argc, argv);
    bcl::confine_driver_cache();
    return std::getenv("BLOCKCL_BUILDER") ? bcl::serve_builds() : bcl::run_host(argc, argv);
}

// A sandbox cannot see a file of these. The drivers keep such memory until the process ends.
#ifdef __SANITIZE_ADDRESS__
extern "C" const char *__lsan_default_suppressions()
{
    return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libhwloc\n";
}

extern "C" const char *__lsan_default_options()
{
    return "print_suppressions=0";
}
#endif
