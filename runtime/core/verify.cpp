// What a program uses to check itself: comparisons and requirements.
#include "internal.hpp"

#include <cmath>

namespace bcl
{

static std::string element_name(const ArrayBase &array, long long position)
{
    return array.name() + format_indices(position, array.shape().sizes, array.shape().rank);
}

// NaN matches nothing, and an infinity only itself.
static bool is_close(const AnyNumber &got, const AnyNumber &wanted, double tolerance)
{
    if (got.real == wanted.real && got.whole == wanted.whole)
        return true;
    long double difference = got.is_whole && wanted.is_whole
                                 ? static_cast<long double>(got.whole - wanted.whole)
                                 : got.real - wanted.real;
    return std::isfinite(wanted.real) &&
           std::fabs(difference) <= tolerance * max(1.0L, std::fabs(wanted.real));
}

void compare(ArrayBase &actual, ArrayBase &expected, double tolerance, int line)
{
    require_same_shape(actual, expected, line);
    Phrase first;
    int mismatches = 0;
    for (int i = 0; i < actual.length(); i++) {
        for (const Layout::Number &number : actual.layout().numbers) {
            const char *got = element_at(actual, i) + number.offset;
            const char *wanted = element_at(expected, i) + number.offset;
            if (is_close(load_number(number.element, got), load_number(number.element, wanted),
                         tolerance))
                continue;
            if (mismatches++ == 0)
                first = phrase("%s is %s, but %s is %s.", element_name(actual, i) + number.path,
                               format_number(number.element, got),
                               element_name(expected, i) + number.path,
                               format_number(number.element, wanted));
            break;
        }
    }
    if (mismatches > 0)
        fail(Fault::Program, "mismatch", line,
             phrase("%s %s of %s elements differ.", first, mismatches, actual.length()));
    print(actual.name(), " matches ", expected.name());
}

void require(bool condition, const char *message, int line)
{
    if (!condition)
        fail(Fault::Program, "requirement", line, verbatim(message));
}

} // namespace bcl
