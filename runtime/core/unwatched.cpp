// What an export does where blockcl's own runs limit or report something.
#include "internal.hpp"

#include <cstdint>

namespace bcl
{

size_t memory_limit()
{
    return SIZE_MAX;
}

bool is_short_of_memory_for(size_t)
{
    return false;
}

bool is_watched()
{
    return false;
}

bool logs_calls()
{
    return false;
}

bool begin_reporting_stores(ArrayBase &)
{
    return false;
}

void report_stores(ArrayBase &, long long, long long, int) {}
void report_copy(ArrayBase &, const Shape &, ArrayBase &, const Shape &, const Shape &, int) {}
void report_call(int) {}
void report_name(const void *, const std::string &) {}
void report_device(const std::string &) {}
void report_launch(const char *, int, double) {}
void report_result(const char *, const Layout &, const void *) {}

void report_array(ArrayBase &) {}
void report_picture(const std::string &, int) {}

} // namespace bcl
