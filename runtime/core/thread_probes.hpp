// The probes of a loop on all cores. runtime/launcher/threads.cpp does their work.
#pragma once

#include "arrays.hpp"

namespace bcl::probe
{

// An array from outside the loop.
struct LoopArray {
    ArrayBase *array;
    bool is_written;
    bool has_parts; // the loop uses single fields or lanes of it
    int own_axis;   // on which every index is the loop's own, or -1
};

struct Loop {
    Loop(int site, long long first, long long limit, std::initializer_list<LoopArray> arrays);
    Loop(const Loop &) = delete;
    ~Loop();

    // Numbers the rounds of all watched executions in one rising row, so that one comparison tells
    // whether a round matters. Those of other executions are negative.
    long long serial_of(long long index) const { return static_cast<long long>(index + shift); }

    unsigned long long shift;
    bool is_outermost = false, is_watched = false;
};

struct Thread {
    bool is_watched;
    long long next_serial; // of the first round that it may have to watch
};
extern __thread Thread this_thread __attribute__((tls_model("initial-exec")));

enum Use { Reads = 1, Writes = 2, StoresValue = 4 };

void enter_round(const Loop &loop, long long index);
void leave_round();
// `lanes` has a bit for each lane of a vector, or is 0 for the whole.
__attribute__((cold)) void note_use(int site, const void *address, int size, int lanes, int use);
__attribute__((cold)) void note_value(int site, const void *value, const Layout &layout,
                                      std::initializer_list<int> lanes);

struct Round {
    Round(const Loop &loop, long long index)
        : is_entered(__builtin_expect(loop.serial_of(index) >= this_thread.next_serial, false))
    {
        if (is_entered)
            enter_round(loop, index);
    }
    Round(const Round &) = delete;
    ~Round()
    {
        if (is_entered)
            leave_round();
    }

    bool is_entered;
};

template <class T>
T loop_array(int, ArrayBase &array, bool is_written, bool has_parts, int own_axis)
{
    return {&array, is_written, has_parts, own_axis};
}

template <class T, class... Arrays>
T loop(int site, long long first, long long limit, Arrays... arrays)
{
    return T(site, first, limit, {arrays...});
}

template <class T> T round(int, const Loop &loop, long long index)
{
    return T(loop, index);
}

template <class T> const T &read(int site, const T &place, int lanes)
{
    if (this_thread.is_watched)
        note_use(site, &place, sizeof place, lanes, Reads);
    return place;
}

template <class T> T &change(int site, T &place, int lanes, int use)
{
    if (this_thread.is_watched)
        note_use(site, &place, sizeof place, lanes, use);
    return place;
}

// C++ works out the value of an assignment before its target. `lanes` are those that it goes to.
template <class T, class... Lanes> T stored(int site, T value, Lanes... lanes)
{
    if (this_thread.is_watched)
        note_value(site, &value, layout_of<T>(), {lanes...});
    return value;
}

} // namespace bcl::probe
