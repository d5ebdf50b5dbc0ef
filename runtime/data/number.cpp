// Numbers of every element type, to and from text.
#include "data.hpp"

#include <algorithm>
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

static AnyNumber whole_number(__int128 whole)
{
    return {static_cast<long double>(whole), true, whole};
}

AnyNumber load_number(Element element, const void *value)
{
    return with_type(element, [&](auto number) {
        std::memcpy(&number, value, sizeof number);
        if constexpr (std::numeric_limits<decltype(number)>::is_integer)
            return whole_number(number);
        else
            return AnyNumber{number};
    });
}

// It lays the digits out as JavaScript, and so Blockly, does.
#include "real_text.inc"

std::string format_number(Element element, const void *value)
{
    if (element == Element::Bool)
        return load_number(element, value).whole != 0 ? "true" : "false";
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

static Phrase not_whole(Element element)
{
    return element == Element::Bool
               ? phrase("is neither 0 nor 1, as the type bool needs")
               : phrase("is not a whole number, as the type %s needs", info(element).name);
}

// Past every whole type, and well within an __int128.
constexpr long double past_all_wholes = 0x1p65L;

Phrase store_number(Element element, const AnyNumber &number, void *value)
{
    const long double real = number.real;
    if (element == Element::Bool && real != 0 && real != 1)
        return not_whole(element);
    return with_type(element, [&](auto stored) -> Phrase {
        using Type = decltype(stored);
        using Limits = std::numeric_limits<Type>;
        if constexpr (Limits::is_integer) {
            if (real != std::trunc(real))
                return not_whole(element);
            if (std::fabs(real) > past_all_wholes)
                return too_large(element);
            __int128 whole = number.is_whole ? number.whole : static_cast<__int128>(real);
            if (whole < Limits::lowest() || whole > Limits::max())
                return too_large(element);
            stored = static_cast<Type>(whole);
        } else {
            if (std::isfinite(real) && std::fabs(real) > Limits::max())
                return too_large(element);
            stored = number.is_whole ? static_cast<Type>(number.whole) : static_cast<Type>(real);
        }
        std::memcpy(value, &stored, sizeof stored);
        return {};
    });
}

// For a text that strtod has read, as a number of at most `past_all_wholes`, and may have rounded.
// False if it has a fraction.
static bool read_every_digit(const std::string &text, __int128 &whole)
{
    size_t end = min(text.find_first_of("eE"), text.size());
    long exponent = end < text.size() ? std::strtol(&text[end + 1], nullptr, 10) : 0;
    size_t at = text.find_first_of("0123456789.");
    // How many of the digits stand before the point, once the exponent has moved it.
    __int128 before_point = __int128(min(text.find('.'), end) - at) + exponent;
    for (whole = 0; at < end; at++) {
        if (text[at] != '.' && before_point-- > 0)
            whole = whole * 10 + (text[at] - '0');
        else if (text[at] != '.' && text[at] != '0')
            return false;
    }
    for (; whole != 0 && before_point > 0; before_point--)
        whole *= 10;
    return true;
}

static Phrase store_whole(Element element, const std::string &text, double rounded, void *value)
{
    bool is_hexadecimal = text.find_first_of("xX") != std::string::npos;
    if (!(std::fabs(rounded) <= past_all_wholes) ||
        (is_hexadecimal && text.find_first_of(".pP") != std::string::npos))
        return store_number(element, {std::strtold(text.c_str(), nullptr)}, value);
    __int128 size = 0;
    errno = 0;
    if (is_hexadecimal)
        size = std::strtoull(&text[text.find('0')], nullptr, 16);
    else if (!read_every_digit(text, size))
        return not_whole(element);
    return errno == ERANGE && is_hexadecimal
               ? too_large(element)
               : store_number(element, whole_number(rounded < 0 ? -size : size), value);
}

Phrase parse_number(Element element, const std::string &text, void *value)
{
    if (element == Element::Bool) {
        // Spreadsheets write TRUE, and Python True.
        std::string word = lower_case(text);
        if (word == "true" || word == "false")
            return store_number(element, whole_number(word == "true"), value);
    }
    // Each real type has its own reader, because rounding twice can change the last digit.
    char *end = nullptr;
    errno = 0;
    double number = element == Element::Float ? std::strtof(text.c_str(), &end)
                                              : std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size())
        return phrase(element == Element::Bool ? "is neither true nor false" : "is not a number");
    if (errno == ERANGE && std::isinf(number))
        return too_large(element);
    return info(element).kind == 'f' ? store_number(element, {number}, value)
                                     : store_whole(element, text, number, value);
}

