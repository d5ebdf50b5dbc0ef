// The blockcl runtime: arrays that move between host and device by themselves, kernel launches,
// printing, and the program's flags. Every OpenCL call is checked; a failure prints its cause and
// ends the program.
//
// This header includes almost nothing, so that a host program compiles in a blink.
#pragma once

#include <initializer_list>

struct _cl_mem;

namespace bcl
{

enum class Element { Bool, Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double };

template <class T> constexpr Element element_of = T::is_not_a_number_type;
template <> inline constexpr Element element_of<bool> = Element::Bool;
template <> inline constexpr Element element_of<signed char> = Element::Char;
template <> inline constexpr Element element_of<unsigned char> = Element::UChar;
template <> inline constexpr Element element_of<short> = Element::Short;
template <> inline constexpr Element element_of<unsigned short> = Element::UShort;
template <> inline constexpr Element element_of<int> = Element::Int;
template <> inline constexpr Element element_of<unsigned> = Element::UInt;
template <> inline constexpr Element element_of<long long> = Element::Long;
template <> inline constexpr Element element_of<unsigned long long> = Element::ULong;
template <> inline constexpr Element element_of<float> = Element::Float;
template <> inline constexpr Element element_of<double> = Element::Double;

// A parameter named `line` is the caller's line, for messages. Leave it out.

// ---- Arrays

// One to three sizes, slowest first: {length}, {rows, columns} or {layers, rows, columns}.
struct Shape {
    Shape(long long length) : rank(1), sizes{length, 1, 1} {}
    Shape(long long rows, long long columns) : rank(2), sizes{rows, columns, 1} {}
    Shape(long long layers, long long rows, long long columns)
        : rank(3), sizes{layers, rows, columns}
    {
    }

    int rank;
    long long sizes[3];
    const char *owner = nullptr; // the array that this shape was taken from
};

struct Index {
    Index(long long value, int line = __builtin_LINE()) : value(value), line(line) {}

    long long value;
    int line;
};

// What arrays of every element type share. The elements are copied to the other side only when
// that side needs them and its copy is stale.
class ArrayBase
{
public:
    ArrayBase(const ArrayBase &) = delete;
    ArrayBase &operator=(const ArrayBase &) = delete;
    ~ArrayBase();

    const char *name() const { return name_; }
    Element element() const { return element_; }
    const Shape &shape() const { return shape_; }
    int length() const { return length_; }
    int layers() const { return size_from_end(3); }
    int rows() const { return size_from_end(2); }
    int columns() const { return size_from_end(1); }
    bool from_file() const { return from_file_; }

    void *on_host(bool will_write)
    {
        if (!host_is_fresh_)
            download();
        if (will_write)
            device_is_fresh_ = false;
        return host_;
    }
    _cl_mem *on_device(bool will_write, int line);

    void swap(ArrayBase &other, int line);

protected:
    void fill(const void *values, long long count, int line);
    ArrayBase(const char *name, Element element, Shape shape, bool is_input, int line);

    long long offset(std::initializer_list<Index> indices) const
    {
        long long offset = 0;
        int axis = 0;
        for (Index index : indices) {
            if (index.value < 0 || index.value >= shape_.sizes[axis])
                fail_index(index, axis);
            offset = offset * shape_.sizes[axis++] + index.value;
        }
        return offset;
    }

private:
    int size_from_end(int n) const
    {
        return n > shape_.rank ? 1 : int(shape_.sizes[shape_.rank - n]);
    }
    void download();
    [[noreturn]] void fail_index(Index index, int axis) const;

