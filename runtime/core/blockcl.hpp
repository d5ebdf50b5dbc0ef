// The blockcl runtime: arrays that move between host and device by themselves, kernel launches,
// printing, and the program's flags. Every OpenCL call is checked; a failure prints its cause and
// ends the program.
//
// These headers include almost nothing of the standard library, so that a host program compiles in
// a blink. A parameter named `line` is the caller's line, for messages. Leave it out.
#pragma once

#include "arrays.hpp"
#include "devices.hpp"
#include "kernels.hpp"
#include "patterns.hpp"
#include "queues.hpp"
#include "sized_input.hpp"

namespace bcl
{

// ---- The program

using Names = std::initializer_list<const char *>;

struct Output {
    Output(ArrayBase &array) : array(array) {}

    ArrayBase &array;
};

// Reads the flags. Call it first.
void start(int argc, char **argv, Names parameters = {}, Names inputs = {}, Names outputs = {});

// Waits for the device and saves the arrays that --out names. Returns the exit status.
int finish(std::initializer_list<Output> arrays = {});

// Ends the program with the message unless the condition holds.
void require(bool condition, const char *message, int line = __builtin_LINE());

// Waits for the device, and gives the time since the first call.
double seconds();

// False if it has not been set.
bool read_parameter(const char *name, Element element, void *value, int line);

// The value that --set gives, or else the default.
template <class T> T parameter(const char *name, T value, int line = __builtin_LINE())
{
    read_parameter(name, element_of<T>, &value, line);
    return value;
}

// One whose value is built into the code, so that --set is refused.
void fixed_parameter(const char *name, const char *value, int line = __builtin_LINE());

// ---- Printing

// False if nobody reads it: in a library by default, and in a program that is only being timed.
bool is_printing();
void print_value(const Layout &layout, const void *value);
void print_part(const char *text);
void print_part(ArrayBase &array);
void print_named(ArrayBase &array);
void print_summary(ArrayBase &array);

template <class T, class = IfValue<T>> void print_part(const T &value)
{
    print_value(layout_of<T>(), &value);
}

// One line. Reals get the fewest digits that read back as the same value.
template <class... Parts> void print(Parts &&...parts)
{
    (print_part(parts), ...);
    print_part("\n");
}

template <class... Arrays> void print_arrays(Arrays &...arrays)
{
    (print_named(arrays), ...);
}

// The same, but of a large array only the ends of each axis.
template <class... Arrays> void print_in_short(Arrays &...arrays)
{
    (print_summary(arrays), ...);
}

// Shows a matrix in the editor or the terminal.
void show(ArrayBase &array, int line = __builtin_LINE());

// ---- Functions that kernels have too; builtins.hpp has the rarer ones

template <class T> T min(T a, T b)
{
    return b < a ? b : a;
}

template <class T> T max(T a, T b)
{
    return a < b ? b : a;
}

template <class T> T abs(T value)
{
    return value > 0 ? value : T(0ULL - value);
}

template <class T> T clamp(T value, T low, T high)
{
    return min(max(value, low), high);
}

float rsqrt(float value);
double rsqrt(double value);
int random_int(int seed, long long draw, int low, int high);
float random_float(int seed, long long draw, float low, float high);

// ---- The maths of Blockly's standard blocks, where it differs from C's

double step_towards(double step, double from, double to);
double round_half_up(double value);
double constrain(double value, double low, double high);
bool is_whole(double value);
bool is_prime(double value);
// These two have no seed, so each run differs.
double any_fraction();
double any_integer(double low, double high);

} // namespace bcl
