// Input arrays whose files decide the program's sizes. Each is read first. Then the size parameters
// are worked out from what was read, and then each array is fitted to the size that they give it.
#pragma once

#include "arrays.hpp"

namespace bcl
{

// In place of a size that is not known yet.
constexpr int open_size = 0;

struct DividedBy {
    explicit DividedBy(long long divisor) : divisor(divisor) {}

    long long divisor;
};

// One size of an input, as `(factor * parameter + offset) / divisor`. Axis 0 is the slowest.
struct Axis {
    Axis(ArrayBase &array, int axis) : array(array), axis(axis) {}
    Axis(ArrayBase &array, int axis, DividedBy by) : array(array), axis(axis), divisor(by.divisor)
    {
    }
    template <class Formula>
    Axis(ArrayBase &array, int axis, Formula size)
        : array(array), axis(axis), factor(size(2) - size(1)), offset(size(1) - factor)
    {
    }

    ArrayBase &array;
    int axis;
    long long factor = 1, offset = 0, divisor = 1;
};

// It has no elements to use until fit() has been called.
template <class T> class SizedInput : public Array<T>
{
public:
    SizedInput(const char *name, Shape known, int line = __builtin_LINE())
        : SizedInput(name, known, File{}, line)
    {
    }
    SizedInput(const char *name, Shape known, Planes planes, int line = __builtin_LINE())
        : SizedInput(name, known, File{}, planes, line)
    {
    }
    SizedInput(const char *name, Shape known, File file, int line = __builtin_LINE())
        : SizedInput(name, known, file, Planes::None, line)
    {
    }
    SizedInput(const char *name, Shape known, File file, Planes planes, int line = __builtin_LINE())
        : Array<T>(name, known, ArrayBase::Kind::SizedInput, file, line, planes)
    {
    }

    using ArrayBase::fit;
};

void read_size(const char *name, Element element, void *value, std::initializer_list<Axis> axes,
               int line);

// The value that --set gives, or else the one that the files give, or else the default.
template <class T>
T size_parameter(const char *name, T value, std::initializer_list<Axis> axes,
                 int line = __builtin_LINE())
{
    read_size(name, element_of<T>, &value, axes, line);
    return value;
}

} // namespace bcl
