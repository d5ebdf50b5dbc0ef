// The patterns. Each launches the kernels of kernel.cl whose names start with `name`, in the shape
// that suits the device. `others` is what the pattern's formulas use.
#pragma once

#include "kernels.hpp"

namespace bcl::pattern
{

using Arguments = std::initializer_list<Argument>;

// A variable in the place of a target with one element. The pattern then waits for the device.
template <class T> Argument variable(T &value)
{
    Argument argument(value);
    argument.address = &value;
    argument.is_written = true;
    return argument;
}

#define BCL_PATTERN(function)                                                                      \
    void function(const char *name, Arguments targets, Arguments sources, Arguments others = {},   \
                  int line = __builtin_LINE())

BCL_PATTERN(map);
BCL_PATTERN(reduce);
BCL_PATTERN(scan);
BCL_PATTERN(filter); // the second target gets the number of elements kept
BCL_PATTERN(histogram);
BCL_PATTERN(transpose);
BCL_PATTERN(stencil);
BCL_PATTERN(product);
#undef BCL_PATTERN

void radix_sort(int key_bytes, const char *name, Arguments targets, Arguments sources,
                Arguments others, int line);

// A second source moves along with the first.
template <class Key>
void sort(const char *name, Arguments targets, Arguments sources, Arguments others = {},
          int line = __builtin_LINE())
{
    radix_sort(sizeof(Key), name, targets, sources, others, line);
}

} // namespace bcl::pattern
