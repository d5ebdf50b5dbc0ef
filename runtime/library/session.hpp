// Shared by the library's own files.
#pragma once

#include "forms.hpp"
#include "library.hpp"

namespace bcl
{

// What fail throws.
struct Failure {
    Fault fault;
    const char *code;
    std::string message;
};

constexpr int most_given_axes = 64; // as in NumPy

// What the caller has set a parameter or an input array to.
struct Given {
    bool is_set = false;
    unsigned char value[8] = {};
    const void *data = nullptr;
    std::vector<long long> sizes;
};

// A top-level array after the run. It stays wherever it is until the caller asks for it.
struct Result : ArrayBase {
    Result(ArrayBase &array, const Given &given);

    bool is_as_given;
};

// A launch whose form records faults, and that has not been looked at yet.
struct TestedLaunch {
    CommandPointer command;
    cl_uint number = 0;
    const char *kernel = nullptr;
    int rank = 0;
};

struct Session {
    std::optional<std::string> device_choice;
    bool prints = false;
    std::vector<Given> given; // by port

    std::unique_ptr<Context> context;
    std::vector<std::unique_ptr<Result>> results; // by port
    std::vector<bool> was_taken;                  // after the last run
    std::vector<TestedLaunch> tested_launches;
    TestedLaunch next_tested; // the one that is being queued, if it has a kernel
    cl_uint launch_count = 0;
    cl_uint first_faulty = 0; // from the table of faults

    std::mutex printing; // the rounds of a loop on all cores may print
    std::string printed, build_log;
    std::string error;
    const char *error_code = "";
};

inline Session &session()
{
    return *context().session;
}

// A read that does not block saves a CPU a wait. On NVIDIA's GPUs it costs twice what one does.
inline bool queues_reads_well()
{
    return is_cpu(device(0).id);
}

// ---- session.cpp

// -1 if the library has no such name.
int port_named(const char *name);

// ---- faults.cpp

// A quicker way to learn that the last launches had none. False if it does not apply.
bool start_look_for_faults();
void end_look_for_faults();
// After a run that has failed, and whose commands have ended.
void forget_faults();

} // namespace bcl
