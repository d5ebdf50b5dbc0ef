// Tests what a kernel's proofs assume about a launch. server/compiler/analysis/proofs.c writes the
// line: whole numbers, inputs such as "rows:2", and operators, in postfix order.
#include "forms.hpp"

#include <charconv>
#include <cmath>
#include <cstring>

namespace bcl
{

namespace
{

// Stands for an input that is not known, or a number that is too large to be exact. It spreads
// through the arithmetic, and fails its comparison.
constexpr long double not_known = NAN;

long double whole_number(std::string_view digits)
{
    bool is_negative = !digits.empty() && digits.front() == '-';
    const char *end = digits.data() + digits.size();
    unsigned long long size = 0;
    auto [stop, error] = std::from_chars(digits.data() + is_negative, end, size);
    if (stop != end || error != std::errc())
        return not_known;
    return is_negative ? -static_cast<long double>(size) : size;
}

template <class Signed> long double scalar_as(const Argument &argument, bool is_signed)
{
    Signed value = 0;
    std::memcpy(&value, argument.bytes, sizeof value);
    return is_signed ? static_cast<long double>(value) : std::make_unsigned_t<Signed>(value);
}

long double size_of_array(std::string_view name, const ArrayBase &array)
{
    return name == "length"    ? array.length()
           : name == "layers"  ? array.layers()
           : name == "rows"    ? array.rows()
           : name == "columns" ? array.columns()
                               : not_known;
}

long double input_of_argument(std::string_view name, const Argument &argument)
{
    if (argument.array)
        return size_of_array(name, *argument.array);
    if (argument.is_local)
        return name == "bytes" ? argument.size : not_known;
    bool is_signed = name == "signed";
    if (!is_signed && name != "unsigned")
        return not_known;
    return argument.size == 1   ? scalar_as<signed char>(argument, is_signed)
           : argument.size == 2 ? scalar_as<short>(argument, is_signed)
           : argument.size == 4 ? scalar_as<int>(argument, is_signed)
                                : scalar_as<long long>(argument, is_signed);
}

long double value_of_word(std::string_view word, const Launch &launch)
{
    size_t colon = word.find(':');
    if (colon == std::string_view::npos)
        return whole_number(word);
    std::string_view name = word.substr(0, colon);
    long double number = whole_number(word.substr(colon + 1));
    bool is_of_grid = name == "first" || name == "items" || name == "group" || name == "groups";
    const Grid &grid = launch.grid;
    if (!(number >= 0 && number < (is_of_grid ? std::size(grid.items) : launch.arguments.size())))
        return not_known;
    auto at = size_t(number);
    if (!is_of_grid)
        return input_of_argument(name, launch.arguments[at]);
    if (name == "first" || name == "items")
        return name == "first" ? grid.first[at] : grid.items[at];
    if (launch.driver_chooses && grid.items[at] > 1)
        return not_known;
    return name == "group" ? grid.group[at] : grid.items[at] / grid.group[at];
}

long double apply_operator(char sign, long double a, long double b)
{
    long double result = sign == '+'   ? a + b
                         : sign == '*' ? a * b
                         : sign == '/' ? std::floor(a / b)
                         : sign == '&' ? a == 1 && b == 1
                                       : a == 1 || b == 1;
    return std::fabs(result) < 0x1p64L ? result : not_known;
}

} // namespace

bool assumptions_hold(const std::string &line, const Launch &launch)
{
    std::vector<long double> stack;
    for (size_t start = 0; start < line.size();) {
        size_t end = std::min(line.find(' ', start), line.size());
        std::string_view word(line.data() + start, end - start);
        start = end + 1;
        if (word == "?" && !stack.empty()) {
            stack.back() = stack.back() >= 0;
        } else if (word.size() == 1 && std::strchr("+*/&|", word[0]) && stack.size() >= 2) {
            long double right = stack.back();
            stack.pop_back();
            stack.back() = apply_operator(word[0], stack.back(), right);
        } else {
            stack.push_back(value_of_word(word, launch));
        }
    }
    return line.empty() || (stack.size() == 1 && stack.back() == 1);
}

} // namespace bcl