// Returns where it ends, or null.
template <class Type>
static const char *take_plain_number(const char *start, const char *end, bool is_bool, void *value)
{
#ifndef __cpp_lib_to_chars // LLVM's library reads only whole numbers
    if constexpr (std::is_floating_point_v<Type>)
        return nullptr;
    else
#endif
    {
        Type number = 0;
        auto [stop, error] = std::from_chars(start, end, number);
        std::memcpy(value, &number, sizeof number);
        return error == std::errc() && (!is_bool || number <= 1) ? stop : nullptr;
    }
}

bool parse_plain_number(Element element, std::string_view text, void *value)
{
    const char *end = text.data() + text.size();
    return !text.empty() && with_type(element, [&](auto type) {
        return take_plain_number<decltype(type)>(text.data(), end, element == Element::Bool,
                                                 value) == end;
    });
}

bool parse_plain_row(Element element, std::string_view row, char separator, size_t count,
                     char *target)
{
    return with_type(element, [=](auto type) {
        const char *at = row.data();
        const char *end = at + row.size();
        for (size_t i = 0; i < count; i++, at++) {
            // With a 0 in front, it may be the rest of the number before it.
            if (end - at > 1 && at[0] == '0' && at[1] >= '0' && at[1] <= '9')
                return false;
            at = take_plain_number<decltype(type)>(at, end, element == Element::Bool,
                                                   target + i * sizeof type);
            if (!at || at == end || *at != separator)
                return at == end && i + 1 == count;
        }
        return false;
    });
}

// Up to here, a double holds every whole number.
constexpr double exact_wholes = 0x1p53;

// Loops of one fixed length, over arrays of their own, become vector instructions.
constexpr size_t numbers_in_block = 256;

// These are false if a value does not come through.
template <class Type> static bool widen(const char *numbers, double *wide, size_t count)
{
    Type block[numbers_in_block];
    std::memcpy(block, numbers, count * sizeof(Type));
    std::fill(block + count, block + numbers_in_block, Type(0));
    bool is_exact = true;
    for (size_t i = 0; i < numbers_in_block; i++) {
        wide[i] = double(block[i]);
        if constexpr (std::is_integral_v<Type> && sizeof(Type) == 8)
            is_exact &= std::fabs(wide[i]) < exact_wholes;
    }
    return is_exact;
}

template <class Type> static bool narrow_to_real(const double *wide, Type *block)
{
    constexpr Type largest = std::numeric_limits<Type>::max();
    int may_be_too_large = 0;
    for (size_t i = 0; i < numbers_in_block; i++) {
        block[i] = static_cast<Type>(wide[i]);
        may_be_too_large |= std::fabs(block[i]) >= largest;
    }
    return !may_be_too_large || std::none_of(wide, wide + numbers_in_block, [&](double value) {
        return std::isfinite(value) && std::fabs(value) > largest;
    });
}

template <class Type> static bool narrow_to_whole(const double *wide, Type *block, bool is_bool)
{
    const double lowest = max(double(std::numeric_limits<Type>::lowest()), -exact_wholes);
    const double highest =
        is_bool ? 1 : min(double(std::numeric_limits<Type>::max()), exact_wholes);
    for (size_t i = 0; i < numbers_in_block; i++) {
        if (!(wide[i] >= lowest && wide[i] <= highest))
            return false;
        block[i] = static_cast<Type>(wide[i]);
        if (double(block[i]) != wide[i])
            return false;
    }
    return true;
}

template <class Type>
static bool narrow(const double *wide, char *target, size_t count, bool is_bool)
{
    Type block[numbers_in_block];
    bool ok = false;
    if constexpr (std::is_integral_v<Type>)
        ok = narrow_to_whole(wide, block, is_bool);
    else
        ok = narrow_to_real(wide, block);
    std::memcpy(target, block, ok ? count * sizeof(Type) : 0);
    return ok;
}

// By way of doubles, so that each type needs two loops, and not one for every other type.
bool convert_numbers(Element from, const char *numbers, Element to, char *target, size_t count)
{
    double wide[numbers_in_block];
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += numbers_in_block) {
        size_t part = min(numbers_in_block, count - done);
        auto widen_part = [&](auto type) {
            return widen<decltype(type)>(numbers + done * sizeof type, wide, part);
        };
        auto narrow_part = [&](auto type) {
            return narrow<decltype(type)>(wide, target + done * sizeof type, part,
                                          to == Element::Bool);
        };
        ok = with_type(from, widen_part) && with_type(to, narrow_part);
    }
    return ok;
}

} // namespace bcl
