#include "phrase.hpp"

#include <cstring>

namespace bcl
{

Phrase fill_phrase(const char *format, std::initializer_list<Phrase> arguments)
{
    Phrase result{format, std::to_string(arguments.size()) + " " +
                              std::to_string(std::strlen(format)) + ":" + format};
    size_t at = 0;
    for (const Phrase &argument : arguments) {
        at = result.english.find("%s", at);
        result.english.replace(at, 2, argument.english);
        at += argument.english.size();
        result.encoded += argument.encoded;
    }
    return result;
}

} // namespace bcl
