// The warm builder. PoCL spends most of a process's first build on loading its library of built-in
// functions, so this process does that once, and builds each source in a copy of itself. It never
// parses a source itself, and nothing of one build is left for the next.
#include "launcher.hpp"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bcl
{

namespace fs = std::filesystem;

// Others may be waiting. A slower source is built by its own job, under that job's limits.
constexpr unsigned most_seconds = 3;

static cl_device_id pocl_device()
{
    int number = find_device("cpu");
    cl_device_id id = number < 0 ? nullptr : all_devices()[size_t(number)];
    return id && driver_of(id) == Driver::Pocl ? id : nullptr;
}

// A failure throws, and so ends the builder.
static void empty_scratch_folder()
{
    for (const fs::directory_entry &entry : fs::directory_iterator(fs::temp_directory_path()))
        fs::remove_all(entry);
    fs::create_directory(std::getenv("POCL_CACHE_DIR"));
}

// The result goes to stdout.
[[noreturn]] static void build_in_child(cl_device_id id)
{
    // Only the child takes the source, so that no later child can find it in memory.
    std::string source;
    receive_answer(source);
    close(answer_descriptor);
    close(report_descriptor);
    alarm(most_seconds);
    build_source(id, source, 0);
    std::string packed = pack_driver_cache();
    std::fwrite(packed.data(), 1, packed.size(), stdout);
    std::_Exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void announce_readiness(bool has_built)
{
    // The first process of a sandbox can end all the others.
    if (getpid() == 1)
        kill(-1, SIGKILL);
    while (wait(nullptr) > 0)
        continue;
    empty_scratch_folder();
    for (int unread = 0; ioctl(STDOUT_FILENO, FIONREAD, &unread) == 0 && unread > 0;)
        usleep(100);
    send_event("ready", "", 0, has_built);
}

int serve_builds()
{
    // Its children can then neither read nor change it.
    prctl(PR_SET_DUMPABLE, 0);
    cl_device_id id = pocl_device();
    if (!id)
        return EXIT_FAILURE;
    build_source(id, "__kernel void warm(__global float *a) { *a = sin(*a); }", 0);
    announce_readiness(false);
    for (pid_t child = 0; (child = fork()) >= 0;) {
        if (child == 0)
            build_in_child(id);
        int status = 0;
        announce_readiness(waitpid(child, &status, 0) == child && status == 0);
    }
    return EXIT_FAILURE;
}

} // namespace bcl
