// A library's kernels come from its kernels.cpp, and not from files beside it.
#include "masked_kernels.h"
#include "session.hpp"

#include <cstring>

namespace bcl
{

std::string kernel_source(int)
{
    return kernels_of_library.source;
}

std::string file_beside_kernels(const char *name)
{
    return std::strcmp(name, CHECKED_FILE) == 0  ? kernels_of_library.checked_source
           : std::strcmp(name, PLAN_FILE) == 0   ? kernels_of_library.plan
           : std::strcmp(name, MASKED_FILE) == 0 ? kernels_of_library.masked_source
                                                 : "";
}

const char *declared_local_bytes()
{
    return kernels_of_library.local_bytes;
}

bool wants_bare_kernels()
{
    return false;
}

} // namespace bcl
