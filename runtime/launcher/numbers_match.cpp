// Compares a result with what is expected of it, number by number. The two may differ in type, and
// a list of floats may stand for a matrix of them, or for a list of vectors.
#include "benchmark.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace bcl
{

namespace
{

constexpr double beyond_any_tolerance = std::numeric_limits<double>::infinity();

size_t elements_in_part(size_t element_bytes)
{
    constexpr size_t part_bytes = 1 << 20;
    return max(size_t(1), part_bytes / element_bytes);
}

size_t hash_of_part(const Elements &elements, size_t index)
{
    return std::hash<std::string_view>()(elements.part(index));
}

bool is_real(Element element)
{
    return element == Element::Float || element == Element::Double;
}

template <class T> T value_at(const char *bytes)
{
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

double real_at(Element element, const char *bytes)
{
    return element == Element::Float    ? double(value_at<float>(bytes))
           : element == Element::Double ? value_at<double>(bytes)
                                        : double(load_number(element, bytes).real);
}

// A sum that cancels to nearly 0 has the rounding errors of its terms, so small values are held
// to the size of a usual one. A mean would let a few huge markers excuse everything.
double usual_magnitude(const Elements &elements, const Layout::Number &number)
{
    constexpr size_t most_samples = 4095;
    const auto length = size_t(count_elements(elements.shape.sizes));
    std::vector<double> magnitudes;
    for (size_t i = 0; is_real(number.element) && i < min(length, most_samples); i++) {
        size_t at = length <= most_samples ? i : random_bits(0, static_cast<long long>(i)) % length;
        double value =
            real_at(number.element, elements.bytes + at * elements.layout.size + number.offset);
        if (std::isfinite(value))
            magnitudes.push_back(std::fabs(value));
    }
    if (magnitudes.empty())
        return 0;
    auto middle = magnitudes.begin() + std::ptrdiff_t(magnitudes.size() - 1) / 2;
    std::nth_element(magnitudes.begin(), middle, magnitudes.end());
    return *middle;
}

// The least tolerance that accepts the number.
double relative_error(Element element, const char *bytes, const Expected::Number &wanted,
                      const char *wanted_bytes)
{
    if (!is_real(element) && !is_real(wanted.element))
        return load_number(element, bytes).whole == load_number(wanted.element, wanted_bytes).whole
                   ? 0
                   : beyond_any_tolerance;
    double actual = real_at(element, bytes);
    double expected = real_at(wanted.element, wanted_bytes);
    if (actual == expected || (std::isnan(actual) && std::isnan(expected)))
        return 0;
    if (!std::isfinite(actual) || !std::isfinite(expected))
        return beyond_any_tolerance;
    return std::fabs(actual - expected) / max(std::fabs(expected), wanted.usual);
}

// With the numbers of each element side by side in its row.
Shape spread_out(Shape shape, size_t numbers)
{
    shape.sizes[shape.rank - 1] *= static_cast<long long>(numbers);
    return shape;
}

size_t number_count(const Shape &shape, size_t numbers)
{
    return size_t(count_elements(shape.sizes)) * numbers;
}

bool sizes_agree(const Elements &actual, const Expected &expected)
{
    size_t numbers = actual.layout.numbers.size();
    if (actual.shape.rank == 1 || expected.shape.rank == 1)
        return number_count(actual.shape, numbers) ==
               number_count(expected.shape, expected.numbers.size());
    return describe(spread_out(actual.shape, numbers)) ==
           describe(spread_out(expected.shape, expected.numbers.size()));
}

bool layouts_agree(const Layout &layout, const Expected &expected)
{
    return layout.size == expected.element_bytes &&
           std::equal(layout.numbers.begin(), layout.numbers.end(), expected.numbers.begin(),
                      expected.numbers.end(),
                      [](const Layout::Number &a, const Expected::Number &b) {
                          return a.element == b.element && a.offset == b.offset;
                      });
}

// `first` counts the numbers before the part.
void compare_part(const Elements &actual, const Expected &expected, std::string_view part,
                  size_t first, double tolerance, Mismatch &mismatch)
{
    const std::vector<Layout::Number> &numbers = actual.layout.numbers;
    size_t position = first / numbers.size();
    size_t lane = first % numbers.size();
    for (size_t at = 0; at < part.size(); at += expected.element_bytes) {
        for (const Expected::Number &wanted : expected.numbers) {
            const Layout::Number &number = numbers[lane];
            const char *bytes = actual.bytes + position * actual.layout.size + number.offset;
            const char *wanted_bytes = &part[at + wanted.offset];
            double error = relative_error(number.element, bytes, wanted, wanted_bytes);
            mismatch.tolerance_needed = max(mismatch.tolerance_needed, error);
            if (error > tolerance && mismatch.count++ == 0) {
                mismatch.kind = Mismatch::Kind::Values;
                mismatch.place =
                    format_indices(position, actual.shape.sizes, size_t(actual.shape.rank)) +
                    number.path;
                mismatch.actual = format_number(number.element, bytes);
                mismatch.expected = format_number(wanted.element, wanted_bytes);
            }
            if (++lane == numbers.size()) {
                lane = 0;
                position++;
            }
        }
    }
}

} // namespace

size_t Elements::part_count() const
{
    size_t each = elements_in_part(layout.size);
    return (size_t(count_elements(shape.sizes)) + each - 1) / each;
}

std::string_view Elements::part(size_t index) const
{
    size_t each = elements_in_part(layout.size) * layout.size;
    return std::string_view(bytes, size_t(count_elements(shape.sizes)) * layout.size)
        .substr(index * each, each);
}

Expected expect(const Elements &elements)
{
    Expected expected{elements.shape, elements.layout.size, {}, {}};
    expected.shape.owner = nullptr;
    for (const Layout::Number &number : elements.layout.numbers)
        expected.numbers.push_back(
            {number.element, number.offset, usual_magnitude(elements, number)});
    for (size_t i = 0; i < elements.part_count(); i++)
        expected.hashes.push_back(hash_of_part(elements, i));
    return expected;
}

Mismatch find_mismatch(const Elements &actual, const Expected &expected, const PartSource &fetch,
                       double tolerance)
{
    Mismatch mismatch;
    mismatch.total = number_count(actual.shape, actual.layout.numbers.size());
    if (!sizes_agree(actual, expected)) {
        bool counts_numbers = actual.layout.numbers.size() != expected.numbers.size();
        mismatch.kind = Mismatch::Kind::Size;
        mismatch.actual =
            describe(spread_out(actual.shape, counts_numbers ? actual.layout.numbers.size() : 1));
        mismatch.expected =
            describe(spread_out(expected.shape, counts_numbers ? expected.numbers.size() : 1));
        return mismatch;
    }
    const bool is_laid_out_alike = layouts_agree(actual.layout, expected);
    const size_t numbers_in_part =
        elements_in_part(expected.element_bytes) * expected.numbers.size();
    for (size_t i = 0; i < expected.hashes.size(); i++) {
        if (is_laid_out_alike && hash_of_part(actual, i) == expected.hashes[i])
            continue;
        std::string_view part = fetch(i);
        if (part.empty() && mismatch.count == 0)
            mismatch.kind = Mismatch::Kind::Unknown;
        compare_part(actual, expected, part, i * numbers_in_part, tolerance, mismatch);
    }
    return mismatch;
}

} // namespace bcl
