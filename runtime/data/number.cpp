// Numbers of every element type, to and from text.
#include "internal.hpp"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>

namespace bcl
{

const ElementInfo &info(Element element)
{
    static const ElementInfo table[] = {
        {"bool", 1, 'b'},   {"char", 1, 'i'},  {"uchar", 1, 'u'},  {"short", 2, 'i'},
        {"ushort", 2, 'u'}, {"int", 4, 'i'},   {"uint", 4, 'u'},   {"long", 8, 'i'},
        {"ulong", 8, 'u'},  {"float", 4, 'f'}, {"double", 8, 'f'},
    };
    return table[int(element)];
}

// Calls `action` with a zero of the element's C++ type.
template <class Action> static auto with_type(Element element, Action action)
{
    switch (element) {
    case Element::Bool:
    case Element::UChar:
        return action(static_cast<unsigned char>(0));
    case Element::Char:
        return action(static_cast<signed char>(0));
    case Element::Short:
        return action(static_cast<short>(0));
    case Element::UShort:
        return action(static_cast<unsigned short>(0));
    case Element::Int:
        return action(0);
    case Element::UInt:
        return action(0U);
    case Element::Long:
        return action(0LL);
    case Element::ULong:
        return action(0ULL);
    case Element::Float:
        return action(0.0F);
    default:
        return action(0.0);
    }
}

long double load_number(Element element, const void *value)
{
    return with_type(element, [&](auto number) {
        std::memcpy(&number, value, sizeof number);
        return static_cast<long double>(number);
    });
}

// It lays the digits out as JavaScript, and so Blockly, does.
#include "real_text.inc"

std::string format_number(Element element, const void *value)
{
    if (element == Element::Bool)
        return load_number(element, value) != 0 ? "true" : "false";
    return with_type(element, [&](auto number) {
        std::memcpy(&number, value, sizeof number);
        if constexpr (std::numeric_limits<decltype(number)>::is_integer)
            return std::to_string(number);
        else
            return real_text(number);
    });
}

std::string format_indices(size_t position, const long long *sizes, size_t rank)
{
    std::string text;
    for (size_t axis = rank; axis-- > 0; position /= size_t(sizes[axis]))
        text.insert(0, (axis > 0 ? ", " : "[") + std::to_string(position % size_t(sizes[axis])));
    return text + "]";
}

static Phrase too_large(Element element)
{
    return phrase("does not fit in the type %s", info(element).name);
}

Phrase store_number(Element element, long double number, void *value)
{
    if (element == Element::Bool && number != 0 && number != 1)
        return phrase("is neither 0 nor 1, as the type bool needs");
    return with_type(element, [&](auto stored) -> Phrase {
        using Limits = std::numeric_limits<decltype(stored)>;
        if (Limits::is_integer && number != std::trunc(number))
            return phrase("is not a whole number, as the type %s needs", info(element).name);
        if ((Limits::is_integer || std::isfinite(number)) &&
            (number < Limits::lowest() || number > Limits::max()))
            return too_large(element);
        stored = static_cast<decltype(stored)>(number);
        std::memcpy(value, &stored, sizeof stored);
        return {};
    });
}

Phrase parse_number(Element element, const std::string &text, void *value)
{
    if (element == Element::Bool) {
        // Spreadsheets write TRUE, and Python True.
        std::string word = lower_case(text);
        if (word == "true" || word == "false")
            return store_number(element, word == "true", value);
    }
    // Each real type has its own reader, because rounding twice can change the last digit.
    char *end = nullptr;
    errno = 0;
    long double number = element == Element::Float    ? std::strtof(text.c_str(), &end)
                         : element == Element::Double ? std::strtod(text.c_str(), &end)
                                                      : std::strtold(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size())
        return phrase(element == Element::Bool ? "is neither true nor false" : "is not a number");
    return errno == ERANGE && std::isinf(number) ? too_large(element)
                                                 : store_number(element, number, value);
}

} // namespace bcl
