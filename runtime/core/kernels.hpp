// Launches of kernels, and their arguments.
#pragma once

#include "arrays.hpp"

namespace bcl
{

// The work-items of a launch. The last size of a shape is OpenCL's dimension 0.
struct Range {
    Range in_groups_of(Shape size) const { return {items, size, true, rounds_up, first}; }
    // The groups are smaller where the work-items or the device need that.
    Range in_groups_up_to(Shape size) const { return {items, size, true, rounds_up, first, true}; }
    Range starting_at(Shape id) const
    {
        return {items, group, has_group, rounds_up, id, group_may_shrink};
    }

    Shape items;
    Shape group;
    bool has_group;
    bool rounds_up;
    Shape first = {0, 0, 0};
    bool group_may_shrink = false;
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

// How an image is read: at most one flag of each line.
struct Sampler {
    static constexpr int Normalized = 1;
    static constexpr int None = 0, ClampToEdge = 2, Clamp = 4, Repeat = 6, MirroredRepeat = 8;
    static constexpr int Nearest = 0, Linear = 16;

    int flags;
};

// A value, or an array that the kernel only reads.
struct Argument {
    enum class Pixel { None, Real, Whole };

    Argument(ArrayBase &array) : array(&array) {}
    Argument(bool value) : Argument(int(value)) {}
    Argument(Sampler sampler) : Argument(sampler.flags) { is_sampler = true; }
    // A vector or a record is not copied, so it must last until the launch.
    template <class T, class = IfValue<T>>
    Argument(const T &value) : size(sizeof value), layout(layout_of<T>)
    {
        if constexpr (__is_class(T))
            address = &value;
        else
            __builtin_memcpy(bytes, &value, sizeof value);
    }

    ArrayBase *array = nullptr;
    Pixel pixel = Pixel::None; // if the kernel sees the array as an image
    bool is_written = false;
    bool is_local = false;
    bool is_constant = false;
    bool is_sampler = false;
    long long size = 0;
    const Layout &(*layout)() = nullptr; // of a value
    const void *address = nullptr;
    unsigned char bytes[8] = {};
};

// An array that the kernel changes.
inline Argument writes(ArrayBase &array)
{
    Argument argument(array);
    argument.is_written = true;
    return argument;
}

// An array that the kernel reads through constant memory, which is small.
inline Argument constant(ArrayBase &array)
{
    Argument argument(array);
    argument.is_constant = true;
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

// An array that the kernel sees as an image, with float, int or unsigned channels.
template <class Channel> Argument reads_image(ArrayBase &array)
{
    Argument argument(array);
    argument.pixel =
        element_of<Channel> == Element::Float ? Argument::Pixel::Real : Argument::Pixel::Whole;
    return argument;
}

template <class Channel> Argument writes_image(ArrayBase &array)
{
    Argument argument = reads_image<Channel>(array);
    argument.is_written = true;
    return argument;
}

// Queues a kernel of kernel.cl and returns. Using one of its arrays on the host waits for it.
void launch(const char *kernel, const Range &range, std::initializer_list<Argument> arguments,
            int line = __builtin_LINE());

// Brings arrays to the host before several threads use them.
void share(std::initializer_list<Argument> arrays);

// For clBuildProgram. Call it before the first launch.
void add_build_options(Words options, int line = __builtin_LINE());

// The property is named as in OpenCL: "CL_KERNEL_WORK_GROUP_SIZE".
int kernel_limit(const char *kernel, const char *property, int line = __builtin_LINE());

} // namespace bcl