    const char *name_;
    Element element_;
    Shape shape_;
    int line_;
    int length_ = 0;
    bool from_file_ = false;
    void *host_ = nullptr;
    _cl_mem *device_ = nullptr;
    // While neither is fresh, the array is all zeros and takes no memory.
    bool host_is_fresh_ = false;
    bool device_is_fresh_ = false;
};

// Starts as zeros. Read with a[i] or a(row, column); write with a.at(...) = value.
template <class T> class Array : public ArrayBase
{
public:
    Array(const char *name, Shape shape, int line = __builtin_LINE())
        : Array(name, shape, false, line)
    {
    }

    T operator[](Index i) { return data(false)[offset({i})]; }
    T operator()(Index row, Index column) { return data(false)[offset({row, column})]; }
    T operator()(Index layer, Index row, Index column)
    {
        return data(false)[offset({layer, row, column})];
    }

    T &at(Index i) { return data(true)[offset({i})]; }
    T &at(Index row, Index column) { return data(true)[offset({row, column})]; }
    T &at(Index layer, Index row, Index column) { return data(true)[offset({layer, row, column})]; }

    // Row by row.
    void fill(std::initializer_list<T> values, int line = __builtin_LINE())
    {
        ArrayBase::fill(values.begin(), values.size(), line);
    }

protected:
    Array(const char *name, Shape shape, bool is_input, int line)
        : ArrayBase(name, element_of<T>, shape, is_input, line)
    {
    }

private:
    T *data(bool will_write) { return static_cast<T *>(on_host(will_write)); }
};

// An array that takes its elements and shape from a file if --in names one.
template <class T> class Input : public Array<T>
{
public:
    Input(const char *name, Shape shape, int line = __builtin_LINE())
        : Array<T>(name, shape, true, line)
    {
    }
};

// Exchanges the contents of two arrays of one shape, without copying.
template <class T> void swap(Array<T> &a, Array<T> &b, int line = __builtin_LINE())
{
    a.swap(b, line);
}

// Prints that the arrays match, or ends the program at the first pair of elements for which
// |actual - expected| > tolerance * max(1, |expected|).
void compare(ArrayBase &actual, ArrayBase &expected, double tolerance, int line = __builtin_LINE());

// ---- Kernels

// The work-items of a launch. The last size of a shape is OpenCL's dimension 0.
struct Range {
    Range in_groups_of(Shape size) const { return {items, size, true, rounds_up}; }

    Shape items;
    Shape group;
    bool has_group;
    bool rounds_up;
};

inline Range exactly(Shape items)
{
    return {items, 0, false, false};
}

// Adds work-items to fill the last group, so the kernel must test its index.
inline Range at_least(Shape items)
{
    return {items, 0, false, true};
}

// A number, or an array that the kernel only reads.
struct Argument {
    Argument(ArrayBase &array) : array(&array) {}
    Argument(bool value) : Argument(int(value)) {}
    template <class T, class = decltype(-T())> Argument(T value) : size(sizeof value)
    {
        __builtin_memcpy(bytes, &value, sizeof value);
    }

    ArrayBase *array = nullptr;
    bool is_written = false;
    bool is_local = false;
    long long size = 0;
    unsigned char bytes[8] = {};
};

// An array that the kernel changes.
inline Argument writes(ArrayBase &array)
{
    Argument argument(array);
    argument.is_written = true;
    return argument;
}

// Local memory for each group, with room for this many elements.
template <class T> Argument local(long long length)
{
    Argument argument(0);
    argument.is_local = true;
    argument.size = length < (1LL << 40) ? length * static_cast<long long>(sizeof(T)) : 1LL << 40;
    return argument;
}

// "any", "gpu", "cpu", an index, or part of a name. --device overrides it.
void use_device(const char *choice, int line = __builtin_LINE());

// Queues a kernel of kernel.cl and returns. Using one of its arrays on the host waits for it.
void launch(const char *kernel, const Range &range, std::initializer_list<Argument> arguments,
            int line = __builtin_LINE());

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

void read_parameter(const char *name, Element element, void *value, int line);

// The value that --set gives, or else the default.
template <class T> T parameter(const char *name, T value, int line = __builtin_LINE())
{
    read_parameter(name, element_of<T>, &value, line);
    return value;
}

// ---- Printing

void print_number(Element element, const void *value);
void print_part(const char *text);
void print_part(ArrayBase &array);
void print_named(ArrayBase &array);

template <class T, class = decltype(-T())> void print_part(T value)
{
    print_number(element_of<T>, &value);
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

// ---- Functions that kernels have too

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
