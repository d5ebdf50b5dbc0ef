// A program prints to its standard output, and ends at its first error.
#include "internal.hpp"

#include <cstdlib>
#include <mutex>

namespace bcl
{

void print_part(const char *text)
{
    std::fputs(text, stdout);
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
