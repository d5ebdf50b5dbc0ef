// The launcher is the process of every `blockcl run`. It holds the runtime, ready built, and opens
// the device and builds the kernels while the host program is still being compiled. Then
// it loads that as a library and calls its main, several times for a benchmark or for grading.
//
// Variables of the environment turn on the modes of a run, each of which has a file here. The
// launcher sends what happens to blockcl as events, and asks it for whatever the sandbox lacks.
#pragma once

#include "commands.hpp"

#include <cstdlib>
#include <functional>
#include <string_view>

namespace bcl
{

// server/jobs/process.h and job.h name them too.
constexpr int report_descriptor = 3;
constexpr int answer_descriptor = 4;

inline const bool is_checked = std::getenv("BLOCKCL_CHECK");
inline const bool is_check_complete = std::getenv("BLOCKCL_CHECK_ALL");
inline const bool times_bare_kernels = std::getenv("BLOCKCL_TIME_BARE");
inline const bool is_traced = std::getenv("BLOCKCL_TRACE");
inline const bool is_graded = std::getenv("BLOCKCL_HARNESS");
inline const bool finds_writers = std::getenv("BLOCKCL_WRITERS");
inline const bool is_benchmark = std::getenv("BLOCKCL_BENCHMARK");

// ---- main.cpp

// Sends what is due at the end of any run.
void end_launcher();

// ---- report.cpp

void send_event(const char *event, std::string_view text, int line = 0, double number = 0,
                const char *code = "-");

template <class T> std::string_view bytes_of(const std::vector<T> &words)
{
    return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(T)};
}

// ---- system.cpp

// One of those that blockcl gave the job.
std::string job_file(const char *name);
// The bytes that the process may still take under its limit.
size_t spare_memory();

// ---- timeline.cpp

void pause_call_log(bool is_paused);
void send_timeline();

// ---- launches.cpp

// Of the environment. Empty if it is not set.
std::string variable(const char *name);
std::string description_of(const Launch &launch);
void describe_launch(const Launch &launch);
// Each round of a grading numbers its launches from 1.
void restart_launch_count();
bool goes_on_after_faults();

// ---- assumptions.cpp

// Whether the launch meets what the proofs of its kernel assume. An empty line assumes nothing.
bool assumptions_hold(const std::string &line, const Launch &launch);

// ---- check.cpp, forms.cpp, faults.cpp. checker.hpp has what they share.

// Chooses the group where the driver would.
void settle_group(Launch &launch);
// The first comes before a trace of the launch. The second may put a checked form in its place.
void prepare_checked_launch(Launch &launch);
void begin_checked_launch(Launch &launch, long long number);
void end_checked_launch(const CommandPointer &command);

// kernel.cl, or a file that also has the checked forms.
const std::string &source_to_build();
const char *options_for_large_groups(cl_device_id id);

// Waits for the launches that may have faults.
void send_findings();
// Returns only if the run goes on after faults.
void stop_at_fault();

// ---- trace.cpp

void trace_launch(const Launch &launch, long long number);
void count_launch(const Launch &launch);
// Whether the launch that was asked for is still to come.
bool awaits_trace();
// Runs the launch's twin from traced.cl, whose probes change `memory`, and undoes its other writes.
void run_twin(const Launch &launch, void *memory, size_t bytes);

// ---- writers.cpp

void begin_watched_launch(const Launch &launch, long long number);
void end_watched_launch(const Command &command);
// If the array holds the wrong element.
void send_writer(ArrayBase &array);

// ---- harness.cpp

// Calls `run_once` for each round, until one fails. Returns the last status.
int run_harness(const std::function<int(int, char **)> &run_once, int argc, char **argv);
// Sends the array, if it is a graded one.
void send_result(ArrayBase &array);

// ---- benchmark.cpp

// Calls `run_once` for a warm-up and for each repeat, until one fails. Returns the last status.
int run_benchmark(const std::function<int()> &run_once);
void send_digests(ArrayBase &array);
bool is_timing_repeats();

// ---- ask.cpp. A failure leaves errno.

bool receive_answer(std::string &answer);
// Sends the event and waits for its answer.
bool ask(const char *event, std::string_view text, std::string &answer);
// The same, where the question bounds the answer. Returns its length, which is 0 on a failure.
size_t ask_into(const char *event, std::string_view text, char *target);

// ---- preview.cpp

int preview_input(int argc, char **argv);

// ---- driver_cache.cpp

// Has the drivers keep their built code in the job's own folder. Call it before any loads.
void confine_driver_cache();
// That folder as one text, which blockcl keeps for the next run without reading it.
std::string pack_driver_cache();
void unpack_driver_cache(const std::string &packed);

// ---- builder.cpp

int serve_builds();

// ---- output.cpp

// Has what is printed show at once, and survive a crash or a kill.
void keep_output_flowing();

} // namespace bcl
