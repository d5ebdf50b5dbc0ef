// Queues, events, and the transfers that a program asks for itself.
//
// Commands that use the same memory always run in the order of the program, on whatever queues they
// are. All others may run side by side.
#pragma once

#include "arrays.hpp"

namespace bcl
{

// Keeps something in force until the end of its scope.
class Guard
{
public:
    Guard(void (*end)(void *subject), void *subject) : end_(end), subject_(subject) {}
    Guard(const Guard &) = delete;
    Guard &operator=(const Guard &) = delete;
    ~Guard() { end_(subject_); }

private:
    void (*end_)(void *subject);
    void *subject_;
};

enum class Order { AsQueued, Any };

class Queue
{
public:
    Queue(int device, Order order, int line = __builtin_LINE());
    Queue(const Queue &) = delete;
    Queue &operator=(const Queue &) = delete;
    ~Queue();

    // Launches and transfers go to this queue while the guard lasts.
    [[nodiscard]] Guard use() const;
    void finish() const;

private:
    struct Owner;
    Owner *owner_;
};

// Stands for the launches and transfers that were last recorded in it.
class Event
{
public:
    Event();
    Event(const Event &) = delete;
    Event &operator=(const Event &) = delete;
    ~Event();

    [[nodiscard]] Guard record() const;
    bool is_done() const;
    void wait() const;
    // The host goes on, but what it queues next does not start before the event has ended.
    void hold_queue(int line = __builtin_LINE()) const;
    // Both wait. One is from the first start to the last end, and the other adds the commands up.
    double elapsed_ms() const;
    double busy_ms() const;

    struct Record;

private:
    Record *record_;
};

void finish_all();

enum class Wait { Yes, No };

// Between two arrays or buffers of one shape.
void transfer(ArrayBase &from, ArrayBase &to, Wait wait, int line = __builtin_LINE());
void transfer_region(ArrayBase &from, Shape from_position, ArrayBase &to, Shape to_position,
                     Shape size, Wait wait, int line = __builtin_LINE());

void fill_with(ArrayBase &array, const void *value, int line);

template <class T> void fill(Array<T> &array, const T &value, int line = __builtin_LINE())
{
    fill_with(array, &value, line);
}

// The host can use the buffer's elements while the guard lasts, and the device cannot.
[[nodiscard]] Guard map(ArrayBase &buffer, int line = __builtin_LINE());

} // namespace bcl
