// What the generated files of a library see of the runtime. A library runs the same blocks as a
// program does, but takes its arrays from its caller, and returns its errors.
#pragma once

#include "blockcl.hpp"

#include <cstddef>

// In host.cpp: the blocks, from their start to bcl::finish.
int bcl_run_blocks();

namespace bcl
{

// ---- For host.cpp

void print_formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

struct Context;
class Entry;

// The threads of a loop on all cores. A failure cannot be thrown out of OpenMP, so the first is
// kept, the remaining rounds are skipped, and finish throws it.
class Team
{
public:
    // Lets one thread work for the caller while it lasts.
    class Member
    {
    public:
        explicit Member(const Team &team);
        Member(const Member &) = delete;
        Member &operator=(const Member &) = delete;
        ~Member();

    private:
        Entry *entry_;
    };

    Team();
    bool goes_on() const { return !__atomic_load_n(&has_failed_, __ATOMIC_RELAXED); }
    // For the exception that is being handled.
    void keep_failure();
    void finish();

private:
    Context &context_;
    bool has_failed_ = false;
};

// ---- For kernels.cpp and interface.cpp

// A place where the code tests something. Its position is its number in the code.
struct Site {
    enum Kind { Other, Index, Pointer, Pixel, Arithmetic, Conversion, Factor, Wait, Arrival };

    Kind kind;
    const char *name; // of its array, or of the type that must hold its result
};

// All but the first may be empty.
struct Kernels {
    const char *source;
    const char *checked_source, *plan;
    const char *masked_source;
    const char *local_bytes;
    std::initializer_list<Site> sites;
};

// A parameter or a top-level array. A caller names one by its position.
struct Port {
    const char *name;
    std::size_t parameter_bytes; // 0 for an array
};

extern const Kernels kernels_of_library;
extern const std::initializer_list<Port> ports_of_library;

// One caller's settings, device and results. None of these throws, and each takes a null session.
// Those that return a status leave its cause for session_error.
struct Session;

Session *session_open(const char *device);
void session_close(Session *session);
void session_enable_printing(Session *session, bool prints);
// A parameter is copied. An array is borrowed, and its sizes count whole elements.
void session_give(Session *session, int port, const void *data, int rank, const std::size_t *sizes);
void session_clear(Session *session);
int session_run(Session *session);
// The rank is that of the blocks' array.
int session_describe(Session *session, int port, std::size_t *sizes);
int session_take(Session *session, int port, void *target, const std::size_t *sizes);
// Clears, gives and runs. Each port in `words` is followed by a parameter's 8 bytes, or by an
// array's address, rank and sizes. Each port gets 4 of `shapes`: whether it is as given, and sizes.
int session_call(Session *session, const std::size_t *words, std::size_t word_count,
                 std::size_t *shapes);
const char *session_error(const Session *session);
const char *session_error_code(const Session *session);
const char *session_printed(const Session *session);

} // namespace bcl
