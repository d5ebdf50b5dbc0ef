// The functions of OpenCL C that C++ lacks, for the host. Those of numbers reach vectors through
// BCL_EACH.
#pragma once

#include "blockcl.hpp"
#include "vectors.hpp"

#include <cmath>

namespace bcl
{

// ---- Reals. The wider type keeps the steps in between from rounding.

constexpr long double pi = 3.141592653589793238462643383279502884L;

template <class T> T acospi(T x)
{
    return T(std::acos(static_cast<long double>(x)) / pi);
}
template <class T> T asinpi(T x)
{
    return T(std::asin(static_cast<long double>(x)) / pi);
}
template <class T> T atanpi(T x)
{
    return T(std::atan(static_cast<long double>(x)) / pi);
}
template <class T> T atan2pi(T y, T x)
{
    return T(std::atan2(static_cast<long double>(y), x) / pi);
}

// Whole turns come off exactly, so sinpi(1) is 0.
inline long double sin_of_half_turns(long double x)
{
    long double rest = std::remainder(x, 2.0L);
    return std::sin(pi * (std::fabs(rest) > 0.5L ? std::copysign(1.0L, rest) - rest : rest));
}

inline long double cos_of_half_turns(long double x)
{
    return std::sin(pi * (0.5L - std::fabs(std::remainder(x, 2.0L))));
}

template <class T> T sinpi(T x)
{
    return T(sin_of_half_turns(x));
}
template <class T> T cospi(T x)
{
    return T(cos_of_half_turns(x));
}
template <class T> T tanpi(T x)
{
    return T(sin_of_half_turns(x) / cos_of_half_turns(x));
}
template <class T> T degrees(T x)
{
    return T(x * (180 / pi));
}
template <class T> T radians(T x)
{
    return T(x * (pi / 180));
}
template <class T> T exp10(T x)
{
    return T(std::pow(10.0L, x));
}
template <class T> T pown(T x, int n)
{
    return T(std::pow(static_cast<long double>(x), n));
}

template <class T> T powr(T x, T y)
{
    bool is_undefined = x < 0 || (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
    return is_undefined || std::isnan(x) || std::isnan(y) ? T(NAN) : std::pow(std::fabs(x), y);
}

template <class T> T rootn(T x, int n)
{
    if (n == 0 || (x < 0 && n % 2 == 0))
        return T(NAN);
    // Whole powers of two come out first, or the rounding of 1 / n would grow with them.
    int twos = std::isnormal(x) ? std::ilogb(x) / n : 0;
    long double rest = std::ldexp(static_cast<long double>(std::fabs(x)), -twos * n);
    auto root = T(std::ldexp(std::pow(rest, 1.0L / n), twos));
    return n % 2 == 0 ? root : std::copysign(root, x);
}

template <class T> T mad(T a, T b, T c)
{
    return a * b + c;
}
template <class T> T divide(T x, T y)
{
    return x / y;
}
template <class T> T recip(T x)
{
    return 1 / x;
}
template <class T> T mix(T x, T y, T share)
{
    return x + (y - x) * share;
}
template <class T> T step(T edge, T x)
{
    return x < edge ? 0 : 1;
}
template <class T> T sign(T x)
{
    return std::isnan(x) ? 0 : x == 0 ? x : std::copysign(T(1), x);
}

template <class T> T smoothstep(T low, T high, T x)
{
    T share = clamp((x - low) / (high - low), T(0), T(1));
    return share * share * (3 - 2 * share);
}

template <class T> T maxmag(T x, T y)
{
    return std::fabs(x) > std::fabs(y) ? x : std::fabs(y) > std::fabs(x) ? y : std::fmax(x, y);
}

template <class T> T minmag(T x, T y)
{
    return std::fabs(x) < std::fabs(y) ? x : std::fabs(y) < std::fabs(x) ? y : std::fmin(x, y);
}

inline float nan(unsigned code)
{
    return as<float>(code | 0x7FC00000U);
}
inline double nan(unsigned long long code)
{
    return as<double>(code | 0x7FF8000000000000ULL);
}

template <class T> T fract(T x, T *whole)
{
    *whole = std::floor(x);
    return std::isinf(x) ? std::copysign(T(0), x) : min(x - *whole, std::nextafter(T(1), T(0)));
}

template <class T> T sincos(T x, T *cosine)
{
    *cosine = std::cos(x);
    return std::sin(x);
}

template <class T> T lgamma_r(T x, int *sign)
{
    *sign = x < 0 && std::fmod(std::floor(x), T(2)) != 0 ? -1 : 1;
    return std::lgamma(x);
}

// OpenCL promises 7 bits of the quotient, and C only 3.
template <class T> T remquo(T x, T y, int *quotient)
{
    long double size = std::fabs(y);
    long double reduced = std::fmod(static_cast<long double>(std::fabs(x)), 128 * size);
    long double times = (reduced - std::remainder(reduced, size)) / size;
    *quotient = std::isnan(times)
                    ? 0
                    : int(std::lround(times) % 128) * (std::signbit(x) == std::signbit(y) ? 1 : -1);
    return std::remainder(x, y);
}

template <class T> bool isequal(T x, T y)
{
    return x == y;
}
template <class T> bool isnotequal(T x, T y)
{
    return x != y;
}
template <class T> bool isordered(T x, T y)
{
    return !std::isunordered(x, y);
}

// ---- Whole numbers

template <class T> T saturate(__int128 value)
{
    return value < lowest<T> ? lowest<T> : value > highest<T> ? highest<T> : T(value);
}

template <class T> Unsigned<T> abs_diff(T x, T y)
{
    return Unsigned<T>(__int128(max(x, y)) - min(x, y));
}
template <class T> T add_sat(T x, T y)
{
    return saturate<T>(__int128(x) + y);
}
template <class T> T sub_sat(T x, T y)
{
    return saturate<T>(__int128(x) - y);
}
template <class T> T hadd(T x, T y)
{
    return T((__int128(x) + y) >> 1);
}
template <class T> T rhadd(T x, T y)
{
    return T((__int128(x) + y + 1) >> 1);
}

// The product of two ulongs can pass a signed type of any width, so it is made without a sign.
template <class T> T mul_hi(T x, T y)
{
    return T(static_cast<unsigned __int128>(x) * static_cast<unsigned __int128>(y) >> bits_of<T>);
}

template <class T> T mad_hi(T x, T y, T z)
{
    return T(__int128(mul_hi(x, y)) + z);
}

template <class T> T mad_sat(T x, T y, T z)
{
    return lowest<T> == 0 && mul_hi(x, y) != 0 ? highest<T> : saturate<T>(__int128(x) * y + z);
}

template <class T> T mul24(T x, T y)
{
    return T(__int128(x) * y);
}
template <class T> T mad24(T x, T y, T z)
{
    return T(__int128(x) * y + z);
}

template <class T> T clz(T x)
{
    return T(x == 0 ? bits_of<T> : __builtin_clzll(Unsigned<T>(x)) - (64 - bits_of<T>));
}

template <class T> T popcount(T x)
{
    return T(__builtin_popcountll(Unsigned<T>(x)));
}

template <class T> T rotate(T x, T count)
{
    unsigned __int128 moved = static_cast<unsigned __int128>(Unsigned<T>(x))
                              << (count & (bits_of<T> - 1));
    return T(moved | moved >> bits_of<T>);
}

template <class T> auto upsample(T high, Unsigned<T> low)
{
    using Wider = Integers<2 * sizeof(T)>;
    auto both = typename Wider::Unsigned(typename Wider::Unsigned(high) << bits_of<T> | low);
    if constexpr (lowest<T> == 0)
        return both;
    else
        return typename Wider::Signed(both);
}

// ---- Choosing bits and lanes. A lane is true if its top bit is set.

template <class T> T bitselect(T zeros, T ones, T mask)
{
    auto bits = as<Unsigned<T>>(mask);
    return as<T>(Unsigned<T>((as<Unsigned<T>>(zeros) & ~bits) | (as<Unsigned<T>>(ones) & bits)));
}

template <class T, class Mask> T select(const T &otherwise, const T &chosen, const Mask &mask)
{
    if constexpr (__is_class(T))
        return each(
            [](auto a, auto b, auto lane) { return as<Signed<decltype(lane)>>(lane) < 0 ? b : a; },
            otherwise, chosen, mask);
    else
        return mask != 0 ? chosen : otherwise;
}

template <class T> int count_true(T number)
{
    return number < 0;
}

template <class T, int N> int count_true(const Vector<T, N> &mask)
{
    int count = 0;
    for (int i = 0; i < N; i++)
        count += mask[i] < 0;
    return count;
}

template <class T> bool any(const T &mask)
{
    return count_true(mask) > 0;
}
template <class T> bool all(const T &mask)
{
    return count_true(T(~mask)) == 0;
}

template <class T, int N, class Pick, int Count>
Vector<T, Count> shuffle2(const Vector<T, N> &x, const Vector<T, N> &y,
                          const Vector<Pick, Count> &picks)
{
    return each([&](Pick pick) { return (pick / N % 2 ? y : x)[int(pick % N)]; }, picks);
}

template <class V, class Picks> auto shuffle(const V &x, const Picks &picks)
{
    return shuffle2(x, x, picks);
}

// ---- Geometry, for numbers and vectors alike

template <class T> long double exact_dot(T x, T y)
{
    return static_cast<long double>(x) * y;
}

template <class T, int N> long double exact_dot(const Vector<T, N> &x, const Vector<T, N> &y)
{
    long double sum = 0;
    for (int i = 0; i < N; i++)
        sum += exact_dot(x[i], y[i]);
    return sum;
}

template <class T> T first_lane(T number)
{
    return number;
}
template <class T, int N> T first_lane(const Vector<T, N> &vector)
{
    return vector[0];
}
template <class V> using LaneOf = decltype(first_lane(V()));

template <class V> LaneOf<V> dot(const V &x, const V &y)
{
    return LaneOf<V>(exact_dot(x, y));
}

template <class T> long double wide_length(T x)
{
    return std::fabs(x);
}

// Where a long double is only a double, the squares may not fit in it.
template <class T, int N> long double wide_length(const Vector<T, N> &x)
{
    long double squares = exact_dot(x, x);
    if (std::isnormal(squares) || std::isnan(squares))
        return std::sqrt(squares);
    long double length = 0;
    for (int i = 0; i < N; i++)
        length = std::hypot(length, static_cast<long double>(x[i]));
    return length;
}

template <class V> LaneOf<V> length(const V &x)
{
    return LaneOf<V>(wide_length(x));
}
template <class V> LaneOf<V> distance(const V &x, const V &y)
{
    return length(V(x - y));
}
template <class V> V normalize(const V &x)
{
    return length(x) == 0 ? x : V(x / length(x));
}

template <class T, int N> Vector<T, N> cross(const Vector<T, N> &x, const Vector<T, N> &y)
{
    Vector<T, N> result;
    for (int i = 0; i < 3; i++)
        result[i] = x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3];
    return result;
}

} // namespace bcl
