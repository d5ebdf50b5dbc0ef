// The text of an error. A program prints it in English; blockcl gets its parts, to translate them.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>

// Marks a format that is filled in elsewhere, for the test that looks for missing translations.
#define PHRASE(format) format

namespace bcl
{

struct Phrase {
    std::string english;
    // "COUNT LENGTH:FORMAT", then COUNT arguments in the same form. A COUNT of -1 marks plain text.
    std::string encoded;

    bool empty() const { return english.empty(); }
};

// Names, numbers and the user's own words, which are never translated.
inline Phrase verbatim(const std::string &text)
{
    return {text, "-1 " + std::to_string(text.size()) + ":" + text};
}

template <class T> Phrase as_phrase(const T &value)
{
    if constexpr (std::is_same_v<T, Phrase>)
        return value;
    else if constexpr (std::is_integral_v<T>)
        return verbatim(std::to_string(value));
    else
        return verbatim(value);
}

Phrase fill_phrase(const char *format, std::initializer_list<Phrase> arguments);

// Each %s stands for a text, a whole number or another phrase.
template <class... Arguments> Phrase phrase(const char *format, const Arguments &...arguments)
{
    return fill_phrase(format, {as_phrase(arguments)...});
}

} // namespace bcl
