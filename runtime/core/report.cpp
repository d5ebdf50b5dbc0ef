// Errors.
#include "internal.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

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

void fail(Fault fault, const char *code, int line, const Phrase &message)
{
    // Of several threads that fail, only the first speaks.
    static std::mutex speaking;
    speaking.lock();
    std::fflush(stdout);
    report_error(code, line, message);
    // exit() would tear the driver down under kernels that still run.
    std::_Exit(int(fault));
}

} // namespace bcl
