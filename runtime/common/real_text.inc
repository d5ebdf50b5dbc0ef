// The fewest digits that read back as the same number.
template <class T> std::string real_text(T number)
{
    if (number < 0)
        return "-" + real_text(-number);
    if (number == 0 || !std::isfinite(number))
        return number == 0 ? "0" : std::isnan(number) ? "NaN" : "Infinity";
    char room[32];
    char *end = std::to_chars(room, room + 32, number, std::chars_format::scientific).ptr;
    std::string text(room, end);
    std::string digits = text.substr(0, text.find('e'));
    int exponent = std::stoi(text.substr(digits.size() + 1));
    if (exponent < -6 || exponent > 20)
        return digits + (exponent < 0 ? "e" : "e+") + std::to_string(exponent);
    digits.erase(1, 1); // the point
    if (exponent < 0)
        return "0." + std::string(-exponent - 1, '0') + digits;
    if ((int)digits.size() > exponent + 1)
        return digits.insert(exponent + 1, ".");
    return digits.append(exponent + 1 - digits.size(), '0');
}
