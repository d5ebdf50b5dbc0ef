// What a program uses to check itself: comparisons, requirements and the clock.
#include "internal.hpp"

#include <chrono>
#include <cmath>

namespace bcl
{

static std::string element_name(const ArrayBase &array, long long position)
{
    std::string indices;
    for (int axis = array.shape().rank - 1; axis >= 0; axis--) {
        indices.insert(0, (axis > 0 ? ", " : "") +
                              std::to_string(position % array.shape().sizes[axis]));
        position /= array.shape().sizes[axis];
    }
    return array.name() + ("[" + indices + "]");
}

void compare(ArrayBase &actual, ArrayBase &expected, double tolerance, int line)
{
    require_same_shape(actual, expected, line);
    auto element = [](ArrayBase &array, int i) {
        return static_cast<const char *>(array.on_host(false)) + i * info(array.element()).size;
    };
    int first = 0;
    int mismatches = 0;
    for (int i = actual.length() - 1; i >= 0; i--) {
        long double got = load_number(actual.element(), element(actual, i));
        long double wanted = load_number(expected.element(), element(expected, i));
        // NaN matches nothing, and an infinity only itself.
        if (got == wanted || (std::isfinite(wanted) &&
                              std::fabs(got - wanted) <= tolerance * max(1.0L, std::fabs(wanted))))
            continue;
        first = i;
        mismatches++;
    }
    auto describe_first = [&](ArrayBase &array) {
        return element_name(array, first) + " is " +
               format_number(array.element(), element(array, first));
    };
    if (mismatches > 0)
        fail(Fault::Program, "mismatch", line,
             describe_first(actual) + ", but " + describe_first(expected) + ". " +
                 std::to_string(mismatches) + " of " + std::to_string(actual.length()) +
                 " elements differ.");
    print(actual.name(), " matches ", expected.name());
}

void require(bool condition, const char *message, int line)
{
    if (!condition)
        fail(Fault::Program, "requirement", line, message);
}

double seconds()
{
    wait_for_launches();
    static const auto first = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - first).count();
}

} // namespace bcl
