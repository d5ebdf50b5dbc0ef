// Arrays, which move between host and device by themselves, and buffers, which do not.
#pragma once

#include "values.hpp"

#include <initializer_list>

struct _cl_mem;

namespace bcl
{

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
    int run = 1;                 // of an open size: the elements that belong together
};

// For a sized input whose last size is open, but is `factor` for each item. A picture's pixels are
// such items.
inline Shape in_runs_of(int factor, Shape known)
{
    known.run = factor;
    return known;
}

struct Index {
    Index(long long value, int line = __builtin_LINE()) : value(value), line(line) {}

    long long value;
    int line;
};

// A file in the folder that the program runs in.
struct File {
    const char *name;
};

// How a device holds an array of records: one after another, in a plane for each field, or in a
// plane for each 16 bytes.
enum class Planes { None, Soa, Soa16 };

struct Storage;

// What arrays of every element type share. The elements are copied to the other side only when
// that side needs them and its copy is stale.
class ArrayBase
{
public:
    ArrayBase(const ArrayBase &) = delete;
    ArrayBase &operator=(const ArrayBase &) = delete;
    ~ArrayBase();

    const char *name() const { return name_; }
    const Layout &layout() const { return layout_; }
    // The type of the first number in an element.
    Element element() const;
    const Shape &shape() const { return shape_; }
    int length() const { return length_; }
    int layers() const { return size_from_end(3); }
    int rows() const { return size_from_end(2); }
    int columns() const { return size_from_end(1); }
    bool from_file() const { return from_file_; }
    Planes planes() const { return planes_; }
    // The elements that each plane has room for.
    int pitch() const;

    void *on_host(bool will_write)
    {
        if (!(will_write ? view.can_write : view.can_read))
            prepare_host(will_write);
        return view.data;
    }
    _cl_mem *on_device(bool will_write, int line);

    void swap(ArrayBase &other, int line);

    // For the runtime's own files: what the host may do without more ado, and the memory itself.
    struct {
        void *data = nullptr;
        bool can_read = false;
        bool can_write = false;
    } view;
    Storage *storage = nullptr;
    bool may_be_longer = false; // a sized input, of which the user has asked for the start
    long long joined_size = 1;  // of the axes of its file that went into a sized input's last one

protected:
    enum class Kind { Array, Input, FlatInput, SizedInput, Buffer, Constant };
    void fill(const void *values, long long count, int line);
    ArrayBase(const char *name, const Layout &layout, Shape shape, Kind kind, File file,
              Planes planes, int line);
    void become_part_of(ArrayBase &whole, long long first);
    // Ends the program if a sized input's file has another size.
    void fit(Shape shape, int line = __builtin_LINE());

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
    long long offset_to_write(std::initializer_list<Index> indices)
    {
        long long position = offset(indices);
        if (reports_stores_)
            report_store(position, indices.begin()->line);
        return position;
    }

private:
    ArrayBase(const char *name, const Layout &layout, Shape shape, int line);
    int size_from_end(int n) const
    {
        return n > shape_.rank ? 1 : int(shape_.sizes[shape_.rank - n]);
    }
    void take_shape(Shape shape, Planes planes, int line);
    void split_into(Planes planes);
    void prepare_host(bool will_write);
    void report_store(long long position, int line);
    [[noreturn]] void fail_index(Index index, int axis) const;

    const char *name_;
    const Layout &layout_;
    Shape shape_;
    int line_;
    int length_ = 0;
    bool from_file_ = false;
    bool reports_stores_ = false;
    Planes planes_ = Planes::None;
};

// Starts as zeros. Read with a[i] or a(row, column); write with a.at(...) = value.
template <class T> class Array : public ArrayBase
{
public:
    Array(const char *name, Shape shape, int line = __builtin_LINE())
        : Array(name, shape, Kind::Array, {}, line)
    {
    }
    Array(const char *name, Shape shape, Planes planes, int line = __builtin_LINE())
        : Array(name, shape, Kind::Array, {}, line, planes)
    {
    }
    // The file must have this shape.
    Array(const char *name, Shape shape, File file, int line = __builtin_LINE())
        : Array(name, shape, Kind::Array, file, line)
    {
    }
    Array(const char *name, Shape shape, File file, Planes planes, int line = __builtin_LINE())
        : Array(name, shape, Kind::Array, file, line, planes)
    {
    }

    const T &operator[](Index i) { return data(false)[offset({i})]; }
    const T &operator()(Index row, Index column) { return data(false)[offset({row, column})]; }
    const T &operator()(Index layer, Index row, Index column)
    {
        return data(false)[offset({layer, row, column})];
    }

    T &at(Index i) { return data(true)[offset_to_write({i})]; }
    T &at(Index row, Index column) { return data(true)[offset_to_write({row, column})]; }
    T &at(Index layer, Index row, Index column)
    {
        return data(true)[offset_to_write({layer, row, column})];
    }

    // Row by row.
    void fill(std::initializer_list<T> values, int line = __builtin_LINE())
    {
        ArrayBase::fill(values.begin(), values.size(), line);
    }

protected:
    Array(const char *name, Shape shape, Kind kind, File file, int line,
          Planes planes = Planes::None)
        : ArrayBase(name, layout_of<T>(), shape, kind, file, planes, line)
    {
    }

private:
    T *data(bool will_write) { return static_cast<T *>(on_host(will_write)); }
};

// An array that takes its elements and shape from a file if --in names one.
template <class T, bool is_flat = false> class Input : public Array<T>
{
public:
    Input(const char *name, Shape shape, int line = __builtin_LINE())
        : Input(name, shape, File{}, line)
    {
    }
    Input(const char *name, Shape shape, Planes planes, int line = __builtin_LINE())
        : Input(name, shape, File{}, planes, line)
    {
    }
    // Without --in, this file gives them.
    Input(const char *name, Shape shape, File file, int line = __builtin_LINE())
        : Input(name, shape, file, Planes::None, line)
    {
    }
    Input(const char *name, Shape shape, File file, Planes planes, int line = __builtin_LINE())
        : Array<T>(name, shape, is_flat ? ArrayBase::Kind::FlatInput : ArrayBase::Kind::Input, file,
                   line, planes)
    {
    }
};

// An input list that takes a file of any shape, row by row.
template <class T> using FlatInput = Input<T, true>;

// An array that never changes. It may be a global.
template <class T> class Constant : public Array<T>
{
public:
    Constant(const char *name, Shape shape, std::initializer_list<T> values,
             int line = __builtin_LINE())
        : Array<T>(name, shape, ArrayBase::Kind::Constant, {}, line)
    {
        this->fill(values, line);
    }
};

// Starts as zeros on the device, and stays there. The host sees it only through queues.hpp.
template <class T> class Buffer : public Array<T>
{
public:
    Buffer(const char *name, Shape shape, int line = __builtin_LINE())
        : Array<T>(name, shape, ArrayBase::Kind::Buffer, {}, line)
    {
    }
    // A sub-buffer: the elements of `whole` from `first` on, under another name.
    Buffer(const char *name, Shape shape, Buffer &whole, long long first,
           int line = __builtin_LINE())
        : Buffer(name, shape, line)
    {
        this->become_part_of(whole, first);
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

// The name's ending picks the format. It must be in the folder that the program runs in.
void save(ArrayBase &array, Words file, int line = __builtin_LINE());

} // namespace bcl
