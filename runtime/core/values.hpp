// The values that arrays hold: numbers, and vectors and records of them.
#pragma once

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

// Leaves arrays and text out of an overload for values.
template <bool> struct Enable {
};
template <> struct Enable<true> {
    using Yes = void;
};
template <class T> using IfValue = typename Enable<__is_trivially_copyable(T)>::Yes;

// Fixed text, or text that the program has joined.
struct Words {
    Words(const char *text) : text(text) {}
    template <class Joined, class = decltype(Joined().c_str())>
    Words(const Joined &joined) : text(joined.c_str())
    {
    }

    const char *text;
};

// Where the numbers are in one value. The runtime prints, compares and saves values by it.
struct Layout;

Layout &new_layout(const void *sample, long long size);
void add_number(Layout &layout, Element element, const void *address);
// The bracket is ( for a vector, [ for an array and { for a record, whose fields have `names`.
void open_group(Layout &layout, char bracket, const char *names);
void next_in_group(Layout &layout);
void close_group(Layout &layout);

template <class T> void add_to_layout(Layout &layout, const T &value)
{
    if constexpr (__is_class(T))
        value.bcl_describe(layout);
    else
        add_number(layout, element_of<T>, &value);
}

template <class T, int N> void add_to_layout(Layout &layout, const T (&items)[N])
{
    open_group(layout, '[', nullptr);
    for (const T &item : items) {
        next_in_group(layout);
        add_to_layout(layout, item);
    }
    close_group(layout);
}

template <class... Fields>
void add_fields(Layout &layout, const char *names, const Fields &...fields)
{
    open_group(layout, '{', names);
    ((next_in_group(layout), add_to_layout(layout, fields)), ...);
    close_group(layout);
}

// Goes into a record, and lists its fields. Output calls them by the `names`.
#define BCL_NAMED_FIELDS(names, ...)                                                               \
    void bcl_describe(bcl::Layout &bcl_layout) const                                               \
    {                                                                                              \
        bcl::add_fields(bcl_layout, names, __VA_ARGS__);                                           \
    }
#define BCL_FIELDS(...) BCL_NAMED_FIELDS(#__VA_ARGS__, __VA_ARGS__)

template <class T> const Layout &describe_layout()
{
    static const T sample{};
    Layout &layout = new_layout(&sample, sizeof sample);
    add_to_layout(layout, sample);
    return layout;
}

template <class T> const Layout &layout_of()
{
    static const Layout &layout = describe_layout<T>();
    return layout;
}

[[noreturn]] void fail_field_index(long long index, long long size, int line);

// An index into an array in a record.
inline long long below(long long index, long long size, int line = __builtin_LINE())
{
    if (index < 0 || index >= size)
        fail_field_index(index, size, line);
    return index;
}

} // namespace bcl
