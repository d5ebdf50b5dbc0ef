// The OpenCL calls of a run, and when its builds and commands took place. They are sent at the end,
// so that sending does not show in them.
#include "launcher.hpp"
#include "logged_calls.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>

namespace bcl
{

namespace
{

constexpr size_t max_calls = 2000, max_spans = 2000;
constexpr int unknown_line = -1;

struct Call {
    std::string text; // the function, then each parameter's name and value, with NULs between
    uintptr_t result;
    int line;
};

struct Span {
    std::string function, queue, subject;
    double start, length; // in ms; until a command has ended, the start is when it was queued
    int line;
};

struct Log {
    std::vector<Call> calls;
    std::vector<Span> spans;
    size_t placed_calls = 0, placed_spans = 0; // those that have their line
    std::map<uintptr_t, size_t> open_spans;    // by event
    std::map<uintptr_t, std::string> names;
    int queue_count = 0;
    bool is_cut = false;
    int pauses = 0; // they nest
    double paused_at = 0, paused_ms = 0;
};

Log &the_log()
{
    static auto &log = *new Log;
    return log;
}

template <class T> const T *pointer_in(uintptr_t word)
{
    return reinterpret_cast<const T *>(word); // NOLINT(performance-no-int-to-ptr)
}

std::string name_of(uintptr_t handle, const std::string &otherwise)
{
    auto found = the_log().names.find(handle);
    return found == the_log().names.end() ? otherwise : found->second;
}

std::string show_sizes(const size_t *sizes, size_t count)
{
    std::string text;
    for (size_t i = 0; i < count; i++)
        text += (i ? ", " : "{") + std::to_string(sizes[i]);
    return text + "}";
}

// `before` is the last plain number among the arguments: a rank, or a size.
std::string show(char way, uintptr_t word, size_t before)
{
    if (way == 'b')
        return word ? "CL_TRUE" : "CL_FALSE";
    if (way == 'm')
        return word & CL_MEM_READ_ONLY    ? "CL_MEM_READ_ONLY"
               : word & CL_MEM_WRITE_ONLY ? "CL_MEM_WRITE_ONLY"
                                          : "CL_MEM_READ_WRITE";
    if (way == 'q')
        return word & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                   ? "CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"
                   : "CL_QUEUE_PROFILING_ENABLE";
    if (way == 'x')
        return (std::ostringstream() << "0x" << std::hex << word).str();
    if (!word)
        return "NULL";
    if (way == 't')
        return quoted(pointer_in<char>(word));
    if (way == 'd' || way == '2' || way == '3')
        return show_sizes(pointer_in<size_t>(word), way == 'd' ? before : size_t(way - '0'));
    if (way == 'a') {
        uintptr_t handle = 0;
        std::memcpy(&handle, pointer_in<char>(word), before == sizeof handle ? before : 0);
        return name_of(handle, name_of(word, "…"));
    }
    return way == 'h' ? name_of(word, "…") : "…";
}

// The device's clock is set against ours by the moment that the command was queued.
void close_span(cl_event event)
{
    auto open = the_log().open_spans.extract(uintptr_t(event));
    cl_ulong times[3] = {};
    const cl_profiling_info keys[] = {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START,
                                      CL_PROFILING_COMMAND_END};
    if (!open)
        return;
    for (int i = 0; i < 3; i++)
        clGetEventProfilingInfo(event, keys[i], sizeof times[i], &times[i], nullptr);
    Span &span = the_log().spans[open.mapped()];
    span.start += times[1] > times[0] ? double(times[1] - times[0]) / 1e6 : 0;
    span.length = times[2] > times[1] ? double(times[2] - times[1]) / 1e6 : 0;
}

void add_span(const Span &span, uintptr_t event)
{
    Log &log = the_log();
    log.is_cut |= log.spans.size() == max_spans;
    if (log.spans.size() == max_spans)
        return;
    if (event)
        log.open_spans[uintptr_t(*pointer_in<cl_event>(event))] = log.spans.size();
    log.spans.push_back(span);
}

template <class Entry> void place(std::vector<Entry> &entries, size_t &placed, int line)
{
    for (; placed < entries.size(); placed++) {
        if (entries[placed].line == unknown_line)
            entries[placed].line = line;
    }
}

} // namespace

bool logs_calls()
{
    static const bool is_wanted = std::getenv("BLOCKCL_TIMELINE");
    return is_wanted && the_log().pauses == 0;
}

void pause_call_log(bool is_paused)
{
    Log &log = the_log();
    if (is_paused && log.pauses++ == 0)
        log.paused_at = elapsed_ms();
    else if (!is_paused && --log.pauses == 0)
        log.paused_ms += elapsed_ms() - log.paused_at;
}

double elapsed_ms()
{
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
               .count() -
           the_log().paused_ms;
}

void log_call(const char *function, const char *parameters, const std::vector<uintptr_t> &arguments,
              uintptr_t result, double began)
{
    Log &log = the_log();
    const std::string name = function;
    std::istringstream words(parameters);
    // The runtime does not know which block it waits for.
    Call call{name, result, name == "clFinish" ? 0 : unknown_line};
    Span span{name, "", "", began, -1, unknown_line};
    uintptr_t event = 0;
    size_t before = 0;
    for (uintptr_t argument : arguments) {
        std::string word;
        words >> word;
        size_t colon = word.find(':');
        char way = colon == std::string::npos ? '\0' : word.back();
        std::string value = way ? show(way, argument, before) : std::to_string(before = argument);
        call.text += '\0' + word.substr(0, colon) + '\0' + value;
        if (word == "event:o")
            event = argument;
        else if (word == "queue:h")
            span.queue = value;
        else if (way == 'h')
            span.subject += (span.subject.empty() ? "" : " → ") + value;
    }

    if (name == "clCreateCommandQueue")
        log.names[result] = "queue " + std::to_string(++log.queue_count);
    else if (name == "clCreateKernel")
        log.names[result] = pointer_in<char>(arguments[1]);
    else if (name == "clWaitForEvents")
        close_span(*pointer_in<cl_event>(arguments[1]));
    else if (name == "clBuildProgram")
        add_span({name, "", "kernel.cl", began, elapsed_ms() - began, unknown_line}, 0);
    else if (event)
        add_span(span, event);
    log.is_cut |= log.calls.size() == max_calls;
    if (log.calls.size() < max_calls)
        log.calls.push_back(call);
}

// What the launcher did ahead of the program goes to the first block that needed it.
void report_call(int line)
{
    if (!logs_calls() || line <= 0)
        return;
    place(the_log().calls, the_log().placed_calls, line);
    place(the_log().spans, the_log().placed_spans, line);
}

void report_name(const void *handle, const std::string &name)
{
    if (!logs_calls())
        return;
    Log &log = the_log();
    log.names[uintptr_t(handle)] = name;
    if (!log.calls.empty() && log.calls.back().result == uintptr_t(handle)) {
        log.calls.back().text += '\0' + std::string("result") + '\0' + name;
        log.calls.back().result = 0;
    }
}

void send_timeline()
{
    if (!logs_calls())
        return;
    Log &log = the_log();
    for (const Call &call : log.calls)
        send_event("call", call.text, call.line);
    for (const Span &span : log.spans) {
        if (span.length >= 0)
            send_event("span",
                       span.function + '\0' + span.queue + '\0' + span.subject + '\0' +
                           std::to_string(span.start),
                       span.line, span.length);
    }
    if (log.is_cut)
        send_event("timeline-cut", "");
}

} // namespace bcl
