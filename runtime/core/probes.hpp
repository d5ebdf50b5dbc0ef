// What a checked run includes in place of blockcl.hpp: the tests of the host's arithmetic. An
// operation that fails gives its first operand, if the run goes on at all.
#pragma once

#include "blockcl.hpp"
#include "thread_probes.hpp"

namespace bcl::probe
{

// The varieties are those of checks.h.
[[gnu::cold]] void fault(int site, int variety, long long a, long long b);

// Waits for the launches that may have faults, so that nothing is printed after one.
void await_faults();

// Passes numbers, or each lane of vectors, through the test.
template <class Test, class T, class... Rest> T filter(Test test, T first, Rest... rest)
{
    if constexpr (__is_class(T))
        return each(test, first, rest...);
    else
        return test(first, rest...);
}

#define BCL_PROBE(name, builtin)                                                                   \
    template <class T> T name(int site, T x, T y)                                                  \
    {                                                                                              \
        auto test = [&](auto a, auto b) {                                                          \
            decltype(a) result;                                                                    \
            if (!builtin(a, b, &result) || decltype(a)(-1) > 0)                                    \
                return result;                                                                     \
            fault(site, 0, static_cast<long long>(a), static_cast<long long>(b));                  \
            return a;                                                                              \
        };                                                                                         \
        return filter(test, x, y);                                                                 \
    }
BCL_PROBE(add, __builtin_add_overflow)
BCL_PROBE(subtract, __builtin_sub_overflow)
BCL_PROBE(multiply, __builtin_mul_overflow)
#undef BCL_PROBE

template <class T> T negate(int site, T x)
{
    auto test = [&](auto a) {
        if (__builtin_sub_overflow(0, a, &a)) // which leaves the lowest number as it is
            fault(site, 0, a, 0);
        return a;
    };
    return filter(test, x);
}

template <class T> T negatable(int site, T x)
{
    negate(site, x);
    return x;
}

template <class T> bool can_divide(int site, T a, T b)
{
    T negated;
    if (b != 0 && !(T(-1) < T(1) && b == T(-1) && __builtin_sub_overflow(T(0), a, &negated)))
        return true;
    fault(site, b == 0, static_cast<long long>(a), static_cast<long long>(b));
    return false;
}

template <class T> T divide(int site, T x, T y)
{
    return filter([&](auto a, auto b) { return decltype(a)(can_divide(site, a, b) ? a / b : a); },
                  x, y);
}

template <class T> T remainder(int site, T x, T y)
{
    return filter([&](auto a, auto b) { return decltype(a)(can_divide(site, a, b) ? a % b : a); },
                  x, y);
}

template <class T> T factor(int site, T x)
{
    auto test = [&](auto lane) {
        using Lane = decltype(lane);
        if ((unsigned(lane) + (Lane(-1) < Lane(1) ? 1U << 23 : 0)) >> 24)
            fault(site, 0, lane, 0);
        return lane;
    };
    return filter(test, x);
}

// As templates/probes/arithmetic.cl tests it.
template <class T> T fit(int site, T x, int bits, bool is_signed, int rounding = 0)
{
    auto test = [&](auto lane) {
        double half_range = double(1ULL << (bits - 1));
        double low = is_signed ? -half_range : 0;
        double rounded = rounding == 1   ? __builtin_rint(lane)
                         : rounding == 3 ? __builtin_ceil(lane)
                         : rounding == 4 ? __builtin_floor(lane)
                                         : lane;
        if ((rounded > low - 1 || rounded == low) && rounded < low + 2 * half_range)
            return lane;
        long long real = 0;
        __builtin_memcpy(&real, &lane, sizeof lane);
        fault(site, 0, real, 0);
        return decltype(lane)(0);
    };
    return filter(test, x);
}

// Stands for the target of an update, so that C++ still works out the operands in its own order.
template <class T> struct Tested {
    Tested(int site, T &target) : site(site), target(target) {}

// NOLINTBEGIN(bugprone-macro-parentheses, cert-dcl21-cpp): it takes an operator, and gives numbers
#define BCL_UPDATE(op, test)                                                                       \
    template <class V> T operator op##=(V value)                                                   \
    {                                                                                              \
        using Common = decltype(target op value);                                                  \
        if constexpr (Common(0.5) > 0)                                                             \
            return target = T(fit(site, Common(target) op value, 8 * sizeof(T), T(-1) < T(1)));    \
        else                                                                                       \
            return target = T(test<Common>(site, target, value));                                  \
    }
    BCL_UPDATE(+, add)
    BCL_UPDATE(-, subtract)
    BCL_UPDATE(*, multiply)
    BCL_UPDATE(/, divide)
    BCL_UPDATE(%, remainder)
#undef BCL_UPDATE

    T operator++()
    {
        return *this += 1;
    }
    T operator--()
    {
        return *this -= 1;
    }
    T operator++(int)
    {
        return before(1);
    }
    T operator--(int)
    {
        return before(-1);
    }
    // NOLINTEND(bugprone-macro-parentheses, cert-dcl21-cpp)

private:
    T before(int step)
    {
        T old = target;
        step > 0 ? ++*this : --*this;
        return old;
    }

    int site;
    T &target;
};

// The same for a vector, or for some of its lanes.
template <class T, class Target> struct TestedLanes {
// NOLINTBEGIN(bugprone-macro-parentheses): it takes an operator
#define BCL_UPDATE(op, test)                                                                       \
    T operator op##=(const T &value)                                                               \
    {                                                                                              \
        return target = test<T>(site, target, value);                                              \
    }
    BCL_UPDATE(+, add)
    BCL_UPDATE(-, subtract)
    BCL_UPDATE(*, multiply)
    BCL_UPDATE(/, divide)
    BCL_UPDATE(%, remainder)
#undef BCL_UPDATE
    // NOLINTEND(bugprone-macro-parentheses)

    int site;
    Target &target;
};

template <class T, class Target> TestedLanes<T, Target> tested_lanes(int site, Target &&target)
{
    return {site, target};
}

} // namespace bcl::probe
