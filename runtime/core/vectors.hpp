// OpenCL's vectors and conversions for the host, with the same size, layout and results.
#pragma once

#include "values.hpp"

// GCC notes that wide vectors were passed differently before its version 4.6.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wpsabi"
#endif

namespace bcl
{

template <int Bytes> struct Integers;
template <> struct Integers<1> {
    using Signed = signed char;
    using Unsigned = unsigned char;
};
template <> struct Integers<2> {
    using Signed = short;
    using Unsigned = unsigned short;
};
template <> struct Integers<4> {
    using Signed = int;
    using Unsigned = unsigned;
};
template <> struct Integers<8> {
    using Signed = long long;
    using Unsigned = unsigned long long;
};

// The whole numbers that are as wide as T.
template <class T> using Signed = typename Integers<sizeof(T)>::Signed;
template <class T> using Unsigned = typename Integers<sizeof(T)>::Unsigned;

template <class T> constexpr bool is_real = element_of<T> >= Element::Float;
template <class T> constexpr int bits_of = 8 * sizeof(T);
// Of a whole-number type.
template <class T> constexpr T highest = T(Unsigned<T>(-1) >> (T(-1) < T(1)));
template <class T> constexpr T lowest = T(~highest<T>);

template <class T, int N> struct Vector;

template <class T, int N> T lane_of(const Vector<T, N> &vector, int index)
{
    return vector[index];
}

template <class T, int N> T *lane_of(Vector<T, N> *vector, int index)
{
    return &(*vector)[index];
}

// Calls a function of numbers for each lane. True becomes -1, in a lane as wide as the first's.
template <class Function, class T, int N, class... Rest>
auto each(Function function, const Vector<T, N> &first, const Rest &...rest)
{
    using Result = decltype(function(first[0], lane_of(rest, 0)...));
    if constexpr (element_of<Result> == Element::Bool) {
        return each([&](auto... lanes) { return Signed<T>(-function(lanes...)); }, first, rest...);
    } else {
        Vector<Result, N> result;
        for (int i = 0; i < N; i++)
            result[i] = function(first[i], lane_of(rest, i)...);
        return result;
    }
}

// The same for a function that has several overloads.
#define BCL_EACH(function, ...)                                                                    \
    bcl::each([](auto... bcl_lanes) { return function(bcl_lanes...); }, __VA_ARGS__)

// Some lanes of a vector, to be changed.
template <class T, int N, int... Picked> struct Lanes {
    using Part = Vector<T, sizeof...(Picked)>;

    operator Part() const { return vector.template lanes<Picked...>(); }

    // NOLINTNEXTLINE(misc-unconventional-assign-operator): as in C, it gives the stored value
    Part operator=(Part part)
    {
        int index = 0;
        ((vector[Picked] = part[index++]), ...);
        return part;
    }

#define BCL_UPDATE(op)                                                                             \
    Part operator op##=(const Part &part)                                                          \
    {                                                                                              \
        return *this = vector.template lanes<Picked...>() op part;                                 \
    }
    BCL_UPDATE(+)
    BCL_UPDATE(-)
    BCL_UPDATE(*)
    BCL_UPDATE(/)
    BCL_UPDATE(%)
    BCL_UPDATE(&)
    BCL_UPDATE(|)
    BCL_UPDATE(^)
    BCL_UPDATE(<<)
    BCL_UPDATE(>>)
#undef BCL_UPDATE

    Vector<T, N> &vector;
};

// Three lanes take the room of four.
template <class T, int N> struct alignas(sizeof(T) * (N == 3 ? 4 : N)) Vector {
    using Lane = T;

    Vector() = default;
    Vector(T all)
    {
        for (int i = 0; i < N; i++)
            lanes_[i] = all;
    }
    // From numbers and shorter vectors.
    template <class First, class Second, class... Rest>
    Vector(const First &first, const Second &second, const Rest &...rest)
    {
        int used = append(append(0, first), second);
        ((used = append(used, rest)), ...);
        static_cast<void>(used);
    }

    T &operator[](int index) { return lanes_[index]; }
    const T &operator[](int index) const { return lanes_[index]; }
    template <int... Picked> Vector<T, sizeof...(Picked)> lanes() const
    {
        return {lanes_[Picked]...};
    }
    template <int... Picked> Lanes<T, N, Picked...> at() { return {*this}; }

#define BCL_ARITHMETIC(op, result)                                                                 \
    friend Vector operator op(const Vector &left, const Vector &right)                             \
    {                                                                                              \
        return each([](T a, T b) { return T(result); }, left, right);                              \
    }                                                                                              \
    Vector operator op##=(const Vector &right)                                                     \
    {                                                                                              \
        return *this = *this op right;                                                             \
    }
    // Lanes are not promoted: they wrap around at their own width, and so does a shift's count.
    BCL_ARITHMETIC(+, Wrapping(a) + Wrapping(b))
    BCL_ARITHMETIC(-, Wrapping(a) - Wrapping(b))
    BCL_ARITHMETIC(*, Wrapping(a) * Wrapping(b))
    BCL_ARITHMETIC(/, a / b)
    BCL_ARITHMETIC(%, a % b)
    BCL_ARITHMETIC(&, a &b)
    BCL_ARITHMETIC(|, a | b)
    BCL_ARITHMETIC(^, a ^ b)
    BCL_ARITHMETIC(<<, Wrapping(a) << (b & (bits_of<T> - 1)))
    BCL_ARITHMETIC(>>, a >> (b & (bits_of<T> - 1)))
#undef BCL_ARITHMETIC

#define BCL_TEST(op)                                                                               \
    friend Vector<Signed<T>, N> operator op(const Vector &left, const Vector &right)               \
    {                                                                                              \
        return each([](T a, T b) { return a op b; }, left, right);                                 \
    }
    BCL_TEST(==)
    BCL_TEST(!=)
    BCL_TEST(<)
    BCL_TEST(<=)
    BCL_TEST(>)
    BCL_TEST(>=)
    BCL_TEST(&&)
    BCL_TEST(||)
#undef BCL_TEST

    Vector operator-() const
    {
        return each([](T a) { return T(-Wrapping(a)); }, *this);
    }
    Vector operator~() const
    {
        return each([](T a) { return T(~a); }, *this);
    }
    Vector<Signed<T>, N> operator!() const
    {
        return *this == Vector();
    }

    void bcl_describe(Layout &layout) const
    {
        open_group(layout, '(', nullptr);
        for (int i = 0; i < N; i++) {
            next_in_group(layout);
            add_number(layout, element_of<T>, &lanes_[i]);
        }
        close_group(layout);
    }

private:
    using Wrapping = decltype(T() + 0ULL);

    int append(int used, T number)
    {
        lanes_[used] = number;
        return used + 1;
    }
    template <int Count> int append(int used, const Vector<T, Count> &part)
    {
        for (int i = 0; i < Count; i++)
            lanes_[used + i] = part[i];
        return used + Count;
    }

    T lanes_[N == 3 ? 4 : N] = {};
};

#define BCL_VECTORS(name, T)                                                                       \
    using name##2 = Vector<T, 2>;                                                                  \
    using name##3 = Vector<T, 3>;                                                                  \
    using name##4 = Vector<T, 4>;                                                                  \
    using name##8 = Vector<T, 8>;                                                                  \
    using name##16 = Vector<T, 16>;
BCL_VECTORS(char, signed char)
BCL_VECTORS(uchar, unsigned char)
BCL_VECTORS(short, short)
BCL_VECTORS(ushort, unsigned short)
BCL_VECTORS(int, int)
BCL_VECTORS(uint, unsigned)
BCL_VECTORS(long, long long)
BCL_VECTORS(ulong, unsigned long long)
BCL_VECTORS(float, float)
BCL_VECTORS(double, double)
#undef BCL_VECTORS

// OpenCL's as_: the same bits, as another type of the same size.
template <class To, class From> To as(const From &value)
{
    static_assert(sizeof(To) == sizeof(From));
    To result;
    __builtin_memcpy(static_cast<void *>(&result), &value, sizeof result);
    return result;
}

// The modes of a conversion: round to the nearest even, toward zero, up or down; and saturate.
constexpr int rte = 1, rtz = 2, rtp = 3, rtn = 4, sat = 8;

// A type that holds every From, and every real that one is rounded to. A long double may be too
// narrow for a long.
template <class From> auto widened(From value)
{
    if constexpr (is_real<From>)
        return double(value);
    else
        return __int128(value);
}

template <class To, class From> To round_to_real(From value, int rounding)
{
    auto nearest = To(value);
    auto exact = widened(value);
    auto rounded = decltype(exact)(nearest);
    bool goes_up = rounded < exact && (rounding == rtp || (rounding == rtz && exact < 0));
    bool goes_down = rounded > exact && (rounding == rtn || (rounding == rtz && exact > 0));
    if (!goes_up && !goes_down)
        return nearest;
    float direction = goes_up ? __builtin_inff() : -__builtin_inff();
    if constexpr (sizeof(To) == sizeof(float))
        return __builtin_nextafterf(nearest, direction);
    else
        return __builtin_nextafter(nearest, direction);
}

template <class To, class From> To round_and_saturate(From value, int rounding)
{
    auto whole = widened(value);
    if constexpr (is_real<From>) {
        whole = rounding == rte   ? __builtin_rint(whole)
                : rounding == rtp ? __builtin_ceil(whole)
                : rounding == rtn ? __builtin_floor(whole)
                                  : __builtin_trunc(whole);
        if (__builtin_isnan(whole))
            return 0;
    }
    using Wide = decltype(whole);
    return whole <= Wide(lowest<To>)    ? lowest<To>
           : whole >= Wide(highest<To>) ? highest<To>
                                        : To(whole);
}

// OpenCL's convert_.
template <class To, class From> To convert(const From &value, int modes = 0)
{
    if constexpr (__is_class(To))
        return each([&](auto lane) { return convert<typename To::Lane>(lane, modes); }, value);
    else if constexpr (is_real<To>)
        return modes == 0 ? To(value) : round_to_real<To>(value, modes);
    else
        return is_real<From> || modes & sat ? round_and_saturate<To>(value, modes & ~sat)
                                            : To(value);
}

} // namespace bcl
