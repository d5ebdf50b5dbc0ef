// What Blockly's standard blocks need beyond the C++ library.
#include "standard.hpp"

#include "internal.hpp"

#include <cmath>
#include <random>

namespace bcl
{

Text value_text(const Layout &layout, const void *value)
{
    return format_value(layout, value);
}

Text join(std::initializer_list<Part> parts)
{
    Text text;
    for (const Part &part : parts)
        text += part.text;
    return text;
}

double text_length(const Text &text)
{
    size_t units = 0;
    for (unsigned char byte : text)
        units += (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
    return double(units);
}

size_t index_of_place(double place, size_t count, int line)
{
    if (!(place >= 1 && place <= double(count) && is_whole(place)))
        fail(Fault::Program, "out-of-bounds", line,
             phrase("The list has no place %s. %s", format_number(Element::Double, &place),
                    count == 0 ? phrase("It is empty.")
                               : phrase("Its places go from 1 to %s.", count)));
    return size_t(place) - 1;
}

#include "round_half_up.inc"
#include "step_towards.inc"

double constrain(double value, double low, double high)
{
    return std::isnan(value) || std::isnan(low) || std::isnan(high) ? NAN : clamp(value, low, high);
}

bool is_whole(double value)
{
    return std::fmod(value, 1) == 0;
}

bool is_prime(double value)
{
    if (value < 2 || !is_whole(value))
        return false;
    for (long long divisor = 2; double(divisor) <= std::sqrt(value); divisor++) {
        if (std::fmod(value, double(divisor)) == 0)
            return false;
    }
    return true;
}

double any_fraction()
{
    thread_local std::mt19937_64 generator(std::random_device{}());
    return double(generator() >> 11) * 0x1p-53;
}

double any_integer(double low, double high)
{
    return std::floor(any_fraction() * (std::fabs(high - low) + 1) + min(low, high));
}

} // namespace bcl
